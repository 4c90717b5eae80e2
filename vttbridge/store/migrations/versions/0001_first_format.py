"""The first format."""

from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, UniqueConstraint, column, true

revision = "0001"
down_revision = None


def _keys(**kinds: Any) -> list[Column[Any]]:
    return [Column(name, kind, primary_key=True) for name, kind in kinds.items()]


def _required(**kinds: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _campaign(*, key: bool) -> Column[int]:
    return Column(
        "campaign", Integer, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=key, nullable=False
    )


def upgrade() -> None:
    op.create_table(
        "campaigns",
        *_keys(id=Integer),
        *_required(name=Text, salt=Text, revision=Integer, clock=Integer, rule_set=Integer),
        UniqueConstraint("name"),
        sqlite_autoincrement=True,
    )
    op.create_table("rule_sets", _campaign(key=True), *_keys(number=Integer), *_required(toml=Text))
    op.create_table(
        "tokens",
        *_keys(digest=Text),
        _campaign(key=False),
        *_required(name=Text, role=Text, made_at=Double),
        UniqueConstraint("campaign", "name"),
    )
    op.create_table(
        "characters",
        _campaign(key=True),
        *_keys(key=Text),
        *_required(rank=Integer, revision=Integer),
        Column("state", Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "entries",
        _campaign(key=True),
        *_keys(seq=Integer),
        *_required(id=Text, type=Text, at=Double, secret=Boolean, standing=Boolean),
        *_required(hurt=Boolean, skipped=Boolean),
        Column("ahead_of", Integer),
        *_required(entry=Text),
        UniqueConstraint("campaign", "id"),
    )
    for name, rows, columns in (
        ("entries_hurt", column("hurt") == true(), ["seq", "secret"]),
        ("entries_skipped", column("skipped") == true(), ["seq"]),
        ("entries_ahead", column("ahead_of").is_not(None), ["ahead_of"]),
    ):
        op.create_index(name, "entries", ["campaign", *columns], sqlite_where=rows, postgresql_where=rows)
    op.create_table(
        "mentions",
        _campaign(key=True),
        *_keys(key=Text, seq=Integer),
        Column("hp_before", Integer),
        Column("hp_after", Integer),
        sqlite_with_rowid=False,
    )
    op.create_table("nights", _campaign(key=True), *_keys(first_seq=Integer), *_required(began_at=Double))
    op.create_table(
        "links", *_keys(spreadsheet=Text), _campaign(key=False), *_required(version=Integer, state=Text)
    )
    op.create_table(
        "decisions",
        Column("spreadsheet", Text, ForeignKey("links.spreadsheet", ondelete="CASCADE"), primary_key=True),
        *_keys(problem=Text),
        *_required(keep=Text),
    )
