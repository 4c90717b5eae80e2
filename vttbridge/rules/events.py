"""What can happen. Characters are named by their keys."""

from dataclasses import dataclass, field
from typing import Literal

from vttbridge.rules.character import InjuryKind, Traits

Face = int | str
Column = Literal["scarring", "maiming", "infection"]


@dataclass(frozen=True, kw_only=True)
class Event:
    rolls: dict[str, tuple[Face, ...]] = field(default_factory=dict)
    """The dice that were supplied, by `die` or `die@character`."""
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Attack(Event):
    attacker: str
    target: str
    weapon: str | None = None
    aim: str | None = None
    modifier: int = 0
    stair: bool = False
    total: int | None = None
    ac_hit: int | None = None
    amount: str | None = None


@dataclass(frozen=True, kw_only=True)
class Hit(Event):
    target: str
    amount: str
    location: str | None = None
    critical: bool = False
    attacker: str | None = None
    weapon: str | None = None


@dataclass(frozen=True, kw_only=True)
class Damage(Event):
    target: str
    amount: str


@dataclass(frozen=True, kw_only=True)
class Heal(Event):
    target: str
    amount: str | None = None
    spell: str | None = None
    poultice: bool = False


@dataclass(frozen=True, kw_only=True)
class Fall(Event):
    target: str
    origin: Literal["standing", "horse", "overboard"] | None = None
    feet: int | None = None


@dataclass(frozen=True, kw_only=True)
class Bind(Event):
    target: str
    poultice: bool = False


@dataclass(frozen=True, kw_only=True)
class Hold(Event):
    attacker: str
    target: str
    weapon: str | None = None
    victim: str | None = None


@dataclass(frozen=True, kw_only=True)
class Slit(Hold):
    pass


@dataclass(frozen=True, kw_only=True)
class Release(Event):
    target: str
    attacker: str | None = None


@dataclass(frozen=True, kw_only=True)
class Aid(Event):
    helper: str
    target: str
    stop: bool = False


@dataclass(frozen=True, kw_only=True)
class Act(Event):
    character: str


@dataclass(frozen=True, kw_only=True)
class Cast(Event):
    character: str
    verbal: bool = False


@dataclass(frozen=True, kw_only=True)
class Time(Event):
    minutes: int


@dataclass(frozen=True, kw_only=True)
class Rest(Time):
    who: tuple[str, ...] = ()
    in_armour: bool = False


@dataclass(frozen=True, kw_only=True)
class Travel(Time):
    who: tuple[str, ...] = ()
    carried: bool = False
    exposure: bool = False


@dataclass(frozen=True, kw_only=True)
class Add(Event):
    name: str
    count: int | None = None
    first_number: int = 1
    creature: bool = False
    npc: bool = True
    traits: Traits = field(default_factory=Traits)
    hp: int | str | None = None
    conditions: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Set(Event):
    target: str
    traits: Traits = field(default_factory=Traits)
    hp: int | None = None
    conditions: tuple[str, ...] | None = None
    aliases: tuple[str, ...] | None = None
    npc: bool | None = None


@dataclass(frozen=True, kw_only=True)
class EditInjury(Event):
    target: str
    action: Literal["add", "reword", "remove"] = "add"
    kind: InjuryKind | None = None
    which: str | None = None
    text: str | None = None
    location: str | None = None


@dataclass(frozen=True, kw_only=True)
class Accident(Event):
    target: str


@dataclass(frozen=True, kw_only=True)
class Amputate(Event):
    target: str
    location: str | None = None


@dataclass(frozen=True, kw_only=True)
class Mend(Event):
    target: str
    item: Literal["armour", "shield"] | None = None


@dataclass(frozen=True, kw_only=True)
class Remove(Event):
    target: str


@dataclass(frozen=True, kw_only=True)
class Note(Event):
    text: str
    target: str | None = None


@dataclass(frozen=True)
class Retyped:
    """The entries that a person took out of an injury cell, and those put in."""

    column: Column
    removed: tuple[str, ...] = ()
    added: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Arrival(Event):
    """Someone new on a sheet."""

    name: str
    npc: bool = False
    traits: Traits = field(default_factory=Traits)
    hp: int | None = None
    retyped: tuple[Retyped, ...] = ()


@dataclass(frozen=True, kw_only=True)
class HandEdit(Event):
    target: str
    name: str | None = None
    npc: bool | None = None
    on_sheet: bool = True
    traits: Traits = field(default_factory=Traits)
    blanked: tuple[str, ...] = ()
    hp: int | None = None
    unhurt: bool = False
    retyped: tuple[Retyped, ...] = ()


# The fields that hold one character.
ROLES = ("attacker", "helper", "character", "target")
