"""Connecting, and turning the drivers' errors into ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, TimeoutError

FILE_NAME = "vttbridge.sqlite3"

# A host that vanishes closes no socket. By default each side would wait hours, with our locks still held.
_WAITING_FOR_POSTGRESQL = {
    "connect_timeout": 5, "keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 15_000,
}  # fmt: skip
_POSTGRESQL_WAITING_FOR_US = "SET tcp_keepalives_idle=5; SET tcp_keepalives_interval=2; SET tcp_user_timeout=15000; SET lock_timeout='30s'"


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
    # A connection loses its page cache when another one writes, so keep to the one last used.
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 30},
        pool_size=24,
        pool_use_lifo=True,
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
        engine = create_engine(url, pool_pre_ping=True, pool_size=8, connect_args=_WAITING_FOR_POSTGRESQL)
    except ImportError:
        raise StoreError(
            'PostgreSQL needs its driver. Install vttbridge with the "postgres" extra.'
        ) from None

    @event.listens_for(engine, "connect")
    def limit_waiting(connection: Any, _: object) -> None:
        connection.execute(_POSTGRESQL_WAITING_FOR_US)
        connection.commit()

    return engine


@contextmanager
def connected(engine: Engine) -> Iterator[Connection]:
    """Whatever is not committed in the block is rolled back."""
    try:
        with engine.connect() as connection:
            yield connection
    except IntegrityError:
        raise
    except (DBAPIError, TimeoutError, engine.dialect.loaded_dbapi.Error) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise StoreError(f"The database cannot be used: {cause}") from error
