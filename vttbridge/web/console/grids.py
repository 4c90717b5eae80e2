"""A tab cut down to what a page can draw."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from sheets_schema import WRITTEN
from sheets_schema.grid import BLANK, Address, Book, Tab, column_letters
from vttbridge.sync import log_tab
from vttbridge.sync.linking import Preview
from vttbridge.web.console.wording import LABELS

MOST_TABS = 12
MOST_ROWS = 40
MOST_COLUMNS = 26
LONGEST_TEXT = 300


@dataclass(frozen=True)
class Use:
    kind: str = ""
    """read, written, formula or added."""
    caption: str = ""


@dataclass(frozen=True)
class Square:
    at: Address
    text: str
    use: Use


@dataclass(frozen=True)
class Grid:
    tab: Tab
    letters: list[str]
    rows: dict[int, list[Square]]
    """By the number that the sheet shows."""
    cut: bool


def uses_of(seen: Preview) -> dict[Address, Use]:
    """What we would do with each cell."""
    book, uses = seen.book, dict[Address, Use]()
    for found, _ in seen.characters:
        for field, at in found.cells.items():
            uses.setdefault(at, Use("formula" if book.cell(at).formula else "read", _caption(field)))
        for field in found.cells.keys() & WRITTEN - found.locked.keys():
            uses[found.target(field)] = Use("written", _caption(field))
    return uses | {addition.at: Use("added", addition.label) for addition in seen.additions}


def mapping_grids(book: Book, uses: Mapping[Address, Use]) -> list[Grid]:
    """The tabs that hold characters, or else the first few."""
    used = {at.tab for at in uses}
    tabs = [tab for tab in book.tabs.values() if tab.id in used or not used]
    return [_grid(tab, uses, tab.cells) for tab in tabs[:MOST_TABS]]


def practice_grids(book: Book) -> list[Grid]:
    """Each tab with a spare row for a newcomer, and then the log without its marks."""
    tabs = list(log_tab.without_log(book).tabs.values())[:MOST_TABS]
    spare = {tab.id: (max((row for row, _ in tab.cells), default=-1) + 1, 0) for tab in tabs}
    grids = [_grid(tab, {}, [*tab.cells, spare[tab.id]]) for tab in tabs]
    if log := book.tabs.get(log_tab.TAB):
        lines = [(row, column) for row, column in log.cells if column < len(log_tab.WIDTHS)]
        newest = {
            Address(log.id, row, 0): Use() for row in sorted({row for row, _ in lines})[3 - MOST_ROWS :]
        }
        grids.append(_grid(log, newest, lines))
    return grids


def _caption(field: str) -> str:
    return LABELS.get(field) or field.replace("_", " ").capitalize()


def _grid(tab: Tab, uses: Mapping[Address, Use], filled: Collection[tuple[int, int]]) -> Grid:
    used = [(at.row, at.column) for at in uses if at.tab == tab.id]
    all_rows, all_columns = ({spot[axis] for spot in (*filled, *used)} for axis in (0, 1))
    # Labels lie above or to the left of their values.
    rows = _chosen(all_rows, (row - up for row, _ in used for up in (0, 1)), MOST_ROWS)
    columns = _chosen(all_columns, (column - left for _, column in used for left in (0, 1)), MOST_COLUMNS)

    def square(at: Address) -> Square:
        value = tab.cells.get((at.row, at.column), BLANK).value
        text = "" if value is None else str(value)
        return Square(at, text[:LONGEST_TEXT] + "…" * (len(text) > LONGEST_TEXT), uses.get(at, Use()))

    return Grid(
        tab,
        [column_letters(column) for column in columns],
        {row + 1: [square(Address(tab.id, row, column)) for column in columns] for row in rows},
        len(all_rows) > MOST_ROWS or len(all_columns) > MOST_COLUMNS,
    )


def _chosen(filled: set[int], wanted: Iterable[int], most: int) -> list[int]:
    """Every line up to the last filled one if they fit; or else those that matter most."""
    if (last := max(filled, default=0)) < most:
        return list(range(last + 1))
    first = set(wanted)
    return sorted(sorted(filled, key=lambda line: (line not in first, line))[:most])
