"""spreadsheets.get: ranges, field masks, and Google's habit of leaving out whatever is zero or empty."""

import re
from functools import cache, lru_cache

from tests.fake_google.book import box, shown
from tests.fake_google.formulas import Error

ERROR_TYPES = {"#REF!": "REF", "#VALUE!": "VALUE", "#DIV/0!": "DIVIDE_BY_ZERO", "#N/A": "N_A"}
EDGES = ("startRowIndex", "startColumnIndex", "endRowIndex", "endColumnIndex")
STATUSES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
    503: "UNAVAILABLE",
}


class Refusal(Exception):
    def __init__(self, code, message, status=None, reason=None):
        self.code, self.message = code, message
        self.status, self.reason = status or STATUSES.get(code, "INTERNAL"), reason

    def json(self):
        details = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": self.reason}]
        error = {"code": self.code, "message": self.message, "status": self.status}
        return {"error": error | ({"details": details} if self.reason else {})}


class Mask(dict):
    """Field name → Mask. An empty one keeps everything. Hashed by identity, for the cache of cells."""

    __hash__ = object.__hash__


EVERYTHING = Mask()


@cache
def parse_mask(text):
    if text.count("(") != text.count(")"):
        raise Refusal(400, f"Invalid field selection {text}")
    parents = [Mask()]
    node = parents[0]
    for token in re.findall(r"\w+|[(),]", text):
        if token == "(":
            parents.append(node)
        elif token == ")":
            parents.pop()
        elif token == ",":
            node = parents[-1]
        else:
            node = node.setdefault(token, Mask())
    return parents[0]


def masked(value, mask):
    """A function stands for a costly part, built only if the mask asks for it."""
    if callable(value):
        return value(mask)
    if isinstance(value, list):
        return [masked(item, mask) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {k: masked(v, mask.get(k, EVERYTHING)) for k, v in value.items() if not mask or k in mask}
    return {k: v for k, v in kept.items() if v or v == {} or k.endswith("Value")}


def spreadsheet(book, ranges, with_cells):
    asked = [_resolve(book, text) for text in ranges] or [(tab, (0, 0, None, None)) for tab in book.tabs]
    sheets = []
    for index, tab in enumerate(book.tabs):
        if blocks := [block for owner, block in asked if owner is tab]:
            sheets.append(_sheet(tab, index, blocks if with_cells else []))
    return {"properties": {"title": book.title, "locale": "en_US"}, "sheets": sheets}


def _resolve(book, text):
    found = re.fullmatch(r"(?:'((?:[^']|'')+)'|(\w+))(?:!([A-Z]*\d*(?::[A-Z]*\d*)?))?", text)
    if found and re.fullmatch(r"[A-Z]{1,3}\d+", text):  # Unquoted, it is a cell of the first tab.
        return book.tabs[0], box(text)
    tab = found and book.find(found[2] or found[1].replace("''", "'"))
    if not tab:
        raise Refusal(400, f"Unable to parse range: {text}")
    return tab, box(found[3] or "")


def _sheet(tab, index, blocks):
    properties = {"sheetId": tab.id, "title": tab.title, "index": index, "sheetType": tab.kind}
    if tab.kind != "GRID":
        return {"properties": properties}
    size = {"rowCount": tab.row_count, "columnCount": tab.column_count, "frozenRowCount": tab.frozen_rows}
    return {
        "properties": properties | {"hidden": tab.hidden, "gridProperties": size},
        "merges": [_range(tab, block) for block in tab.merges],
        "protectedRanges": [
            {
                "range": _range(tab, rule.box or ()),
                "unprotectedRanges": [_range(tab, block) for block in rule.exceptions],
                "warningOnly": rule.warning_only,
                "requestingUserCanEdit": rule.we_may_edit or rule.warning_only,
            }
            for rule in tab.protections
        ],
        "data": [
            {"startRow": block[0], "startColumn": block[1], "rowData": lambda m, b=block: _rows(tab, b, m)}
            for block in blocks
        ],
    }


def _range(tab, block):
    return {"sheetId": tab.id, **dict(zip(EDGES, block, strict=False))}


def _rows(tab, block, mask):
    top, left, bottom, right = block
    bottom, right, mask = bottom or tab.row_count, right or tab.column_count, mask.get("values", EVERYTHING)
    rows = []
    for (row, column), entry in sorted(tab.cells.items()):
        if top <= row < bottom and left <= column < right:
            value = tab.value((row, column)) if entry.formula else entry.value
            if cell := _cell(mask, value, *entry[1:]):
                while len(rows) <= row - top:
                    rows.append([])
                values = rows[row - top]
                values += [{}] * (column - left - len(values)) + [cell]
    return [{"values": values} if values else {} for values in rows]


@lru_cache(maxsize=50_000, typed=True)
def _cell(mask, value, formula, date_format, bold, note, spilled):
    cell = {"note": note}
    if formula:
        cell["userEnteredValue"] = {"formulaValue": formula}
    elif value is not None and not spilled:
        cell["userEnteredValue"] = _extended(value)
    if value is not None:
        cell |= {"effectiveValue": _extended(value), "formattedValue": shown(value, date_format)}
    if date_format:
        cell["effectiveFormat"] = {"numberFormat": {"type": "DATE", "pattern": "m/d"}}
    if bold:
        cell.setdefault("effectiveFormat", {})["textFormat"] = {"bold": True}
    return masked(cell, mask)


def _extended(value):
    if isinstance(value, Error):
        return {"errorValue": {"type": ERROR_TYPES.get(value, "ERROR"), "message": "The formula failed."}}
    return {{str: "stringValue", bool: "boolValue"}.get(type(value), "numberValue"): value}
