"""Reading a workbook with as few requests and tabs as will do."""

import time
from collections.abc import Callable, Collection

from sheets_schema.grid import Book
from vttbridge.sync import log_tab
from vttbridge.sync.workbook import Area, Workbook, WorkbookError

LIST_EVERY = 60
# A tab without characters may gain one. A large one is more likely a table of reference, so it waits longer.
SMALL_TAB = 2000
LARGE_TABS_EVERY = 30 * 60


class Reader:
    def __init__(
        self, workbook: Workbook, spend: Callable[[], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.workbook, self._spend, self._clock = workbook, spend, clock
        self.titles: dict[int, str] = {}
        self.read_everything = False
        """Whether the last read took in every tab."""
        self.at_rest: tuple[int, Book] | None = None
        """The campaign's revision and the workbook when a cycle last found nothing to do."""
        self._listed_at = 0.0
        self._look_again: dict[int, float] = {}

    def forget(self) -> None:
        """Make the next read take in every tab."""
        self.titles = {}

    def areas(self, tabs: Collection[int]) -> list[Area]:
        wanted = (tab for tab in self.titles if tab in tabs or tab == log_tab.TAB)
        return [Area(self.titles[tab], first_row_only=tab == log_tab.TAB) for tab in wanted]

    def read(self, needed: Collection[int], *, in_haste: bool) -> Book:
        tabs = set(needed)
        if self.titles and self._clock() - self._listed_at > LIST_EVERY * (3 if in_haste else 1):
            self._spend()
            self._note_titles(self.workbook.list_tabs())
            tabs |= {tab for tab in self.titles if self._look_again.get(tab, 0) <= self._clock()}
        book = self._read_some(tabs) if log_tab.TAB in self.titles else None
        self.read_everything = book is None
        if book is None:
            self._spend()
            book = self.workbook.read([])
            self._note_titles(book)
        large = (tab.id for tab in book.tabs.values() if len(tab.cells) > SMALL_TAB)
        self._look_again |= dict.fromkeys(large, self._clock() + LARGE_TABS_EVERY)
        return book

    def is_as_asked(self, book: Book, tabs: Collection[int]) -> bool:
        """Tabs are asked for by title, and another tab may have taken one's title."""
        return book.tabs.keys() == {tab for tab in self.titles if tab in tabs or tab == log_tab.TAB}

    def _read_some(self, tabs: Collection[int]) -> Book | None:
        self._spend()
        try:
            book = self.workbook.read(self.areas(tabs))
        except WorkbookError as error:
            if error.code not in ("no_such_tab", "refused"):
                raise
            return None
        return book if self.is_as_asked(book, tabs) else None

    def _note_titles(self, book: Book) -> None:
        self.titles, self._listed_at = {tab.id: tab.title for tab in book.tabs.values()}, self._clock()
