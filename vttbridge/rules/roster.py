"""Who is in play and what they are: the DM's word, and what people type in the sheet."""

from dataclasses import fields, replace
from itertools import count
from typing import Any

from vttbridge.rules.card import infection_texts
from vttbridge.rules.character import Character, Injury, InjuryKind, Traits
from vttbridge.rules.dice import read_dice
from vttbridge.rules.events import Add, Arrival, HandEdit, Mend, Note, Remove, Retyped, Set
from vttbridge.rules.figures import derived_max_hp, kit_of, unknown_traits
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.scene import Hidden, Scene, hit_points, named, numbers
from vttbridge.rules.throats import leave_patient
from vttbridge.rules.words import fold, listed
from vttbridge.rules.wounds import start_bleeding, with_hp

MOST_CHARACTERS = 5000
_TRAITS = tuple(trait.name for trait in fields(Traits))
_LABELS = {"classes": "class", "max_hp": "max HP", "ac": "AC", "thac0": "THAC0"}


def add(scene: Scene, event: Add) -> None:
    _require_known(scene, event.traits)
    numbered = range(event.first_number, event.first_number + (event.count or 0))
    names = [f"{event.name} {number}" for number in numbered] or [event.name]
    _require_free(scene, (*names, *event.aliases))
    added = []
    for name in names:
        key, traits, hp = _new_key(scene, name), event.traits, event.hp
        if isinstance(hp, str):
            dice = read_dice(hp)
            hp = max(scene.cup.roll("hp", key, dice, each=bool(event.count)) + dice.bonus, 1)
            traits = replace(traits, max_hp=traits.max_hp or hp)
        _require_within(name, hp, traits.max_hp)
        who = Character(key, name, 0, 0, traits, event.aliases, event.npc, event.creature)
        added.append(_enter(scene, replace(who, hidden=event.secret, conditions=event.conditions), hp))
    hps = [str(who.hp) for who in added]
    points = f"{hps[0]} HP each" if len(set(hps)) == 1 < len(hps) else f"{listed(hps, most=20)} HP"
    crowd = f"{names[0]} to {names[-1]}" if len(names) > 2 else listed(names)
    joins = f"{crowd} {'join' if len(names) > 1 else 'joins'}"
    scene.say(Hidden(joins) if event.secret else joins, numbers(f", with {points}", added[0]), ".")


def arrive(scene: Scene, event: Arrival) -> None:
    _require_free(scene, (event.name,), aliases_too=False)
    who = Character(_new_key(scene, event.name), event.name, 0, 0, event.traits, npc=event.npc, on_sheet=True)
    for retyped in event.retyped:
        who = _retype(who, retyped)
    who = _enter(scene, replace(who, hidden=event.npc), event.hp)
    scene.say(named(who), " joins from the sheet", hit_points(who), ".")


def set_(scene: Scene, event: Set) -> None:
    was = scene[event.target]
    _require_known(scene, event.traits)
    who = _with_traits(scene, was, _given(event.traits))
    if event.traits.max_hp and was.hp == was.max_hp:
        who = replace(who, hp=who.max_hp)
    if event.hp is not None:
        _require_within(who.name, event.hp, who.max_hp)
        who = _set_hp(scene, who, event.hp)
    told = _describe(_given(event.traits))
    if event.conditions is not None:
        who = replace(who, conditions=event.conditions, prone_until=None, passed_out=False, wakes_at=None)
        told.append(listed(event.conditions) or "no conditions")
    if event.aliases is not None:
        _require_free(scene, event.aliases, but=who.key)
        who = replace(who, aliases=event.aliases)
        told.append(f"also called {listed(event.aliases) or 'nothing else'}")
    if event.npc is not None:
        who = replace(who, npc=event.npc, hidden=who.hidden and event.npc)
        told.append("an NPC" if event.npc else "one of the party")
    _announce(scene, was, who, " is set by the DM", told)


def hand_edit(scene: Scene, event: HandEdit) -> None:
    was = scene[event.target]
    changes = _given(event.traits) | dict.fromkeys(event.blanked)
    who, told = replace(_with_traits(scene, was, changes), on_sheet=event.on_sheet), _describe(changes)
    if event.name and event.name != who.name:
        _require_free(scene, (event.name,), but=who.key, aliases_too=False)
        aliases = tuple(a for a in dict.fromkeys((*who.aliases, who.name)) if fold(a) != fold(event.name))
        who = replace(who, name=event.name, aliases=aliases)
        told.append(f"was {was.name}")
    if event.npc is not None:
        who = replace(who, npc=event.npc, hidden=who.hidden and event.npc)
    if event.unhurt or event.hp is not None:
        who = _set_hp(scene, who, who.max_hp if event.hp is None else event.hp)
    for retyped in event.retyped:
        who = _retype(who, retyped)
        told += [f'{retyped.column} no longer "{text}"' for text in retyped.removed]
        told += [f'{retyped.column} "{text}"' for text in retyped.added]
    _announce(
        scene, was, who, " is edited in the sheet" if event.on_sheet else " plays on off the sheet", told
    )


def mend(scene: Scene, event: Mend) -> None:
    who = scene[event.target]
    spoiled = {"armour": who.armour_torn, "shield": who.shield_broken}
    mended = [item for item, is_spoiled in spoiled.items() if is_spoiled and event.item in (None, item)]
    if not mended:
        raise Refusal("nothing_to_mend", f"{who.name} has no torn or broken {event.item or 'gear'}.")
    torn, broken = (is_spoiled and item not in mended for item, is_spoiled in spoiled.items())
    scene.put(replace(who, armour_torn=torn, shield_broken=broken))
    scene.say(f"{who.name}'s {listed(mended)} {'is' if len(mended) == 1 else 'are'} mended.")


def remove(scene: Scene, event: Remove) -> None:
    who = scene[event.target]
    if who.on_sheet:
        raise Refusal("on_sheet", f"{who.name} is on a linked sheet. Take the name off the sheet instead.")
    leave_patient(scene, who)
    del scene.characters[who.key]
    scene.say(named(who), " leaves play.")


def note(scene: Scene, event: Note) -> None:
    scene.say(f"Note on {scene[event.target].name}: " if event.target else "Note: ", event.text)


def _enter(scene: Scene, who: Character, hp: int | None) -> Character:
    rules, traits = scene.rules, who.traits
    if len(scene.characters) >= MOST_CHARACTERS:
        raise Refusal("too_many", f"A campaign holds {MOST_CHARACTERS} characters. Remove some old NPCs.")
    if not rules.characters.derived and hp is None and not traits.max_hp:
        raise Refusal("no_hp", f"Under the {rules.base} rules HP must be given, and {who.name} has none.")
    from_con = derived_max_hp(traits, rules) if rules.characters.derived and traits.constitution else 0
    if not traits.max_hp and hp is not None and hp > from_con:
        traits = replace(traits, max_hp=hp)
    who = replace(who, traits=traits, max_hp=traits.max_hp or derived_max_hp(traits, rules))
    return scene.put(with_hp(who, who.max_hp if hp is None else hp, rules))


def _with_traits(scene: Scene, who: Character, changes: dict[str, Any]) -> Character:
    rules, traits = scene.rules, replace(who.traits, **changes)
    follows_con = rules.characters.derived and not who.played and not traits.max_hp
    max_hp = derived_max_hp(traits, rules) if follows_con else traits.max_hp or who.max_hp
    changed = replace(who, traits=traits, max_hp=max_hp)
    new_shield = "shield" in changes or kit_of(changed, rules).shield != kit_of(who, rules).shield
    return replace(
        changed,
        hp=max_hp if follows_con and who.hp == who.max_hp else min(who.hp, max_hp),
        armour_torn=who.armour_torn and "armour" not in changes,
        shield_broken=who.shield_broken and not new_shield,
    )


def _set_hp(scene: Scene, who: Character, hp: int) -> Character:
    threshold, changed = scene.rules.bleeding.from_hp, with_hp(who, hp, scene.rules)
    if hp > threshold:
        return replace(changed, bleeds_at=None)
    return start_bleeding(scene, changed) if who.hp > threshold else changed


def _retype(who: Character, retyped: Retyped) -> Character:
    """Typed text has no effect of its own, but a reworded injury keeps the effect that it had."""
    reworded = len(retyped.removed) == len(retyped.added) == 1
    if retyped.column == "infection":
        kept = [reworded or text not in retyped.removed for text in infection_texts(who)]
        infection = who.infection if who.infection and kept.pop(0) else None
        return replace(who, infection=infection, ailments=tuple(a for a in who.ailments if kept.pop(0)))
    kind: InjuryKind = "scar" if retyped.column == "scarring" else "maiming"
    injuries, added = list(who.injuries), list(retyped.added)
    for text in retyped.removed:
        index = next((n for n, i in enumerate(injuries) if (i.kind, i.text) == (kind, text)), None)
        if index is not None:
            injuries[index : index + 1] = (
                [replace(injuries[index], text=added.pop(), typed=True)] if reworded else []
            )
    return replace(who, injuries=(*injuries, *(Injury(kind, text, typed=True) for text in added)))


def _announce(scene: Scene, was: Character, who: Character, how: str, told: list[str]) -> None:
    fate = " and is dead." if who.dead > was.dead else " and lives again." if who.dead < was.dead else "."
    details = numbers(f" ({', '.join(told)})" if told else "", who)
    scene.say(named(who), how, details, hit_points(who), fate)
    scene.put(who)


def _given(traits: Traits) -> dict[str, Any]:
    return {name: value for name in _TRAITS if (value := getattr(traits, name)) is not None}


def _describe(changes: dict[str, Any]) -> list[str]:
    def describe(name: str, value: object) -> str:
        label = _LABELS.get(name.removeprefix("sheet_"), name.replace("_", " "))
        if isinstance(value, bool):
            return label if value else f"not {label}"
        text = " ".join(str(value).split())
        if value in (None, "", "none"):
            return f"no {label}"
        return text if label in text.split() else f"{label} {text}"

    return [describe(name, value) for name, value in changes.items()]


def _new_key(scene: Scene, name: str) -> str:
    keys = (fold(name) if number == 1 else f"{fold(name)}~{number}" for number in count(1))
    return next(key for key in keys if key not in scene.characters)


def _require_known(scene: Scene, traits: Traits) -> None:
    if troubles := unknown_traits(traits, scene.rules):
        raise Refusal("unknown_gear", troubles[0])


def _require_within(name: str, hp: int | None, max_hp: int | None) -> None:
    if hp is not None and max_hp is not None and hp > max_hp:
        raise Refusal("above_maximum", f"{hp} HP is above {name}'s maximum of {max_hp}. Give max_hp as well.")


def _require_free(scene: Scene, names: tuple[str, ...], but: str = "", aliases_too: bool = True) -> None:
    wanted = {fold(name) for name in names}
    for who in scene.characters.values():
        for name in (who.name, *who.aliases) if aliases_too else (who.name,):
            if fold(name) in wanted and who.key != but:
                raise Refusal("name_taken", f'"{name}" already means {who.name}. Choose another name.')
