import gzip
import os
import threading
from contextlib import closing

import pytest
from sqlalchemy import event, select

from tests.fake_google import FakeGoogle
from tests.store.databases import command, new_database, on_sqlite
from vttbridge.campaign import backups
from vttbridge.campaign.house_rules import named_rules
from vttbridge.settings import Settings
from vttbridge.store import links
from vttbridge.store.store import Store
from vttbridge.store.tables import campaigns, metadata


@pytest.fixture
def file(tmp_path):
    return tmp_path / "saxon.vttbridge"


def contents(settings):
    """Every row, less the campaign's id."""
    with closing(Store(settings.home, settings.database_url)) as store, store.connect() as connection:
        return {
            name: sorted(
                repr(row)
                for row in connection.execute(
                    select(*(c for c in table.c if c.name != "campaign" and c is not campaigns.c.id))
                )
            )
            for name, table in metadata.tables.items()
        }


def link(table, campaign):
    with table.store.connect() as connection:
        links.save_link(connection, links.LinkRow("party", campaign, 0, ""), '{"title": "Party"}')
        links.add_decision(connection, "party", "a-problem", "ours")
        connection.commit()


@pytest.mark.parametrize("onto", ["sqlite", "postgresql"])
def test_a_backup_moves_every_row_of_one_campaign_between_databases(party, file, tmp_path, onto):
    party.undo(party.play("damage", target="Hild", amount=2))
    party.campaign.use_rules(named_rules("classic"))
    link(party, party.campaign_id)
    expected = contents(party.settings)
    assert all(expected.values())
    command(party.settings, "init", "Another")
    command(party.settings, "backup", file, "--campaign", "saxon shore")
    with new_database(onto) as url:
        there = Settings(tmp_path / "there", database_url=url)
        assert "(events: 7, characters: 5)" in command(there, "restore", file)
        assert contents(there) == expected
        command(there, "init", "Yet another")


def test_a_backup_is_of_one_moment_and_holds_up_no_roll(party, file, tmp_path):
    expected, played = contents(party.settings), []

    def roll_meanwhile(connection, cursor, statement, *_):
        if "FROM entries" in statement and threading.current_thread() is threading.main_thread():
            roll = threading.Thread(
                target=lambda: played.append(party.play("damage", target="Hild", amount=1))
            )
            roll.start()
            roll.join()

    party.campaign.state()
    event.listen(party.store.engine, "before_cursor_execute", roll_meanwhile)
    backups.back_up(party.campaign, file)
    assert len(played) == 1
    command(Settings(tmp_path / "there"), "restore", file)
    assert contents(Settings(tmp_path / "there")) == expected


@on_sqlite
def test_a_backup_never_overwrites_unless_told(party, file, tmp_path):
    file.write_text("precious")
    assert "--replace" in command(party.settings, "backup", file, exit_code=1)
    assert file.read_text() == "precious"
    command(party.settings, "backup", file, "--replace")
    for _ in range(2):
        command(party.settings, "backup", tmp_path)
    assert len(list(tmp_path.glob("saxon-shore-2*.vttbridge"))) == 2


@on_sqlite
def test_a_backup_that_fails_leaves_the_last_one_and_no_litter(party, file, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    file.write_text("precious")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in command(party.settings, "backup", file, "--replace", exit_code=1)
    assert file.read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "saxon.vttbridge"]


@on_sqlite
@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits.")
def test_data_on_disk_is_for_its_owner_only(party, file):
    command(party.settings, "backup", file)
    command(party.settings, "restore", file, "--replace")
    home = party.settings.home
    assert {path.stat().st_mode & 0o077 for path in (file, home, *home.rglob("*"))} == {0}


@on_sqlite
@pytest.mark.parametrize(
    "damage",
    [
        lambda good: b"",
        lambda good: b"Name,HP\nHild,7\n",
        lambda good: gzip.compress(b"Name,HP\nHild,7\n"),
        lambda good: good[:-1],
        lambda good: good[:2000] + bytes([good[2000] ^ 1]) + good[2001:],
    ],
    ids=["empty", "csv", "another gzip", "cut short", "one bit"],
)
def test_a_damaged_file_is_refused_and_replaces_nothing(party, file, damage):
    command(party.settings, "backup", file)
    file.write_bytes(damage(file.read_bytes()))
    before = contents(party.settings)
    assert "is damaged, or is not a backup" in command(
        party.settings, "restore", file, "--replace", exit_code=1
    )
    assert contents(party.settings) == before


def test_restore_replaces_only_when_told_and_a_running_service_notices(party, file):
    command(party.settings, "backup", file)
    party.play("damage", target="Hild", amount=2)
    for words in ([], ["--name", "Copy"]):
        assert "--replace" in command(party.settings, "restore", file, *words, exit_code=1)
    assert party["Hild"]["hp"] == 5
    command(party.settings, "restore", file, "--replace")
    # One event on, the restored campaign has had as many commits as the state that the service remembers.
    assert party.play("damage", target="Hild", amount=1)["characters"][0]["hp"] == 6
    [aside] = (party.settings.home / "backups").iterdir()
    command(party.settings, "restore", aside, "--replace")
    assert party["Hild"]["hp"] == 5


def test_a_restore_that_fails_halfway_changes_nothing(party, file):
    def fail(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO mentions"):
            raise KeyboardInterrupt

    command(party.settings, "backup", file)
    party.play("damage", target="Hild", amount=2)
    before = contents(party.settings)
    event.listen(party.store.engine, "before_cursor_execute", fail)
    with pytest.raises(KeyboardInterrupt):
        backups.restore(party.store, file, replace=True)
    assert contents(party.settings) == before


@on_sqlite
def test_going_back_keeps_todays_tokens(party, file):
    command(party.settings, "backup", file)
    newer = command(party.settings, "token", "rotate", "players").split()[-1]
    command(party.settings, "restore", file, "--replace")
    assert [party.get("/v1/characters", token).status_code for token in (party.dm, newer, party.player)] == [
        200,
        200,
        401,
    ]


@on_sqlite
def test_a_namesake_can_be_kept_or_replaced(party, file, tmp_path):
    there = Settings(tmp_path / "there")
    command(there, "init", "SAXON SHORE")
    command(there, "backup", file)
    assert "--name to keep both" in command(party.settings, "restore", file, exit_code=1)
    command(party.settings, "restore", file, "--name", "Second")
    assert list(party.store.campaigns()) == ["Saxon Shore", "Second"]
    command(party.settings, "backup", file, "--replace", "--campaign", "Saxon Shore")
    command(there, "restore", file, "--replace")
    assert len(contents(there)["entries"]) == 5


@on_sqlite
def test_restore_does_not_take_a_workbook_from_another_campaign(party, file):
    link(party, party.campaign_id)
    command(party.settings, "backup", file)
    command(party.settings, "unlink")
    command(party.settings, "init", "Another")
    link(party, party.store.campaigns()["Another"])
    assert 'linked to "Another"' in command(party.settings, "restore", file, "--replace", exit_code=1)


@pytest.mark.parametrize(("keep", "hp"), [("sheet", 4), ("ours", 7)])
def test_an_old_backup_holds_the_sheet_until_the_dm_chooses(table, file, keep, hp):
    with FakeGoogle().mocked() as fake:
        table.settings.home.mkdir(exist_ok=True)
        fake.write_key(table.settings.key_file)
        sheet = fake.add_book("party", {"Party": [["Name", "CON", "HP"], ["Hild", 14, 7]]})["Party"]
        table.link("party")
        command(table.settings, "backup", file)
        table.play("damage", target="Hild", amount=3)
        table.sync()
        command(table.settings, "restore", file, "--replace")
        writes = fake.count("write")
        [problem] = table.sync(2)["problems"]
        assert (problem["kind"], sheet["C2"], table["Hild"]["hp"], fake.count("write")) == (
            "ahead",
            4,
            7,
            writes,
        )
        table.ok("/v1/sync/resolve", {"id": problem["id"], "keep": keep})
        assert (table.sync(2)["problems"], sheet["C2"], table["Hild"]["hp"]) == ([], hp, hp)
