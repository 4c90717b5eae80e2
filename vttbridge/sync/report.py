"""How the sync stands, and the DM's answers to it."""

import logging
from dataclasses import dataclass

from vttbridge.campaign.campaign import Campaign
from vttbridge.rules.character import World
from vttbridge.rules.refusal import Refusal
from vttbridge.store import links
from vttbridge.sync.cells import waiting
from vttbridge.sync.link import Keep, Link, Problem, decode_link

logger = logging.getLogger("vttbridge")


@dataclass(frozen=True)
class WorkbookStanding:
    id: str
    title: str
    state: str
    """in step, writing, offline, held or failing."""
    characters: int
    pending: int
    trouble: str | None


@dataclass(frozen=True)
class Standing:
    pending: int
    problems: tuple[Problem, ...]
    workbooks: tuple[WorkbookStanding, ...]


def standing(campaign: Campaign) -> Standing:
    with campaign.store.connect() as connection:
        rows = links.links_of(connection, campaign.id)
        decided = {row.spreadsheet: links.decisions_for(connection, row.spreadsheet) for row in rows}
    world, problems, workbooks = campaign.state().world, list[Problem](), []
    for row in rows:
        link, answered = decode_link(row.state), decided[row.spreadsheet]
        known = [p for p in all_problems(link) if p is not link.trouble or link.trouble_needs_dm]
        problems += [problem for problem in known if problem.id not in answered]
        # An answer that has not been acted on yet may still change someone's cells.
        touched = {problem.character for problem in known if problem.id in answered}
        unsettled = {key for key, seat in link.seats.items() if None in touched or seat.name in touched}
        pending = len(behind(link, world) | unsettled) or int(any(stray.sure for stray in link.strays))
        trouble = link.trouble.message if link.trouble else None
        workbooks.append(
            WorkbookStanding(
                row.spreadsheet, link.title, _state(link, pending), len(link.seats), pending, trouble
            )
        )
    return Standing(sum(workbook.pending for workbook in workbooks), tuple(problems), tuple(workbooks))


def decide(campaign: Campaign, problem: str, keep: Keep) -> None:
    """Keep the DM's answer for the worker, which may be in another process."""
    with campaign.store.write(campaign.id) as ledger:
        for row in links.links_of(ledger.connection, campaign.id):
            if any(known.id == problem for known in all_problems(decode_link(row.state))):
                links.add_decision(ledger.connection, row.spreadsheet, problem, keep)
                ledger.commit()
                return
    raise Refusal("unknown_problem", f'No problem has the id "{problem}" now. GET /v1/sync lists them.')


def behind(link: Link, world: World) -> set[str]:
    """Those whose cells wait to be written, or to be read back."""
    everyone = world.characters
    sent = {write.key for batch in link.sent if not batch.late for write in batch.writes if write.key}
    return sent | {
        key for key, seat in link.seats.items() if key in everyone and waiting(seat, everyone[key])
    }


def all_problems(link: Link) -> list[Problem]:
    notices = (notice.problem for notice in link.notices)
    return [problem for problem in (link.trouble, link.hold, *link.problems, *notices) if problem]


def log_changes(link: Link, reported: set[str]) -> set[str]:
    """One line for each new problem, and one when the last has gone."""
    problems = all_problems(link)
    for problem in problems:
        if problem.id not in reported:
            logger.warning("%s", " ".join(problem.message.split()))
    if reported and not problems:
        logger.info("%s is in step again.", link.title)
    return {problem.id for problem in problems}


def _state(link: Link, pending: int) -> str:
    if link.trouble:
        return "failing" if link.trouble.kind not in ("quota", "unreachable") else "offline"
    return "held" if link.hold else "writing" if pending else "in step"
