"""The one owner of all traffic to Google."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable

from vttbridge.campaign.campaign import Campaign
from vttbridge.store.database import StoreError
from vttbridge.store.links import link_heads
from vttbridge.store.store import Store
from vttbridge.store.sync_lock import sync_lock
from vttbridge.sync.budget import Budget
from vttbridge.sync.tether import Tether
from vttbridge.sync.workbook import Workbook

logger = logging.getLogger("vttbridge")

# How often we look for what other processes have written.
TICK = 0.25
# Long enough for the reply to leave before the sync takes the interpreter.
COURTESY = 0.005
WATCHING_LASTS = 30
# Docker allows ten seconds to stop.
PATIENCE = 7


class Worker:
    def __init__(
        self,
        store: Store,
        open_workbook: Callable[[str], Workbook],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.store, self.open_workbook = store, open_workbook
        self._clock, self._budget, self._lock = clock, Budget(clock), sync_lock(store)
        self._tethers: dict[tuple[int, str], Tether] = {}
        self._watched_at: dict[int, float] = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._loop, name="sync", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def watch(self, campaign: int) -> None:
        """Someone is looking, so hand edits should show quickly."""
        self._watched_at[campaign] = self._clock()

    def step(self, launch: Callable[[Tether], None] = Tether.run) -> float:
        """Start each cycle that is due and affordable. Gives the seconds until the quota allows the next."""
        due = [tether for tether in self._assess() if tether.is_due(watched=self._is_watched(tether))]
        for tether in sorted(due, key=lambda tether: (not tether.urgent, tether.began_at)):
            if wait := self._budget.wait(urgent=tether.urgent):
                return wait if tether.urgent else 0
            tether.claim()
            launch(tether)
        return 0

    def stop(self, *, flush: bool = True) -> None:
        """Try the writes that are waiting, then let another process have the sync."""
        self._stopping.set()
        self.store.written.set()
        if flush:
            last = threading.Thread(target=self._finish, daemon=True)
            last.start()
            last.join(PATIENCE)
        self._lock.release()

    def _finish(self) -> None:
        if self._thread.is_alive():
            self._thread.join()
        while any(tether.busy for tether in self._tethers.values()):
            time.sleep(0.02)
        try:
            for tether in [tether for tether in self._assess() if tether.has_work]:
                tether.claim()
                tether.run()
        except StoreError as error:
            logger.error("%s", error)

    def _assess(self) -> list[Tether]:
        if not self._lock.held():
            return []
        with self.store.connect() as connection:
            heads = {(head.campaign, head.spreadsheet): head for head in link_heads(connection)}
        self._tethers = {key: self._tethers.get(key) or self._tether(*key) for key in heads}
        idle = {key: tether for key, tether in self._tethers.items() if not tether.busy}
        counts = Counter(campaign for campaign, _ in heads)
        for key, tether in idle.items():
            tether.assess(heads[key], only_link=counts[key[0]] == 1)
        return list(idle.values())

    def _tether(self, campaign: int, spreadsheet: str) -> Tether:
        self.watch(campaign)
        return Tether(
            Campaign(self.store, campaign),
            spreadsheet,
            self.open_workbook(spreadsheet),
            self._budget,
            self._clock,
        )

    def _is_watched(self, tether: Tether) -> bool:
        return self._clock() - self._watched_at[tether.campaign.id] < WATCHING_LASTS

    def _loop(self) -> None:
        while not self._stopping.is_set():
            self.store.written.clear()
            try:
                wait = self.step(self._launch)
            except Exception as error:
                logger.error(
                    "The sync stumbled, and will go on: %s", error, exc_info=not isinstance(error, StoreError)
                )
                wait = 2
            if self._tethers and all(tether.busy for tether in self._tethers.values()):
                wait = 0.02
            if wait or self.store.written.wait(TICK):
                self._stopping.wait(wait or COURTESY)

    def _launch(self, tether: Tether) -> None:
        """A thread for each cycle, so that a workbook that hangs holds up no other."""

        def run() -> None:
            tether.run()
            self.store.written.set()

        threading.Thread(target=run, name="cycle", daemon=True).start()
