"""One campaign, locked for writing."""

from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

import msgspec
from sqlalchemy import Connection, Insert, bindparam, delete, insert, update
from sqlalchemy.dialects import postgresql, sqlite

from vttbridge.rules.character import World
from vttbridge.store.log import Log
from vttbridge.store.prepared import Prepared
from vttbridge.store.records import AMENDMENTS, FROM_SHEET, Entry, State
from vttbridge.store.tables import campaigns, characters, entries, mentions, nights, rule_sets

# A gap this long, in seconds, parts one game night from the next.
NIGHT_GAP = 6 * 60 * 60
BLOWS = ("attack", "hit", "damage", "fall", "slit")


def _upsert(statement: sqlite.Insert | postgresql.Insert) -> Insert:
    changed = {name: statement.excluded[name] for name in ("rank", "revision", "state")}
    return statement.on_conflict_do_update(index_elements=["campaign", "key"], set_=changed)


_SAVE_CHARACTER = Prepared(_upsert(sqlite.insert(characters)), _upsert(postgresql.insert(characters)))
_ADD_ENTRY, _ADD_MENTION = Prepared(insert(entries)), Prepared(insert(mentions))
_SET_CLOCK = Prepared(
    update(campaigns)
    .where(campaigns.c.id == bindparam("campaign"))
    .values(clock=bindparam("now"), rule_set=bindparam("rules"))
)
_CHANGE_ENTRY = update(entries).where(
    entries.c.campaign == bindparam("owner"), entries.c.seq == bindparam("number")
)
_DROP_MENTION = delete(mentions).where(
    *(mentions.c[name] == bindparam(name) for name in ("campaign", "key", "seq"))
)


class Ledger(Log):
    """Nothing is kept unless `commit` is called."""

    def __init__(self, connection: Connection, state: State) -> None:
        super().__init__(connection, state.id)
        self.state = state
        self.committed = False
        self._stored = state

    @property
    def has_news(self) -> bool:
        return self.state is not self._stored

    def append(self, entry: Entry, world: World) -> None:
        """Add the next entry, with the world as it stands afterwards."""
        state, played_at = self.state, self.state.played_at
        _ADD_ENTRY.run(self.connection, [{"campaign": state.id, "seq": entry.seq} | _columns(entry)])
        self._mention([entry])
        from_table = entry.type not in (*AMENDMENTS, *FROM_SHEET)
        if entry.seq == 1 or (from_table and 0 < played_at < entry.at - NIGHT_GAP):
            self.connection.execute(
                insert(nights).values(campaign=state.id, first_seq=entry.seq, began_at=entry.at)
            )
        self.state = replace(
            state, world=world, head=entry.seq, played_at=entry.at if from_table else played_at
        )

    def rewrite(self, pairs: list[tuple[Entry, Entry]]) -> None:
        """Store what became of each (old, new) entry when the past was changed."""
        if not pairs:
            return
        rows = [{"owner": self.campaign, "number": new.seq} | _columns(new) for _, new in pairs]
        self.connection.execute(_CHANGE_ENTRY, rows)
        if stale := [row for old, _ in pairs for row in self._mentions(old)]:
            self.connection.execute(_DROP_MENTION, stale)
        self._mention([new for _, new in pairs])

    def use_rules(self, toml: str) -> None:
        number = self.state.rule_set + 1
        self.connection.execute(insert(rule_sets).values(campaign=self.campaign, number=number, toml=toml))
        self.state = replace(self.state, rule_set=number)

    def commit(self) -> None:
        state, stored = self.state, self._stored
        if (state.world.clock, state.rule_set) != (stored.world.clock, stored.rule_set):
            _SET_CLOCK.run(
                self.connection, [{"campaign": state.id, "now": state.world.clock, "rules": state.rule_set}]
            )
        now, then = state.world.characters, stored.world.characters
        # A list of dice is dealt out in this order, so whoever has moved up is saved too.
        places = enumerate(zip_longest(now.items(), islice(then.values(), len(now))))
        changed = [(key, rank, _json(who)) for rank, ((key, who), was) in places if who is not was]
        gone = [(key, 0, None) for key in then if key not in now]
        if rows := [*changed, *gone]:
            shared: dict[str, Any] = {"campaign": state.id, "revision": state.revision + 1}
            _SAVE_CHARACTER.run(
                self.connection,
                [shared | {"key": key, "rank": rank, "state": who} for key, rank, who in rows],
            )
        self.connection.commit()
        self.state, self.committed = replace(state, revision=state.revision + 1), True

    def _mention(self, added: list[Entry]) -> None:
        if rows := [row for entry in added for row in self._mentions(entry)]:
            _ADD_MENTION.run(self.connection, rows)

    def _mentions(self, entry: Entry) -> list[dict[str, Any]]:
        shared = {"campaign": self.campaign, "seq": entry.seq}
        return [
            shared | {"key": c.key, "hp_before": c.hp_before, "hp_after": c.hp_after}
            for c in entry.outcome.changes
        ]


def _columns(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "type": entry.type,
        "at": entry.at,
        "secret": entry.secret,
        "standing": entry.standing,
        "hurt": entry.standing and _hurts(entry),
        "skipped": bool(entry.void),
        "ahead_of": (entry.place + 1) // 2 if entry.place % 2 else None,
        "entry": _json(entry),
    }


def _hurts(entry: Entry) -> bool:
    kind = entry.correction.type if entry.correction else entry.type
    return kind in BLOWS and any((c.hp_after or 0) < (c.hp_before or 0) for c in entry.outcome.changes)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
