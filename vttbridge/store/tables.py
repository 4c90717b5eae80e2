"""The tables. A change here needs a migration in `migrations/versions/`."""

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    true,
)

metadata = MetaData()


def _campaign(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign", Integer, owner, primary_key=primary_key, nullable=False)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    # Seeds the service's dice and signs the console's cookies.
    Column("salt", Text, nullable=False),
    # Counts commits, so that a process can tell that another one has written.
    Column("revision", Integer, nullable=False),
    Column("clock", Integer, nullable=False),
    Column("rule_set", Integer, nullable=False),
    sqlite_autoincrement=True,
)

rule_sets = Table(
    "rule_sets",
    metadata,
    _campaign(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("toml", Text, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    _campaign(),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    UniqueConstraint("campaign", "name"),
)

characters = Table(
    "characters",
    metadata,
    _campaign(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("rank", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    # Null once he has left play, so that other processes see him go.
    Column("state", Text),
    sqlite_with_rowid=False,
)

entries = Table(
    "entries",
    metadata,
    _campaign(primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("id", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("secret", Boolean, nullable=False),
    Column("standing", Boolean, nullable=False),
    # A blow that stands and cost someone HP: what makes a night a game night.
    Column("hurt", Boolean, nullable=False),
    Column("skipped", Boolean, nullable=False),
    # The event that a hand edit was entered before, which may be in an earlier night.
    Column("ahead_of", Integer),
    Column("entry", Text, nullable=False),
    UniqueConstraint("campaign", "id"),
)


def _index_where(name: str, rows: ColumnElement[bool], *columns: str) -> None:
    """Only the rows that the review looks for are indexed, so other events pay nothing."""
    Index(name, *entries.c["campaign", *columns], sqlite_where=rows, postgresql_where=rows)


_index_where("entries_hurt", entries.c.hurt == true(), "seq", "secret")
_index_where("entries_skipped", entries.c.skipped == true(), "seq")
_index_where("entries_ahead", entries.c.ahead_of.is_not(None), "ahead_of")

# Each character's own history.
mentions = Table(
    "mentions",
    metadata,
    _campaign(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("hp_before", Integer),
    Column("hp_after", Integer),
    sqlite_with_rowid=False,
)

nights = Table(
    "nights",
    metadata,
    _campaign(primary_key=True),
    Column("first_seq", Integer, primary_key=True),
    Column("began_at", Double, nullable=False),
)

links = Table(
    "links",
    metadata,
    Column("spreadsheet", Text, primary_key=True),
    _campaign(),
    Column("version", Integer, nullable=False),
    Column("state", Text, nullable=False),
)

# The DM's answers to the sync's problems, until the worker has acted on them.
decisions = Table(
    "decisions",
    metadata,
    Column("spreadsheet", Text, ForeignKey("links.spreadsheet", ondelete="CASCADE"), primary_key=True),
    Column("problem", Text, primary_key=True),
    Column("keep", Text, nullable=False),
)
