import re

import pytest
import requests
import responses

from sheets_schema.grid import Address
from tests.fake_google import EMAIL
from vttbridge.sync.google import Google
from vttbridge.sync.workbook import Area, Put, WorkbookError

PARTY = [Area("Party")]
SHEETS, SIGN_IN = re.compile(r"https://sheets\.googleapis\.com/.*"), "https://oauth2.googleapis.com/token"


def wound(workbook):
    return workbook.write([Put(Address(0, 1, 1), [[3]])], PARTY)


def failure(call, *arguments):
    with pytest.raises(WorkbookError) as caught:
        call(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("switch", "value", "code", "cure"),
    [
        ("access", "none", "not_shared", f"add {EMAIL} as an Editor"),
        ("access", "office", "office_file", "File > Save as Google Sheets"),
        ("api_enabled", False, "api_disabled", "press Enable"),
        ("clock_is_wrong", True, "wrong_clock", "Set the date"),
        ("key_is_deleted", True, "bad_key", "Create new key"),
        ("books", {}, "not_found", "copy the link"),
        ("quota", 0, "quota", "Wait a minute"),
        ("outage", 503, "unreachable", "internet connection"),
        ("outage", "timeout", "unreachable", "internet connection"),
    ],
)
def test_a_failure_names_its_cure_and_ends_with_its_cause(fake, book, workbook, switch, value, code, cure):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(book if switch == "access" else fake, switch, value)
        error = failure(workbook.read, PARTY)
    assert (error.code, error.passing) == (code, code in ("quota", "unreachable"))
    assert cure in str(error)
    assert workbook.read(PARTY).title == "Campaign"


def test_a_viewer_can_read_and_is_told_to_become_an_editor(book, workbook):
    book.access = "viewer"
    assert list(workbook.read(PARTY).tabs) == [0]
    error = failure(wound, workbook)
    assert error.code == "viewer_only"
    assert f"make {EMAIL} an Editor" in str(error)


def test_a_protected_cell_is_refused_in_googles_words(book, workbook):
    book["Party"].protect("B2")
    error = failure(wound, workbook)
    assert (error.code, book["Party"]["B2"]) == ("refused", 7)
    assert "protected cell" in str(error)


def test_a_key_deleted_during_play_is_noticed(fake, workbook):
    workbook.list_tabs()
    fake.key_is_deleted = True
    assert failure(workbook.list_tabs).code == "bad_key"


@pytest.mark.parametrize("landed", [True, False])
@pytest.mark.parametrize(
    ("fault", "code"), [(500, "unreachable"), ("timeout", "unreachable"), (429, "quota")]
)
def test_a_failed_write_is_never_sent_again(fake, book, workbook, fault, code, landed):
    fake.fail_next("write", fault, landed)
    assert failure(wound, workbook).code == code
    assert (fake.count("write"), book["Party"]["B2"]) == (1, 3 if landed else 7)


def test_a_busy_sign_in_is_not_waited_for(fake, workbook):
    fake.outage = 503
    assert failure(workbook.list_tabs).code == "unreachable"
    assert fake.count("token") == 1


@pytest.fixture
def scripted():
    """Answers before the fake does, with replies that the fake would never give."""
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


@pytest.mark.parametrize("at", [SHEETS, SIGN_IN])
@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, "<html>Sign in to the hotel's wifi</html>"),
        (200, '{"sheets": [{"properties": {"ti'),
        (200, "{}"),
        (200, "[]"),
        (200, b"\xff\xfe"),
        (200, ""),
        (403, "<html>Blocked</html>"),
        (404, "{}"),
        (502, "<html>Bad gateway</html>"),
        (500, '{"error": "oops"}'),
        (200, requests.ConnectionError("reset")),
    ],
)
def test_a_reply_that_is_not_googles_counts_as_an_outage(workbook, scripted, at, status, body):
    if at is SHEETS:
        scripted.post(SIGN_IN, json={"access_token": "t"})
    scripted.get(at, status=status, body=body)
    scripted.post(at, status=status, body=body)
    assert failure(workbook.read, PARTY).code == failure(wound, workbook).code == "unreachable"


def test_a_tab_that_was_listed_but_not_asked_for_does_not_pass_for_empty(workbook, scripted):
    sheets = [{"properties": {"title": "Party"}}, {"properties": {"title": "Loot", "sheetId": 4}}]
    scripted.post(SIGN_IN, json={"access_token": "t"})
    scripted.post(SHEETS, json={"updatedSpreadsheet": {"sheets": sheets}})
    assert list(wound(workbook).tabs) == [0]
    assert failure(workbook.write, [Put(Address(0, 0, 0), [[1]])], [Area("Log")]).code == "no_such_tab"


def test_signing_in_and_reading_both_have_a_timeout(workbook, scripted):
    scripted.post(SIGN_IN, json={"access_token": "t"})
    scripted.get(SHEETS, json={"sheets": []})
    workbook.list_tabs()
    assert [call.request.req_kwargs["timeout"] for call in scripted.calls] == [(5, 20), (5, 20)]


@pytest.mark.parametrize(
    "url",
    [
        "http://sheets.example",
        "http://127.0.0.1.example",
        "http://sheets.example\\@127.0.0.1",
        "127.0.0.1:8000",
        "http://127.0.0.1:port",
        "http://[::1",
    ],
)
def test_no_token_goes_to_an_unsafe_address(fake, key_file, url):
    assert failure(Google(key_file, url).open("party").list_tabs).code == "bad_address"
    assert fake.requests == []
