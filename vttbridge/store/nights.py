"""Reading one campaign's log a night, or a character, at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import msgspec
from sqlalchemy import ColumnElement, func, select, true

from vttbridge.store.log import Log
from vttbridge.store.records import AMENDMENTS, FROM_SHEET, Entry
from vttbridge.store.tables import entries, mentions, nights

# One event can involve hundreds of characters, so a page is bounded by the length of its entries too.
LONGEST_PAGE = 2_000_000
_Condition = ColumnElement[bool]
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
    entries: Iterator[Entry]
    """Decoded one at a time: holding hundreds at once sets off the garbage collector."""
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

        def first_at(wanted: _Condition) -> ColumnElement[float]:
            found = select(entries.c.at).where(
                wanted, entries.c.seq.between(span.c.first_seq, span.c.last_seq)
            )
            return found.order_by(entries.c.seq).limit(1).scalar_subquery()

        # The first night begins with the import, which may be days before anyone plays.
        played_at = first_at(self._mine & entries.c.type.not_in((*AMENDMENTS, *FROM_SHEET)))
        query = select(span, played_at.label("played_at"), first_at(self._hurt).label("hurt_at"))
        rows = enumerate(self._connection.execute(query.order_by(span.c.first_seq)), first)
        return [
            Night(n, row.first_seq, row.last_seq, row.played_at or row.began_at, row.hurt_at is not None)
            for n, row in rows
        ]

    def whole(self, night: Night) -> Iterator[Entry]:
        for query in (self._entered_late(night.first_seq, night), self._span(night.first_seq, night)):
            yield from self._all(query)

    def end_of(self, night: Night, most: int) -> Excerpt:
        first = max(night.first_seq, night.last_seq - most + 1)
        end = self._newest(self._span(first, night), most)
        first = end.earlier or first
        late = self._newest(self._entered_late(first, night), most)
        return Excerpt(chain(late.entries, end.entries), first if first > night.first_seq else late.earlier)

    def history(self, key: str, most: int, before: int | None = None) -> Excerpt:
        his = (mentions.c.campaign == self._campaign) & (mentions.c.key == key)
        query = select(mentions.c.seq).where(his, mentions.c.seq < (before or _NO_END))
        # Secret entries are passed over only so far, or a page could read the whole log.
        reach = 20 * most if self._public else most
        seqs = list(self._connection.scalars(query.order_by(mentions.c.seq.desc()).limit(reach + 1)))
        page = self._newest(entries.c.seq.in_(seqs[:reach]), most)
        return Excerpt(page.entries, page.earlier or (seqs[-2] if len(seqs) > reach else None))

    def skipped(self, most: int | None) -> Excerpt:
        """Events that no longer make sense, of any night."""
        skipped = entries.c.skipped == true()
        return self._newest(skipped, most) if most else Excerpt(self._all(skipped), None)

    def _span(self, first: int, night: Night) -> _Condition:
        played_then = func.coalesce(entries.c.ahead_of, entries.c.seq) >= night.first_seq
        return entries.c.seq.between(first, night.last_seq) & played_then

    def _entered_late(self, first: int, night: Night) -> _Condition:
        """Hand edits that were typed during this night, but seen only after the next had begun."""
        late = select(entries.c.seq).where(self._mine, entries.c.ahead_of.between(first, night.last_seq))
        return entries.c.seq.in_([seq for seq in self._connection.scalars(late) if seq > night.last_seq])

    def _newest(self, wanted: _Condition, most: int) -> Excerpt:
        query = select(entries.c.seq, entries.c.entry).where(self._seen, wanted)
        query = query.order_by(entries.c.seq.desc()).limit(most + 1)
        texts, length, oldest = list[str](), 0, None
        with self._connection.execute(query, execution_options={"yield_per": 8}) as rows:
            for seq, text in rows:
                length += len(text)
                if len(texts) == most or (texts and length > LONGEST_PAGE):
                    return Excerpt(map(_decode, texts), oldest)
                texts.append(text)
                oldest = seq
        return Excerpt(map(_decode, texts), None)

    def _all(self, wanted: _Condition) -> Iterator[Entry]:
        query = select(entries.c.entry).where(self._seen, wanted).order_by(entries.c.seq)
        return map(_decode, self._connection.scalars(query, execution_options={"yield_per": 50}))
