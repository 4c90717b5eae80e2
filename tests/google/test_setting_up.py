import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fake_google import EMAIL
from tests.fake_google.service import private_key
from vttbridge.sync.google import Google, spreadsheet_id
from vttbridge.sync.workbook import WorkbookError


@pytest.mark.parametrize(
    "link",
    [
        "1Ab-C_9",
        " <https://docs.google.com/spreadsheets/d/1Ab-C_9>\n",
        "https://docs.google.com/spreadsheets/d/1Ab-C_9/edit?gid=5#gid=5",
        "https://docs.google.com/spreadsheets/u/0/d/1Ab-C_9/edit?usp=sharing",
        "docs.google.com/a/school.example/spreadsheets/d/1Ab-C_9#gid=0",
        "https://drive.google.com/open?id=1Ab-C_9&usp=drive_copy",
    ],
)
def test_the_id_is_found_in_a_link(link):
    assert spreadsheet_id(link) == "1Ab-C_9"


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("https://docs.google.com/spreadsheets/d/e/2PACX-1vQ/pubhtml", "Publish to web"),
        ("https://docs.google.com/spreadsheets/u/1/d/e/2PACX-1vQ/pub?output=csv", "Publish to web"),
        ("https://drive.google.com/file/d/1AbC/view", "Save as Google Sheets"),
        ("https://docs.google.com/document/d/1AbC/edit", "address bar"),
        ("https://docs.google.com/spreadsheets/u/0/", "address bar"),
        ("https://sheets.example/spreadsheets/d/1AbC", "address bar"),
        ("party.xlsx", "address bar"),
        ("", "address bar"),
    ],
)
def test_a_wrong_link_gets_its_cure(link, words):
    with pytest.raises(WorkbookError, match=words) as caught:
        spreadsheet_id(link)
    assert caught.value.code == "bad_link"


def test_a_key_that_appears_or_changes_later_is_picked_up(fake, book, tmp_path):
    path = tmp_path / "later.json"
    google = Google(path, None)
    workbook = google.open("party")
    with pytest.raises(WorkbookError, match=r"later\.json") as caught:
        workbook.list_tabs()
    assert caught.value.code == "no_key"
    for email in (EMAIL, "second@practice-project.example"):
        fake.write_key(path, client_email=email)
        workbook.list_tabs()
        assert fake.requests[-2].body["iss"] == google.email() == email


def test_with_no_key_the_dm_is_told_how_to_supply_one():
    with pytest.raises(WorkbookError, match="VTTBRIDGE_GOOGLE_KEY") as caught:
        Google(None, None).email()
    assert caught.value.code == "no_key"


def test_a_folder_is_not_a_key(tmp_path):
    with pytest.raises(WorkbookError, match="cannot be read"):
        Google(tmp_path, None).email()


def test_a_key_pasted_in_place_of_its_path_is_not_repeated(key_file):
    with pytest.raises(WorkbookError, match="the path given") as caught:
        Google(Path(key_file.read_text()), None).email()
    assert "PRIVATE" not in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_saved_by_notepad_works(key_file, encoding):
    text = key_file.read_text()
    key_file.write_text(text, encoding)
    assert Google(key_file, None).email() == Google(None, None).check_key("\ufeff" + text) == EMAIL


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda key: json.dumps(key)[:900], "cut short"),
        (lambda key: key["private_key"], "not JSON"),
        (lambda key: "[" * 60_000, "not JSON"),
        (lambda key: json.dumps(key) * 100, "too large"),
        (lambda key: json.dumps([key]), "not a service account"),
        (lambda key: json.dumps({"installed": {"client_id": "1"}}), "OAuth client"),
        (lambda key: json.dumps(key | {"client_email": key["private_key"]}), "no address"),
        (lambda key: json.dumps(key | {"private_key": key["private_key"][:900]}), "damaged"),
        (lambda key: json.dumps(key | {"private_key": None}), "damaged"),
    ],
)
def test_a_bad_key_is_explained_without_being_quoted(key_file, spoil, words):
    with pytest.raises(WorkbookError, match=words) as caught:
        Google(None, None).check_key(spoil(json.loads(key_file.read_text())))
    assert caught.value.code == "bad_key"
    assert private_key().splitlines()[1] not in str(caught.value)


@pytest.mark.parametrize(
    ("token_uri", "sheets_url", "allowed"),
    [
        ("https://oauth2.googleapis.com/token", None, True),
        ("https://accounts.google.com/o/oauth2/token", None, True),
        ("https://oauth2.googleapis.com.example/token", None, False),
        ("http://127.0.0.1:9/token", None, False),
        ("http://127.0.0.1:9/token", "http://localhost:8", True),
        ("https://proxy.example/token", "https://proxy.example", True),
        ("http://proxy.example/token", "https://proxy.example", False),
        ("https://other.example/token", "https://proxy.example", False),
    ],
)
def test_a_key_may_sign_in_only_where_expected(fake, tmp_path, token_uri, sheets_url, allowed):
    google = Google(fake.write_key(tmp_path / "key.json", token_uri=token_uri), sheets_url)
    for check in (google.email, lambda: google.check_key(google.key_file.read_text())):
        if allowed:
            assert check() == EMAIL
        else:
            with pytest.raises(WorkbookError, match="other than Google"):
                check()


def test_googles_libraries_are_not_loaded_until_needed():
    script = (
        "import sys; from vttbridge.sync.google import Google; Google(None, None).open('x');"
        "print(sorted({'gspread', 'google.auth', 'requests'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
