"""Scars and maimings: those that blows leave, and those that the DM deals out."""

from dataclasses import replace

from vttbridge.rules.body import (
    EXTREMITY,
    LIMBS,
    PLACES,
    extremity_of,
    part_of,
    place_of,
    read_location,
    side_of,
)
from vttbridge.rules.card import dated
from vttbridge.rules.character import Character, Injury
from vttbridge.rules.events import Accident, Amputate, EditInjury
from vttbridge.rules.figures import fighting_hand, full_con, natural_hand
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import Maiming, RuleSet
from vttbridge.rules.scene import Scene, named, numbers
from vttbridge.rules.words import DAY, fold, listed
from vttbridge.rules.wounds import lowest_hp, with_hp

MOST_INJURIES = 200


def locate(scene: Scene, who: Character, location: str | None = None) -> str:
    """The place that a location means on him, or one that is rolled."""
    location = read_location(location) if location else scene.cup.location(who.key)
    return place_of(location, fighting_hand(who), lambda: scene.cup.side(who.key))


def injure(
    scene: Scene, who: Character, points: int, place: str | None, *, blunt: bool, critical: bool = False
) -> Character:
    """Mark someone who has just taken `points`, if they were enough."""
    limits = scene.rules.injuries
    if who.dead or who.creature:
        return who
    low = who.hp < limits.below_hp
    grievous = points >= limits.maiming_from and who.hp <= limits.maiming_hp
    maims = grievous or (critical and low and points >= limits.critical_maiming_from)
    if not maims and not (low and points >= limits.scar_from):
        return who
    place = place or locate(scene, who)
    who = replace(who, last_wound=place)
    return _roll_maiming(scene, who, place, blunt) if maims else scar(scene, who, place)


def scar(scene: Scene, who: Character, place: str) -> Character:
    scene.say(named(who), f" is scarred on the {place}.")
    return _record(scene, who, Injury("scar", dated("scar", place, scene.date), place))


def break_bone(scene: Scene, who: Character, place: str, *, sets_badly: bool = False) -> Character:
    bone = scene.rules.maimings[scene.rules.broken_bones[part_of(place)]]
    return _maim(scene, who, place, bone, sets_badly=sets_badly)


def accident(scene: Scene, event: Accident) -> None:
    who, table = _no_creature(scene.living(event.target)), scene.rules.accidents
    face = scene.cup.roll("accident", who.key)
    side, part = scene.cup.side(who.key), table.parts[face - 1]
    scene.say(f"{who.name} had an accident long ago: {face} on the d8, {side} side.")
    place = f"{side} {part}" if part in LIMBS else read_location(part)
    who = _maim(scene, who, place, scene.rules.maimings[table.results[face - 1]])
    if fighting_hand(who) != natural_hand(who):
        scene.put(replace(who, traits=replace(who.traits, learned_hand=True)))


def amputate(scene: Scene, event: Amputate) -> None:
    who, rules = _no_creature(scene.living(event.target)), scene.rules
    infected = who.infection.place if who.infection else ""
    location = read_location(event.location) if event.location else infected
    if location in LIMBS and EXTREMITY[location] == EXTREMITY.get(part_of(infected)):
        location = f"{side_of(infected)} {location}"
    if part_of(location) not in LIMBS or location in LIMBS:
        raise Refusal("no_limb", f'Say which limb {who.name} loses, as a location such as "left leg".')
    place = locate(scene, who, location)
    maiming = _table_row(place, rules)[-1]
    # A stump can fester too, and is then cut back further.
    if _already_lost(who, place, maiming) and infected not in (place, extremity_of(place)):
        raise Refusal("no_limb", f"{who.name} has already lost the {place}.")
    scene.say(f"{who.name}'s {place} is amputated.")
    if infected in (place, extremity_of(place)):
        who = replace(who, infection=None)
        scene.say("The infection goes with it.")
    who = _maim(scene, who, place, maiming)
    if not survives_shock(scene, who, full_con(who.traits, rules), "lives", "dies"):
        scene.put(with_hp(who, lowest_hp(who, rules), rules))


def survives_shock(scene: Scene, who: Character, con: int, passed: str, failed: str) -> bool:
    roll, chance = scene.cup.roll("shock", who.key), scene.rules.abilities.system_shock[con - 1]
    result = passed if roll <= chance else failed
    scene.say(f"System shock {roll}", numbers(f" against {chance}", who), f": {who.name} {result}.")
    return roll <= chance


def edit_injury(scene: Scene, event: EditInjury) -> None:
    who = scene[event.target]
    if event.action == "add":
        _add(scene, _no_creature(who), event)
        return
    index = _choose(who, event)
    old, injuries = who.injuries[index], list(who.injuries)
    if event.action == "remove":
        del injuries[index]
        scene.say(f'{who.name} no longer has "{old.text}".')
    elif not event.text:
        raise Refusal("no_text", f'Give the text that is to replace "{old.text}".')
    else:
        injuries[index] = replace(old, text=event.text, typed=False)
        scene.say(f'{who.name}\'s "{old.text}" now reads "{event.text}".')
    if old.typed:
        scene.say("The old words were typed in the sheet, so they stay there until someone deletes them.")
    scene.put(replace(who, injuries=tuple(injuries)))


def _add(scene: Scene, who: Character, event: EditInjury) -> None:
    text = event.text or ""
    known = next((m for m in scene.rules.maimings.values() if fold(m.text) == fold(text)), None)
    kind = event.kind or ("scar" if "scar" in fold(text) else "maiming")
    if kind == "maiming" and known:
        _maim(scene, who, _place_for(scene, who, known, event.location), known)
    elif text:
        place = locate(scene, who, event.location) if event.location else ""
        _record(scene, who, Injury(kind, dated(text, place, scene.date), place))
        scene.say(f"{who.name} has a new {kind}: {text}.")
    elif kind == "scar":
        scar(scene, who, locate(scene, who, event.location))
    else:
        _roll_maiming(scene, who, locate(scene, who, event.location), blunt=False)


def _place_for(scene: Scene, who: Character, maiming: Maiming, location: str | None) -> str:
    places = [place for place in PLACES if maiming in _table_row(place, scene.rules)]
    if not location and places and part_of(places[0]) not in LIMBS:
        return places[0]
    if not location:
        raise Refusal("no_limb", f'Say where "{maiming.text}" is, as a location such as "left hand".')
    return locate(scene, who, location)


def _choose(who: Character, event: EditInjury) -> int:
    wanted = fold(event.which or "")
    texts = {n: fold(i.text) for n, i in enumerate(who.injuries) if event.kind in (None, i.kind)}
    exact = [n for n, text in texts.items() if text == wanted]
    fitting = exact[-1:] or [n for n, text in texts.items() if wanted in text]
    if len(fitting) == 1:
        return fitting[0]
    choices = tuple(who.injuries[n].text for n in fitting or texts)
    quoted = listed((f'"{text}"' for text in choices), "or")
    advice = f"Say which, with words from just one of them: {quoted}." if choices else "There are none."
    raise Refusal("which_injury", f"That does not pick out one of {who.name}'s injuries. {advice}", choices)


def _no_creature(who: Character) -> Character:
    if who.creature:
        raise Refusal("creature", f"{who.name} is a creature, and creatures keep no injuries.")
    return who


def _table_row(place: str, rules: RuleSet) -> list[Maiming]:
    return [rules.maimings[name] for name in rules.maiming_table[part_of(place)]]


def _roll_maiming(scene: Scene, who: Character, place: str, blunt: bool) -> Character:
    face = scene.cup.roll("maiming", who.key)
    scene.steps.add(f"Maiming: {face} on 1d6.")
    if blunt:
        return break_bone(scene, who, place, sets_badly=face >= scene.rules.injuries.sets_badly_from)
    return _maim(scene, who, place, _table_row(place, scene.rules)[face - 1])


def _already_lost(who: Character, place: str, maiming: Maiming) -> bool:
    return any(
        (old.place == place and old.lost == maiming.text) or (old.severs and extremity_of(old.place) == place)
        for old in who.injuries
    )


def _maim(
    scene: Scene, who: Character, place: str, maiming: Maiming, *, sets_badly: bool = False
) -> Character:
    if _already_lost(who, place, maiming):
        return scar(scene, who, place)
    days = scene.rules.injuries.mends_in_days
    text = f"{maiming.text}, set badly" if sets_badly else maiming.text
    injury = Injury(
        "maiming",
        dated(text, place, scene.date),
        place,
        lost=maiming.text if maiming.lost else "",
        severs=maiming.severs,
        disables_hand=maiming.disables_hand,
        mute=maiming.mute,
        thac0=maiming.thac0,
        mends_at=scene.clock + days * DAY if maiming.mends else None,
        sets_badly=sets_badly,
    )
    mends = f", mends in {days} days" if maiming.mends and not sets_badly else ""
    scene.say(f"{who.name} is maimed: {text} ({place}{mends}).")
    return _record(scene, who, injury)


def _record(scene: Scene, who: Character, injury: Injury) -> Character:
    if len(who.injuries) >= MOST_INJURIES:
        raise Refusal(
            "too_many", f"{who.name} has {MOST_INJURIES} injuries, all that a cell holds. Remove some."
        )
    return scene.put(replace(who, injuries=(*who.injuries, injury)))
