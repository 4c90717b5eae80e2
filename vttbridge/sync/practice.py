"""A workbook in memory, for trying vttbridge with no Google account."""

import math
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from sheets_schema.grid import BLANK, Address, Book, Cell, Tab, Value, column_letters
from vttbridge.sync.workbook import AddTab, Area, CopyFormat, Edit, Grow, Put, WorkbookError

_Place = tuple[int, int]

_TERM = r"([+-]?)(?:\$?([A-Z]{1,2})\$?([0-9]{1,7})|([0-9]{1,15}(?:\.[0-9]+)?))"
_SUM = re.compile(rf"={_TERM}(?:(?=[+-]){_TERM})*")
_COLUMNS = {column_letters(column): column for column in range(27 * 26)}


class PracticeWorkbook:
    """An edit replaces the tabs that it touches, so a Book once handed out never changes."""

    def __init__(self, book: Book) -> None:
        tabs = {tab.id: _recomputed(replace(tab, cells=dict(tab.cells))) for tab in book.tabs.values()}
        self._book = Book(book.title, tabs)
        self._lock = threading.Lock()

    def book(self) -> Book:
        return self._book

    def type(self, at: Address, text: str) -> None:
        """As a person types: a whole number becomes a number, "" clears, and anything else is text."""
        value = int(text) if re.fullmatch(r"[+-]?[0-9]{1,15}", text.strip()) else text
        self.write([Put(at, [[value]])], ())

    def list_tabs(self) -> Book:
        book = self._book
        tabs = {tab.id: replace(tab, cells={}, merges=(), protected=()) for tab in book.tabs.values()}
        return Book(book.title, tabs)

    def read(self, areas: Sequence[Area]) -> Book:
        return _select(self._book, areas)

    def write(self, edits: Sequence[Edit], areas: Sequence[Area]) -> Book:
        with self._lock:
            draft = _Draft(self._book)
            for edit in edits:
                draft.apply(edit)
            book = draft.finish()
            read_back = _select(book, areas)
            self._book = book
            return read_back


class _Draft:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._edited: dict[int, Tab] = {}

    def apply(self, edit: Edit) -> None:
        match edit:
            case Put(at, rows):
                for row, values in enumerate(rows, at.row):
                    for column, value in enumerate(values, at.column):
                        self._put(Address(at.tab, row, column), value)
            case Grow(tab_id, more_rows, more_columns):
                tab = self._tab(tab_id)
                size = (tab.rows + more_rows, tab.columns + more_columns)
                self._edited[tab_id] = replace(tab, rows=size[0], columns=size[1])
            case CopyFormat(source, to):  # There are no formats here to copy.
                self._tab(source.tab)
                self._tab(to.tab)
            case AddTab(tab_id, title, row_count, column_count):
                tabs = self._book.tabs | self._edited
                if tab_id in tabs or any(tab.title.lower() == title.lower() for tab in tabs.values()):
                    raise WorkbookError("refused", f"There is already a tab like {title}. Rename that one.")
                self._edited[tab_id] = Tab(tab_id, title, rows=row_count, columns=column_count)

    def finish(self) -> Book:
        edited = {tab.id: _recomputed(tab) for tab in self._edited.values()}
        return Book(self._book.title, self._book.tabs | edited)

    def _tab(self, tab_id: int) -> Tab:
        if tab_id not in self._edited:
            if tab_id not in self._book.tabs:
                raise _no_such_tab(f"with id {tab_id}")
            tab = self._book.tabs[tab_id]
            self._edited[tab_id] = replace(tab, cells=dict(tab.cells))
        return self._edited[tab_id]

    def _put(self, at: Address, value: Value) -> None:
        tab = self._tab(at.tab)
        if not (0 <= at.row < tab.rows and 0 <= at.column < tab.columns):
            raise WorkbookError("refused", f"That cell is off the edge of {tab.title}. Choose another.")
        if any(box.top <= at.row < box.bottom and box.left <= at.column < box.right for box in tab.protected):
            raise WorkbookError("refused", f"That cell of {tab.title} is protected. Choose another.")
        if value is None or value == "":
            tab.cells.pop((at.row, at.column), None)
        else:
            tab.cells[at.row, at.column] = Cell(_whole(value) if isinstance(value, float) else value)


def _select(book: Book, areas: Sequence[Area]) -> Book:
    if not areas:
        return book
    titles = {tab.title.lower() for tab in book.tabs.values()}
    for area in areas:
        if area.title.lower() not in titles:
            raise _no_such_tab(f"called {area.title}")
    tabs = {}
    for tab in book.tabs.values():
        asked = [area for area in areas if area.title.lower() == tab.title.lower()]
        if any(not area.first_row_only for area in asked):
            tabs[tab.id] = tab
        elif asked:
            tabs[tab.id] = replace(tab, cells={at: cell for at, cell in tab.cells.items() if at[0] == 0})
    return Book(book.title, tabs)


def _no_such_tab(which: str) -> WorkbookError:
    return WorkbookError("no_such_tab", f"The practice workbook has no tab {which}. Choose another.")


def _recomputed(tab: Tab) -> Tab:
    """Brings sums and differences up to date, in place. Other formulas keep their stored result."""
    sums = {at: terms for at, cell in tab.cells.items() if cell.formula and (terms := _terms(cell.formula))}
    order = TopologicalSorter(
        {at: [term for _, term in terms if isinstance(term, tuple)] for at, terms in sums.items()}
    )
    with suppress(CycleError):  # The sorter still gives every cell that does not depend on the loop.
        order.prepare()
    while ready := order.get_ready():
        for at in ready:
            if at in sums:
                tab.cells[at] = _total(tab, tab.cells[at], sums[at])
        order.done(*ready)
    return tab


def _terms(formula: str) -> list[tuple[str, _Place | float]]:
    text = formula.replace(" ", "").upper()
    if not _SUM.fullmatch(text):
        return []
    return [
        (sign, (int(row) - 1, _COLUMNS[letters]) if letters else float(number))
        for sign, letters, row, number in re.findall(_TERM, text)
    ]


def _total(tab: Tab, cell: Cell, terms: list[tuple[str, _Place | float]]) -> Cell:
    parts = [tab.cells.get(term, BLANK) if isinstance(term, tuple) else Cell(term) for _, term in terms]
    if len(terms) == 1 and not terms[0][0] and isinstance(terms[0][1], tuple):  # =A1 may well be text.
        return replace(parts[0], formula=cell.formula, is_spilled=False)
    total = 0.0
    for (sign, _), part in zip(terms, parts, strict=True):
        if part.is_date or (part.formula and part.value is None):  # Its number is not known here.
            return cell
        try:
            total += float(part.value or 0) * (-1 if sign == "-" else 1)
        except ValueError:
            total = math.nan
    if not math.isfinite(total):  # float() also takes words, such as the name Nan.
        return Cell("#VALUE!", cell.formula, is_error=True)
    return Cell(_whole(total), cell.formula)


def _whole(number: float) -> int | float:
    return int(number) if number.is_integer() else number


def sample_party() -> Book:
    gear = ("Armour", "Shield", "Weapon", "Proficiencies")
    wounds = ("Scarring", "Maiming", "Infection", "Status", "Notes")
    old_wound = "two fingers lost, father's shop"
    rows: list[tuple[Value, ...]] = [
        ("The Company of the Ford",),
        (),
        ("Name", "Class", "Level", "STR", "DEX", "CON", "Max HP", "HP", *gear, *wounds),
        ("Aelfric", "Fighter", 2, 14, 11, 14, 7, 7, "chain mail", "buckler", "long sword"),
        ("Osric", "Thief", 2, 10, 14, 11, 6, 6, "leather", None, "short sword"),
        ("Wulfstan", "Mage", 1, 9, 12, 9, 5, 5, None, None, "quarterstaff", None, None, old_wound),
        ("Hild", "Cleric", 2, 12, 10, 13, 7, 7, None, None, "footman's mace", "healing"),
    ]
    cells = {
        (row, column): Cell(value)
        for row, values in enumerate(rows)
        for column, value in enumerate(values)
        if value is not None
    }
    return Book("Practice party", {0: Tab(0, "Party", cells)})
