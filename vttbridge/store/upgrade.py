"""Bringing a database up to this version's format."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from vttbridge.store.database import StoreError, connected

MIGRATIONS = Path(__file__).parent / "migrations"


def upgrade(engine: Engine) -> None:
    known = sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
    with connected(engine) as connection:
        found = _format_of(connection)
        if found == known[-1]:
            return
        if found and found not in known:
            raise StoreError("This database was made by a newer vttbridge. Upgrade vttbridge to open it.")
        # Alembic is slow to import, and is needed only now.
        from alembic import command
        from alembic.config import Config

        # Two processes may start at once.
        sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "SELECT pg_advisory_xact_lock(20270001)")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
        connection.commit()


def _format_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]
