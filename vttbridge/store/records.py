"""What the store keeps. These are stored as JSON, so a new field needs a default."""

from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from vttbridge.rules.card import Card
from vttbridge.rules.character import Character, World
from vttbridge.rules.events import Event, Face
from vttbridge.rules.resolve import EVENT_TYPES, TYPE_NAMES

Role = Literal["dm", "player", "sheet"]
AMENDMENTS = ("undo", "correct")
FROM_SHEET = ("arrival", "hand_edit")


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


class Sender(Record, frozen=True):
    name: str
    role: Role


class Posting(Record, frozen=True):
    """An event: the body as it was sent, and what the rules get, with its names settled."""

    type: str
    body: dict[str, Any]
    encoded: msgspec.Raw

    @classmethod
    def of(cls, event: Event, body: dict[str, Any]) -> "Posting":
        return cls(TYPE_NAMES[type(event)], body, msgspec.Raw(msgspec.json.encode(event)))

    @property
    def event(self) -> Event:
        return msgspec.json.decode(self.encoded, type=EVENT_TYPES[self.type])


class Change(Record, frozen=True):
    """What an event did to someone whom it involved. HP is None while he is not in play."""

    key: str
    name: str
    hp_before: int | None
    hp_after: int | None
    max_hp: int
    npc: bool = False
    hidden: bool = False
    died: bool = False
    gained: tuple[str, ...] = ()
    """New scars, maimings and infections."""


class Affected(Record, frozen=True):
    """A later event that came out differently."""

    id: str
    summary: str
    makes_sense: bool


class Outcome(Record, frozen=True):
    summary: str
    public_summary: str
    clock: int
    steps: tuple[str, ...] = ()
    public_steps: tuple[str, ...] = ()
    rolls: dict[str, list[Face]] = {}
    characters: tuple[Card, ...] = ()
    changes: tuple[Change, ...] = ()
    affected: tuple[Affected, ...] = ()


class Before(Record, frozen=True):
    """Enough to take the world back to just before an event."""

    clock: int
    characters: dict[str, Character | None] = {}


class Entry(Record, frozen=True):
    """A line of the log. Nothing leaves the log: an undo or a correction is an entry too."""

    seq: int
    place: int
    """Where it stands in the game's order: twice `seq`, or just short of the event that it goes before."""
    id: str
    type: str
    fingerprint: str
    at: float
    date: str
    sender: Sender
    rule_set: int
    outcome: Outcome
    before: Before | None = None
    posting: Posting | None = None
    secret: bool = False
    amends: int | None = None
    """The entry that this undoes or corrects."""
    root: int | None = None
    """The event at the bottom of that chain."""
    correction: Posting | None = None
    undone: bool = False
    void: str = ""
    """Why it no longer makes sense, after a change to an earlier event."""
    first_outcome: Outcome | None = None
    """Kept once the outcome changes, for a repeat of the request."""

    @property
    def standing(self) -> bool:
        return not self.undone and not self.void

    @property
    def in_force(self) -> Posting | None:
        return self.correction or self.posting


@dataclass(frozen=True)
class State:
    """A campaign as of one commit."""

    id: int
    name: str
    salt: str
    revision: int
    rule_set: int
    world: World
    head: int
    """The last entry's `seq`."""
    played_at: float
    """When the table last sent an event."""
