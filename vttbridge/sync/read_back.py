"""What became of our writes. Google has no compare-and-swap, so a sort or insert can slip in before one."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from msgspec import structs

from sheets_schema.grid import Address, Book, Cell, Tab, Value
from vttbridge.sync.alignment import FORMULA, Grid, Spot, align
from vttbridge.sync.cells import confirm
from vttbridge.sync.link import Batch, Link, Snapshot, Stray, Write, problem_id

# Google gives up on a request after 180 seconds.
LATEST_LANDING = 15 * 60


def read_back(link: Link, book: Book, marks: set[int] | None) -> None:
    """Bring the link up to date with a read. Without `marks`, the cells alone must say what landed."""
    landed = [batch for batch in link.sent if marks is None or batch.mark in marks]
    strays = []
    for tab in [book.tabs[tab] for tab in link.seen if tab in book.tabs]:
        strays += _Inquest(link, tab, landed, certain=marks is not None).strays
    link.strays = strays
    for batch in landed if marks is not None else ():
        link.confirmed_mark = max(link.confirmed_mark, batch.mark)
        link.log = batch.log if len(landed) == 1 and not batch.late else None
    awaited = [batch for batch in link.sent if marks is None or batch.mark not in marks]
    link.sent = [structs.replace(b, late=True) for b in awaited if b.sent_at > time.time() - LATEST_LANDING]
    remember(link, book)


def strays_of(writes: list[Write], before: Book, after: Book) -> list[Stray]:
    """The cells that were hit by mistake, by writes that are known to have landed."""
    link = Link(before.title, sent=[Batch(1, time.time(), 0, writes)])
    remember(link, before)
    read_back(link, after, {1})
    return link.strays


def remember(link: Link, book: Book) -> None:
    """Keep the tabs in which a write may yet land or has gone astray, to compare with the next read."""
    tabs = {write.at.tab for batch in link.sent for write in batch.writes} | {s.at.tab for s in link.strays}
    link.seen = {tab: _snapshot(book.tabs[tab]) for tab in sorted(tabs) if tab in book.tabs}


def as_it_should_be(book: Book, strays: list[Stray]) -> Book:
    """The workbook without our mistakes, so that the merge never takes one for a hand edit."""
    tabs = dict(book.tabs)
    for tab in {stray.at.tab for stray in strays}:
        cells = tabs[tab].cells | {s.at[1:]: Cell(s.was, s.formula) for s in strays if s.at.tab == tab}
        tabs[tab] = replace(tabs[tab], cells={spot: cell for spot, cell in cells.items() if cell != Cell()})
    return Book(book.title, tabs)


def _snapshot(tab: Tab) -> Snapshot:
    return [
        (
            row,
            column,
            cell.value,
            cell.formula or ("(the result of an array formula)" if cell.is_spilled else None),
        )
        for (row, column), cell in tab.cells.items()
    ]


def _grid(snapshot: Snapshot) -> Grid:
    return {(row, column): FORMULA if formula else value for row, column, value, formula in snapshot}


def _holds(content: object, wrote: Value) -> bool:
    """Whether our value is there, perhaps with a remark typed beside it."""
    return content == wrote or (isinstance(content, str) and isinstance(wrote, str) and wrote in content)


class _Inquest:
    """One tab: which writes arrived, and which cells were hit instead."""

    def __init__(self, link: Link, tab: Tab, landed: list[Batch], *, certain: bool) -> None:
        self.link, self.tab, self.certain = link, tab, certain
        self.snapshot = link.seen[tab.id]
        self.before, self.now = _grid(self.snapshot), _grid(_snapshot(tab))
        self.writes = [(batch, write) for batch in landed for write in batch.writes if write.at.tab == tab.id]
        self.earlier = {stray.at[1:]: stray for stray in link.strays if stray.at.tab == tab.id}
        self.strays: list[Stray] = []
        if self._went_as_planned():
            for batch, write in self.writes:
                self._confirm(batch, write)
        else:
            self._investigate()

    def _went_as_planned(self) -> bool:
        if self.earlier or any(batch.late for batch, _ in self.writes):
            return False
        planned = self.before | {write.at[1:]: write.new for _, write in self.writes}
        return (
            not self.writes
            or {spot: value for spot, value in planned.items() if value is not None} == self.now
        )

    def _investigate(self) -> None:
        self.unplaced = Counter(write.new for _, write in self.writes)
        self.moved = align(self.before, self.now, [(write.at[1:], write.new) for _, write in self.writes])
        # A late batch is out of date, so whatever it changed is put back, even in the right cell.
        current = [(b, write, self.moved.to(write.at[1:])) for b, write in self.writes if not b.late]
        arrived = {spot for _, write, spot in current if spot and self.now.get(spot) == write.new}
        for batch, write, spot in current:
            if spot in arrived:
                self._confirm(batch, write)
                # Any empty cell passes for a blank of ours, so one that has moved proves nothing.
                proved = write.new is not None or spot == write.at[1:]
                self.unplaced[write.new] -= proved and write.old != write.new
        in_place = [
            (batch, write)
            for batch, write in self.writes
            if write.at[1:] not in arrived and self.now.get(write.at[1:]) == write.new
        ]
        hit = self._hit_in_place(in_place)
        hit |= self._hit_and_moved(arrived | hit.keys(), {spot: w.new for _, w, spot in current if spot})
        # Only as a last resort did a write fall on a cell that already held the same.
        self.unplaced.subtract(write.new for _, write in in_place if write.at[1:] not in hit)
        self.strays = [*hit.values(), *self._still_astray(arrived | hit.keys())]
        for batch, write, spot in current:
            astray = (stray := hit.get(write.at[1:])) and stray.wrote == write.new
            if spot and spot not in arrived and spot not in hit and not astray:
                self._typed_over(batch, write, spot)

    def _hit_in_place(self, in_place: list[tuple[Batch, Write]]) -> dict[Spot, Stray]:
        """Our value at the very address that we sent it to, which is now somebody else's cell."""
        hit = {}
        for batch, write in in_place:
            # Of two batches that sent the same, one may have landed before the rows moved.
            if self._was(spot := write.at[1:]) != write.new and spot not in hit:
                # If it is in the right cell too, a person has typed one of the two.
                ours = self.unplaced[write.new] > 0 and (self.certain or not batch.late)
                self.unplaced[write.new] -= 1
                hit[spot] = self._stray(spot, write.new, sure=ours and self._is_otherwise_as_it_was(spot))
        return hit

    def _hit_and_moved(self, explained: set[Spot], aims: dict[Spot, Value]) -> dict[Spot, Stray]:
        """Our value somewhere else. It may have moved after we hit it, or a person may have typed the same."""
        hit = {}
        recent = {write.new for batch, write in self.writes if not batch.late} - {None}
        for wrote in [
            new for new, count in self.unplaced.items() if count > 0 and (self.certain or new in recent)
        ]:
            spots: Iterable[Spot | None] = map(self.moved.to, self.before) if wrote is None else self.now
            for spot in spots:
                if not spot or spot in explained or (spot in aims and aims[spot] == wrote):
                    continue
                now, was = self.now.get(spot), self._was(spot)
                if now == wrote != was or (_holds(now, wrote) and not _holds(was, wrote)):
                    hit[spot] = self._stray(spot, wrote, sure=False)
                    self.unplaced[wrote] -= 1
        return hit

    def _still_astray(self, settled: set[Spot]) -> list[Stray]:
        return [
            structs.replace(
                stray, at=Address(self.tab.id, *spot), sure=stray.sure and self.now.get(spot) == stray.wrote
            )
            for old, stray in self.earlier.items()
            if (spot := self.moved.to(old)) and spot not in settled and self._untouched(old, spot, stray)
        ]

    def _untouched(self, old: Spot, spot: Spot, stray: Stray) -> bool:
        content = self.now.get(spot)
        remarked = _holds(content, stray.wrote) and not _holds(stray.was, stray.wrote)
        return content == self.before.get(old) or remarked

    def _typed_over(self, batch: Batch, write: Write, spot: Spot) -> None:
        """Our value is nowhere. Someone typed over it, but perhaps in a cell that we hit by mistake."""
        content = self.now.get(spot)
        # A blank could have fallen on any empty cell, and left no trace.
        changed, stayed = content != write.old, spot == write.at[1:] and write.new is not None
        if self.unplaced[write.new] <= 0 or write.key not in self.link.seats or not (changed or self.certain):
            return
        if not changed and self._may_have_vanished(write, spot):
            return
        if write.field == "hp" and not (changed and self.certain):
            self.link.seats[write.key].disputed = True
        elif (changed or stayed) if self.certain else _holds(content, write.new):
            self._confirm(batch, write)

    def _may_have_vanished(self, write: Write, spot: Spot) -> bool:
        """A late batch may have put the old value back, or this one fallen on its own earlier stray."""
        late = ((other.at[1:], other.new) for batch, other in self.writes if batch.late)
        return (spot, write.old) in late or any(stray.wrote == write.new for stray in self.earlier.values())

    def _confirm(self, batch: Batch, write: Write) -> None:
        if write.key in self.link.seats:
            confirm(self.link.seats[write.key], write, batch.head)

    def _was(self, spot: Spot) -> object:
        origin = self.moved.origin(spot)
        return self.before.get(origin) if origin else None

    def _is_otherwise_as_it_was(self, spot: Spot) -> bool:
        """If more has changed in its row, or its column is new and typed in, we cannot know what it held."""
        new_column = spot[1] not in self.moved.columns.back
        beside = (other for other in self.now if other[0] == spot[0] or (new_column and other[1] == spot[1]))
        sent_to = {write.at[1:] for _, write in self.writes}
        return all(other in sent_to or self.now[other] == self._was(other) for other in beside)

    def _stray(self, spot: Spot, wrote: Value, *, sure: bool) -> Stray:
        origin, at = self.moved.origin(spot), Address(self.tab.id, *spot)
        if origin in self.earlier:
            first = self.earlier[origin]
            return structs.replace(first, at=at, wrote=wrote, sure=sure and first.sure)
        was, formula = next(
            ((v, f) for row, column, v, f in self.snapshot if (row, column) == origin), (None, None)
        )
        name = problem_id("stray", self.link.title, self.link.last_mark, at)
        return Stray(name, at, wrote, was, formula, sure=sure and not formula)
