"""Everything that is sent to Google: field masks, ranges and the requests of a batch."""

from collections.abc import Sequence
from typing import Any

from sheets_schema.grid import Address, Value
from vttbridge.sync.workbook import AddTab, Area, CopyFormat, Edit, Grow, Put

Json = dict[str, Any]

_TAB = "properties(sheetId,title,sheetType,hidden,gridProperties(rowCount,columnCount))"
_PROTECTED = "protectedRanges(range,unprotectedRanges,warningOnly,requestingUserCanEdit)"
_CELL = "userEnteredValue,effectiveValue,formattedValue,effectiveFormat(numberFormat(type))"
_DATA = f"data(startRow,startColumn,rowData(values({_CELL})))"
_BOOK = f"properties(title),sheets({_TAB},merges,{_PROTECTED},{_DATA})"

READ_BACK: Json = {"fields": f"updatedSpreadsheet({_BOOK})"}


def listing() -> Json:
    return {"fields": f"properties(title),sheets({_TAB})"}


def reading(areas: Sequence[Area]) -> Json:
    return {"fields": _BOOK, "ranges": _ranges(areas), "includeGridData": "true"}


def batch(edits: Sequence[Edit], areas: Sequence[Area]) -> Json:
    return {
        "requests": [request for edit in edits for request in _requests(edit)],
        "includeSpreadsheetInResponse": True,
        "responseRanges": _ranges(areas),
        "responseIncludeGridData": True,
    }


def _ranges(areas: Sequence[Area]) -> list[str]:
    # Unquoted, a title such as D3 would mean a cell.
    return ["'" + a.title.replace("'", "''") + ("'!1:1" if a.first_row_only else "'") for a in areas]


def _requests(edit: Edit) -> list[Json]:
    match edit:
        case Put(at, rows):
            start = {"sheetId": at.tab, "rowIndex": at.row, "columnIndex": at.column}
            data = [{"values": [_literal(value) for value in row]} for row in rows]
            return [{"updateCells": {"start": start, "rows": data, "fields": "userEnteredValue"}}]
        case Grow(tab, more_rows, more_columns):
            return [
                {"appendDimension": {"sheetId": tab, "dimension": dimension, "length": length}}
                for dimension, length in (("ROWS", more_rows), ("COLUMNS", more_columns))
                if length
            ]
        case CopyFormat(source, to):
            cells = {"source": _one_cell(source), "destination": _one_cell(to)}
            return [{"copyPaste": {**cells, "pasteType": "PASTE_FORMAT"}}]
        case AddTab():
            return _new_tab(edit)


def _literal(value: Value) -> Json:
    if value is None or value == "":
        return {}
    if isinstance(value, str):
        return {"userEnteredValue": {"stringValue": value}}
    return {"userEnteredValue": {"boolValue" if isinstance(value, bool) else "numberValue": value}}


def _one_cell(at: Address) -> Json:
    return {
        "sheetId": at.tab,
        "startRowIndex": at.row,
        "endRowIndex": at.row + 1,
        "startColumnIndex": at.column,
        "endColumnIndex": at.column + 1,
    }


def _new_tab(tab: AddTab) -> list[Json]:
    # Google refuses to freeze every row.
    grid = {"rowCount": tab.rows, "columnCount": tab.columns, "frozenRowCount": min(1, tab.rows - 1)}
    header = {"sheetId": tab.id, "startRowIndex": 0, "endRowIndex": 1}
    requests = [
        {"addSheet": {"properties": {"sheetId": tab.id, "title": tab.title, "gridProperties": grid}}},
        _format({"sheetId": tab.id}, {"wrapStrategy": "WRAP", "verticalAlignment": "TOP"}),
        _format(header, {"textFormat": {"bold": True}}),
        *(_columns(tab.id, i, i + 1, {"pixelSize": width}) for i, width in enumerate(tab.widths)),
    ]
    if len(tab.widths) < tab.columns:
        requests.append(_columns(tab.id, len(tab.widths), tab.columns, {"hiddenByUser": True}))
    return requests


def _format(cells: Json, style: Json) -> Json:
    fields = ",".join(f"userEnteredFormat.{name}" for name in style)
    return {"repeatCell": {"range": cells, "cell": {"userEnteredFormat": style}, "fields": fields}}


def _columns(tab: int, start: int, end: int, properties: Json) -> Json:
    span = {"sheetId": tab, "dimension": "COLUMNS", "startIndex": start, "endIndex": end}
    update = {"range": span, "properties": properties, "fields": ",".join(properties)}
    return {"updateDimensionProperties": update}
