"""What the sync asks of a workbook, whether it is Google's or the one for practice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from sheets_schema.grid import Address, Book, Value


@dataclass(frozen=True)
class Area:
    """A tab to read."""

    title: str
    first_row_only: bool = False


@dataclass(frozen=True)
class Put:
    """Literal values from `at` rightwards and down. None empties a cell; notes and formats stay."""

    at: Address
    rows: Sequence[Sequence[Value]]


@dataclass(frozen=True)
class Grow:
    """More rows and columns at the far end of a tab."""

    tab: int
    rows: int = 0
    columns: int = 0


@dataclass(frozen=True)
class CopyFormat:
    source: Address
    to: Address


@dataclass(frozen=True)
class AddTab:
    """A tab for reading: a frozen bold header, wrapped text, and the columns past `widths` hidden."""

    id: int
    title: str
    rows: int
    columns: int
    widths: Sequence[int]
    """In pixels."""


Edit = Put | Grow | CopyFormat | AddTab


class WorkbookError(Exception):
    """A failed call. Its message names the cause and the cure, for the DM."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    @property
    def passing(self) -> bool:
        """Whether waiting is the cure."""
        return self.code in ("quota", "unreachable")


class Workbook(Protocol):
    """Each method is one request against the quota, and raises only WorkbookError."""

    def list_tabs(self) -> Book:
        """Every grid tab's id, title and size, without cells."""

    def read(self, areas: Sequence[Area]) -> Book:
        """Those tabs, or all of them if none is named. A title that is gone is the error `no_such_tab`."""

    def write(self, edits: Sequence[Edit], areas: Sequence[Area]) -> Book:
        """Make all of the edits or none, and read `areas` back. After an error they may still land."""
