"""What `serve` says at the start: the way in, the open wounds, and whether each sheet is writable."""

import time
from contextlib import suppress

import click
from flask import Flask

from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.review.needs import open_wounds
from vttbridge.cli.sign_in_link import dm_path, show_link
from vttbridge.store.database import StoreError
from vttbridge.store.links import links_of
from vttbridge.sync.link import Link, decode_link
from vttbridge.web.console import session
from vttbridge.web.console.door import set_up_path

# Seconds to wait for the sync's first write.
PROOF_TAKES = 20
MOST_WOUNDS = 20


def greet(app: Flask, before: dict[Campaign, dict[str, Link]], host: str, port: int) -> None:
    """`before` is each campaign's links, as they were before the sync started."""
    if not before:
        click.echo("\nThere is no campaign yet. Open this link to set one up; it works once.")
        show_link(set_up_path(app), host, port)
    for campaign, links in before.items():
        name = campaign.state().name
        if path := dm_path(campaign):
            click.echo(f"\n{name}: sign in as DM within {session.LINK_LASTS // 60} minutes.")
            show_link(path, host, port)
        else:
            click.echo(f"\n{name} has no DM's token. `vttbridge token add` makes one.")
        click.echo(_wounds(campaign))
        if not links:
            click.echo("No sheet is linked yet. The console's Sheets page does that.")
    deadline = time.monotonic() + PROOF_TAKES
    # If the database is lost while we wait, the sync logs that.
    with suppress(StoreError):
        for campaign, links in before.items():
            for spreadsheet, link in links.items():
                click.echo(f"{campaign.state().name}: {_verdict(campaign, spreadsheet, link, deadline)}")


def links_now(campaign: Campaign) -> dict[str, Link]:
    with campaign.store.connect() as connection:
        return {row.spreadsheet: decode_link(row.state) for row in links_of(connection, campaign.id)}


def _wounds(campaign: Campaign) -> str:
    state = campaign.state()
    wounds = [need.text for need in open_wounds(state.world, campaign.rules(state.rule_set), public=False)]
    more = [f"and {len(wounds) - MOST_WOUNDS} more"] if wounds[MOST_WOUNDS:] else []
    return "\n  ".join(["Open wounds:", *wounds[:MOST_WOUNDS], *more]) if wounds else "No open wounds."


def _verdict(campaign: Campaign, spreadsheet: str, before: Link, deadline: float) -> str:
    """The sync starts with a write. What was stored before that is last week's news, so wait for a change."""
    while True:
        link, late = links_now(campaign).get(spreadsheet, before), time.monotonic() > deadline
        if link.hold and (late or not before.hold):
            return link.hold.message
        if link.trouble and (late or link.trouble != before.trouble):
            return f"cannot write to {link.trouble.message}"
        if link.confirmed_mark > before.confirmed_mark:
            return f"{link.title} is writable."
        if late:
            return f"no write to {link.title} is confirmed yet. The Sheets page shows how it stands."
        time.sleep(0.25)
