"""When one workbook is next due a cycle, and what to do when a cycle fails."""

import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress

from vttbridge.campaign.campaign import Campaign
from vttbridge.store.database import StoreError
from vttbridge.store.links import LinkHead, Overtaken, find_link
from vttbridge.sync.budget import Budget
from vttbridge.sync.cycle import Cycle
from vttbridge.sync.link import Link, decode_link
from vttbridge.sync.reader import Reader
from vttbridge.sync.report import behind
from vttbridge.sync.workbook import Workbook, WorkbookError

logger = logging.getLogger("vttbridge")

POLL_IN_PLAY = 3
POLL_AT_REST = 30
PLAY_LASTS = 30 * 60
LONGEST_BACK_OFF = 15
# A blip is not worth the DM's attention.
FAILURES_TO_REPORT = 4


class Tether:
    def __init__(
        self,
        campaign: Campaign,
        spreadsheet: str,
        workbook: Workbook,
        budget: Budget,
        clock: Callable[[], float],
    ) -> None:
        self.campaign, self.spreadsheet = campaign, spreadsheet
        self.busy = False
        self.began_at = float("-inf")
        self._budget, self._clock = budget, clock
        self._reader = Reader(workbook, self._spend, clock)
        self._link, self._version = Link(""), 0
        self._assessed: LinkHead | None = None
        self._urgent = self._paid = self._proved = False
        self._head, self._played_at = -1, 0.0
        self._failures, self._retry_at = 0, 0.0

    def assess(self, head: LinkHead, *, only_link: bool) -> None:
        """Work out whether something waits, if anything has changed since the last time."""
        if head == self._assessed:
            return
        if head.version != self._version:
            with self.campaign.store.connect() as connection:
                row = find_link(connection, self.spreadsheet)
            self._link, self._version = (decode_link(row.state), row.version) if row else (Link(""), 0)
        state = self.campaign.state()
        # With several workbooks, a mere line of the log waits for a poll, or the quota would go on those.
        news = state.head != self._head and (only_link or bool(behind(self._link, state.world)))
        self._urgent |= news or head.has_decisions
        self._assessed, self._played_at = head, state.played_at

    @property
    def urgent(self) -> bool:
        return self._urgent and self._failures < FAILURES_TO_REPORT

    @property
    def has_work(self) -> bool:
        return bool(behind(self._link, self.campaign.state().world)) or (self._urgent and self._head >= 0)

    def is_due(self, *, watched: bool) -> bool:
        if self.busy or self._clock() < self._retry_at or time.time() < self._link.reserved_until:
            return False
        in_play = watched or time.time() - self._played_at < PLAY_LASTS
        return self._urgent or self._clock() - self.began_at >= (POLL_IN_PLAY if in_play else POLL_AT_REST)

    def claim(self) -> None:
        """Pay for the first read now, so that the worker does not promise it to another workbook."""
        self._budget.spend()
        self.busy = self._paid = True
        self.began_at = self._clock()

    def run(self) -> None:
        try:
            with suppress(Overtaken):
                self._cycle(Cycle(self.campaign, self.spreadsheet, self._reader))
        except StoreError as error:
            logger.error("%s", error)
            self._back_off()
        finally:
            self._assessed, self.busy = None, False

    def _cycle(self, cycle: Cycle) -> None:
        try:
            cycle.run(in_haste=self._urgent, prove_access=not self._proved)
        except (Overtaken, StoreError):
            raise
        except WorkbookError as error:
            self._back_off()
            if error.code == "quota":
                self._budget.exhaust()
            elif not error.passing:
                self._reader.forget()
            lasting = not error.passing and error.code not in ("no_such_tab", "refused")
            cycle.fail(error.code, str(error), needs_dm=lasting or self._failures >= FAILURES_TO_REPORT)
        except Exception as error:
            logger.exception("The sync of %s crashed, and will try again.", cycle.link.title)
            self._back_off()
            cycle.fail(
                "crash",
                f"the sync crashed ({type(error).__name__}) and will try again. The log says more.",
                needs_dm=True,
            )
        else:
            self._urgent, self._head, self._failures = cycle.unfinished, cycle.head, 0
            self._proved |= not cycle.unfinished

    def _back_off(self) -> None:
        self._urgent, self._failures = True, self._failures + 1
        pause = min(2 ** min(self._failures, 10) / 4, LONGEST_BACK_OFF)
        self._retry_at = self._clock() + pause * random.uniform(0.8, 1)

    def _spend(self) -> None:
        self._budget.spend(0 if self._paid else 1)
        self._paid = False
