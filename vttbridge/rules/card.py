"""A character as the table sees him."""

from dataclasses import dataclass

from vttbridge.rules import figures
from vttbridge.rules.character import Character, Grade, InjuryKind
from vttbridge.rules.ruleset import RuleSet


@dataclass(frozen=True, slots=True)
class Card:
    """The numbers are None only where an NPC's card is shown to a player."""

    name: str
    hp: int | None
    max_hp: int | None
    ac: int | None
    thac0: int | None
    abilities: dict[str, int] | None
    status: list[str]
    throat: int
    scars: list[str]
    maimings: list[str]
    infection: Grade | None
    ailments: list[str]
    minutes_to_live: int | None
    armour: str | None
    shield: str | None
    helmet: str | None
    weapon: str | None
    aliases: list[str]
    npc: bool
    hidden: bool


def card_of(who: Character, clock: int, rules: RuleSet) -> Card:
    traits = who.traits
    scores = {
        "dex": traits.dexterity,
        "con": traits.constitution,
        "int": traits.intelligence,
        "wis": traits.wisdom,
        "cha": traits.charisma,
    }
    return Card(
        name=who.name,
        hp=who.hp,
        max_hp=who.max_hp,
        ac=figures.armour_class(who, rules),
        thac0=figures.thac0(who, rules),
        abilities={"str": figures.strength(who, rules)}
        | {name: figures.current(score, who, rules) for name, score in scores.items()},
        status=status_of(who),
        throat=who.throat.base if who.throat else 0,
        scars=injury_texts(who, "scar"),
        maimings=injury_texts(who, "maiming"),
        infection=who.infection.grade if who.infection else None,
        ailments=[ailment.name for ailment in who.ailments],
        minutes_to_live=figures.minutes_to_live(who, clock, rules),
        armour=traits.armour,
        shield=traits.shield,
        helmet=traits.helmet,
        weapon=traits.weapon,
        aliases=list(who.aliases),
        npc=who.npc,
        hidden=who.hidden,
    )


def status_of(who: Character) -> list[str]:
    if who.dead:
        return ["dead"]
    states = {
        "bleeding": who.bleeding,
        "throat slit": who.open_throat,
        "throat must rest": who.throat and not who.open_throat,
        "blade at throat": who.blade,
        "unconscious": who.unconscious,
        "prone": who.prone,
        "armour torn": who.armour_torn,
        "shield broken": who.shield_broken,
    }
    return list(dict.fromkeys([*(word for word, holds in states.items() if holds), *who.conditions]))


def injury_texts(who: Character, kind: InjuryKind) -> list[str]:
    return [injury.text for injury in who.injuries if injury.kind == kind]


def infection_texts(who: Character) -> list[str]:
    texts = [dated(ailment.name, "", ailment.date) for ailment in who.ailments]
    if infection := who.infection:
        texts.insert(0, dated(infection_name(infection.grade), infection.place, infection.date))
    return texts


def infection_name(grade: Grade) -> str:
    return grade if grade == "gangrene" else f"{grade} infection"


def dated(text: str, place: str, date: str) -> str:
    return f"{text} ({place}, {date})" if place else f"{text} ({date})"
