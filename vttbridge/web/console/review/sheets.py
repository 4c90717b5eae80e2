"""What the sync needs from the DM, in the review's terms."""

from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.review.needs import Need
from vttbridge.rules.words import counted
from vttbridge.sync import report


def sheet_needs(campaign: Campaign) -> list[Need]:
    standing = report.standing(campaign)
    unwritten = [
        f"{workbook.title} is behind for {counted(workbook.pending, 'character')} ({workbook.state}). "
        "It catches up while vttbridge is running and can reach it."
        for workbook in standing.workbooks
        if workbook.pending
    ]
    return [
        *(Need("Sheet", problem.message) for problem in standing.problems),
        *(Need("Unwritten", text) for text in unwritten),
    ]
