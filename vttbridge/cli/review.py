import click

from vttbridge.campaign.review import review_of
from vttbridge.cli.context import campaign_option, open_campaign
from vttbridge.web.console.review.exports import FORMATS
from vttbridge.web.console.review.sheets import sheet_needs


@click.command()
@click.option("--night", type=int, help="Which night, counting from 1. Default: the last with someone hurt.")
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="text", show_default=True)
@campaign_option
def review(night: int | None, form: str, campaign_name: str | None) -> None:
    """Print what happened on the latest game night, and what needs the DM before the next.

    \b
    vttbridge review --night 3 --format markdown > night-3.md
    """
    campaign = open_campaign(campaign_name)
    found = review_of(campaign, night, from_sheets=sheet_needs(campaign))
    if not found:
        click.echo("Nothing has happened yet. Link a sheet or add someone, and play.", err=form != "text")
        return
    written = FORMATS[form](found)
    # Files are UTF-8, whatever the terminal uses.
    click.echo(written if form == "text" else written.encode(), nl=False)
