"""The fake's spreadsheets, and what a person can do to them in the browser."""

import copy
import re
import threading
import time
from contextlib import suppress
from datetime import date, timedelta
from functools import wraps
from typing import NamedTuple

from tests.fake_google import formulas
from tests.fake_google.formulas import Error, a1, column_index, place

DAY_ZERO = date(1899, 12, 30)


class Entry(NamedTuple):
    """What a cell holds. For a formula that the fake cannot compute, `value` is its stored result."""

    value: object = None
    formula: str | None = None
    date_format: bool = False
    bold: bool = False
    note: str | None = None
    spilled: bool = False


EMPTY = Entry()


class Change(NamedTuple):
    """One cell typed in or written to. Sorts, inserts and roll-backs are not listed."""

    time: float  # time.monotonic()
    by: str  # "person" or "api"
    tab: str
    cell: str
    old: object  # The formula, if it was one.
    new: object


class Protection(NamedTuple):
    box: tuple | None  # None is the whole tab.
    exceptions: tuple = ()
    warning_only: bool = False
    we_may_edit: bool = False


def locked(method):
    @wraps(method)
    def with_lock(self, *args, **kwargs):
        with self.lock:
            return method(self, *args, **kwargs)

    return with_lock


def box(cells):
    """(top, left, bottom, right), the last two just outside. "C:C" and "2:3" have None for the open ends."""
    first, _, last = cells.partition(":")
    (left, top), (right, bottom) = (
        re.fullmatch(r"([A-Z]*)(\d*)", c).groups() for c in (first, last or first)
    )
    return (
        int(top) - 1 if top else 0,
        column_index(left) if left else 0,
        int(bottom) if bottom else None,
        column_index(right) + 1 if right else None,
    )


def inside(cells, row, column):
    top, left, bottom, right = cells
    return top <= row < (bottom or row + 1) and left <= column < (right or column + 1)


def typed(text, old):
    """What Sheets makes of typing, in a US locale. A cell keeps a date format once it has one."""
    kept = old._replace(value=None, formula=None, spilled=False)
    if not isinstance(text, str):
        return kept._replace(value=text)
    bare = text.strip()
    if text.startswith("="):
        return kept._replace(formula=text)
    if re.fullmatch(r"[+-]?\d+(\.\d+)?", bare):
        return kept._replace(value=int(float(bare)) if float(bare).is_integer() else float(bare))
    if bare.upper() in ("TRUE", "FALSE"):
        return kept._replace(value=bare.upper() == "TRUE")
    if day := re.fullmatch(r"(\d\d?)[/-](\d\d?)", bare):
        with suppress(ValueError):
            return kept._replace(
                value=(date(2027, int(day[1]), int(day[2])) - DAY_ZERO).days, date_format=True
            )
    return kept._replace(value=text.removeprefix("'") or None)


def shown(value, date_format):
    if isinstance(value, bool):
        return str(value).upper()
    if date_format and isinstance(value, int | float):
        day = DAY_ZERO + timedelta(days=value)
        return f"{day.month}/{day.day}"
    return str(value)


class FakeTab:
    """Rows are counted from 1 and columns are letters, as a person sees them."""

    def __init__(self, book, tab_id, title, rows, row_count, column_count):
        self.book, self.lock, self.id, self.title = book, book.lock, tab_id, title
        self.row_count = max(row_count, len(rows))
        self.column_count = max([column_count, *map(len, rows)])
        self.kind, self.hidden, self.frozen_rows = "GRID", False, 0
        self.merges, self.protections, self.formatting = [], [], []
        self.cells = {
            (row, column): _given(value)
            for row, values in enumerate(rows)
            for column, value in enumerate(values)
            if value is not None and value != ""
        }

    @locked
    def __getitem__(self, cell):
        """A cell's value or its formula's result; a date as it is shown; None if blank."""
        return self._seen(place(cell))

    @locked
    def __setitem__(self, cell, text):
        self.store(place(cell), typed(text, self.entry(cell)), "person")

    def entry(self, cell):
        return self.cells.get(place(cell), EMPTY)

    @locked
    def grid(self, formulas=False):
        """Every row, without trailing blanks. With `formulas`, their text stands in for their results."""
        rows = []
        for (row, column), entry in sorted(self.cells.items()):
            value = entry.formula if formulas and entry.formula else self._seen((row, column))
            if value is not None:
                rows.extend([] for _ in range(row + 1 - len(rows)))
                rows[row] += [None] * (column - len(rows[row])) + [value]
        return rows

    @locked
    def sort(self, column, descending=False, first_row=2, last_row=None):
        """Blanks go last. A moved formula shifts as if copied, and references to moved cells stay put."""
        last_row = last_row or max((row + 1 for row, _ in self.cells), default=0)
        rows = range(first_row - 1, last_row)
        keys = {row: self.value((row, column_index(column))) for row in rows}
        order = sorted(
            (r for r in rows if keys[r] is not None), key=lambda r: _rank(keys[r]), reverse=descending
        )
        new_row = dict(zip(order + [row for row in rows if keys[row] is None], rows, strict=True))
        cells = {}
        for (row, at), entry in self.cells.items():
            by = new_row.get(row, row) - row
            cells[row + by, at] = _followed(entry, lambda r, c, fixed, by=by: (r if fixed else r + by, c))
        self.cells = cells

    def insert_rows(self, before, count=1):
        self._shift(0, before - 1, count)

    def delete_rows(self, first, count=1):
        self._shift(0, first - 1, -count)

    def insert_columns(self, before, count=1):
        self._shift(1, column_index(before), count)

    def delete_columns(self, first, count=1):
        self._shift(1, column_index(first), -count)

    @locked
    def rename(self, title):
        self.title = title

    @locked
    def merge(self, cells):
        """Only the top left value is kept."""
        block = box(cells)
        self.merges.append(block)
        self.cells = {
            at: entry for at, entry in self.cells.items() if at == block[:2] or not inside(block, *at)
        }

    @locked
    def protect(self, cells=None, exceptions=(), warning_only=False, we_may_edit=False):
        """With no `cells`, the whole tab. `protections.clear()` lifts them all."""
        rule = Protection(cells and box(cells), tuple(map(box, exceptions)), warning_only, we_may_edit)
        self.protections.append(rule)

    def is_barred(self, row, column):
        return any(
            not (rule.warning_only or rule.we_may_edit)
            and (rule.box is None or inside(rule.box, row, column))
            and not any(inside(exception, row, column) for exception in rule.exceptions)
            for rule in self.protections
        )

    def value(self, at, path=()):
        entry = self.cells.get(at, EMPTY)
        if not entry.formula:
            return entry.value
        if at in path:
            return Error("#REF!")
        try:
            return formulas.result(entry.formula, lambda other: self.value(other, (*path, at)))
        except formulas.Unsupported:
            return entry.value

    def store(self, at, entry, by):
        old = self.cells.pop(at, EMPTY)
        if entry != EMPTY:
            self.cells[at] = entry
        before, after = old.formula or old.value, entry.formula or entry.value
        if before != after:
            self.book.changes.append(Change(time.monotonic(), by, self.title, a1(*at), before, after))

    def _seen(self, at):
        value = self.value(at)
        return shown(value, True) if value is not None and self.cells[at].date_format else value

    @locked
    def _shift(self, axis, start, by):
        def move(row, column, _fixed=False):
            index = (row, column)[axis]
            if start <= index < start - by:
                return None
            index += by if index >= start else 0
            return (row, index) if axis else (index, column)

        def stretch(block):
            edges = list(block)
            if edges[axis + 2] is not None:
                near, far = edges[axis], edges[axis + 2]
                edges[axis] = max(start, near + by) if near >= start else near
                edges[axis + 2] = max(start, far + by) if far > start else far
            return None if edges[axis] == edges[axis + 2] else tuple(edges)

        self.cells = {to: _followed(entry, move) for at, entry in self.cells.items() if (to := move(*at))}
        self.merges = list(filter(None, map(stretch, self.merges)))
        self.protections = [
            rule._replace(
                box=rule.box and stretch(rule.box),
                exceptions=tuple(filter(None, map(stretch, rule.exceptions))),
            )
            for rule in self.protections
            if rule.box is None or stretch(rule.box)
        ]
        self.row_count += 0 if axis else by
        self.column_count += by if axis else 0


def _given(value):
    if isinstance(value, Entry):
        return value
    return Entry(formula=value) if isinstance(value, str) and value.startswith("=") else Entry(value)


def _rank(value):
    return (1, value.lower()) if isinstance(value, str) else (0, value)


def _followed(entry, move):
    return entry._replace(formula=formulas.rewritten(entry.formula, move)) if entry.formula else entry


class FakeBook:
    def __init__(self, title, lock=None):
        self.title, self.lock = title, lock or threading.RLock()
        self.access = "editor"
        self.tabs, self.changes = [], []
        self._next_id = 0

    def __getitem__(self, title):
        if tab := self.find(title):
            return tab
        raise KeyError(title)

    def find(self, title):
        return next((tab for tab in self.tabs if tab.title.lower() == title.lower()), None)

    @locked
    def add_tab(self, title, rows=(), row_count=1000, column_count=26, tab_id=None):
        """In `rows`, text stays text unless it starts with "=". An Entry gives anything else."""
        if tab_id is None:  # As at Google, the first is 0 and the rest are not in step with their position.
            tab_id, self._next_id = self._next_id, self._next_id + 1001
        self.tabs.append(FakeTab(self, tab_id, title, rows, row_count, column_count))
        return self.tabs[-1]

    @locked
    def delete_tab(self, title):
        self.tabs.remove(self[title])

    @locked
    def snapshot(self):
        return [(tab, _copied(vars(tab))) for tab in self.tabs]

    @locked
    def roll_back(self, snapshot):
        """As File > Version history does. A FakeTab that a test holds stays good."""
        self.tabs = [tab for tab, _ in snapshot]
        for tab, state in snapshot:
            vars(tab).update(_copied(state))


def _copied(state):
    return {name: copy.copy(part) if isinstance(part, list | dict) else part for name, part in state.items()}
