"""Magical healing."""

from dataclasses import replace

from vttbridge.rules.character import Character
from vttbridge.rules.dice import read_dice
from vttbridge.rules.events import Heal
from vttbridge.rules.gear import Item, read_spell
from vttbridge.rules.ruleset import Spell
from vttbridge.rules.scene import Scene, hit_points, numbers
from vttbridge.rules.throats import close
from vttbridge.rules.wounds import staunch, with_hp


def heal(scene: Scene, event: Heal) -> None:
    who = scene[event.target]
    spell = read_spell(event.spell, scene.rules) if event.spell else Item("a cure", Spell())
    notation = event.amount or spell.kind.heals
    if notation:
        scene.cup.check("healing", read_dice(notation))
    if who.dead:
        scene.say(f"{who.name} is dead, and healing does nothing.")
        return
    if spell.kind.heals_all:
        who = _restore(scene, who, spell.name)
    elif notation:
        who = _cure(scene, who, spell.name, scene.amount(notation, "healing", who), event.poultice)
    else:
        scene.say(f"{who.name} receives {spell.name}.")
    if spell.kind.cures_disease and (who.infection or who.ailments):
        scene.put(replace(who, infection=None, ailments=()))
        scene.say("The infection is gone.")


def _restore(scene: Scene, who: Character, spell: str) -> Character:
    throat = who.open_throat
    who = replace(who, hp=who.max_hp, bleeds_at=None, throat=None, passed_out=False, wakes_at=None)
    scene.say(f"{who.name} is wholly restored by {spell}", hit_points(who), ".")
    return close(scene, who, replace(throat, sealed=0), clean=True) if throat else scene.put(who)


def _cure(scene: Scene, who: Character, spell: str, points: int, poultice: bool) -> Character:
    opening = f"{who.name} gets {points} from {spell}"
    if throat := who.open_throat:
        closed = min(points, throat.base)
        points, throat = points - closed, replace(throat, base=throat.base - closed)
        scene.say(f"{opening}: {closed} of it goes to the throat.")
        if throat.base:
            return scene.put(replace(who, throat=throat))
        who, opening = close(scene, who, throat, poultice=poultice), f"{who.name} has {points} left over"
        if not points:
            return who
    healed = scene.put(with_hp(who, who.hp + points, scene.rules))
    scene.say(opening, numbers(f" and heals {healed.hp - who.hp}", who), hit_points(healed), ".")
    if who.bleeds_at is None or not points:
        return healed
    scene.say("The bleeding stops.")
    return staunch(scene, healed, poultice)
