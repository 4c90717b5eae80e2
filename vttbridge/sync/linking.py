"""Looking at a workbook, linking it, and letting it go."""

import time
from contextlib import suppress
from dataclasses import dataclass

from sheets_schema import Addition, Found, Mapping, Survey, find_characters, plan_additions
from sheets_schema.grid import Address, Book
from vttbridge.campaign import hand_edits
from vttbridge.campaign.campaign import Campaign
from vttbridge.rules import figures
from vttbridge.rules.card import Card, card_of
from vttbridge.rules.character import World
from vttbridge.rules.events import Arrival, HandEdit
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.resolve import resolve
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import fold
from vttbridge.store import links
from vttbridge.sync import log_tab
from vttbridge.sync.cycle import Cycle
from vttbridge.sync.link import Link, decode_link, encode_link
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
    characters, problems, differences, seen = [], list(survey.problems), [], set()
    for found in survey.characters:
        traits, hp = traits_of(found.values), found.values.get("hp")
        arrival = Arrival(
            name=found.name, npc=found.npc, traits=traits, hp=hp if isinstance(hp, int) else None
        )
        try:
            (who,) = resolve(World(), arrival, rules, lambda *_: 1, "").world.characters.values()
        except Refusal as refusal:
            problems.append(str(refusal))
            continue
        characters.append((found, card_of(who, 0, rules)))
        problems += [message for _, message in warnings_for(found, traits, book, rules, who.hp)]
        problems += (
            [f"{found.name}: {found.unreadable['hp']}"]
            if "hp" in found.unreadable.keys() - found.locked
            else []
        )
        problems += (
            [f"{found.name} appears more than once. Rename or delete all but one."]
            if fold(found.name) in seen
            else []
        )
        seen.add(fold(found.name))
        ours = {"AC": figures.armour_class(who, rules), "THAC0": figures.base_thac0(who, rules)}
        for (label, derived), theirs in zip(ours.items(), (traits.sheet_ac, traits.sheet_thac0), strict=True):
            if theirs not in (None, derived):
                differences.append(
                    f"{found.name}'s {label} is {theirs} in the sheet and {derived} by the rules."
                )
    if not survey.characters:
        problems.append(
            'No characters were found. Label the names "Name", beside HP or CON, or use a mapping file.'
        )
    return Preview(
        book, survey, tuple(characters), plan_additions(book, survey), tuple(problems), tuple(differences)
    )


def mapping_of(campaign: Campaign, spreadsheet: str) -> Mapping:
    """The mapping that a workbook was linked with, if it was."""
    with campaign.store.connect() as connection:
        row = links.find_link(connection, spreadsheet)
    if row and row.campaign != campaign.id:
        raise Refusal("linked", "That workbook is linked to another campaign. Unlink it there first.")
    return decode_link(row.state).mapping if row else Mapping()


def prove_writable(workbook: Workbook) -> str:
    """Only a write tells an editor from a viewer, so send one that changes nothing. Gives the title."""
    book = workbook.list_tabs()
    tab = book.tabs.get(log_tab.TAB) or next(iter(book.tabs.values()))
    corner = Address(tab.id, tab.rows - 1, tab.columns - 1)
    workbook.write([CopyFormat(corner, corner)], [Area(tab.title, first_row_only=True)])
    return book.title


def link(
    campaign: Campaign,
    spreadsheet: str,
    workbook: Workbook,
    mapping: Mapping | None = None,
    *,
    sheet_figures: bool = False,
) -> None:
    """Add the missing labels and the log tab, and import the characters. Linking again applies new options."""
    earlier = mapping_of(campaign, spreadsheet)
    mapping = mapping or earlier
    # Read again, since people may have typed while the DM was deciding.
    book = workbook.read([])
    seen = preview(book, campaign.rules(campaign.state().rule_set), mapping)
    if not seen.characters:
        raise Refusal("no_characters", " ".join(seen.problems))
    title = log_tab.free_title([tab.title for tab in book.tabs.values()])
    labelled = workbook.write(
        [*_labels(book, seen.additions), *log_tab.prepare(book.tabs.get(log_tab.TAB), title)], []
    )
    with campaign.store.write(campaign.id) as ledger:
        row = links.find_link(ledger.connection, spreadsheet) or links.LinkRow(
            spreadsheet, campaign.id, 0, ""
        )
        mark = max(log_tab.marks_in(book) or {0})
        state = (
            decode_link(row.state) if row.version else Link(book.title, last_mark=mark, confirmed_mark=mark)
        )
        if state.sheet_figures != sheet_figures:
            for key, seat in state.seats.items():
                seat.fields = [field for field in seat.fields if field not in ("ac", "thac0")]
                if not sheet_figures and key in ledger.state.world.characters:
                    hand_edits.enter(campaign, ledger, HandEdit(target=key, blanked=("ac", "thac0")))
        state.mapping, state.sheet_figures, state.reserved_until = (
            mapping,
            sheet_figures,
            time.time() + RESERVED_FOR,
        )
        had = {(found.name, field) for found in seen.survey.characters for field in found.cells}
        everyone = find_characters(log_tab.without_log(labelled), mapping)
        state.tabs = sorted({*state.tabs, *everyone.tabs})
        state.fill = [
            (found.name, field)
            for found in everyone.characters
            for field in ("hp", "max_hp")
            if field in found.cells and (found.name, field) not in had
        ]
        links.save_link(ledger.connection, row, encode_link(state))
        ledger.commit()
    try:
        with suppress(links.Overtaken):
            Cycle(campaign, spreadsheet, Reader(workbook, lambda: None)).run()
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
