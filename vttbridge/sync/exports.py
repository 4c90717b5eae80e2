"""Reading a spreadsheet that was downloaded as .xlsx, .csv or .tsv."""

import csv
import datetime
import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import charset_normalizer
import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from sheets_schema.grid import BLANK, Book, Box, Cell, Tab, Value
from sheets_schema.labels import label_of
from sheets_schema.page import Blocks

MEGABYTE = 1024 * 1024
FILE_LIMIT = 20 * MEGABYTE
UNZIPPED_LIMIT = 50 * MEGABYTE
CELL_LIMIT = 500_000
_DOWNLOAD = "In Google Sheets, choose File > Download > Microsoft Excel (.xlsx)."
_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|ERROR!)")
# Chosen from these only: among all encodings, a short list of names is too little to go on.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

Cells = dict[tuple[int, int], Cell]


class ExportError(Exception):
    """A file that cannot be read. The message names the cause and the cure."""


def read_export(path: Path) -> Book:
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".xlsm", ".csv", ".tsv", ".txt"):
        raise ExportError(f"{path.name} is not an .xlsx, .csv or .tsv file. {_DOWNLOAD}")
    try:
        with path.open("rb") as file:
            data = file.read(FILE_LIMIT + 1)
    except OSError as error:
        raise ExportError(f"{path} cannot be opened: {error.strerror}. Check the name and folder.") from None
    if len(data) > FILE_LIMIT:
        raise _too_big(path, f"is over {FILE_LIMIT // MEGABYTE} MB")
    if not data:
        raise ExportError(f"{path.name} is empty. Download it again.")
    is_workbook = suffix.startswith(".xls") or data.startswith(b"PK\x03\x04")
    tabs = _workbook_tabs(path, data) if is_workbook else [_tab(0, path.stem, _text_cells(path, data))]
    return Book(path.stem, {tab.id: tab for tab in tabs})


def _too_big(path: Path, how: str) -> ExportError:
    return ExportError(f"{path.name} {how}. Save a copy with only the characters' tabs, and no pictures.")


def _check_count(path: Path, count: int) -> None:
    if count > CELL_LIMIT:
        raise _too_big(path, f"has over {CELL_LIMIT:,} filled cells")


def _tab(id: int, title: str, cells: Cells, merges: tuple[Box, ...] = (), hidden: bool = False) -> Tab:
    """At least as large as Google makes a tab on import."""
    rows = max([1000, *(row + 1 for row, _ in cells), *(box.bottom for box in merges)])
    columns = max([26, *(column + 1 for _, column in cells), *(box.right for box in merges)])
    return Tab(id, title, cells, rows, columns, merges, hidden=hidden)


def _workbook_tabs(path: Path, data: bytes) -> list[Tab]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > UNZIPPED_LIMIT:
                raise _too_big(path, f"unpacks to over {UNZIPPED_LIMIT // MEGABYTE} MB")
        # openpyxl warns of every feature that it could not save again, and we save nothing.
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            tabs: list[Tab] = []
            for sheet in workbook.worksheets:
                tabs.append(_sheet_tab(path, len(tabs), sheet, sum(len(tab.cells) for tab in tabs)))
            return tabs
    except ExportError:
        raise
    except Exception as error:  # A damaged file can make openpyxl raise nearly anything.
        raise ExportError(
            f"{path.name} is damaged, has a password or is not really an .xlsx file. {_DOWNLOAD}"
        ) from error


class _Parser(WorkSheetParser):
    """Gives each cell's formula and result in one pass.

    openpyxl's public readers give one or the other, and fill in every merged or skipped cell.
    """

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        has_formula = element.find(FORMULA_TAG) is not None
        formula = self.parse_formula(element) if has_formula else None  # type: ignore[no-untyped-call]
        return {**cell, "formula": formula}


def _sheet_tab(path: Path, id: int, sheet: Any, count: int) -> Tab:
    cells: Cells = {}
    arrays: list[Box] = []
    with sheet._get_source() as source:
        dates = {"date_formats": sheet.parent._date_formats, "epoch": sheet.parent.epoch}
        parser = _Parser(source, sheet._shared_strings, data_only=True, **dates)
        for _, row in parser.parse():
            for raw in row:
                if (cell := _workbook_cell(raw)) != BLANK:
                    cells[raw["row"] - 1, raw["column"] - 1] = cell
                if reference := getattr(raw["formula"], "ref", None):
                    arrays.append(_box(reference))
            _check_count(path, count + len(cells))
    spills = Blocks(tuple(arrays))
    for spot, cell in cells.items() if arrays else ():
        if not cell.formula and spills.over(*spot):
            cells[spot] = replace(cell, is_spilled=True)
    merged: Any = parser.merged_cells
    merges = tuple(_box(merge.ref) for merge in merged.mergeCell) if merged else ()
    return _tab(id, sheet.title, cells, merges, hidden=sheet.sheet_state != "visible")


def _box(reference: str) -> Box:
    left, top, right, bottom = (int(edge or 1) for edge in range_boundaries(reference))
    return Box(top - 1, left - 1, bottom, right)


def _workbook_cell(raw: dict[str, Any]) -> Cell:
    value, formula = raw["value"], raw["formula"]
    if formula is not None and not isinstance(formula, str):
        formula = getattr(formula, "text", None) or "="
    is_date = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
    if is_date:
        value = str(value).removesuffix(" 00:00:00")
    elif isinstance(value, float):
        value = _number(value)
    return Cell(None if value == "" else value, formula, is_date, is_error=raw["data_type"] == "e")


def _number(value: float) -> Value:
    if not math.isfinite(value):
        return str(value)
    return int(value) if value.is_integer() else value


def _text_cells(path: Path, data: bytes) -> Cells:
    # Text is hardly ever valid UTF-8 by chance, though another reading may look tidier.
    is_utf8 = b"\0" not in data and data.decode(errors="ignore").encode() == data
    decoded = (
        data.decode()
        if is_utf8
        else charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    )
    if decoded is None or "\0" in (text := str(decoded)):
        raise ExportError(f"{path.name} is not text that can be read. Save it again as CSV UTF-8.")
    text = re.sub(r"\Asep=.[\r\n]+", "", text.lstrip("\ufeff"))
    separator = max(",;\t|", key=lambda separator: _labels_seen(text[:20_000], separator))
    cells: Cells = {}
    try:
        for row, line in enumerate(_lines(text, separator, strict=True)):
            cells |= {(row, column): _text_cell(part) for column, part in enumerate(line) if part}
            _check_count(path, len(cells))
    except csv.Error as error:
        raise ExportError(
            f"{path.name} is not a sound CSV file ({error}). Look for a stray quotation mark."
        ) from None
    return cells


def _lines(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, strict=strict, skipinitialspace=True
    )


def _labels_seen(text: str, separator: str) -> tuple[int, int]:
    """The right separator is the one that lays labels bare, even under a title that holds commas."""
    parts = [part for line in _lines(text, separator) for part in line]
    return sum(label_of(part) is not None for part in parts), len(parts)


def _text_cell(text: str) -> Cell:
    """Typed as Sheets would on import, but 5/7 stays text and nothing becomes a formula."""
    if re.fullmatch(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:[eE][-+]\d\d?)?", text):
        return Cell(_number(float(text)))
    if text in ("TRUE", "FALSE"):
        return Cell(text == "TRUE")
    return Cell(text, is_error=bool(_ERROR.fullmatch(text)))
