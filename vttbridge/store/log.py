"""Reading one campaign's log."""

import msgspec
from sqlalchemy import Connection, Select, bindparam, select

from vttbridge.store.prepared import Prepared
from vttbridge.store.records import AMENDMENTS, FROM_SHEET, Entry
from vttbridge.store.tables import entries, mentions

_decode = msgspec.json.Decoder(Entry).decode
_ENTRIES = select(entries.c.entry).where(entries.c.campaign == bindparam("campaign"))
_BY_ID = Prepared(_ENTRIES.where(entries.c.id == bindparam("id")))
_MENTIONED = (mentions.c.campaign == entries.c.campaign) & (mentions.c.seq == entries.c.seq)


class Log:
    def __init__(self, connection: Connection, campaign: int) -> None:
        self.connection, self.campaign = connection, campaign

    def entry(self, entry_id: str) -> Entry | None:
        # No id holds a NUL, and PostgreSQL cannot even be asked about one.
        if "\0" in entry_id:
            return None
        found = _BY_ID.first(self.connection, {"campaign": self.campaign, "id": entry_id})
        return _decode(found[0]) if found else None

    def since(self, seq: int) -> list[Entry]:
        """That entry and all after it, oldest first."""
        return self._read(_ENTRIES.where(entries.c.seq >= seq).order_by(entries.c.seq))

    def page(
        self,
        limit: int,
        *,
        before: int | None = None,
        after: int = 0,
        key: str | None = None,
        public: bool = False,
    ) -> list[Entry]:
        """The newest entries between two `seq`s, newest first; with `key`, only one character's."""
        seq = mentions.c.seq if key else entries.c.seq
        query = _ENTRIES.where(seq > after).order_by(seq.desc()).limit(limit)
        if key:
            query = query.join(mentions, _MENTIONED).where(mentions.c.key == key)
        if before is not None:
            query = query.where(seq < before)
        return self._read(query.where(~entries.c.secret) if public else query)

    def last_standing(self) -> Entry | None:
        """The latest thing that the table did, other than an undo."""
        kind = entries.c.type.not_in(("undo", *FROM_SHEET))
        query = _ENTRIES.where(entries.c.standing, kind).order_by(entries.c.seq.desc()).limit(1)
        return next(iter(self._read(query)), None)

    def hp_changes(self, key: str, after: int) -> list[tuple[int, int | None]]:
        """Each standing event since `after` that moved someone's HP: its `seq`, and the HP that it left."""
        query = (
            select(mentions.c.seq, mentions.c.hp_after)
            .join(entries, _MENTIONED)
            .where(mentions.c.campaign == self.campaign, mentions.c.key == key, mentions.c.seq > after)
            .where(mentions.c.hp_before != mentions.c.hp_after, entries.c.standing)
            .where(entries.c.type.not_in((*AMENDMENTS, *FROM_SHEET)))
            .order_by(mentions.c.seq)
        )
        return [(seq, hp) for seq, hp in self.connection.execute(query)]

    def _read(self, query: Select[str]) -> list[Entry]:
        return [_decode(found) for found in self.connection.scalars(query, {"campaign": self.campaign})]
