from pathlib import Path

import click

from vttbridge.cli.context import campaign_option, google, mapping_from, mapping_option, open_campaign
from vttbridge.cli.inspect import show_preview
from vttbridge.sync import linking
from vttbridge.sync.google import spreadsheet_id


@click.command()
@click.argument("url_or_id")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@mapping_option
@click.option(
    "--sheet-figures/--rules-figures",
    default=None,
    help="Use the sheet's AC and THAC0, or those that the rules derive (the default). The choice is kept.",
)
@campaign_option
def link(
    url_or_id: str,
    yes: bool,
    mapping_file: Path | None,
    sheet_figures: bool | None,
    campaign_name: str | None,
) -> None:
    """Link a Google Sheet: add any missing columns and a log tab, and import its characters.

    \b
    vttbridge link https://docs.google.com/spreadsheets/d/1AbC/edit
    """
    campaign, spreadsheet = open_campaign(campaign_name), spreadsheet_id(url_or_id)
    workbook, mapping = (
        google().open(spreadsheet),
        mapping_from(mapping_file) or linking.mapping_of(campaign, spreadsheet),
    )
    seen = linking.preview(workbook.read([]), campaign.rules(campaign.state().rule_set), mapping)
    show_preview(seen)
    if not seen.characters:
        raise click.ClickException("Nothing was linked.")
    if not yes:
        click.confirm("\nLink it, with those additions and a log tab?", abort=True)
    linking.link(campaign, spreadsheet, workbook, mapping, sheet_figures=sheet_figures)
    click.echo(f"\n{seen.book.title} is linked. Rolls reach it while `vttbridge serve` is running.")
