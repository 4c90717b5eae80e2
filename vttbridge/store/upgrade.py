"""Bringing a database up to this version's format."""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from vttbridge.store.database import StoreError, connected
from vttbridge.store.files import BACKUPS, written_whole

logger = logging.getLogger("vttbridge")

MIGRATIONS = Path(__file__).parent / "migrations"


class NewerFormat(StoreError):
    pass


def upgrade(engine: Engine) -> None:
    """All the steps are one transaction, so one that fails changes nothing."""
    known = sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
    sqlite = engine.dialect.name == "sqlite"
    with connected(engine) as connection:
        # Kept out of the pool: its settings may change below, and a refusal must leave no file open.
        connection.detach()
        if _format_of(connection, known) == known[-1]:
            return
        if sqlite:
            # SQLite alters a table by dropping and rebuilding it, which would cascade to every event.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        # Two processes may start at once.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "SELECT pg_advisory_xact_lock(20270001)")
        found = _format_of(connection, known)
        if sqlite and found and found != known[-1]:
            _keep_copy(Path(engine.url.database or ""), found)
        _migrate(connection)
        connection.commit()


def _format_of(connection: Connection, known: list[str]) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found and found not in known:
        raise NewerFormat("This database was made by a newer vttbridge. Upgrade vttbridge to open it.")
    return found


def _keep_copy(database: Path, found: str) -> None:
    path = database.parent / BACKUPS / f"format-{found}-{time.strftime('%Y-%m-%d-%H%M%S')}.sqlite3"
    with written_whole(path) as unfinished, closing(sqlite3.connect(database)) as source:
        try:
            source.execute("VACUUM INTO ?", [str(unfinished)])
        except sqlite3.Error as error:
            raise StoreError(f"The database was not upgraded, as it could not be copied: {error}.") from None
    logger.info("Upgrading the database. It was first copied to %s.", path)


def _migrate(connection: Connection) -> None:
    # Alembic is slow to import, and is needed only now.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
