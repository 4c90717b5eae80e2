"""Where to add the labels that a sheet lacks, without disturbing anything."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sheets_schema.character import Found
from sheets_schema.fields import INJURIES
from sheets_schema.forms import find_forms
from sheets_schema.grid import Address, Book, Cell
from sheets_schema.headers import heading_over
from sheets_schema.neighbours import BELOW, LEFT
from sheets_schema.page import Block, Page, Spot
from sheets_schema.pairing import Form
from sheets_schema.rosters import Roster, find_rosters
from sheets_schema.survey import Survey

LABELS = {"hp": "Current HP", "max_hp": "Max HP"} | {field: field.capitalize() for field in INJURIES}
_SEARCH = 200
"""How many slots past a roster's end are searched for empty ones."""


@dataclass(frozen=True)
class Addition:
    field: str
    label: str
    at: Address
    """May lie past the tab's present size, and so may the value cell, a row or a column further on."""
    like: Address | None
    """A label whose format to copy."""


def plan_additions(book: Book, survey: Survey) -> tuple[Addition, ...]:
    """Labels for the written fields that characters lack. One for which there is no room is left out."""
    drafts: dict[int, Page] = {}
    additions: list[Addition] = []
    for block, everyone in _peopled(survey):
        tab = block.page.tab.id
        if tab not in drafts:
            drafts[tab] = _with_labels(Page(book.tabs[tab], block.page.mapped), {})
        page = drafts[tab]
        if not (fields := _lacking(block, everyone)):
            continue
        spots = _on_form(page, block, fields) if isinstance(block, Form) else _beside_roster(page, block)
        planned = dict(zip(fields, spots, strict=False))
        page.tab.cells.update({spot: Cell(LABELS[field]) for field, spot in planned.items()})
        like = _model(block)
        additions += [Addition(field, LABELS[field], page.address(at), like) for field, at in planned.items()]
    return tuple(additions)


def missing_cells(survey: Survey, planned: tuple[Addition, ...] = ()) -> list[str]:
    """A problem for each tab on which someone has nowhere for HP or an injury, even with those labels."""
    coming = Counter((addition.at.tab, addition.field) for addition in planned)
    missing: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for block, everyone in _peopled(survey):
        tab = block.page.tab
        for field in _lacking(block, everyone) if everyone else ():
            coming[tab.id, field] -= 1
            if field != "max_hp" and coming[tab.id, field] < 0:
                missing[tab.title][f'"{LABELS[field]}"'] = None
    return [
        f'The tab "{title}" lacks a place for {", ".join(labels)}, so that is not written there. Type the '
        "label beside the others, or make room for it and link the sheet again."
        for title, labels in missing.items()
    ]


def _peopled(survey: Survey) -> Iterator[tuple[Form | Roster, list[Found]]]:
    kept = {found.cells["name"]: found for found in survey.characters}
    for block in survey.blocks:
        yield block, [kept[cells["name"]] for cells in block.characters if cells["name"] in kept]


def _lacking(block: Block, everyone: list[Found]) -> list[str]:
    lacking = {field for field in ("hp", *INJURIES) for found in everyone if field not in found.cells}
    # The HP cell that an earlier link added has, while blank, no maximum to preserve.
    ours = not lacking and "hp" in block.labels and block.page.text(block.labels["hp"]) == LABELS["hp"]
    for found in everyone:
        if "hp" in found.cells and "max_hp" not in found.cells and ("hp" in found.values or not ours):
            lacking.add("max_hp")
    if not block.characters and isinstance(block, Roster):
        lacking = {field for field in LABELS if field not in block.labels}
    # A maximum that is filled from the wrong cell would outlast the doubt.
    if any(doubt.field == "hp" for doubt in block.doubts):
        lacking.discard("max_hp")
    # A mapped label that is missing from the sheet is the DM's to settle.
    return [field for field in LABELS if field in lacking and field not in block.page.mapped]


def _model(block: Block) -> Address | None:
    """The last label that is not merged, since copying a format would copy the merge."""
    page = block.page
    spots = [spot for spot in block.labels.values() if page.text(spot) and not page.merges.over(*spot)]
    return page.address(max(spots)) if spots else None


def _with_labels(page: Page, planned: dict[str, Spot]) -> Page:
    cells = page.tab.cells | {spot: Cell(LABELS[field]) for field, spot in planned.items()}
    return Page(replace(page.tab, cells=cells), page.mapped)


def _beside_roster(page: Page, roster: Roster) -> Iterator[Spot]:
    header, axis = roster.header, roster.header.axis
    last = max(roster.lines, default=header.line)
    lines = [line for line in axis.filled if header.line <= line <= last]
    title = heading_over(axis, header.line, header.name)
    start = max(axis.spot(*spot)[1] for spot in roster.labels.values()) + 1
    end = max(axis.filled[header.line]) + _SEARCH if header.end is None else header.end
    for slot in range(start, end):
        unheaded = heading_over(axis, header.line, slot) in (None, title)
        # The blank before a neighbouring table is what tells it apart.
        is_margin = header.end is None and axis.text(header.line, slot + 1)
        if unheaded and not is_margin and all(page.is_free(axis.spot(line, slot)) for line in lines):
            yield axis.spot(header.line, slot)


def _on_form(page: Page, form: Form, fields: list[str]) -> Iterator[Spot]:
    """The first place where the labels would be found again, with all else read as before."""
    # Of many forms on a tab, only this one's row and the next can be disturbed.
    cells = {spot: cell for spot, cell in page.tab.cells.items() if spot[0] in form.nearby}
    merges = tuple(box for box in page.tab.merges if box.top in form.nearby)
    near = Page(replace(page.tab, cells=cells, merges=merges), page.mapped)
    before = _forms(near)
    for spots, below in _places(near, form, len(fields)):
        if not all(page.is_free(spot) and spot[0] in form.nearby for spot in spots):
            continue
        trial = _with_labels(near, dict(zip(fields, spots, strict=True)))
        after = _forms(trial)
        changed = [(old, new) for old, new in zip(before, after, strict=False) if old != new]
        if len(after) == len(before) and len(changed) == 1 and _only_gains(trial, *changed[0], fields):
            is_this_form = len(before) == 1 or changed[0][0].items() & form.characters[0].items()
            if is_this_form and (changed[0][1][fields[0]].row > spots[0][0]) == below:
                return iter(spots)
    return iter(())


def _forms(page: Page) -> list[dict[str, Address]]:
    """The cells of each, less those in doubt."""
    _, claimed = find_rosters(page, None, wanted=True)
    return [
        {
            field: at
            for field, at in form.characters[0].items()
            if all(field != doubt.field for doubt in form.doubts)
        }
        for form in find_forms(page, claimed)
    ]


def _only_gains(page: Page, old: dict[str, Address], new: dict[str, Address], fields: list[str]) -> bool:
    gained = {field: at for field, at in new.items() if old.get(field) != at}
    intact = old.keys() <= new.keys() and gained.keys() == set(fields)
    return intact and all(page.is_free(at[1:]) for at in gained.values())


def _places(page: Page, form: Form, count: int) -> Iterator[tuple[list[Spot], bool]]:
    """Under everything, then right of everything, then under this form's own labels.

    Each comes with whether it leaves room for the values below the labels.
    """
    boxes = [(1, 1), *((row + 1, column + 1) for row, column in page.tab.cells)]
    boxes += [(box.bottom, box.right) for box in page.tab.merges]
    bottom, right = (max(edges) for edges in zip(*boxes, strict=True))
    top, left = form.labels.get("name") or min(form.labels.values(), default=(0, 0))
    first = min((column for _, column in form.labels.values()), default=left)
    starts = [(bottom + 1, first), (top, right + 1), (form.bottom, left), (form.bottom + 1, left)]
    starts += [(box.bottom + 1, first) for box in page.tab.protected[:10]]
    for row, column in starts:
        if form.direction == BELOW:
            # The lower place is out of reach of a label above whose value lies another way.
            for start in (row, row + 2):
                yield [(start + 3 * index, column) for index in range(count)], True
        yield [(row + index, max(column, form.direction == LEFT)) for index in range(count)], False
    yield [(top, right + 1 + 2 * index) for index in range(count)], form.direction == BELOW
