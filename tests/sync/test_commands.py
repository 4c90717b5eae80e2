import json

import pytest
from click.testing import CliRunner

from tests.fake_google import EMAIL
from tests.sync.sheets import LOG, ROSTER, hit_points
from vttbridge.cli import vttbridge

ID = "1AbCdEfGhIjKlMnOpQrStUvWxYz0123456789_-party"
URL = f"https://docs.google.com/spreadsheets/d/{ID}/edit#gid=0"
ROWS = [["Name", "CON", "Max HP", "HP"], ["Hild", 13, "=CEILING(B2/2)", 5]]


@pytest.fixture
def run(table):
    settings = {
        "VTTBRIDGE_HOME": str(table.settings.home),
        "VTTBRIDGE_GOOGLE_KEY": str(table.settings.key_file),
    }
    unset = {"VTTBRIDGE_SHEETS_URL": None, "VTTBRIDGE_DATABASE_URL": None, "COLUMNS": "200"}
    runner = CliRunner(env=settings | unset, catch_exceptions=False)
    return lambda *arguments, typed=None: runner.invoke(vttbridge, arguments, input=typed)


@pytest.fixture
def book(fake):
    return fake.add_book(ID, {"Party": ROWS})


def everything(book):
    return [
        (tab.title, tab.cells.copy(), tab.row_count, tab.column_count, tab.formatting[:]) for tab in book.tabs
    ]


FAULTS = {
    "no key": (lambda fake, book, key: key.unlink(), "VTTBRIDGE_GOOGLE_KEY"),
    "damaged key": (lambda fake, book, key: key.write_text("{"), "Add key"),
    "deleted key": (lambda fake, book, key: setattr(fake, "key_is_deleted", True), "deleted or disabled"),
    "wrong clock": (lambda fake, book, key: setattr(fake, "clock_is_wrong", True), "clock is wrong"),
    "API off": (lambda fake, book, key: setattr(fake, "api_enabled", False), "press Enable"),
    "not shared": (lambda fake, book, key: setattr(book, "access", "none"), f"add {EMAIL} as an Editor"),
    "viewer": (lambda fake, book, key: setattr(book, "access", "viewer"), f"make {EMAIL} an Editor"),
    "Excel file": (lambda fake, book, key: setattr(book, "access", "office"), "File > Save as Google Sheets"),
    "wrong id": (lambda fake, book, key: fake.books.clear(), "no spreadsheet at that link"),
    "offline": (lambda fake, book, key: setattr(fake, "outage", "timeout"), "internet connection"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_set_up_failure_is_named_with_its_cure(run, table, fake, book, fault):
    spoil, cure = FAULTS[fault]
    spoil(fake, book, table.settings.key_file)
    before = everything(book)
    for command in [("link", URL, "--yes"), ("doctor", URL), *([("inspect", URL)] * (fault != "viewer"))]:
        result = run(*command)
        assert (result.exit_code, cure in result.output) == (1, True), result.output
    assert (everything(book), hit_points(table)) == (before, {})


def test_link_shows_its_plan_and_does_nothing_without_consent(run, table, fake, book):
    result = run("link", URL, typed="n\n")
    assert "hp Party!D2" in result.output
    assert "never written: Party!C2." in result.output
    assert "Scarring at Party!E1, Maiming at Party!F1 and Infection at Party!G1" in result.output
    assert (result.exit_code, fake.count("write"), hit_points(table)) == (1, 0, {})


def test_link_imports_the_party_and_makes_the_log_before_it_exits(run, table, book):
    assert run("link", URL, typed="y\n").exit_code == 0
    assert (hit_points(table), book[LOG]["D2"]) == ({"Hild": 5}, "Hild joins from the sheet, 5/7 HP.")


def test_link_tells_each_problem_once(run, fake, caplog):
    fake.add_book("odd", {"Party": [["Name", "HP", "Armour"], ["Hild", 5, "mithril coat"]]})
    assert run("link", "odd", "--yes").output.count("do not know the armour") == 1
    assert caplog.messages == []


def test_link_refuses_a_sheet_without_characters(run, fake):
    fake.add_book(ID, {"Recipes": [["Ale", 3]]})
    result = run("link", URL, "--yes")
    assert (result.exit_code, result.output.count("No characters were found"), fake.count("write")) == (
        1,
        1,
        0,
    )


def test_inspect_only_reads(run, fake, book):
    found = json.loads(run("inspect", URL, "--json").output)
    (hild,) = found["characters"]
    assert [hild[field] for field in ("name", "con", "hp", "max_hp")] == ["Hild", 13, 5, 7]
    assert (hild["cells"]["hp"], found["problems"], fake.count("write")) == ("Party!D2", [], 0)


def test_inspect_names_what_needs_the_dm(run, tmp_path):
    file = tmp_path / "party.csv"
    file.write_text("Name,CON,Max HP,HP\nHild,13,7,lots\nOsric,11,6,9\nOsric,11,6,6\n")
    assert json.loads(run("inspect", str(file), "--json").output)["problems"] == [
        'Hild: party!D2 holds "lots", which cannot be read as hp. Type a whole number from -9999 to 9999.',
        "Osric's HP at party!D3 is 9, above the maximum, so it counts as 6.",
        "Osric appears more than once. Rename or delete all but one.",
    ]


def test_inspect_says_when_there_is_no_room_for_a_label(run, book):
    book["Party"].protect("E:Z")
    book["Party"].protect(exceptions=["D2"])
    (problem,) = json.loads(run("inspect", URL, "--json").output)["problems"]
    assert 'lacks a place for "Scarring", "Maiming", "Infection"' in problem


@pytest.mark.parametrize("is_linked", [False, True])
def test_doctors_trial_write_carries_no_cell(run, fake, book, is_linked):
    if is_linked:
        run("link", URL, "--yes")
    before = everything(book)
    result = run("doctor") if is_linked else run("doctor", URL)
    assert (result.exit_code, "is writable" in result.output, everything(book)) == (0, True, before)
    assert [request["updateCells"]["rows"] for request in fake.requests[-1].body["requests"]] == [
        [{"values": []}]
    ]


def test_doctor_lists_what_the_sync_holds(run, table, sheet):
    sheet.delete_rows(3)
    table.sync()
    result = run("doctor")
    assert (result.exit_code, "FIX  Osric is no longer in Party." in result.output) == (1, True)


def test_unlink_leaves_the_sheet_as_it_is(run, table, fake, sheet):
    fake.requests.clear()
    assert run("unlink").output == "Party is unlinked, and was left as it is.\n"
    assert (fake.requests, sheet.grid(), len(hit_points(table))) == ([], ROSTER, 3)
    assert "No workbook is linked." in run("unlink").output
