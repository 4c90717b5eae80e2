"""The tab that tells the story, and whose first row carries the marks of our batches."""

import re

from sheets_schema.grid import Address, Book, Tab, Value
from vttbridge.rules.words import fold, game_time
from vttbridge.store.log import Log
from vttbridge.store.records import AMENDMENTS, Entry
from vttbridge.sync.link import LogMark
from vttbridge.sync.workbook import AddTab, Edit, Grow, Put

# A fixed id, so that the tab is still known after it is renamed.
TAB = 770_220_001
TITLE = "vttbridge log"
WIDTHS = {
    "Date": 130,
    "Game time": 110,
    "Who": 130,
    "What happened": 560,
    "HP before": 110,
    "HP after": 110,
    "Undone": 80,
}
MOST_LINES = 500
LINES_KEPT = 300
LONGEST_LINE = 2000
# One mark for each batch. The ring outlasts the 180 seconds in which a request can still land.
RING = 150

_ROWS, _COLUMNS = MOST_LINES + 1, len(WIDTHS) + RING
_MARK = re.compile(r"mark ([0-9]{1,12})")


def marks_in(book: Book) -> set[int] | None:
    """None if the tab is gone, emptied or locked, since it can then tell us nothing."""
    tab = book.tabs.get(TAB)
    if not tab or tab.protected:
        return None
    top = (str(cell.value) for (row, _), cell in tab.cells.items() if row == 0)
    return {int(match[1]) for text in top if (match := _MARK.fullmatch(text))} or None


def without_log(book: Book) -> Book:
    return Book(book.title, {tab.id: tab for tab in book.tabs.values() if tab.id != TAB})


def free_title(titles: list[str]) -> str:
    choices = (TITLE if number == 1 else f"{TITLE} {number}" for number in range(1, len(titles) + 2))
    return next(title for title in choices if title not in map(fold, titles))


def prepare(tab: Tab | None, title: str) -> list[Edit]:
    """Make the tab, or mend its size and header."""
    header = Put(Address(TAB, 0, 0), [list(WIDTHS)])
    if not tab:
        return [AddTab(TAB, title, _ROWS, _COLUMNS, list(WIDTHS.values())), header]
    grow = Grow(TAB, max(_ROWS - tab.rows, 0), max(_COLUMNS - tab.columns, 0))
    return [grow, header] if grow.rows or grow.columns else [header]


def mark(number: int) -> Put:
    return Put(Address(TAB, 0, len(WIDTHS) + number % RING), [[f"mark {number}"]])


def new_lines(log: Log, head: int, written: LogMark | None) -> tuple[list[Edit], LogMark]:
    """Lines go to fixed rows, so sending them twice does no harm."""
    if written and head - written.head <= MOST_LINES - written.lines:
        fresh = log.page(MOST_LINES, before=head + 1, after=written.head)
        if not any(entry.type in AMENDMENTS or entry.place % 2 for entry in fresh):
            lines = _lines(fresh)
            edits: list[Edit] = [Put(Address(TAB, written.lines + 1, 0), lines)] if lines else []
            return edits, LogMark(head, written.lines + len(lines))
    lines = _lines(log.page(LINES_KEPT, before=head + 1, public=True))
    blank: list[Value] = [None] * len(WIDTHS)
    stale = (written.lines if written else MOST_LINES) - len(lines)
    return [Put(Address(TAB, 1, 0), [*lines, *[blank] * max(stale, 1)])], LogMark(head, len(lines))


def _lines(entries: list[Entry]) -> list[list[Value]]:
    public = (entry for entry in entries if not entry.secret and entry.type not in AMENDMENTS)
    return [_line(entry) for entry in sorted(public, key=lambda entry: (entry.place, entry.seq))]


def _line(entry: Entry) -> list[Value]:
    outcome = entry.outcome
    known = [change for change in outcome.changes if not change.hidden]
    hurt = [change for change in known if change.hp_before != change.hp_after]
    party = [change for change in hurt if not change.npc][:12]

    def column(points: list[int | None]) -> Value:
        if len(hurt) == 1 and party:
            return points[0]
        return (
            "\n".join(f"{c.name} {hp}" for c, hp in zip(party, points, strict=True) if hp is not None) or None
        )

    return [
        entry.date,
        game_time(outcome.clock),
        ", ".join(change.name for change in (hurt or known)[:12]) or None,
        outcome.public_summary[:LONGEST_LINE],
        column([change.hp_before for change in party]),
        column([change.hp_after for change in party]),
        "undone" if entry.undone else "skipped" if entry.void else "corrected" if entry.correction else None,
    ]
