"""A database and a backup made by version 1.0, which every later version must open. Never make them again.

They hold every type of event, an undo, a correction, a hand edit, house rules, and a batch that never reached the sheet.
"""

import shutil
from pathlib import Path

import pytest

from tests.fake_google import FakeGoogle
from tests.store.databases import command, new_database
from tests.table import Table
from vttbridge.settings import Settings
from vttbridge.sync.google import Google

KEPT = Path(__file__).parent / "first_format"
EVERYONE = {
    "Aelfric": (22, [], [], None),
    "Hild": (14, [], ["burnt palm (2027-01-02)"], None),
    "Osric": (4, [], ["limp (left foot, 2027-01-02)"], "severe"),
    "Verid": (
        11,
        [],
        ["lost a finger (right hand, 2027-01-02)", "lost the hand (left hand, 2027-01-02)"],
        None,
    ),
    "Raider 1": (-5, ["bleeding"], ["broken ribs (chest, 2027-01-02)"], None),
}


class OldTable(Table):
    def __init__(self, settings):
        self.settings, self.now, self.dm = settings, 0.0, "first-format"
        self.open_workbook = Google(settings.key_file, None).open
        self._start()


@pytest.fixture(params=["database", "backup on sqlite", "backup on postgresql"])
def old(request, tmp_path):
    with new_database("postgresql" if "postgresql" in request.param else "sqlite") as url:
        settings = Settings(tmp_path, database_url=url)
        if request.param == "database":
            shutil.copy(KEPT / "vttbridge.sqlite3", tmp_path)
        else:
            command(settings, "restore", KEPT / "backup.vttbridge")
        with OldTable(settings) as table:
            yield table


def everyone(table):
    return {
        one["name"]: (one["hp"], one["status"], one["scars"] + one["maimings"], one["infection"])
        for one in table.get("/v1/characters").json["characters"]
    }


def test_it_opens_and_play_goes_on(old):
    assert everyone(old) == EVERYONE
    history = old.get("/v1/events?limit=100").json["events"]
    assert (len(history), len({event["type"] for event in history})) == (37, 27)
    assert old.play("damage", id="last-blow", target="Aelfric", amount=2)["duplicate"]
    # By the house rules, chain mail stops 8 of these.
    assert old.play("hit", target="Aelfric", amount=10, location="chest")["characters"][0]["hp"] == 20
    old.play("time", minutes=10)
    assert old["Raider 1"]["hp"] == -7


def test_its_events_replay_to_the_same_end_and_can_be_undone(old):
    assert old.undo({"id": "opening"})["affected"] == []
    assert everyone(old) == EVERYONE
    old.undo({"id": "first-blow"})
    old.correct({"id": "house-blow"}, "hit", target="Aelfric", amount=20, location="chest")
    assert old["Aelfric"]["hp"] == 24


def test_its_unsent_batch_reaches_the_sheet(old):
    rows = [
        ["Name", "CON", "Armour", "Max HP", "HP", "Scarring", "Maiming", "Infection"],
        ["Aelfric", 14, "chain mail", 30, 24],
        ["Hild", 13, "", 20, 14, "burnt palm (2027-01-02)"],
    ]
    with FakeGoogle().mocked() as fake:
        fake.write_key(old.settings.key_file)
        sheet = fake.add_book("party", {"Party": rows})["Party"]
        assert old.get("/v1/sync").json["pending"] == 1
        standing = old.sync(2)
    assert (standing["pending"], standing["problems"], sheet["E2"], sheet["E3"]) == (0, [], 22, 14)
