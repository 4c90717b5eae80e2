"""spreadsheets.batchUpdate: the requests in order, all or none."""

from tests.fake_google.book import EMPTY
from tests.fake_google.reading import Refusal, parse_mask

PROTECTED = "You are trying to edit a protected cell or object. Please contact the spreadsheet owner."


def apply_batch(book, requests):
    if not requests:
        raise Refusal(400, "Must specify at least one request.")
    before, recorded = book.snapshot(), len(book.changes)
    for index, request in enumerate(requests):
        ((kind, details),) = request.items()
        try:
            if kind not in HANDLERS:
                raise Refusal(400, "The fake does not know this request.")
            HANDLERS[kind](book, details)
        except Refusal as refusal:
            book.roll_back(before)
            del book.changes[recorded:]
            raise Refusal(400, f"Invalid requests[{index}].{kind}: {refusal.message}") from None


def _tab(book, where):
    tab_id = where.get("sheetId", 0)
    for tab in book.tabs:
        if tab.id == tab_id:
            return tab
    raise Refusal(400, f"No grid with id: {tab_id}")


def _editable(tab, row, column):
    if not (0 <= row < tab.row_count and 0 <= column < tab.column_count):
        limits = f"Max rows: {tab.row_count}, max columns: {tab.column_count}"
        raise Refusal(400, f"Range exceeds grid limits. {limits}")
    if tab.is_barred(row, column):
        raise Refusal(400, PROTECTED)
    return tab.cells.get((row, column), EMPTY)


def _update_cells(book, request):
    start, mask = request["start"], parse_mask(request["fields"])
    tab = _tab(book, start)
    for row, data in enumerate(request["rows"], start.get("rowIndex", 0)):
        for column, cell in enumerate(data.get("values", ()), start.get("columnIndex", 0)):
            entry = _editable(tab, row, column)
            if entry is EMPTY and not cell:
                continue
            if not mask or "userEnteredValue" in mask:
                entry = entry._replace(spilled=False, **_entered(cell.get("userEnteredValue", {})))
            if not mask or "userEnteredFormat" in mask:
                entry = entry._replace(date_format=False, bold=False)
            if not mask or "note" in mask:
                entry = entry._replace(note=cell.get("note"))
            tab.store((row, column), entry, "api")


def _entered(sent):
    ((kind, value),) = sent.items() or [("stringValue", "")]
    types = {"stringValue": (str,), "formulaValue": (str,), "numberValue": (int, float), "boolValue": (bool,)}
    if type(value) not in types.get(kind, ()):
        raise Refusal(400, f"Invalid value at '{kind}'")
    if isinstance(value, str) and len(value.encode("utf-16-le", "replace")) > 100_000:
        raise Refusal(400, "Your input contains more than the maximum of 50000 characters in a single cell.")
    if kind == "formulaValue":
        return {"value": None, "formula": value}
    return {"value": None if value == "" else value, "formula": None}


def _append_dimension(book, request):
    tab = _tab(book, request)
    if request["length"] < 1:
        raise Refusal(400, "length must be positive")
    if tab.is_barred(tab.row_count, tab.column_count):
        raise Refusal(400, PROTECTED)
    if request["dimension"] == "ROWS":
        tab.row_count += request["length"]
    else:
        tab.column_count += request["length"]


def _copy_paste(book, request):
    if request["pasteType"] != "PASTE_FORMAT":
        raise Refusal(400, "The fake pastes only formats.")
    source, to = (_corner(request[end]) for end in ("source", "destination"))
    style = _tab(book, request["source"]).cells.get(source, EMPTY)
    tab = _tab(book, request["destination"])
    tab.store(to, _editable(tab, *to)._replace(date_format=style.date_format, bold=style.bold), "api")


def _corner(cells):
    return cells.get("startRowIndex", 0), cells.get("startColumnIndex", 0)


def _add_sheet(book, request):
    properties = request["properties"]
    title, tab_id, size = properties["title"], properties.get("sheetId"), properties["gridProperties"]
    if book.find(title):
        raise Refusal(400, f'A sheet with the name "{title}" already exists. Please enter another name.')
    if any(tab.id == tab_id for tab in book.tabs):
        raise Refusal(400, f"A sheet with the id {tab_id} already exists.")
    if not 0 <= (tab_id or 0) < 2**31:
        raise Refusal(400, "Invalid value at 'sheet_id' (TYPE_INT32)")
    tab = book.add_tab(title, (), size["rowCount"], size["columnCount"], tab_id)
    tab.frozen_rows = size.get("frozenRowCount", 0)


def _keep_formatting(book, request):
    _tab(book, request["range"]).formatting.append(request)


HANDLERS = {
    "updateCells": _update_cells,
    "appendDimension": _append_dimension,
    "copyPaste": _copy_paste,
    "addSheet": _add_sheet,
    "repeatCell": _keep_formatting,
    "updateDimensionProperties": _keep_formatting,
}
