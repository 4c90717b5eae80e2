import json
import tempfile
import time
from pathlib import Path
from typing import Any

import click
import requests

from sheets_schema.grid import Address, Book
from vttbridge.campaign.campaign import Campaign, found_campaign
from vttbridge.campaign.house_rules import SETS, named_rules
from vttbridge.cli.context import FILE, mapping_from, mapping_option, terminal
from vttbridge.cli.inspect import read_file
from vttbridge.cli.serve import PORT
from vttbridge.cli.sign_in_link import dm_path
from vttbridge.rules.character import Character
from vttbridge.settings import Settings
from vttbridge.store.store import Store
from vttbridge.sync import linking, log_tab, report
from vttbridge.sync.practice import PracticeWorkbook, sample_party
from vttbridge.sync.worker import Worker
from vttbridge.web.app import create_app
from vttbridge.web.console.sheets import PRACTICE
from vttbridge.web.server import Server, wait_for_signal


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--port", type=click.IntRange(0, 65535), help=f"[default: {PORT}, or any free one with --exit]")
@click.option("--exit", "then_exit", is_flag=True, help="Stop after the fight.")
@mapping_option
def demo(file: Path | None, port: int | None, then_exit: bool, mapping_file: Path | None) -> None:
    """Play a short fight on a practice workbook: a sample party, or a copy of your .xlsx or .csv.

    It needs no account, and keeps nothing.

    \b
    vttbridge demo party.xlsx
    """
    workbook = PracticeWorkbook(read_file(file) if file else sample_party())
    context = click.get_current_context()
    home = Path(context.with_resource(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
    store = Store(home)
    context.call_on_close(store.close)
    founding = found_campaign(store, "Demo", named_rules(SETS[0]))
    before = workbook.book()
    linking.link(founding.campaign, PRACTICE, workbook, mapping_from(mapping_file))
    worker = Worker(store, lambda _: workbook)
    port = port if port is not None else 0 if then_exit else PORT
    settings = Settings(home)
    server = Server(create_app(settings, store, worker), settings, "127.0.0.1", port)
    worker.start()
    server.start()
    context.call_on_close(worker.stop)
    context.call_on_close(server.stop)
    url = f"http://127.0.0.1:{server.port}"
    _play(url, founding.dm_token, founding.campaign)
    _show_cells(before, workbook.book())
    _suggest(url, founding.dm_token, founding.campaign, serving=not then_exit)
    if not then_exit:
        wait_for_signal()


def _party(campaign: Campaign) -> list[Character]:
    everyone = [who for who in campaign.state().world.characters.values() if who.on_sheet and not who.dead]
    return [who for who in everyone if not who.npc] or everyone


def _fight(party: list[Character]) -> list[dict[str, Any]]:
    """Blows sized to whoever is on the sheet, so that any party sees a scar, a maiming and an infection."""
    first, second, third = (party[min(n, len(party) - 1)] for n in range(3))
    blow: dict[str, Any] = {"type": "hit", "attacker": "Verid", "location": "neck"}
    opening = {"attack": 17, "location": "chest", "damage": 6}
    fight: list[dict[str, Any]] = [
        {
            "type": "add",
            "name": "Verid",
            "class": "fighter",
            "level": 3,
            "con": 13,
            "weapon": "short sword +1",
        },
        {"type": "attack", "attacker": "Verid", "target": first.name, "rolls": opening},
        blow | {"target": second.name, "amount": max(second.hp + 1, 3)},
        blow
        | {
            "target": third.name,
            "amount": max(third.hp + 5, 5),
            "location": "left foot",
            "rolls": {"maiming": 4},
        },
        {"type": "time", "minutes": 10},
        {"type": "bind", "target": third.name, "rolls": {"infection": 16}},
    ]
    return fight if len(party) > 2 else [fight[0], *fight[3:]]


def _play(url: str, token: str, campaign: Campaign) -> None:
    out, party = terminal(), _party(campaign)
    out.print("The fight, posted to the webhook\n", style="bold")
    with requests.Session() as session:
        session.trust_env = False
        for event in _fight(party) if party else ():
            reply = session.post(
                f"{url}/v1/events?format=text", json=event, headers={"Authorization": f"Bearer {token}"}
            )
            out.print(f"  {reply.text}", style=None if reply.ok else "yellow")
    patience = time.monotonic() + 10
    while (standing := report.standing(campaign)).pending and time.monotonic() < patience:
        time.sleep(0.05)
    for problem in standing.problems:
        out.print(f"  ! {problem.message}", style="yellow")


def _show_cells(before: Book, after: Book) -> None:
    out = terminal()
    out.print("\nThe cells that changed\n", style="bold")
    for tab in log_tab.without_log(after).tabs.values():
        for at in (Address(tab.id, *spot) for spot in sorted(tab.cells)):
            old, new = (" / ".join(str(book.cell(at).value).splitlines()) for book in (before, after))
            if old != new:
                out.print(
                    f"  {after.a1(at):10} {'(blank)' if before.cell(at).value is None else old} -> {new}"
                )


def _suggest(url: str, token: str, campaign: Campaign, *, serving: bool) -> None:
    out, party = terminal(), _party(campaign)
    event = {"type": "heal", "target": party[0].name if party else "Verid", "spell": "cure light wounds"}
    # Escaped within the JSON, an apostrophe in a name cannot end the shell's quotes.
    body = json.dumps(event).replace("'", "\\u0027")
    out.print(
        "\nTry it yourself\n" if serving else "\nWithout --exit it keeps serving, for lines like this\n",
        style="bold",
    )
    out.print(f"  curl {url}/v1/events -H 'Authorization: Bearer {token}' -d '{body}'")
    if serving:
        out.print("\nOpen the console. Its Sheets page has the workbook, which you can edit\n", style="bold")
        out.print(f"  {url}{dm_path(campaign)}")
        out.print("\nCtrl+C stops it. Nothing is kept.")
