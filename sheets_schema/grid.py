"""A spreadsheet as it was read: only the filled cells, counted from zero."""

from dataclasses import dataclass, field
from typing import NamedTuple

Value = str | int | float | bool | None


@dataclass(frozen=True, slots=True)
class Cell:
    value: Value = None
    """What was typed, or a formula's result. A whole number is an int; a date or an error is its text."""
    formula: str | None = None
    is_date: bool = False
    is_error: bool = False
    is_spilled: bool = False
    """Filled by an array formula that lives in another cell."""


BLANK = Cell()


class Address(NamedTuple):
    tab: int
    """The tab's id, which survives a change of title."""
    row: int
    column: int


class Box(NamedTuple):
    """A block of cells. `bottom` and `right` lie just outside it."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True, slots=True)
class Tab:
    id: int
    title: str
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)
    rows: int = 1000
    columns: int = 26
    merges: tuple[Box, ...] = ()
    protected: tuple[Box, ...] = ()
    """Blocks that we may not edit."""
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Book:
    title: str
    tabs: dict[int, Tab]
    """By id, in the workbook's order."""

    def cell(self, at: Address) -> Cell:
        return self.tabs[at.tab].cells.get((at.row, at.column), BLANK)

    def a1(self, at: Address) -> str:
        """The address as a person would look it up, such as `Party!B2`."""
        return f"{self.tabs[at.tab].title}!{column_letters(at.column)}{at.row + 1}"


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
