import json
from pathlib import Path

import click
from rich.table import Table

from sheets_schema import WRITTEN, Found, Mapping
from sheets_schema.grid import Book
from vttbridge.campaign.house_rules import SETS, named_rules
from vttbridge.cli.context import (
    campaign_option,
    google,
    mapping_from,
    mapping_option,
    open_campaign,
    terminal,
)
from vttbridge.rules.words import counted, listed
from vttbridge.sync.google import spreadsheet_id
from vttbridge.sync.linking import Preview, preview


@click.command()
@click.argument("file_or_url")
@mapping_option
@campaign_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def inspect(file_or_url: str, mapping_file: Path | None, campaign_name: str | None, as_json: bool) -> None:
    """Show what a Google Sheet, .xlsx or .csv holds and what would be written. It changes nothing.

    \b
    vttbridge inspect party.xlsx
    """
    campaign = open_campaign(campaign_name) if campaign_name else None
    rules = campaign.rules(campaign.state().rule_set) if campaign else named_rules(SETS[0])
    is_file = "://" not in file_or_url and "docs.google.com" not in file_or_url and "." in file_or_url
    book = read_file(Path(file_or_url)) if is_file else google().open(spreadsheet_id(file_or_url)).read([])
    seen = preview(book, rules, mapping_from(mapping_file) or Mapping())
    if as_json:
        click.echo(json.dumps(_as_json(seen), indent=2))
    else:
        show_preview(seen)


def read_file(path: Path) -> Book:
    # openpyxl is slow to import, and `link` needs none of it.
    from vttbridge.sync.exports import ExportError, read_export

    try:
        return read_export(path)
    except ExportError as error:
        raise click.ClickException(str(error)) from None


def show_preview(seen: Preview) -> None:
    out, book = terminal(), seen.book
    table = Table(
        "Name", "CON", "HP", "AC", "THAC0", "Armour", "Cells to write", box=None, header_style="bold"
    )
    for found, card in seen.characters:
        cells = [f"{field} {book.a1(found.target(field))}" for field in _written(found)]
        figures = (found.values.get("con", ""), f"{card.hp}/{card.max_hp}", card.ac, card.thac0)
        table.add_row(
            card.name + (" (NPC)" if card.npc else ""), *map(str, figures), card.armour, ", ".join(cells)
        )
    out.print(f"{book.title}: {counted(len(seen.characters), 'character')}\n", style="bold")
    if seen.characters:
        out.print(table, soft_wrap=False)
    formulas = [
        book.a1(at) for found, _ in seen.characters for at in found.cells.values() if book.cell(at).formula
    ]
    if formulas:
        out.print(f"\nFormulas that are read and never written: {listed(dict.fromkeys(formulas))}.")
    if seen.additions:
        out.print(
            f"\nLinking adds, in empty cells: {listed(f'{a.label} at {book.a1(a.at)}' for a in seen.additions)}."
        )
    if seen.differences:
        out.print(
            "\nA sheet's AC often includes armour, so the rules' figures are used unless you link with --sheet-figures:"
        )
        out.print("\n".join(f"  {line}" for line in seen.differences))
    for problem in seen.problems:
        out.print(f"\n! {problem}", style="yellow")


def _written(found: Found) -> list[str]:
    return [field for field in WRITTEN if field in found.cells and field not in found.locked]


def _as_json(seen: Preview) -> dict[str, object]:
    book = seen.book
    characters = [
        {"con": None}
        | found.values
        | {
            "name": card.name,
            "hp": card.hp,
            "max_hp": card.max_hp,
            "ac": card.ac,
            "thac0": card.thac0,
            "npc": card.npc,
        }
        | {"cells": {field: book.a1(at) for field, at in found.cells.items()}}
        | {"writes": {field: book.a1(found.target(field)) for field in _written(found)}}
        for found, card in seen.characters
    ]
    return {
        "title": book.title,
        "characters": characters,
        "additions": [{"label": addition.label, "cell": book.a1(addition.at)} for addition in seen.additions],
        "differences": seen.differences,
        "problems": seen.problems,
    }
