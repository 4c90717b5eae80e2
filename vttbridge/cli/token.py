import datetime
import json

import click

from vttbridge.campaign import tokens
from vttbridge.cli.context import campaign_option, open_campaign
from vttbridge.store.records import Role

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def token() -> None:
    """List, add and revoke tokens. Lost the DM's? Run: vttbridge token rotate DM"""


@token.command("list")
@json_option
@campaign_option
def list_(as_json: bool, campaign_name: str | None) -> None:
    """Print each token's name and role, and the day that it was made. The secrets are not kept.

    \b
    vttbridge token list
    """
    rows = [
        {"name": one.name, "role": one.role, "made": datetime.date.fromtimestamp(one.made_at).isoformat()}
        for one in tokens.issued(open_campaign(campaign_name))
    ]
    lines = "\n".join("{made}  {role:6}  {name}".format_map(row) for row in rows)
    click.echo(json.dumps({"tokens": rows}) if as_json else lines or "There are no tokens.")


@token.command()
@click.argument("name")
@click.option("--role", type=click.Choice(["player", "dm"]), default="player", show_default=True)
@json_option
@campaign_option
def add(name: str, role: Role, as_json: bool, campaign_name: str | None) -> None:
    """Make a token for a person or a tabletop. The log shows its name beside what it sends.

    \b
    vttbridge token add Foundry --role dm
    """
    _show(name, tokens.issue(open_campaign(campaign_name), name, role), as_json)


@token.command()
@click.argument("name")
@campaign_option
def revoke(name: str, campaign_name: str | None) -> None:
    """End a token and its sign-ins, at once.

    \b
    vttbridge token revoke Foundry
    """
    revoked = tokens.revoke(open_campaign(campaign_name), name)
    click.echo(f'"{revoked.name}" is revoked, and anyone who signed in with it is signed out.')


@token.command()
@click.argument("name")
@json_option
@campaign_option
def rotate(name: str, as_json: bool, campaign_name: str | None) -> None:
    """Replace a token that is lost or has leaked. The old one stops working at once.

    \b
    vttbridge token rotate DM
    """
    _show(name, tokens.rotate(open_campaign(campaign_name), name), as_json)


def _show(name: str, secret: str, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"name": name, "token": secret}))
    else:
        click.echo(f'Save the token for "{name}" now, as it is shown only once.\n\n  {secret}')
