"""Reading one campaign's log a night, or a character, at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from sqlalchemy import ColumnElement, Select, func, select, true

from vttbridge.store.ledger import NIGHT_GAP
from vttbridge.store.log import Log
from vttbridge.store.records import Entry
from vttbridge.store.tables import entries, mentions, nights

# One event can involve hundreds of characters, so a page is bounded by the length of its entries too.
LONGEST_PAGE = 3_000_000
_NO_END = 2**31 - 1
_decode = msgspec.json.Decoder(Entry).decode


@dataclass(frozen=True)
class Night:
    number: int
    first_seq: int
    last_seq: int
    at: float
    hurt: bool


@dataclass(frozen=True)
class Excerpt:
    entries: list[Entry]
    """Newest first."""
    earlier: int | None
    """The `seq` before which there is more."""


class Nights:
    """With `public`, secret entries are as if they were not there."""

    def __init__(self, log: Log, *, public: bool) -> None:
        self._connection, self._campaign, self._public = log.connection, log.campaign, public
        self._mine = entries.c.campaign == log.campaign
        self._seen = self._mine & ~entries.c.secret if public else self._mine
        self._hurt = self._seen & (entries.c.hurt == true())

    def latest(self) -> int:
        """The number of the last night in which someone was hurt, or else of the last night. 0 with none."""
        last_blow = select(entries.c.seq).where(self._hurt).order_by(entries.c.seq.desc()).limit(1)
        seq = self._connection.scalar(last_blow) or _NO_END
        begun = (nights.c.campaign == self._campaign) & (nights.c.first_seq <= seq)
        return self._connection.scalar(select(func.count()).where(begun)) or 0

    def between(self, first: int, last: int) -> list[Night]:
        """By their numbers, which count from 1."""
        mine = select(nights.c.first_seq, nights.c.began_at).where(nights.c.campaign == self._campaign)
        some = mine.order_by(nights.c.first_seq).offset(first - 1).limit(last - first + 2).subquery()
        head = select(func.max(entries.c.seq)).where(self._mine).scalar_subquery()
        last_seq = func.coalesce(func.lead(some.c.first_seq).over(order_by=some.c.first_seq) - 1, head)
        spans = select(some, last_seq.label("last_seq")).order_by(some.c.first_seq)
        span = spans.limit(last - first + 1).subquery()
        blows = select(entries.c.at).where(
            self._hurt, entries.c.seq.between(span.c.first_seq, span.c.last_seq)
        )
        query = select(span, blows.order_by(entries.c.seq).limit(1).scalar_subquery().label("hurt_at"))
        rows = enumerate(self._connection.execute(query.order_by(span.c.first_seq)), first)
        return [
            Night(n, row.first_seq, row.last_seq, _dated(row.began_at, row.hurt_at), row.hurt_at is not None)
            for n, row in rows
        ]

    def whole(self, night: Night) -> Iterator[Entry]:
        yield from self._entered_late(night.first_seq, night)
        yield from map(_decode, self._stream(self._span(night.first_seq, night).order_by(entries.c.seq)))

    def end_of(self, night: Night, most: int) -> Excerpt:
        first = max(night.first_seq, night.last_seq - most + 1)
        found, too_long = self._fitting(self._span(first, night).order_by(entries.c.seq.desc()))
        first = found[-1].seq if too_long else first
        return Excerpt(
            [*self._entered_late(first, night), *found], first if first > night.first_seq else None
        )

    def history(self, key: str, most: int, before: int | None = None) -> Excerpt:
        his = (mentions.c.campaign == self._campaign) & (mentions.c.key == key)
        query = select(mentions.c.seq).where(his, mentions.c.seq < (before or _NO_END))
        # Secret entries are passed over only so far, or a page could read the whole log.
        reach = 20 * most if self._public else most
        seqs = list(self._connection.scalars(query.order_by(mentions.c.seq.desc()).limit(reach + 1)))
        wanted = select(entries.c.entry).where(self._seen, entries.c.seq.in_(seqs[:reach]))
        found, too_long = self._fitting(wanted.order_by(entries.c.seq.desc()).limit(most))
        if (too_long or len(found) == most) and found[-1].seq != seqs[-1]:
            return Excerpt(found, found[-1].seq)
        return Excerpt(found, seqs[-2] if len(seqs) > reach else None)

    def skipped(self, most: int | None) -> Excerpt:
        """Events that no longer make sense, of any night."""
        query = select(entries.c.entry).where(self._seen, entries.c.skipped == true())
        query = query.order_by(entries.c.seq.desc())
        if most is None:
            return Excerpt(list(map(_decode, self._stream(query))), None)
        found, too_long = self._fitting(query.limit(most + 1))
        return Excerpt(found[:most], found[:most][-1].seq if too_long or len(found) > most else None)

    def _span(self, first: int, night: Night) -> Select[str]:
        played_then: ColumnElement[bool] = func.coalesce(entries.c.ahead_of, entries.c.seq) >= night.first_seq
        within = entries.c.seq.between(first, night.last_seq)
        return select(entries.c.entry).where(self._seen, within, played_then)

    def _entered_late(self, first: int, night: Night) -> list[Entry]:
        """Hand edits that were typed during this night, but seen only after the next had begun."""
        # The sum keeps the database from walking every later entry by its key.
        late = entries.c.ahead_of.between(first, night.last_seq) & (entries.c.seq + 0 > night.last_seq)
        return list(map(_decode, self._stream(select(entries.c.entry).where(self._seen, late))))

    def _fitting(self, query: Select[str]) -> tuple[list[Entry], bool]:
        found, length = list[Entry](), 0
        with self._connection.execute(query, execution_options={"yield_per": 8}) as rows:
            for text in rows.scalars():
                length += len(text)
                if found and length > LONGEST_PAGE:
                    return found, True
                found.append(_decode(text))
        return found, False

    def _stream(self, query: Select[str]) -> Iterator[str]:
        return iter(self._connection.scalars(query, execution_options={"yield_per": 200}))


def _dated(began_at: float, hurt_at: float | None) -> float:
    """The first night begins with the import, which may be days before the game."""
    return hurt_at if hurt_at and hurt_at > began_at + NIGHT_GAP else began_at
