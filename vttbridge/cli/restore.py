from pathlib import Path

import click

from vttbridge.campaign import backups
from vttbridge.cli.context import FILE, open_store
from vttbridge.sync import report


@click.command()
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="Replace the campaign if it is here, after backing it up.")
@click.option("--name", help="Give it another name.")
def restore(file: Path, replace: bool, name: str | None) -> None:
    """Bring a campaign back from a backup, with its history, rules, tokens and links.

    \b
    vttbridge restore saxon-shore-2027-01-02-231500.vttbridge
    """
    restored = backups.restore(open_store(), file, name=name, replace=replace)
    state = restored.campaign.state()
    click.echo(
        f'"{state.name}" is restored (events: {state.head:,}, characters: {len(state.world.characters)}).'
    )
    for path in restored.set_aside:
        click.echo(f"What it replaced is saved in {path}.")
    if report.standing(restored.campaign).workbooks:
        click.echo(
            "If a sheet has changed since the backup, it is left alone until you choose in the console."
        )
