"""Looking at a workbook, linking it, and letting it go."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from sheets_schema import Addition, Found, Mapping, Survey, find_characters, missing_cells, plan_additions
from sheets_schema.grid import Address, Book
from vttbridge.campaign import hand_edits
from vttbridge.campaign.campaign import Campaign
from vttbridge.rules import figures
from vttbridge.rules.card import Card, card_of
from vttbridge.rules.character import Character, World
from vttbridge.rules.events import Arrival, HandEdit
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.resolve import resolve
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import fold
from vttbridge.store import links
from vttbridge.store.ledger import Ledger
from vttbridge.sync import log_tab
from vttbridge.sync.cycle import Cycle
from vttbridge.sync.holds import stray_problem
from vttbridge.sync.link import Link, Write, decode_link, encode_link
from vttbridge.sync.read_back import strays_of
from vttbridge.sync.reader import Reader
from vttbridge.sync.traits import traits_of
from vttbridge.sync.warnings import warnings_for
from vttbridge.sync.workbook import Area, CopyFormat, Edit, Grow, Put, Workbook

RESERVED_FOR = 60


@dataclass(frozen=True)
class Preview:
    book: Book
    survey: Survey
    characters: tuple[tuple[Found, Card], ...]
    additions: tuple[Addition, ...]
    problems: tuple[str, ...]
    differences: tuple[str, ...]
    """Where the sheet's AC or THAC0 is not what the rules derive."""


def preview(book: Book, rules: RuleSet, mapping: Mapping) -> Preview:
    """What linking would find and write. It changes nothing."""
    book = log_tab.without_log(book)
    survey = find_characters(book, mapping)
    additions = plan_additions(book, survey)
    characters, problems, differences = [], [*survey.problems, *missing_cells(survey, additions)], list[str]()
    for found in survey.characters:
        try:
            who = _rehearse(found, rules)
        except Refusal as refusal:
            problems.append(str(refusal))
            continue
        characters.append((found, card_of(who, 0, rules)))
        problems += [message for _, message in warnings_for(found, who.traits, book, rules, who.hp)]
        if "hp" in found.unreadable.keys() - found.locked:
            problems.append(f"{found.name}: {found.unreadable['hp']}")
        differences += _differences(who, rules)
    names = Counter(fold(found.name) for found in survey.characters)
    twice = {fold(found.name): found.name for found in survey.characters if names[fold(found.name)] > 1}
    problems += [f"{name} appears more than once. Rename or delete all but one." for name in twice.values()]
    if not survey.characters and not problems:
        problems.append("No characters were found. Type their names into the sheet, then try again.")
    return Preview(book, survey, tuple(characters), additions, tuple(problems), tuple(differences))


def _rehearse(found: Found, rules: RuleSet) -> Character:
    hp = found.values.get("hp")
    arrival = Arrival(
        name=found.name, npc=found.npc, traits=traits_of(found.values), hp=hp if isinstance(hp, int) else None
    )
    (who,) = resolve(World(), arrival, rules, lambda *_: 1, "").world.characters.values()
    return who


def _differences(who: Character, rules: RuleSet) -> list[str]:
    both = (
        ("AC", who.traits.sheet_ac, figures.armour_class(who, rules)),
        ("THAC0", who.traits.sheet_thac0, figures.base_thac0(who, rules)),
    )
    return [
        f"{who.name}'s {label} is {theirs} in the sheet and {derived} by the rules."
        for label, theirs, derived in both
        if theirs not in (None, derived)
    ]


def mapping_of(campaign: Campaign, spreadsheet: str) -> Mapping:
    """The mapping that a workbook was linked with, if it was."""
    with campaign.store.connect() as connection:
        row = links.find_link(connection, spreadsheet)
    if row and row.campaign != campaign.id:
        raise Refusal("linked", "That workbook is linked to another campaign. Unlink it there first.")
    return decode_link(row.state).mapping if row else Mapping()


def prove_writable(workbook: Workbook) -> str:
    """Only a write tells an editor from a viewer, so send one that has no cells in it. Gives the title."""
    book = workbook.list_tabs()
    tab = book.tabs.get(log_tab.TAB) or next(iter(book.tabs.values()))
    workbook.write([Put(Address(tab.id, 0, 0), [[]])], [Area(tab.title, first_row_only=True)])
    return book.title


def link(
    campaign: Campaign,
    spreadsheet: str,
    workbook: Workbook,
    mapping: Mapping | None = None,
    *,
    sheet_figures: bool | None = None,
) -> None:
    """Add the missing labels and the log tab, and import the characters. An option left out stays as it was."""
    earlier = mapping_of(campaign, spreadsheet)
    mapping = mapping or earlier
    # Read again, since people may have typed while the DM was deciding.
    book = workbook.read([])
    seen = preview(book, campaign.rules(campaign.state().rule_set), mapping)
    if not seen.characters:
        raise Refusal("no_characters", " ".join(seen.problems))
    labelled = find_characters(log_tab.without_log(_add_labels(workbook, book, seen.additions)), mapping)
    mark = max(log_tab.marks_in(book) or {0})
    with campaign.store.write(campaign.id) as ledger:
        row = links.find_link(ledger.connection, spreadsheet)
        state = decode_link(row.state) if row else Link(book.title, last_mark=mark, confirmed_mark=mark)
        if sheet_figures is not None and sheet_figures != state.sheet_figures:
            _switch_figures(campaign, ledger, state)
        state.mapping, state.reserved_until = mapping, time.time() + RESERVED_FOR
        state.tabs = sorted({*state.tabs, *labelled.tabs})
        # A log tab without a mark is left by a link whose labels landed though it seemed to fail.
        unfinished = not row and log_tab.TAB in book.tabs and not mark
        state.fill += _new_cells(() if unfinished else seen.survey.characters, labelled)
        row = row or links.LinkRow(spreadsheet, campaign.id, 0, "")
        links.save_link(ledger.connection, row, encode_link(state))
        ledger.commit()
    try:
        with suppress(links.Overtaken):
            # The preview has shown its problems already.
            Cycle(campaign, spreadsheet, Reader(workbook, lambda: None), quiet=True).run()
    finally:
        _hand_over(campaign, spreadsheet)


def unlink(campaign: Campaign, spreadsheet: str) -> str:
    """Stop syncing, and leave the workbook as it is. Its characters play on. Gives its title."""
    with campaign.store.write(campaign.id) as ledger:
        row = links.find_link(ledger.connection, spreadsheet)
        if not row or row.campaign != campaign.id:
            raise Refusal(
                "not_linked", "That workbook is not linked to this campaign. `vttbridge doctor` lists them."
            )
        state = decode_link(row.state)
        for key in [key for key in state.seats if key in ledger.state.world.characters]:
            hand_edits.enter(campaign, ledger, HandEdit(target=key, on_sheet=False))
        links.drop_link(ledger.connection, spreadsheet)
        ledger.commit()
    return state.title


def _add_labels(workbook: Workbook, book: Book, additions: tuple[Addition, ...]) -> Book:
    """The log tab goes in the same write. Gives the workbook as it then is."""
    title = log_tab.free_title([tab.title for tab in book.tabs.values()])
    after = workbook.write(
        [*_labels(book, additions), *log_tab.prepare(book.tabs.get(log_tab.TAB), title)], []
    )
    if strays := strays_of([Write(addition.at, None, addition.label) for addition in additions], book, after):
        workbook.write([Put(stray.at, [[stray.was]]) for stray in strays if stray.sure], [])
        doubts = [stray_problem(stray, after).message for stray in strays if not stray.sure]
        cause = "Rows or columns moved just as the labels were added, so the sheet was not linked."
        raise Refusal("moved", " ".join([cause, *doubts, "Link it again."]))
    return after


def _new_cells(before: tuple[Found, ...], after: Survey) -> list[tuple[str, str]]:
    had = {(found.name, field) for found in before for field in found.cells}
    have = ((found.name, field) for found in after.characters for field in found.cells)
    return [cell for cell in have if cell[1] in ("hp", "max_hp") and cell not in had]


def _switch_figures(campaign: Campaign, ledger: Ledger, state: Link) -> None:
    """Forget the AC and THAC0 cells, so that the next merge reads them the other way."""
    state.sheet_figures = not state.sheet_figures
    for key, seat in state.seats.items():
        seat.fields = [field for field in seat.fields if field not in ("ac", "thac0")]
        if not state.sheet_figures and key in ledger.state.world.characters:
            hand_edits.enter(campaign, ledger, HandEdit(target=key, blanked=("ac", "thac0")))


def _labels(book: Book, additions: tuple[Addition, ...]) -> list[Edit]:
    edits: list[Edit] = []
    for tab in book.tabs.values():
        # One more each way, for a value that lies beside or below its label.
        mine = [addition.at for addition in additions if addition.at.tab == tab.id]
        rows = max((at.row + 2 - tab.rows for at in mine), default=0)
        columns = max((at.column + 2 - tab.columns for at in mine), default=0)
        edits += [Grow(tab.id, max(rows, 0), max(columns, 0))] if rows > 0 or columns > 0 else []
    for addition in additions:
        edits += [CopyFormat(addition.like, addition.at)] if addition.like else []
        edits.append(Put(addition.at, [[addition.label]]))
    return edits


def _hand_over(campaign: Campaign, spreadsheet: str) -> None:
    with campaign.store.write(campaign.id) as ledger:
        if row := links.find_link(ledger.connection, spreadsheet):
            state = decode_link(row.state)
            state.reserved_until = 0
            links.save_link(ledger.connection, row, encode_link(state))
            ledger.commit()
