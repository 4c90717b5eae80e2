import json

import click

from vttbridge.campaign.campaign import found_campaign
from vttbridge.cli.context import open_store, rules_from


@click.command()
@click.argument("name")
@click.option(
    "--rules", default="shropesyre", metavar="SET_OR_FILE", help="shropesyre, trial, classic or a file."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def init(name: str, rules: str, as_json: bool) -> None:
    """Make a campaign, and print its tokens.

    \b
    vttbridge init "Saxon Shore"
    """
    chosen = rules_from(rules)
    founding = found_campaign(open_store(), name, chosen)
    tokens = {"dm_token": founding.dm_token, "player_token": founding.player_token}
    if as_json:
        click.echo(json.dumps({"name": name, "rules": chosen.base} | tokens))
        return
    click.echo(
        f'"{name}" is ready, with the {chosen.base} rules. Save these now, as they are shown only once.\n'
    )
    for label, token in tokens.items():
        click.echo(f"  {label + ':':14}{token}")
    click.echo("\nNext: vttbridge link YOUR_SHEET_URL, then vttbridge serve")
