import click

from vttbridge.campaign.campaign import Campaign, choose_campaign
from vttbridge.cli.context import campaign_option, google, open_store
from vttbridge.rules.words import counted
from vttbridge.sync import linking, report
from vttbridge.sync.google import spreadsheet_id
from vttbridge.sync.workbook import WorkbookError


@click.command()
@click.argument("url_or_id", required=False)
@campaign_option
def doctor(url_or_id: str | None, campaign_name: str | None) -> None:
    """Check the database, the Google key and each linked sheet, or the one given, and name the cure for each fault.

    \b
    vttbridge doctor
    """
    store = open_store()
    checks = [_tell(True, f"The database opens, and holds {counted(len(store.campaigns()), 'campaign')}.")]
    try:
        checks.append(_tell(True, f"The Google key is for {google().email()}."))
    except WorkbookError as error:
        checks.append(_tell(False, str(error)))
    if url_or_id and all(checks):
        checks.append(_check_workbook(spreadsheet_id(url_or_id)))
    elif all(checks):
        named = [choose_campaign(store, campaign_name).id] if campaign_name else store.campaigns().values()
        checks += [_check_campaign(Campaign(store, campaign)) for campaign in named]
    if not all(checks):
        raise SystemExit(1)


def _check_campaign(campaign: Campaign) -> bool:
    standing = report.standing(campaign)
    if not standing.workbooks:
        return _tell(True, f"{campaign.state().name} has no sheet yet. Link one with: vttbridge link URL")
    checks = [_check_workbook(workbook.id) for workbook in standing.workbooks]
    troubles = {workbook.trouble for workbook in standing.workbooks}
    checks += [
        _tell(False, problem.message) for problem in standing.problems if problem.message not in troubles
    ]
    return all(checks)


def _check_workbook(spreadsheet: str) -> bool:
    try:
        return _tell(
            True, f"{linking.prove_writable(google().open(spreadsheet))} ({spreadsheet}) is writable."
        )
    except WorkbookError as error:
        return _tell(False, f"{spreadsheet}: {error}")


def _tell(well: bool, message: str) -> bool:
    click.echo(f"{click.style('ok ', fg='green') if well else click.style('FIX', fg='red')}  {message}")
    return well
