"""The state of the game. Times are minutes on the campaign's clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

InjuryKind = Literal["scar", "maiming"]
Grade = Literal["mild", "moderate", "severe", "gangrene"]
GRADES: tuple[Grade, ...] = ("mild", "moderate", "severe", "gangrene")


@dataclass(frozen=True, slots=True)
class Traits:
    """What a character sheet says. None is a blank."""

    strength: str | None = None
    dexterity: int | None = None
    constitution: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    charisma: int | None = None
    classes: str | None = None
    level: str | None = None
    max_hp: int | None = None
    ac: int | None = None
    thac0: int | None = None
    # These two often include armour or Strength already, so they are only a fallback.
    sheet_ac: int | None = None
    sheet_thac0: int | None = None
    armour: str | None = None
    shield: str | None = None
    helmet: str | None = None
    weapon: str | None = None
    hand: str | None = None
    specialised: bool | None = None
    proficiencies: str | None = None
    mounted: bool | None = None
    large: bool | None = None
    learned_hand: bool | None = None


@dataclass(frozen=True, slots=True)
class Injury:
    kind: InjuryKind
    text: str
    place: str = ""
    lost: str = ""
    severs: bool = False
    disables_hand: bool = False
    mute: bool = False
    thac0: int = 0
    mends_at: int | None = None
    sets_badly: bool = False
    typed: bool = False
    """The words are a person's, from the sheet, so the sync never adds or removes them."""


@dataclass(frozen=True, slots=True)
class Infection:
    grade: Grade
    place: str
    date: str


@dataclass(frozen=True, slots=True)
class Ailment:
    """What exposure brings on."""

    name: Literal["fungal infection", "anal fistula"]
    date: str
    days_rested: int = 0


@dataclass(frozen=True, slots=True)
class Throat:
    """A cut throat: open while `base` is above 0, and then tender until `knits_at`."""

    base: int
    cut_at: int
    sealed: int = 0
    knits_at: int = 0
    scarred: bool = False
    helper: str | None = None
    aid_roll: int | None = None
    effort: Literal["still", "casting", "fighting"] = "still"


@dataclass(frozen=True, slots=True)
class Blade:
    holder: str
    weapon: str


@dataclass(frozen=True, slots=True)
class Character:
    key: str
    """Events name him by this, so it outlives a change of name."""
    name: str
    hp: int
    max_hp: int
    traits: Traits = Traits()
    aliases: tuple[str, ...] = ()
    npc: bool = False
    creature: bool = False
    on_sheet: bool = False
    hidden: bool = False
    """Added in secret, and not yet met."""
    played: bool = False
    dead: bool = False
    conditions: tuple[str, ...] = ()
    prone_until: int | None = None
    passed_out: bool = False
    wakes_at: int | None = None
    bleeds_at: int | None = None
    last_wound: str = ""
    infection: Infection | None = None
    ailments: tuple[Ailment, ...] = ()
    injuries: tuple[Injury, ...] = ()
    throat: Throat | None = None
    blade: Blade | None = None
    armour_torn: bool = False
    shield_broken: bool = False

    @property
    def open_throat(self) -> Throat | None:
        return self.throat if self.throat and self.throat.base else None

    @property
    def bleeding(self) -> bool:
        return self.bleeds_at is not None or self.open_throat is not None

    @property
    def unconscious(self) -> bool:
        return self.passed_out or "unconscious" in self.conditions

    @property
    def prone(self) -> bool:
        return self.prone_until is not None or "prone" in self.conditions


@dataclass(frozen=True, slots=True)
class World:
    clock: int = 0
    characters: Mapping[str, Character] = field(default_factory=dict)
