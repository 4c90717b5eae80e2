import gc
import logging
import socket
import sys
import threading
import time
from ipaddress import IPv4Address

import click
import psutil
import segno
from flask import Flask

from vttbridge.campaign.campaign import Campaign
from vttbridge.cli.context import google, open_store
from vttbridge.rules.card import card_of, infection_name
from vttbridge.rules.words import duration
from vttbridge.settings import Settings
from vttbridge.store.links import links_of
from vttbridge.sync.link import Link, decode_link
from vttbridge.sync.worker import Worker
from vttbridge.web.app import create_app
from vttbridge.web.console import session
from vttbridge.web.console.door import set_up_path
from vttbridge.web.server import Server, wait_for_signal

PORT = 8420
# Seconds to wait for the sync's first write.
PROOF_TAKES = 20
MOST_WOUNDED = 20


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones on your wifi in.")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True)
def serve(host: str, port: int) -> None:
    """Run the webhook, the console and the sync, until Ctrl+C.

    \b
    vttbridge serve --host 0.0.0.0
    """
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("vttbridge").setLevel(logging.INFO)
    store, settings = open_store(), Settings.from_environment()
    worker = Worker(store, google().open)
    app = create_app(settings, store, worker)
    server = Server(app, settings, host, port)
    campaigns = [Campaign(store, number) for number in store.campaigns().values()]
    before = {campaign: _links(campaign) for campaign in campaigns}
    # What is loaded by now lives for good, so the collector need not stop a reply to look through it.
    gc.freeze()
    worker.start()
    server.start()
    click.echo(f"Listening on http://{host}:{server.port}")
    threading.Thread(target=_greet, args=(app, before, host, server.port), daemon=True).start()
    wait_for_signal()
    server.stop()
    worker.stop()


def dm_path(campaign: Campaign) -> str | None:
    digests = (token.digest for token in session.tokens_of(campaign) if token.role == "dm")
    return next((session.sign_in_path(campaign, digest) for digest in digests), None)


def _greet(app: Flask, before: dict[Campaign, dict[str, Link]], host: str, port: int) -> None:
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
        wounds = _open_wounds(campaign)
        more = [f"and {len(wounds) - MOST_WOUNDED} more"] if wounds[MOST_WOUNDED:] else []
        click.echo(
            "\n  ".join(["Open wounds:", *wounds[:MOST_WOUNDED], *more]) if wounds else "No open wounds."
        )
        if not links:
            click.echo("No sheet is linked yet. The console's Sheets page does that.")
    deadline = time.monotonic() + PROOF_TAKES
    for campaign, links in before.items():
        for spreadsheet, link in links.items():
            click.echo(f"{campaign.state().name}: {_verdict(campaign, spreadsheet, link, deadline)}")


def show_link(path: str, host: str, port: int) -> None:
    everywhere = host in ("0.0.0.0", "::", "")
    here = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    wifi = _wifi_address() if everywhere and host != "::" else None
    links = [f"http://{f'[{name}]' if ':' in name else name}:{port}{path}" for name in (wifi, here) if name]
    click.echo(f"  {links[0]}")
    if wifi:
        click.echo(f"  or, on this computer, {links[1]}")
    if wifi or here not in ("127.0.0.1", "localhost", "::1"):
        segno.make_qr(links[0]).terminal(sys.stdout, border=2, compact=True)
    elif not everywhere:
        click.echo("  For a QR code that a phone can use, start with --host 0.0.0.0")


def _wifi_address() -> str | None:
    """From the system's list of adapters. Docker's, a VPN's and a virtual machine's come last."""
    up = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    found = [
        (name.lower(), IPv4Address(address.address))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    ranked = sorted(
        (
            not name.startswith(("wl", "wi-fi")),
            not name.startswith(("en", "eth")),
            not ip.is_private,
            name,
            ip,
        )
        for name, ip in found
        if not ip.is_loopback and not ip.is_link_local
    )
    return str(ranked[0][-1]) if ranked else None


def _open_wounds(campaign: Campaign) -> list[str]:
    state, lines = campaign.state(), []
    for who in sorted(state.world.characters.values(), key=lambda who: who.npc):
        if who.dead or not (who.bleeding or who.throat or who.infection or who.ailments):
            continue
        card = card_of(who, state.world.clock, campaign.rules(state.rule_set))
        ills = [*card.status, *([infection_name(card.infection)] if card.infection else []), *card.ailments]
        ills += [f"{duration(card.minutes_to_live)} to live"] if card.minutes_to_live else []
        lines.append(f"{who.name}, {who.hp}/{who.max_hp} HP: {', '.join(ills)}")
    return lines


def _links(campaign: Campaign) -> dict[str, Link]:
    with campaign.store.connect() as connection:
        return {row.spreadsheet: decode_link(row.state) for row in links_of(connection, campaign.id)}


def _verdict(campaign: Campaign, spreadsheet: str, before: Link, deadline: float) -> str:
    """The sync starts with a write. What was stored before that is last week's news, so wait for a change."""
    while True:
        link, late = _links(campaign).get(spreadsheet, before), time.monotonic() > deadline
        if link.hold and (late or not before.hold):
            return link.hold.message
        if link.trouble and (late or link.trouble != before.trouble):
            return f"cannot write to {link.trouble.message}"
        if link.confirmed_mark > before.confirmed_mark:
            return f"{link.title} is writable."
        if late:
            return f"no write to {link.title} is confirmed yet. The Sheets page shows how it stands."
        time.sleep(0.25)
