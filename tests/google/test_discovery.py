"""Holds all that we send to Google's own description of the Sheets API."""

import json
from importlib.resources import files
from typing import get_args

import pytest

from sheets_schema.grid import Address
from tests.fake_google import Request
from tests.fake_google.reading import parse_mask
from vttbridge.sync.workbook import AddTab, Area, CopyFormat, Edit, Grow, Put

API = json.loads((files("googleapiclient") / "discovery_cache/documents/sheets.v4.json").read_bytes())
METHODS = API["resources"]["spreadsheets"]["methods"]
TYPES = {"string": (str,), "boolean": (bool,), "integer": (int,), "number": (int, float), "array": (list,)}
MASKED = {
    "UpdateCellsRequest": "CellData",
    "RepeatCellRequest": "CellData",
    "UpdateDimensionPropertiesRequest": "DimensionProperties",
}


def resolved(schema):
    return API["schemas"][schema["$ref"]] if "$ref" in schema else schema


def field(schema, name):
    assert name in schema.get("properties", {}), f"Google has no field {name}"
    return resolved(schema["properties"][name])


def check_mask(mask, schema):
    schema = resolved(schema.get("items", schema))
    for name, inner in mask.items():
        check_mask(inner, field(schema, name))


def check_value(value, schema):
    assert type(value) in TYPES.get(schema["type"], (dict,)), f"{value!r} is no {schema['type']}"
    assert value in schema.get("enum", [value]), f"Google has no choice {value}"
    if isinstance(value, list):
        for item in value:
            check_value(item, resolved(schema["items"]))
    elif isinstance(value, dict):
        for name, inner in value.items():
            check_value(inner, field(schema, name))
        if "fields" in value:
            check_mask(parse_mask(value["fields"]), API["schemas"][MASKED[schema["id"]]])


def check(request):
    method = METHODS["get" if request.kind == "read" else "batchUpdate"]
    for name in request.query:
        assert name in API["parameters"] | method["parameters"], f"Google has no parameter {name}"
    check_mask(parse_mask(request.query["fields"][0]), method["response"])
    if request.kind == "write":
        check_value(request.body, resolved(method["request"]))


def test_every_request_fits_googles_description(fake, workbook):
    edits = [
        AddTab(5, "Log", 100, 4, [80, 200]),
        Grow(0, rows=1, columns=1),
        Put(Address(5, 0, 0), [["text", 1, 2.5], [True, None]]),
        CopyFormat(Address(0, 0, 0), Address(0, 0, 2)),
    ]
    assert {type(edit) for edit in edits} == set(get_args(Edit))
    areas = [Area("Party"), Area("Log", first_row_only=True)]
    workbook.write(edits, areas)
    workbook.read(areas)
    workbook.read([])
    workbook.list_tabs()
    sign_in, *sent = fake.requests
    assert [request.kind for request in sent] == ["write", "read", "read", "read"]
    for request in sent:
        check(request)
    assert sign_in.body["scope"] in set(METHODS["get"]["scopes"]) & set(METHODS["batchUpdate"]["scopes"])


@pytest.mark.parametrize(
    ("query", "edit", "complaint"),
    [
        ({"fields": ["updatedSpreadsheet(sheets(merged))"]}, {}, "no field merged"),
        ({"range": ["A1"]}, {}, "no parameter range"),
        ({}, {"updateCells": {"start": {"row": 1}}}, "no field row"),
        ({}, {"updateCells": {"fields": "userEnteredFormat.bold"}}, "no field bold"),
        ({}, {"copyPaste": {"pasteType": "FORMAT"}}, "no choice FORMAT"),
        ({}, {"appendDimension": {"length": "1"}}, "is no integer"),
    ],
)
def test_the_check_catches_a_mistake(query, edit, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check(Request(0, "write", "party", {"fields": ["replies"]} | query, {"requests": [edit]}))
