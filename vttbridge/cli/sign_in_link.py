"""The link and QR code that sign the DM in."""

import socket
import sys
from ipaddress import IPv4Address

import click
import psutil
import segno

from vttbridge.campaign import tokens
from vttbridge.campaign.campaign import Campaign
from vttbridge.web.console.session import sign_in_path


def dm_path(campaign: Campaign) -> str | None:
    digests = (token.digest for token in tokens.issued(campaign) if token.role == "dm")
    return next((sign_in_path(campaign, digest) for digest in digests), None)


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
