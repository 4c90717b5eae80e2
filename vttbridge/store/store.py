"""The way in to the database."""

import secrets
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import msgspec
from sqlalchemy import Connection, bindparam, func, insert, select, text, update

from vttbridge.rules.character import Character, World
from vttbridge.rules.refusal import Refusal
from vttbridge.store.database import connected, postgresql_engine, sqlite_engine
from vttbridge.store.ledger import Ledger
from vttbridge.store.log import Log
from vttbridge.store.prepared import Prepared
from vttbridge.store.records import AMENDMENTS, FROM_SHEET, State
from vttbridge.store.tables import campaigns, characters, entries, rule_sets
from vttbridge.store.upgrade import upgrade

_MINE = campaigns.c.id == bindparam("campaign")
_REVISION = Prepared(select(campaigns.c.revision).where(_MINE))
# As the transaction's first statement, this is also what locks out other processes.
_NEXT_REVISION = update(campaigns).where(_MINE).values(revision=campaigns.c.revision + text("1"))
_CLAIM = Prepared(_NEXT_REVISION.returning(campaigns.c.revision))
_decode = msgspec.json.Decoder(Character).decode


class Store:
    def __init__(self, home: Path, database_url: str | None = None) -> None:
        self.home = home
        self.engine = postgresql_engine(database_url) if database_url else sqlite_engine(home)
        upgrade(self.engine)
        self.written = threading.Event()
        """Set after each commit of this process, to wake the sync."""
        self._states: dict[int, State] = {}
        # Writers queue here: SQLite's own wait is a coarse poll, and makes some wait ten times as long.
        self._writers: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)

    def close(self) -> None:
        self.engine.dispose()

    def connect(self) -> AbstractContextManager[Connection]:
        return connected(self.engine)

    def campaigns(self) -> dict[str, int]:
        with self.connect() as connection:
            return {
                row.name: row.id for row in connection.execute(select(campaigns).order_by(campaigns.c.id))
            }

    def add_campaign(self, connection: Connection, name: str, toml: str) -> int:
        new = insert(campaigns).values(name=name, salt=secrets.token_hex(16), revision=0, clock=0, rule_set=1)
        campaign: int = connection.execute(new.returning(campaigns.c.id)).scalar_one()
        connection.execute(insert(rule_sets).values(campaign=campaign, number=1, toml=toml))
        return campaign

    def rule_set(self, campaign: int, number: int) -> str:
        query = select(rule_sets.c.toml).where(rule_sets.c.campaign == campaign, rule_sets.c.number == number)
        with self.connect() as connection:
            return str(connection.execute(query).scalar_one())

    def state(self, campaign: int) -> State:
        with self.connect() as connection:
            found = _REVISION.first(connection, {"campaign": campaign})
            known = self._states.get(campaign)
            # A writer in this process may have moved on since we asked.
            if found and known and known.revision > found[0]:
                return known
            return self._as_of(connection, campaign, found and found[0])

    @contextmanager
    def read(self, campaign: int) -> Iterator[Log]:
        with self.connect() as connection:
            yield Log(connection, campaign)

    @contextmanager
    def write(self, campaign: int) -> Iterator[Ledger]:
        queue = self._writers[0 if self.engine.dialect.name == "sqlite" else campaign]
        with queue, self.connect() as connection:
            connection.begin()
            claimed = _CLAIM.first(connection, {"campaign": campaign})
            ledger = Ledger(connection, self._as_of(connection, campaign, claimed and claimed[0] - 1))
            yield ledger
            if ledger.committed:
                self._states[campaign] = ledger.state
                self.written.set()

    def _as_of(self, connection: Connection, campaign: int, revision: int | None) -> State:
        """The state in memory, caught up with whatever other processes have written."""
        known = self._states.get(campaign)
        if known and known.revision == revision:
            return known
        row = connection.execute(select(campaigns).where(campaigns.c.id == campaign)).first()
        if revision is None or row is None:
            raise Refusal("no_campaign", "That campaign is no longer here.")
        if known and known.revision > revision:
            known = None
        everyone = dict(known.world.characters) if known else {}
        ranks = {key: rank for rank, key in enumerate(everyone)}
        newer = select(characters.c.key, characters.c.rank, characters.c.state).where(
            characters.c.campaign == campaign, characters.c.revision > (known.revision if known else 0)
        )
        for key, rank, stored in connection.execute(newer):
            if stored:
                everyone[key], ranks[key] = _decode(stored), rank
            else:
                everyone.pop(key, None)
        mine = entries.c.campaign == campaign
        head = connection.scalar(select(func.max(entries.c.seq)).where(mine)) or 0
        played = select(entries.c.at).where(mine, entries.c.type.not_in((*AMENDMENTS, *FROM_SHEET)))
        played_at = connection.scalar(played.order_by(entries.c.seq.desc()).limit(1)) or 0.0
        world = World(row.clock, {key: everyone[key] for key in sorted(everyone, key=ranks.__getitem__)})
        state = self._states[campaign] = State(
            campaign, row.name, row.salt, revision, row.rule_set, world, head, played_at
        )
        return state
