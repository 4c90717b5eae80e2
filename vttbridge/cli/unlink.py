import click

from vttbridge.cli.context import campaign_option, open_campaign
from vttbridge.sync import linking, report
from vttbridge.sync.google import spreadsheet_id


@click.command()
@click.argument("url_or_id", required=False)
@campaign_option
def unlink(url_or_id: str | None, campaign_name: str | None) -> None:
    """Stop syncing a Google Sheet, and leave it as it is. Its characters and their history stay.

    \b
    vttbridge unlink https://docs.google.com/spreadsheets/d/1AbC/edit
    """
    campaign = open_campaign(campaign_name)
    linked = report.standing(campaign).workbooks
    if not url_or_id and len(linked) != 1:
        choices = "".join(f"\n  {workbook.id}  {workbook.title}" for workbook in linked)
        raise click.ClickException(f"Say which workbook:{choices}" if linked else "No workbook is linked.")
    title = linking.unlink(campaign, spreadsheet_id(url_or_id) if url_or_id else linked[0].id)
    click.echo(f"{title} is unlinked, and was left as it is.")
