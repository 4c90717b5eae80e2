"""The way in to the rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from vttbridge.rules import attacks, clock, cures, events, falls, injuries, roster, throats, wounds
from vttbridge.rules.character import Character, Throat, World
from vttbridge.rules.cup import Chance, Cup
from vttbridge.rules.figures import full_loss, minutes_to_live
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.scene import Scene, Telling, mentioned, named, numbers
from vttbridge.rules.words import duration

_RULES: dict[str, tuple[type[events.Event], Callable[[Scene, Any], None]]] = {
    "attack": (events.Attack, attacks.attack),
    "hit": (events.Hit, attacks.hit),
    "damage": (events.Damage, wounds.damage),
    "heal": (events.Heal, cures.heal),
    "fall": (events.Fall, falls.fall),
    "bind": (events.Bind, wounds.bind),
    "hold": (events.Hold, throats.hold),
    "slit": (events.Slit, throats.slit),
    "release": (events.Release, throats.release),
    "aid": (events.Aid, throats.aid),
    "act": (events.Act, throats.act),
    "cast": (events.Cast, throats.cast),
    "time": (events.Time, clock.time),
    "rest": (events.Rest, clock.rest),
    "travel": (events.Travel, clock.travel),
    "add": (events.Add, roster.add),
    "set": (events.Set, roster.set_),
    "injury": (events.EditInjury, injuries.edit_injury),
    "accident": (events.Accident, injuries.accident),
    "amputate": (events.Amputate, injuries.amputate),
    "mend": (events.Mend, roster.mend),
    "remove": (events.Remove, roster.remove),
    "note": (events.Note, roster.note),
    "arrival": (events.Arrival, roster.arrive),
    "hand_edit": (events.HandEdit, roster.hand_edit),
}
EVENT_TYPES = {name: kind for name, (kind, _) in _RULES.items()}
TYPE_NAMES = {kind: name for name, kind in EVENT_TYPES.items()}
# These do not fix a character's max HP.
_BOOKKEEPING = (events.Set, events.HandEdit, events.Note, events.Remove)
# These do not show a hidden character to the players: the DM may be preparing him.
_OFF_STAGE = (*_BOOKKEEPING, events.Accident, events.EditInjury, events.Mend)


@dataclass(frozen=True)
class Resolution:
    world: World
    involved: tuple[str, ...]
    """The keys of those whom the event named or changed."""
    summary: Telling
    steps: Telling
    rolls: dict[str, list[events.Face]]


def resolve(world: World, event: events.Event, rules: RuleSet, chance: Chance, date: str) -> Resolution:
    """Raises Refusal if the event cannot happen. `date` is what new injuries are marked with."""
    scene = Scene(world, rules, Cup(event.rolls, chance, rules), date)
    cast = [key for role in events.ROLES if (key := getattr(event, role, None))]
    for key in cast:
        _bring_on(scene, scene[key], event)
    _RULES[TYPE_NAMES[type(event)]][1](scene, event)
    _drop_blades(scene)
    for key in scene.involved:
        if (who := scene.characters.get(key)) and who.bleeding and not isinstance(event, events.Note):
            _warn(scene, who)
    if any((who := scene.characters.get(key)) and who.hidden for key in cast):
        scene.summary.for_players.clear()
        scene.steps.for_players.clear()
    world = World(scene.clock, scene.characters)
    return Resolution(world, tuple(scene.involved), scene.summary, scene.steps, scene.cup.used)


def _bring_on(scene: Scene, who: Character, event: events.Event) -> None:
    if not isinstance(event, _BOOKKEEPING) and (who.hidden or not who.played):
        who = replace(who, played=True, hidden=who.hidden and (event.secret or isinstance(event, _OFF_STAGE)))
    scene.put(who)


def _drop_blades(scene: Scene) -> None:
    """A hold ends when its holder dies, passes out or leaves."""
    fallen = {
        key for key in scene.involved if not (c := scene.characters.get(key)) or c.dead or c.unconscious
    }
    for who in scene if fallen else ():
        if who.blade and who.blade.holder in fallen:
            scene.put(replace(who, blade=None))
            scene.say(named(who), " is free of the blade.")


def _warn(scene: Scene, who: Character) -> None:
    left = duration(minutes_to_live(who, scene.clock, scene.rules) or 0)
    if throat := who.open_throat:
        scene.say(named(who), *_throat_warning(scene, throat), numbers(f" Untended, {left} to live.", who))
    else:
        scene.say(named(who), " is bleeding", numbers(f", with {left} to live unless bound", who), ".")


def _throat_warning(scene: Scene, throat: Throat) -> list[str]:
    fresh, helper = throat.cut_at == scene.clock, throats.helper_of(scene, throat)
    loss, dice = throat.base if fresh else full_loss(throat, scene.rules), scene.rules.throats.aid
    when = f" will lose {loss} at the end of {'the next' if fresh else 'this'} round"
    if helper:
        eased = f"{when}, less {throat.aid_roll or dice} for "
        return [eased, mentioned(helper), "'s aid; a cure would close the wound."]
    if throat.effort == "fighting" and not fresh:
        return [f"{when}, and no aid helps one who fights or runs; a cure would close the wound."]
    return [f"{when}; aid takes off {dice}, and a cure closes the wound."]
