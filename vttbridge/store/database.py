"""Connecting, and turning the drivers' errors into ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, TimeoutError

FILE_NAME = "vttbridge.sqlite3"


class StoreError(Exception):
    """The database cannot be used just now."""


def sqlite_engine(home: Path) -> Engine:
    path = home / FILE_NAME
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise StoreError(
            f"Cannot keep data in {home}: {error.strerror}. Set VTTBRIDGE_HOME to another folder."
        ) from None
    engine = create_engine(
        URL.create("sqlite", database=str(path)), connect_args={"timeout": 30}, pool_size=24
    )

    @event.listens_for(engine, "connect")
    def make_durable(connection: Any, _: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def postgresql_engine(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if not url or not url.drivername.startswith("postgres"):
        raise StoreError("VTTBRIDGE_DATABASE_URL must look like postgresql://user:password@host/database.")
    try:
        url = url.set(drivername="postgresql+psycopg")
        return create_engine(url, pool_pre_ping=True, pool_size=8, connect_args={"connect_timeout": 5})
    except ImportError:
        raise StoreError(
            'PostgreSQL needs its driver. Install vttbridge with the "postgres" extra.'
        ) from None


@contextmanager
def connected(engine: Engine) -> Iterator[Connection]:
    """Whatever is not committed in the block is rolled back."""
    try:
        with engine.connect() as connection:
            yield connection
    except IntegrityError:
        raise
    except (DBAPIError, TimeoutError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise StoreError(f"The database cannot be used: {cause}") from error
