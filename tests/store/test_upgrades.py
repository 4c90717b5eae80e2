import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from tests.store.databases import command, on_sqlite
from vttbridge.settings import Settings
from vttbridge.store import upgrade
from vttbridge.store.tables import metadata

# On SQLite this rebuilds the table on which all the others depend.
NEXT_FORMAT = """
from alembic import op
from sqlalchemy import Column, Text

revision, down_revision = "9999", "{head}"

def upgrade():
    with op.batch_alter_table("campaigns", recreate="always" if op.get_bind().dialect.name == "sqlite" else "never") as table:
        table.add_column(Column("motto", Text))
    {then}
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Acts out installing a later version, which has one more migration."""

    def install(then="pass"):
        later = shutil.copytree(upgrade.MIGRATIONS, tmp_path / "migrations")
        head = max(path.name[:4] for path in (later / "versions").glob("[0-9]*.py"))
        (later / "versions" / "9999_next.py").write_text(NEXT_FORMAT.format(head=head, then=then))
        monkeypatch.setattr(upgrade, "MIGRATIONS", later)

    return install


def has_motto(store):
    return "motto" in [column["name"] for column in inspect(store.engine).get_columns("campaigns")]


def test_the_migrations_make_the_tables_that_the_code_expects(table):
    with table.store.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        for name, expected in metadata.tables.items():
            keys = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert keys == expected.primary_key.columns.keys()


def test_starting_a_later_version_upgrades_and_keeps_everything(party, release):
    before = party.get("/v1/characters").json, party.get("/v1/events").json
    release()
    party.restart()
    assert has_motto(party.store)
    assert (party.get("/v1/characters").json, party.get("/v1/events").json) == before


@on_sqlite
def test_sqlite_is_copied_before_an_upgrade_and_only_then(party, release):
    party.restart()
    assert not (party.settings.home / "backups").exists()
    release()
    party.restart()
    party.restart()
    [copy] = (party.settings.home / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as old:
        assert old.execute("SELECT count(*) FROM entries").fetchone() == (5,)
        assert old.execute("SELECT version_num FROM alembic_version").fetchone() != ("9999",)


@on_sqlite
def test_there_is_no_upgrade_without_the_copy(party, release):
    (party.settings.home / "backups").write_text("A file is in the folder's way.")
    release()
    assert "Cannot write" in command(party.settings, "token", "list", exit_code=1)
    assert not has_motto(party.store)


def test_an_upgrade_that_fails_changes_nothing(party, release):
    release(then='op.execute("SELECT * FROM nowhere")')
    assert "nowhere" in command(party.settings, "token", "list", exit_code=1)
    assert not has_motto(party.store)
    assert len(party.get("/v1/events").json["events"]) == 5


def test_a_later_version_restores_an_earlier_backup(party, release, tmp_path):
    command(party.settings, "backup", tmp_path / "old")
    release()
    assert "events: 5" in command(party.settings, "restore", tmp_path / "old", "--replace")
    assert party["Hild"]["hp"] == 7


def test_a_newer_database_is_refused_untouched(party):
    with party.store.connect() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        connection.commit()
    party.close()
    files = {path: path.read_bytes() for path in party.settings.home.rglob("*")}
    assert "Upgrade vttbridge" in command(party.settings, "init", "Another", exit_code=1)
    assert {path: path.read_bytes() for path in party.settings.home.rglob("*")} == files
    assert list(party.store.campaigns()) == ["Saxon Shore"]


def test_a_backup_from_a_later_version_is_refused(party, release, monkeypatch, tmp_path):
    release()
    command(party.settings, "backup", tmp_path / "new")
    monkeypatch.undo()
    said = command(Settings(tmp_path / "old"), "restore", tmp_path / "new", exit_code=1)
    assert "was made by a newer vttbridge" in said
