"""What we remember of a linked workbook. It is stored as JSON, so a new field needs a default."""

import hashlib
from typing import Literal

import msgspec
from msgspec import field

from sheets_schema import FieldValue, Mapping
from sheets_schema.grid import Address, Value

Keep = Literal["sheet", "ours"]
Snapshot = list[tuple[int, int, Value, str | None]]
"""A tab's filled cells: row, column, value and formula."""


class Memo(msgspec.Struct, omit_defaults=True):
    pass


class Problem(Memo):
    id: str
    kind: str
    message: str
    character: str | None = None
    choices: dict[Keep, str] = field(default_factory=dict)
    """What each answer would do. With none, either answer just puts the problem away."""


class Notice(Memo):
    """An HP that was typed while rolls were waiting. We have acted, and the DM may overrule us."""

    problem: Problem
    key: str
    typed: int
    head: int = 0
    """The last entry when it was seen."""


class Seat(Memo):
    """A character's place in the workbook, as it was last synced."""

    name: str
    values: dict[str, FieldValue] = field(default_factory=dict)
    fields: list[str] = field(default_factory=list)
    """Those whose cells we have read. One that is new has no earlier value to compare with."""
    writable: list[str] = field(default_factory=list)
    hp: int | None = None
    """The HP that the cell stands for; None if it is blank."""
    hp_seq: int = 0
    """Events after this one have not reached the HP cell."""
    entries: dict[str, list[str]] = field(default_factory=dict)
    """Ours, in each text cell: all that we have written there, even if a person has since deleted it."""
    fill: list[str] = field(default_factory=list)
    """Fields to write once, even if nothing has changed."""
    disputed: bool = False
    keep: Keep | None = None
    """The DM's answer, until the next merge has acted on it."""
    missing: bool = False
    perhaps: str | None = None
    """A new name that may be his."""
    despite_twin: bool = False


class Write(Memo):
    at: Address
    old: Value
    new: Value
    key: str | None = None
    """Whose cell it is; None when we are putting back what we hit by mistake."""
    field: str = ""
    value: FieldValue | None = None
    """What the field will then read as."""
    entries: list[str] = msgspec.field(default_factory=list)
    max_hp: int | None = None
    """Where the cell shows that too, as in 5/7."""


class LogMark(Memo):
    """How far the log tab has got."""

    head: int
    lines: int


class Batch(Memo):
    mark: int
    sent_at: float
    head: int
    writes: list[Write]
    log: LogMark | None = None
    late: bool = False
    """A read has shown that it had not landed, and we have moved on."""


class Stray(Memo):
    """A cell that one of our writes hit, or may have hit, by mistake."""

    id: str
    at: Address
    wrote: Value
    was: Value
    formula: str | None = None
    sure: bool = False


class Link(Memo):
    title: str
    mapping: Mapping = field(default_factory=Mapping)
    sheet_figures: bool = False
    """Use the sheet's AC and THAC0 even where they could be derived."""
    reserved_until: float = 0
    """`link` does the first cycle itself, and the worker keeps off meanwhile."""
    fill: list[tuple[str, str]] = field(default_factory=list)
    """The name and field of each cell that `link` has added, to fill once."""
    tabs: list[int] = field(default_factory=list)
    seats: dict[str, Seat] = field(default_factory=dict)
    last_mark: int = 0
    confirmed_mark: int = 0
    log: LogMark | None = None
    sent: list[Batch] = field(default_factory=list)
    strays: list[Stray] = field(default_factory=list)
    seen: dict[int, Snapshot] = field(default_factory=dict)
    """The tabs that `sent` and `strays` concern, as last read."""
    problems: list[Problem] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    dismissed: list[str] = field(default_factory=list)
    hold: Problem | None = None
    trouble: Problem | None = None
    """Why the last call failed."""
    trouble_needs_dm: bool = False


decode_link = msgspec.json.Decoder(Link).decode


def encode_link(link: Link) -> str:
    return msgspec.json.encode(link).decode()


def problem_id(kind: str, *subject: object) -> str:
    """The same for as long as the problem is."""
    return f"{kind}-{hashlib.blake2b(repr(subject).encode(errors='replace'), digest_size=5).hexdigest()}"
