"""A service account and the workbooks that it opens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sheets_schema.grid import Book
from vttbridge.sync.google import queries, replies
from vttbridge.sync.google.addresses import sheets_address
from vttbridge.sync.google.key import Key, parse_key, read_key
from vttbridge.sync.workbook import Area, Edit, Workbook

if TYPE_CHECKING:
    from vttbridge.sync.google.connection import Connection


@dataclass(frozen=True)
class Google:
    key_file: Path | None
    sheets_url: str | None

    def open(self, spreadsheet_id: str) -> Workbook:
        """Makes no request. The workbook is for one thread at a time."""
        return _GoogleWorkbook(spreadsheet_id, self.sheets_url, self._key)

    def email(self) -> str:
        """The address to share a spreadsheet with."""
        return self._key().email

    def check_key(self, text: str) -> str:
        """The address in an uploaded key, if the key is fit to use. Google is not asked."""
        return parse_key(text.encode(errors="replace"), self.sheets_url).email

    def _key(self) -> Key:
        return read_key(self.key_file, self.sheets_url)


class _GoogleWorkbook:
    def __init__(self, spreadsheet_id: str, sheets_url: str | None, key: Callable[[], Key]) -> None:
        self._id = spreadsheet_id
        self._sheets_url = sheets_url
        self._key = key
        self._connection: Connection | None = None

    def list_tabs(self) -> Book:
        return replies.book_read(self._connect().get(queries.listing()), ())

    def read(self, areas: Sequence[Area]) -> Book:
        return replies.book_read(self._connect().get(queries.reading(areas)), areas)

    def write(self, edits: Sequence[Edit], areas: Sequence[Area]) -> Book:
        batch = queries.batch(edits, areas)
        if not batch["requests"]:  # Google refuses an empty batch.
            return self.read(areas)
        return replies.book_read_back(self._connect().batch_update(queries.READ_BACK, batch), areas)

    def _connect(self) -> "Connection":
        # Imported late, so that commands that never reach Google start quickly.
        from vttbridge.sync.google.connection import Connection

        address = sheets_address(self._sheets_url)
        key = self._key()  # Read each time, so that a new or replaced key needs no restart.
        if self._connection is None or self._connection.key != key:
            self._connection = Connection(key, address, self._id)
        return self._connection
