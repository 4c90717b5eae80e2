from pathlib import Path

import click

from vttbridge.campaign.backups import back_up
from vttbridge.cli.context import campaign_option, open_campaign


@click.command()
@click.argument("file_or_folder", type=click.Path(path_type=Path), default=".")
@click.option("--replace", is_flag=True, help="Overwrite the file if it exists.")
@campaign_option
def backup(file_or_folder: Path, replace: bool, campaign_name: str | None) -> None:
    """Save a campaign to one portable file, even during play. In a folder, the file is named by the date.

    \b
    vttbridge backup
    """
    campaign = open_campaign(campaign_name)
    path = back_up(campaign, file_or_folder, replace=replace)
    click.echo(f'"{campaign.state().name}" is saved in {path}. Guard it like a password.')
