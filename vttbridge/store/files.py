"""Writing a copy of the data to disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from vttbridge.store.database import StoreError

BACKUPS = "backups"
"""The folder, within the data folder, for copies that are made unasked."""


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives an empty file in a scratch folder. It becomes `path`, for its owner only, if the block ends well."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as folder:
            unfinished = Path(folder, "file")
            unfinished.touch(mode=0o600)
            yield unfinished
            with unfinished.open("r+b") as finished:
                os.fsync(finished.fileno())
            unfinished.replace(path)
    except OSError as error:
        raise StoreError(
            f"Cannot write {path}: {error.strerror}. Check the folder and its free space."
        ) from None
