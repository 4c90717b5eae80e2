"""One workbook's cycle: read, merge, save the batch, write, read back."""

import time
from typing import cast

from sheets_schema import Survey, find_characters, missing_cells
from sheets_schema.grid import Book
from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.requests import announce
from vttbridge.rules.words import fold
from vttbridge.store import links
from vttbridge.store.ledger import Ledger
from vttbridge.sync import holds, log_tab
from vttbridge.sync.cells import writes_for
from vttbridge.sync.link import Batch, Keep, Problem, Write, decode_link, encode_link, problem_id
from vttbridge.sync.merge import Merge
from vttbridge.sync.read_back import as_it_should_be, read_back, remember
from vttbridge.sync.reader import Reader
from vttbridge.sync.report import all_problems, log_changes
from vttbridge.sync.seating import Seating
from vttbridge.sync.workbook import Edit, Put, WorkbookError

# These say that Google turned the batch away, so it cannot land late.
_TURNED_AWAY = ("quota", "viewer_only", "not_shared", "not_found")


class Cycle:
    """Raises WorkbookError, or Overtaken if the link was changed by someone else meanwhile."""

    def __init__(self, campaign: Campaign, spreadsheet: str, reader: Reader, *, quiet: bool = False) -> None:
        self.campaign, self.spreadsheet, self.reader = campaign, spreadsheet, reader
        self._quiet = quiet
        self.head = 0
        """The last entry that this cycle took into account."""
        self.unfinished = False
        self._load()

    def run(self, *, in_haste: bool = True, prove_access: bool = False) -> None:
        began, book = time.time(), self._read(in_haste)
        state = self.campaign.state()
        if self.reader.at_rest == (state.revision, book):
            self.head = state.head
            return
        survey = self._look(book)
        if self._someone_vanished(survey) and not self.reader.read_everything:
            # He may only have moved to another tab.
            self._load()
            self.reader.forget()
            survey = self._look(book := self._read(in_haste))
        halfway = (began + time.time()) / 2
        with self.campaign.store.write(self.campaign.id) as ledger:
            first = ledger.state.head + 1
            # A poll that a roll has overtaken may show the sheet as it was before that roll.
            self.unfinished = not in_haste and ledger.state.played_at > halfway
            edits = self._plan(ledger, book, survey, prove_access)
            self._save(ledger, acted=True)
            entered = ledger.since(first) if self.head >= first else []
        for entry in entered:
            announce(ledger.state, entry)
        # Only a cycle that found nothing at all to do, with nothing new since it began, is sure to do so again.
        idle = ledger.state.revision == self._revision and not (edits or self.unfinished or self.link.sent)
        self.reader.at_rest = (self._revision, book) if idle else None
        if edits:
            self._send(edits)

    def fail(self, code: str, message: str, *, needs_dm: bool) -> None:
        """Keep the reason where the DM will see it."""
        self._load()
        self.link.trouble = Problem(problem_id(code, self.spreadsheet), code, f"{self.link.title}: {message}")
        self.link.trouble_needs_dm = needs_dm
        self._save_alone()

    def _load(self) -> None:
        self._revision = self.campaign.state().revision
        with self.campaign.store.connect() as connection:
            row = links.find_link(connection, self.spreadsheet)
            self.decisions = cast(dict[str, Keep], links.decisions_for(connection, self.spreadsheet))
        if not row or row.campaign != self.campaign.id:
            raise links.Overtaken
        self.row, self.link = row, decode_link(row.state)
        self._reported = {problem.id for problem in all_problems(self.link)}

    def _read(self, in_haste: bool) -> Book:
        return self.reader.read({*self.link.tabs, *self.link.seen}, in_haste=in_haste)

    def _look(self, book: Book) -> Survey:
        """Settle what became of earlier writes, then find everyone."""
        link = self.link
        link.title, marks = book.title, log_tab.marks_in(book)
        holds.check_marks(link, self.spreadsheet, marks, self.decisions)
        if not link.hold:
            read_back(link, book, marks)
            holds.settle_strays(link, self.decisions)
        link.log = link.log if marks or self._log_is_locked(book) else None
        strays = [] if link.hold else link.strays
        return find_characters(log_tab.without_log(as_it_should_be(book, strays)), link.mapping)

    def _someone_vanished(self, survey: Survey) -> bool:
        names = {fold(found.name) for found in survey.characters}
        seats = () if self.link.hold else self.link.seats.values()
        return any(not seat.missing and fold(seat.name) not in names for seat in seats)

    def _plan(self, ledger: Ledger, book: Book, survey: Survey, prove_access: bool) -> list[Edit]:
        writes = [] if self.link.hold else self._merge(ledger, book, survey)
        self.head = ledger.state.head
        if self.unfinished:
            return []
        edits = [] if self.link.hold else self._batch(ledger, book, writes, prove_access)
        self.link.trouble = self.link.trouble if edits else None
        return edits

    def _merge(self, ledger: Ledger, book: Book, survey: Survey) -> list[Write]:
        link, merge = self.link, Merge(self.campaign, ledger, self.link)
        seating = Seating(merge, self.spreadsheet, book, self.decisions)
        seating.run(survey.characters)
        awaited = link.tabs if any(seat.missing for seat in link.seats.values()) else []
        link.tabs, link.fill = sorted({*survey.tabs, *awaited}), []
        self._note_problems(book, survey, seating.problems)
        # A cell is written once: with a character's new value, or else with what we took from it.
        writes = {s.at: Write(s.at, book.cell(s.at).value, s.was) for s in link.strays if s.sure}
        in_doubt = {stray.at for stray in link.strays if not stray.sure}
        for key, found in seating.seated.items():
            writes |= {
                w.at: w
                for w in writes_for(link.seats[key], merge.who(key), found, book)
                if w.at not in in_doubt
            }
        return list(writes.values())

    def _note_problems(self, book: Book, survey: Survey, of_characters: list[Problem]) -> None:
        link, troubles = self.link, [*survey.problems, *missing_cells(survey)]
        if self._log_is_locked(book):
            troubles.append(
                f"The tab {book.tabs[log_tab.TAB].title} is protected, so the log is not kept. Unprotect it."
            )
        layout = [Problem(problem_id("layout", self.spreadsheet, text), "layout", text) for text in troubles]
        strays = [holds.stray_problem(stray, book) for stray in link.strays if not stray.sure]
        problems = [*strays, *of_characters, *layout]
        link.dismissed = [
            problem.id for problem in problems if problem.id in (*link.dismissed, *self.decisions)
        ]
        link.problems = [problem for problem in problems if problem.id not in link.dismissed]

    def _batch(self, ledger: Ledger, book: Book, writes: list[Write], prove_access: bool) -> list[Edit]:
        """Plan the batch, and note it in the link, which is saved before anything is sent."""
        link, mark, log = self.link, self.link.last_mark + 1, self.link.log
        edits: list[Edit] = [Put(write.at, [[write.new]]) for write in writes]
        if not self._log_is_locked(book):
            lines, log = (
                ([], log) if log and log.head == self.head else log_tab.new_lines(ledger, self.head, log)
            )
            if edits or lines or prove_access or link.trouble:
                title = self.reader.titles.get(log_tab.TAB) or log_tab.free_title(
                    list(self.reader.titles.values())
                )
                self.reader.titles[log_tab.TAB] = title
                edits += [*log_tab.prepare(book.tabs.get(log_tab.TAB), title), *lines, log_tab.mark(mark)]
        if edits:
            recent = [batch for batch in link.sent if batch.mark > mark - log_tab.RING]
            link.last_mark, link.sent = mark, [*recent, Batch(mark, time.time(), self.head, writes, log)]
            remember(link, book)
        else:
            link.log = log
        return edits

    def _send(self, edits: list[Edit]) -> None:
        link, batch = self.link, self.link.sent[-1]
        tabs = set(link.seen)
        try:
            book = self.reader.workbook.write(edits, self.reader.areas(tabs))
        except WorkbookError as error:
            if error.code in _TURNED_AWAY:
                link.sent.pop()
                self._save_alone()
            raise
        if not self.reader.is_as_asked(book, tabs):
            self.reader.forget()
            self.unfinished = True
            return
        marks, confirmed = log_tab.marks_in(book), link.confirmed_mark
        read_back(link, book, {batch.mark, *(marks or ())})
        # A locked log tab took no mark, and must not seem to have gone back when it is unlocked.
        link.confirmed_mark, link.trouble = link.confirmed_mark if marks else confirmed, None
        astray = bool(batch.writes and link.strays) or not all(map(self._is_done, batch.writes))
        self.unfinished = astray or link.log != batch.log
        self._save_alone()

    def _is_done(self, write: Write) -> bool:
        """Once a cell has been put back, those whose formulas use it have still to be merged."""
        return write.key is not None and self.link.seats[write.key].values.get(write.field) == write.value

    def _log_is_locked(self, book: Book) -> bool:
        return log_tab.TAB in book.tabs and bool(book.tabs[log_tab.TAB].protected)

    def _save_alone(self) -> None:
        with self.campaign.store.write(self.campaign.id) as ledger:
            self._save(ledger, acted=False)

    def _save(self, ledger: Ledger, *, acted: bool) -> None:
        """An idle poll changes nothing, and so costs no commit."""
        state, decided = encode_link(self.link), list(self.decisions) if acted else []
        if state == self.row.state and not decided and not ledger.has_news:
            return
        self.row = links.save_link(ledger.connection, self.row, state)
        if decided:
            links.drop_decisions(ledger.connection, self.spreadsheet, decided)
        ledger.commit()
        if not self._quiet:
            self._reported = log_changes(self.link, self._reported)
