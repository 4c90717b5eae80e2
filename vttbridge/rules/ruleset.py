"""The shape of a rule set. The numbers are in `sets/`, and a DM can override any of them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from vttbridge.rules.body import Part, Place
from vttbridge.rules.dice import MOST_POINTS, MOST_SIDES

Percent = Annotated[int, range(101)]
Points = Annotated[int, range(MOST_POINTS + 1)]
Positive = Annotated[int, range(1, MOST_POINTS + 1)]
Signed = Annotated[int, range(-100, 101)]
Sides = Annotated[int, range(MOST_SIDES + 1)]
Notation = Annotated[str, "dice"]
Rounding = Literal["up", "down"]
ByScore = Annotated[tuple[Signed, ...], 25]


def share(points: int, percent: int, rounding: Rounding) -> int:
    return (points * percent + (99 if rounding == "up" else 0)) // 100


@dataclass(frozen=True)
class Characters:
    derived: bool
    hp_percent_of_con: Positive
    hp_round: Rounding
    dead_at: Annotated[int, range(-100, 1)]
    weakening_percent: Percent
    missing_score: Annotated[int, range(1, 26)]
    thac0: Signed
    ac: Signed
    ac_below_thac0: Signed


@dataclass(frozen=True)
class ClassGroup:
    classes: tuple[str, ...]
    improves_by: Points
    every: Positive


@dataclass(frozen=True)
class Abilities:
    strength_hit: ByScore
    strength_damage: ByScore
    exceptional_up_to: Annotated[tuple[Percent, ...], 5]
    exceptional_hit: Annotated[tuple[Signed, ...], 5]
    exceptional_damage: Annotated[tuple[Signed, ...], 5]
    dexterity_missile: ByScore
    dexterity_ac: ByScore
    system_shock: ByScore


@dataclass(frozen=True)
class Attacks:
    critical_from: Annotated[int, range(2, 22)]
    specialist_hit: Signed
    specialist_damage: Signed
    least_damage: Points
    prone_bonus: Signed
    aim_penalty: Signed
    behead_penalty: Signed
    stair_penalty: Signed
    off_hand_penalty: Signed
    locations: Annotated[tuple[Place, ...], 12]


@dataclass(frozen=True)
class Blows:
    knockdown_from: Points
    prone_rounds: Points
    critical_breaks_shield: bool
    shield_breaks_bone_from: Points
    bone_die: Annotated[int, range(1, MOST_SIDES + 1)]


@dataclass(frozen=True)
class Weapon:
    damage: Notation
    large: Notation = ""
    blunt: bool = False
    missile: bool = False
    strength: bool = True
    small_blade: bool = False
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Armour:
    stops: Percent = 0
    round: Rounding = "up"
    absorbs: Points = 0
    thac0: Signed = 0
    ac: Signed = 10
    bare: tuple[Part, ...] = ("head", "neck", "foot")
    with_shield_stops: Percent = 0
    with_shield_round: Rounding = "down"
    with_shield_only_criticals: bool = False
    tear_die: Sides = 0
    tear_die_fine: Sides = 0
    tear_die_mastercrafted: Sides = 0
    plate: bool = False
    pace: Positive = 12
    chafes_every_hours: Points = 0
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Shield:
    stops: Percent = 0
    round: Rounding = "down"
    ac_bonus: Signed = 1
    whole_body: bool = False
    face_ac_bonus: Signed = 0
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Helmet:
    stops: Percent = 0
    round: Rounding = "up"
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Falls:
    horse: Notation
    plate: Notation
    feet_per_die: Positive
    height_die: Annotated[int, range(1, 101)]
    most_dice: Annotated[int, range(1, 91)]
    armour_drowns: bool


@dataclass(frozen=True)
class Bleeding:
    from_hp: Signed
    every_minutes: Positive
    loses: Positive


@dataclass(frozen=True)
class Infections:
    below_con: Signed
    moderate_from: Points
    severe_from: Points
    rest_bonus: Signed
    worse_above_con: Signed
    gangrene_loses: Points


@dataclass(frozen=True)
class Healing:
    a_day: Points
    a_day_of_rest: Points


@dataclass(frozen=True)
class Spell:
    heals: Notation = ""
    heals_all: bool = False
    cures_disease: bool = False
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Throats:
    times_maximum: Positive
    times_if_active: Positive
    aid: Notation
    seals_percent: Percent
    skills: tuple[str, ...]
    rest_minutes: Points
    wakes_after_minutes: Points


@dataclass(frozen=True)
class Injuries:
    below_hp: Signed
    scar_from: Positive
    maiming_from: Positive
    maiming_hp: Signed
    critical_maiming_from: Positive
    mends_in_days: Positive
    sets_badly_from: Positive


@dataclass(frozen=True)
class Maiming:
    text: str
    mends: bool = False
    lost: bool = False
    severs: bool = False
    disables_hand: bool = False
    mute: bool = False
    thac0: Signed = 0


@dataclass(frozen=True)
class Accidents:
    results: Annotated[tuple[str, ...], 8]
    parts: Annotated[tuple[Part, ...], 8]


@dataclass(frozen=True)
class Travel:
    pace: Positive
    chafing_stops_at_hp: Signed
    fungus_above_con: Signed
    fungus_rest_days: Positive


@dataclass(frozen=True, eq=False)  # compared by identity, so that it can key a cache
class RuleSet:
    base: str
    ornaments: tuple[str, ...]
    characters: Characters
    class_groups: dict[str, ClassGroup]
    abilities: Abilities
    attacks: Attacks
    blows: Blows
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    shields: dict[str, Shield]
    helmets: dict[str, Helmet]
    falls: Falls
    bleeding: Bleeding
    infection: Infections
    healing: Healing
    spells: dict[str, Spell]
    throats: Throats
    injuries: Injuries
    maimings: dict[str, Maiming]
    maiming_table: dict[Annotated[str, Part], Annotated[tuple[str, ...], 6]]
    broken_bones: dict[Annotated[str, Part], str]
    accidents: Accidents
    travel: Travel
