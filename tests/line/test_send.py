import json

import pytest
from click.testing import CliRunner

from tests.fake_google import FakeGoogle
from tests.table import Table
from vttbridge.cli import vttbridge


@pytest.fixture
def fake():
    with FakeGoogle().mocked() as fake:
        yield fake


@pytest.fixture
def sheet(fake):
    return fake.add_book("party", {"Party": [["Name", "CON", "HP"], ["Hild", 13, 7]]})["Party"]


@pytest.fixture
def table(tmp_path, fake, sheet):
    with Table(tmp_path, google_key=fake.write_key(tmp_path / "key.json")) as table:
        table.link("party")
        yield table


@pytest.fixture
def run(table):
    settings = {
        "VTTBRIDGE_HOME": str(table.settings.home),
        "VTTBRIDGE_GOOGLE_KEY": str(table.settings.key_file),
    }
    return lambda *words: CliRunner().invoke(vttbridge, ["send", *words], env=settings)


def test_with_no_service_running_it_writes_the_sheet_itself(run, sheet):
    result = run("Hild takes 2")
    assert (result.exit_code, result.output, sheet["C2"]) == (0, "Hild takes 2, 5/7 HP.\n", 5)


def test_it_leaves_the_sheet_to_a_running_service(run, table, sheet):
    table.sync()
    assert (run("set", "Hild", "hp", "-3").stderr, sheet["C2"]) == ("", 7)
    table.sync()
    assert sheet["C2"] == -3


def test_it_says_when_the_sheet_is_left_behind(run, table, fake):
    fake.outage = 503
    result = run("Hild takes 2")
    assert (result.exit_code, table["Hild"]["hp"]) == (0, 5)
    assert "The roll is saved, but the sheet is behind for 1 character." in result.stderr


def test_a_question_does_not_wait_for_google(run, fake):
    asked = len(fake.requests)
    assert json.loads(run("status Hild", "--json").stdout)["characters"][0]["hp"] == 7
    assert run("preview Hild takes 2").stdout == "Preview only: Hild takes 2, 5/7 HP.\n"
    assert len(fake.requests) == asked


def test_a_refusal_fails(run):
    result = run("Hilda takes 2", "--json")
    assert (result.exit_code, json.loads(result.stdout)["error"]["candidates"]) == (1, ["Hild"])
    assert run("Hild takes 2", "--campaign", "Other").exit_code == 1
    assert run("note", "hello", "--jsno").exit_code == 2
