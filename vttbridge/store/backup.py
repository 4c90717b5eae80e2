"""Backups. One is a gzipped SQLite database of a single campaign, so the migrations bring an old one up to date."""

import gzip
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, delete, insert, select, update

from vttbridge.rules.refusal import Refusal
from vttbridge.store.database import FILE_NAME
from vttbridge.store.files import written_whole
from vttbridge.store.store import Store
from vttbridge.store.tables import campaigns, decisions, links, metadata, tokens
from vttbridge.store.upgrade import NewerFormat

_SQLITE_MAGIC = b"SQLite format 3\0"
_ROWS_AT_A_TIME = 500


def write_backup(store: Store, campaign: int, path: Path) -> None:
    with written_whole(path) as unfinished:
        with (
            closing(Store(unfinished.parent / "copy")) as copy,
            copy.connect() as target,
            _snapshot(store) as source,
        ):
            _copy(source, campaign, target)
            target.commit()
        with (copy.home / FILE_NAME).open("rb") as plain, gzip.open(unfinished, "wb", 6) as packed:
            shutil.copyfileobj(plain, packed)


@contextmanager
def opened_backup(path: Path) -> Iterator[Store]:
    """A scratch copy, in this version's format. The file itself is only read."""
    with TemporaryDirectory() as folder:
        _unpack(path, Path(folder, FILE_NAME))
        try:
            backup = Store(Path(folder))
        except NewerFormat:
            raise Refusal(
                "bad_backup", f"{path} was made by a newer vttbridge. Upgrade vttbridge to restore it."
            ) from None
        with closing(backup):
            if len(backup.campaigns()) != 1:
                raise _not_a_backup(path)
            yield backup


def lock_campaigns(connection: Connection, doomed: list[int]) -> None:
    """Keep writers out until the transaction ends."""
    connection.execute(
        update(campaigns).where(campaigns.c.id.in_(doomed)).values(revision=campaigns.c.revision)
    )


def copy_in(backup: Store, target: Connection, name: str, doomed: list[int]) -> int:
    """Add the backup's campaign in place of some others. Its id is new, so no process trusts what it has cached."""
    with backup.connect() as source:
        row = source.execute(select(campaigns)).one()
        itself = select(campaigns.c.id).where(campaigns.c.salt == row.salt)
        has_itself = target.scalar(itself) is not None
        present = target.execute(select(tokens).where(tokens.c.campaign.in_(itself))).all()
        target.execute(delete(campaigns).where(campaigns.c.id.in_(doomed)))
        campaign = _copy(source, row.id, target, name=name)
    # Going back in time must not revive a token that has since been revoked.
    if has_itself:
        target.execute(delete(tokens).where(tokens.c.campaign == campaign))
        for token in present:
            target.execute(insert(tokens), token._asdict() | {"campaign": campaign})
    return campaign


@contextmanager
def _snapshot(store: Store) -> Iterator[Connection]:
    """Every read sees the same moment, and no writer waits."""
    with store.connect() as connection:
        sqlite = connection.dialect.name == "sqlite"
        connection.exec_driver_sql("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield connection


def _copy(source: Connection, campaign: int, target: Connection, **changes: str) -> int:
    row = source.execute(select(campaigns).where(campaigns.c.id == campaign)).one()._asdict() | changes
    del row["id"]
    new: int = target.execute(insert(campaigns).values(row).returning(campaigns.c.id)).scalar_one()
    for table in metadata.sorted_tables:
        if table is not campaigns:
            _copy_rows(table, source, campaign, target, new)
    return new


def _copy_rows(table: Table, source: Connection, old: int, target: Connection, new: int) -> None:
    if table is decisions:
        query, owner = select(table).join(links).where(links.c.campaign == old), {}
    else:
        query, owner = select(table).where(table.c.campaign == old), {"campaign": new}
    with source.execute(query.execution_options(yield_per=_ROWS_AT_A_TIME)) as found:
        for rows in found.partitions():
            target.execute(insert(table), [row._asdict() | owner for row in rows])


def _unpack(path: Path, database: Path) -> None:
    try:
        with gzip.open(path) as packed, database.open("wb") as plain:
            if packed.read(len(_SQLITE_MAGIC)) != _SQLITE_MAGIC:
                raise _not_a_backup(path)
            plain.write(_SQLITE_MAGIC)
            shutil.copyfileobj(packed, plain)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise _not_a_backup(path) from None
    except OSError as error:
        raise Refusal("bad_backup", f"Cannot unpack {path}: {error.strerror}.") from None


def _not_a_backup(path: Path) -> Refusal:
    advice = "Copy it again, or use another file made by `vttbridge backup`."
    return Refusal("bad_backup", f"{path} is damaged, or is not a backup. {advice}")
