"""Linked workbooks. What the sync remembers of each is its own affair, and is kept here as text."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, exists, insert, select, update

from vttbridge.store.prepared import Prepared
from vttbridge.store.tables import campaigns, decisions, links

_UNDECIDED = exists().where(decisions.c.spreadsheet == links.c.spreadsheet)
_HEADS = Prepared(
    select(links.c.spreadsheet, links.c.campaign, links.c.version, campaigns.c.revision, _UNDECIDED).join(
        campaigns
    )
)


class Overtaken(Exception):
    """Someone else has saved or removed the link since it was loaded."""


@dataclass(frozen=True)
class LinkHead:
    """Enough to tell whether anything has changed."""

    spreadsheet: str
    campaign: int
    version: int
    revision: int
    has_decisions: bool


@dataclass(frozen=True)
class LinkRow:
    spreadsheet: str
    campaign: int
    version: int
    state: str


def link_heads(connection: Connection) -> list[LinkHead]:
    return [LinkHead(*row) for row in _HEADS.all(connection, {})]


def links_of(connection: Connection, campaign: int) -> list[LinkRow]:
    query = select(links).where(links.c.campaign == campaign).order_by(links.c.spreadsheet)
    return [LinkRow(*row) for row in connection.execute(query)]


def find_link(connection: Connection, spreadsheet: str) -> LinkRow | None:
    row = connection.execute(select(links).where(links.c.spreadsheet == spreadsheet)).first()
    return LinkRow(*row) if row else None


def save_link(connection: Connection, row: LinkRow, state: str) -> LinkRow:
    """Version 0 is a link that is not stored yet."""
    saved = LinkRow(row.spreadsheet, row.campaign, row.version + 1, state)
    unchanged = update(links).where(links.c.spreadsheet == row.spreadsheet, links.c.version == row.version)
    if not row.version:
        connection.execute(insert(links), vars(saved))
    elif not connection.execute(unchanged.values(version=saved.version, state=state)).rowcount:
        raise Overtaken
    return saved


def drop_link(connection: Connection, spreadsheet: str) -> None:
    connection.execute(delete(links).where(links.c.spreadsheet == spreadsheet))


def decisions_for(connection: Connection, spreadsheet: str) -> dict[str, str]:
    query = select(decisions).where(decisions.c.spreadsheet == spreadsheet)
    return {row.problem: row.keep for row in connection.execute(query)}


def add_decision(connection: Connection, spreadsheet: str, problem: str, keep: str) -> None:
    drop_decisions(connection, spreadsheet, [problem])
    connection.execute(insert(decisions).values(spreadsheet=spreadsheet, problem=problem, keep=keep))


def drop_decisions(connection: Connection, spreadsheet: str, problems: list[str]) -> None:
    mine = delete(decisions).where(decisions.c.spreadsheet == spreadsheet)
    connection.execute(mine.where(decisions.c.problem.in_(problems)))
