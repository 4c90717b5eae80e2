import pytest

from sheets_schema.grid import Address, Box, Cell
from tests.fake_google import Entry
from vttbridge.sync.workbook import AddTab, Area, CopyFormat, Put

PARTY = [Area("Party")]


@pytest.mark.parametrize(
    ("entry", "cell"),
    [
        (Entry(7.0), Cell(7)),
        (Entry(46514, date_format=True), Cell("5/7", is_date=True)),
        (Entry("5/7", date_format=True), Cell("5/7")),
        (Entry(formula="=1/0"), Cell("#DIV/0!", "=1/0", is_error=True)),
        (Entry(formula="=1-1"), Cell(0, "=1-1")),
        (Entry(formula='=""'), Cell(None, '=""')),
        (Entry(3, spilled=True), Cell(3, is_spilled=True)),
        (Entry("", spilled=True), Cell(None, is_spilled=True)),
        (Entry(date_format=True, note="only a note"), None),
    ],
)
def test_each_kind_of_cell_is_told_apart(book, workbook, entry, cell):
    book.add_tab("Odd", [[], [None, None, entry]], tab_id=4)
    assert repr(workbook.read([Area("Odd")]).tabs[4].cells) == repr({(1, 2): cell} if cell else {})


@pytest.mark.parametrize(
    ("rule", "boxes"),
    [
        ({"cells": "A1:B2"}, [(0, 0, 2, 2)]),
        ({"cells": "C:C"}, [(0, 2, 1000, 3)]),
        ({"cells": "2:3"}, [(1, 0, 3, 26)]),
        ({"cells": "B4:B"}, [(3, 1, 1000, 2)]),
        ({}, [(0, 0, 1000, 26)]),
        ({"warning_only": True}, []),
        ({"we_may_edit": True}, []),
        ({"exceptions": ["B2"]}, [(0, 0, 1, 26), (1, 0, 2, 1), (1, 2, 2, 26), (2, 0, 1000, 26)]),
        ({"exceptions": ["A:B", "2:1000"]}, [(0, 2, 1, 26)]),
    ],
)
def test_protection_covers_just_what_we_may_not_edit(book, workbook, rule, boxes):
    book["Party"].protect(**rule)
    assert list(workbook.read(PARTY).tabs[0].protected) == boxes


def test_merges_and_hiding_are_reported(book, workbook):
    book["Party"].merge("A1:C1")
    book["Party"].hidden = True
    tab = workbook.read(PARTY).tabs[0]
    assert (tab.merges, tab.hidden) == ((Box(0, 0, 1, 3),), True)


def test_a_chart_on_its_own_tab_is_left_out(book, workbook):
    book.add_tab("Chart").kind = "OBJECT"
    assert list(workbook.list_tabs().tabs) == list(workbook.read([]).tabs) == [0]


def test_a_tab_named_like_a_cell_is_read_as_a_tab(book, workbook):
    book.add_tab("D3", [["Drow"]], tab_id=4)
    assert workbook.read([Area("D3")]).tabs[4].cells == {(0, 0): Cell("Drow")}


def test_a_write_keeps_notes_and_formats(book, workbook):
    tab = book.add_tab("Form", [[Entry(7, bold=True, note="ask the DM")]], tab_id=4)
    workbook.write([Put(Address(4, 0, 0), [[3]]), CopyFormat(Address(4, 0, 0), Address(4, 0, 1))], PARTY)
    assert (tab.entry("A1"), tab.entry("B1")) == (Entry(3, bold=True, note="ask the DM"), Entry(bold=True))


def test_a_new_tab_has_a_frozen_bold_header_and_hides_its_spare_columns(book, workbook):
    workbook.write([AddTab(4, "Log", 50, 5, [90, 400])], PARTY)
    wrap, header, *columns = book["Log"].formatting
    assert book["Log"].frozen_rows == 1
    assert (wrap["range"], wrap["cell"]["userEnteredFormat"]["wrapStrategy"]) == ({"sheetId": 4}, "WRAP")
    assert header["range"]["endRowIndex"] == 1
    assert header["cell"] == {"userEnteredFormat": {"textFormat": {"bold": True}}}
    assert [(c["range"]["startIndex"], c["range"]["endIndex"], c["properties"]) for c in columns] == [
        (0, 1, {"pixelSize": 90}),
        (1, 2, {"pixelSize": 400}),
        (2, 5, {"hiddenByUser": True}),
    ]


def test_each_call_is_one_request_after_one_sign_in_for_spreadsheets_only(fake, workbook):
    assert fake.requests == []
    workbook.list_tabs()
    workbook.read(PARTY)
    workbook.write([Put(Address(0, 1, 1), [[3]])], PARTY)
    assert [request.kind for request in fake.requests] == ["token", "read", "read", "write"]
    assert fake.requests[0].body["scope"] == "https://www.googleapis.com/auth/spreadsheets"
