import click
import msgspec

from vttbridge.campaign.campaign import Campaign
from vttbridge.cli.context import campaign_option, google, open_campaign
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import counted
from vttbridge.store.records import Sender
from vttbridge.store.sync_lock import sync_lock
from vttbridge.sync import report
from vttbridge.sync.worker import Worker
from vttbridge.web.access import Caller
from vttbridge.web.commands import run_line


# So that the -3 of `send set Osric hp -3` is a word of the line.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("line", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the whole reply.")
@campaign_option
def send(line: tuple[str, ...], as_json: bool, campaign_name: str | None) -> None:
    """Play one typed line as the DM, whether or not `serve` is running.

    \b
    vttbridge send "Verid hits Aelfric 7 chest"
    vttbridge send help
    """
    if unknown := [word for word in line if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0], possibilities=["--json", "--campaign"])
    campaign = open_campaign(campaign_name)
    # Before the roll: a bad setting must not look like a refusal once the roll has counted.
    worker = Worker(campaign.store, google().open)
    try:
        reply = run_line(Caller(campaign, Sender("DM", "dm"), ""), {"text": " ".join(line)})
    except Refusal as refusal:
        if as_json:
            error: dict[str, object] = {"code": refusal.code, "message": str(refusal)}
            error |= {"candidates": refusal.candidates} if refusal.candidates else {}
            click.echo(msgspec.json.encode({"error": error}))
        raise
    preview = "Preview only: " if reply["preview"] else ""
    click.echo(msgspec.json.encode(reply) if as_json else preview + reply["summary"])
    if campaign.store.written.is_set():
        _write_the_sheets(campaign, worker)


def _write_the_sheets(campaign: Campaign, worker: Worker) -> None:
    lock = sync_lock(campaign.store)
    serving = not lock.held()
    lock.release()
    if serving:
        return
    worker.stop()
    if waiting := report.standing(campaign).pending:
        click.echo(
            f"The roll is saved, but the sheet is behind for {counted(waiting, 'character')}. "
            "`vttbridge serve` will write it, and `vttbridge doctor` says what is in the way.",
            err=True,
        )
