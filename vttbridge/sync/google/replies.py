"""Google's reply as a Book. Google leaves out any field that is zero, false or empty."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec

from sheets_schema.grid import BLANK, Book, Box, Cell, Tab, Value
from vttbridge.sync.google import failures
from vttbridge.sync.workbook import Area


class _Part(msgspec.Struct, rename="camel", frozen=True, gc=False):
    pass


class _Value(_Part, frozen=True):
    string_value: str | None = None
    number_value: float | None = None
    bool_value: bool | None = None
    formula_value: str | None = None
    error_value: _Part | None = None


class _NumberFormat(_Part, frozen=True):
    type: str = ""


class _Format(_Part, frozen=True):
    number_format: _NumberFormat = _NumberFormat()


class _Cell(_Part, frozen=True):
    user_entered_value: _Value | None = None
    effective_value: _Value | None = None
    formatted_value: str = ""
    effective_format: _Format = _Format()


class _Row(_Part, frozen=True):
    values: tuple[_Cell, ...] = ()


class _Data(_Part, frozen=True):
    start_row: int = 0
    start_column: int = 0
    # Decoded a row at a time: one long call would keep the GIL from the webhook.
    row_data: tuple[msgspec.Raw, ...] = ()


class _Range(_Part, frozen=True):
    start_row_index: int = 0
    start_column_index: int = 0
    end_row_index: int | None = None
    end_column_index: int | None = None


class _Protection(_Part, frozen=True):
    range: _Range = _Range()
    unprotected_ranges: tuple[_Range, ...] = ()
    warning_only: bool = False
    requesting_user_can_edit: bool = False


class _Size(_Part, frozen=True):
    row_count: int = 0
    column_count: int = 0


class _Properties(_Part, frozen=True):
    title: str = ""
    sheet_id: int = 0
    sheet_type: str = "GRID"
    hidden: bool = False
    grid_properties: _Size = _Size()


class _Sheet(_Part, frozen=True):
    properties: _Properties
    merges: tuple[_Range, ...] = ()
    protected_ranges: tuple[_Protection, ...] = ()
    data: tuple[_Data, ...] = ()


class _Spreadsheet(_Part, frozen=True):
    sheets: tuple[_Sheet, ...]
    properties: _Properties = _Properties()


class _BatchReply(_Part, frozen=True):
    updated_spreadsheet: _Spreadsheet


_decode_row = msgspec.json.Decoder(_Row).decode


def book_read(body: bytes, areas: Sequence[Area]) -> Book:
    with _decoding():
        return _book(msgspec.json.decode(body, type=_Spreadsheet), areas)


def book_read_back(body: bytes, areas: Sequence[Area]) -> Book:
    with _decoding():
        return _book(msgspec.json.decode(body, type=_BatchReply).updated_spreadsheet, areas)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise failures.garbled() from error


def _book(spreadsheet: _Spreadsheet, areas: Sequence[Area]) -> Book:
    sheets = [sheet for sheet in spreadsheet.sheets if sheet.properties.sheet_type == "GRID"]
    if areas:
        # A tab that was listed but not read must not pass for an empty one. Google ignores a title's case.
        wanted = {area.title.lower() for area in areas}
        sheets = [sheet for sheet in sheets if sheet.properties.title.lower() in wanted]
        found = {sheet.properties.title.lower() for sheet in sheets}
        for area in areas:
            if area.title.lower() not in found:
                raise failures.no_such_tab(area.title)
    return Book(spreadsheet.properties.title, {sheet.properties.sheet_id: _tab(sheet) for sheet in sheets})


def _tab(sheet: _Sheet) -> Tab:
    about, size = sheet.properties, sheet.properties.grid_properties
    return Tab(
        id=about.sheet_id,
        title=about.title,
        cells=_cells(sheet.data),
        rows=size.row_count,
        columns=size.column_count,
        merges=tuple(_box(merge, size) for merge in sheet.merges),
        protected=tuple(box for rule in sheet.protected_ranges for box in _barred(rule, size)),
        hidden=about.hidden,
    )


def _cells(blocks: Sequence[_Data]) -> dict[tuple[int, int], Cell]:
    cells = {}
    for block in blocks:
        for row, raw in enumerate(block.row_data, block.start_row):
            for column, sent in enumerate(_decode_row(raw).values, block.start_column):
                if (cell := _cell(sent)) is not BLANK:
                    cells[row, column] = cell
    return cells


def _cell(sent: _Cell) -> Cell:
    entered = sent.user_entered_value
    result = sent.effective_value or entered
    if result is None:
        return BLANK
    formula = entered.formula_value if entered else None
    spilled = entered is None
    if result.error_value is not None:
        return Cell(sent.formatted_value or "#ERROR!", formula, is_error=True, is_spilled=spilled)
    value: Value
    if (number := result.number_value) is not None:
        if sent.effective_format.number_format.type in ("DATE", "TIME", "DATE_TIME"):
            return Cell(sent.formatted_value, formula, is_date=True, is_spilled=spilled)
        value = int(number) if number.is_integer() else number
    else:
        value = result.string_value or result.bool_value
    if value is None and formula is None and not spilled:
        return BLANK
    return Cell(value, formula, is_spilled=spilled)


def _box(cells: _Range, size: _Size) -> Box:
    """An absent end means the edge of the tab."""
    bottom = size.row_count if cells.end_row_index is None else cells.end_row_index
    right = size.column_count if cells.end_column_index is None else cells.end_column_index
    return Box(cells.start_row_index, cells.start_column_index, bottom, right)


def _barred(rule: _Protection, size: _Size) -> list[Box]:
    if rule.warning_only or rule.requesting_user_can_edit:
        return []
    boxes = [_box(rule.range, size)]
    for exception in rule.unprotected_ranges:
        hole = _box(exception, size)
        boxes = [piece for box in boxes for piece in _without(box, hole)]
    return boxes


def _without(box: Box, hole: Box) -> list[Box]:
    top, bottom = max(box.top, hole.top), min(box.bottom, hole.bottom)
    left, right = max(box.left, hole.left), min(box.right, hole.right)
    if top >= bottom or left >= right:
        return [box]
    around = (
        box._replace(bottom=top),
        Box(top, box.left, bottom, left),
        Box(top, right, bottom, box.right),
        box._replace(top=bottom),
    )
    return [piece for piece in around if piece.top < piece.bottom and piece.left < piece.right]
