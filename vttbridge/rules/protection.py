"""What shield, armour and helmet do to a blow, and what it does to them. Rule sets differ only in data."""

from dataclasses import dataclass, replace

from vttbridge.rules.body import OTHER_SIDE, arm_of, part_of
from vttbridge.rules.character import Character
from vttbridge.rules.dice import die
from vttbridge.rules.figures import fighting_hand, known_kit, raised_shield, sound_armour
from vttbridge.rules.gear import Item
from vttbridge.rules.injuries import break_bone
from vttbridge.rules.ruleset import Armour, Rounding, RuleSet, Shield, share
from vttbridge.rules.scene import Scene


@dataclass(frozen=True)
class Blow:
    points: int
    place: str
    critical: bool = False
    blunt: bool = False
    margin: int | None = None
    """By how much the attack roll made it, where that could matter."""


def stopped(scene: Scene, who: Character, blow: Blow) -> dict[str, int]:
    """How much each piece of gear stops, in the order in which the blow meets them."""
    kit = known_kit(who, scene.rules)
    armour, shield = sound_armour(who, kit), raised_shield(who, kit)
    if armour and shield and armour.kind.with_shield_only_criticals and not blow.critical:
        return {f"{armour.name} with {shield.name}": blow.points}
    if shield and shield.kind.whole_body and not _passes_body_shield(who, blow, shield.kind):
        return {shield.name: blow.points}
    stops: dict[str, int] = {}

    def meet(gear: str, percent: int, rounding: Rounding, absorbs: int = 0) -> None:
        left = blow.points - sum(stops.values())
        if percent:
            stops[gear] = share(left, percent, rounding)
            scene.steps.add(
                f"{gear.capitalize()}: {percent}% of {left}, rounded {rounding}, is {stops[gear]}."
            )
        if absorbs:
            stops[gear] = min(left, stops.get(gear, 0) + absorbs)

    shield, armour = _in_the_way(who, blow.place, scene.rules)
    if shield and armour and armour.kind.with_shield_stops:
        meet(
            f"{armour.name} with {shield.name}", armour.kind.with_shield_stops, armour.kind.with_shield_round
        )
        return stops
    if shield:
        meet(shield.name, shield.kind.stops, shield.kind.round)
    if armour:
        meet(armour.name, armour.kind.stops, armour.kind.round, armour.kind.absorbs)
    elif blow.place == "head" and kit.helmet:
        meet(kit.helmet.name, kit.helmet.kind.stops, kit.helmet.kind.round)
    return stops


def batter(scene: Scene, struck: Character, blow: Blow, stops: dict[str, int]) -> None:
    """Tear and break the gear that `struck` had up when the blow came."""
    shield, armour = _in_the_way(struck, blow.place, scene.rules)
    # Armour that works by absorbing is spent only if something was left for it to absorb.
    if armour and (stops.get(armour.name) or not armour.kind.absorbs):
        _tear(scene, scene[struck.key], armour)
    if shield:
        _jar(scene, scene[struck.key], OTHER_SIDE[fighting_hand(struck)], shield, blow)


def _in_the_way(
    who: Character, place: str, rules: RuleSet
) -> tuple[Item[Shield] | None, Item[Armour] | None]:
    kit = known_kit(who, rules)
    armour = sound_armour(who, kit)
    shielded = part_of(place) == "torso" or arm_of(place) == OTHER_SIDE[fighting_hand(who)]
    covered = armour and part_of(place) not in armour.kind.bare
    return raised_shield(who, kit) if shielded else None, armour if covered else None


def _passes_body_shield(who: Character, blow: Blow, shield: Shield) -> bool:
    if blow.place == "head":
        return blow.margin is None or blow.margin >= shield.face_ac_bonus
    return arm_of(blow.place) == fighting_hand(who)


def _tear(scene: Scene, who: Character, armour: Item[Armour]) -> None:
    kind = armour.kind
    better = {"fine": kind.tear_die_fine, "mastercrafted": kind.tear_die_mastercrafted}
    sides = better.get(armour.quality) or kind.tear_die
    face = scene.cup.roll("tear", who.key, die(sides)) if sides > 1 else sides
    if sides > 1:
        scene.steps.add(f"Tear: {face} on 1d{sides}.")
    if face == 1:
        scene.put(replace(who, armour_torn=True))
        scene.say(f"The {armour.name} is torn.")


def _jar(scene: Scene, who: Character, side: str, shield: Item[Shield], blow: Blow) -> None:
    blows = scene.rules.blows
    if blows.critical_breaks_shield and blow.critical and arm_of(blow.place):
        who = scene.put(replace(who, shield_broken=True))
        scene.say(f"The {shield.name} is broken.")
    if 0 < blows.shield_breaks_bone_from <= blow.points and not who.dead and not who.creature:
        face = scene.cup.roll("bone", who.key, die(blows.bone_die))
        scene.steps.add(f"Bone: {face} on 1d{blows.bone_die}.")
        if face == 1:
            break_bone(scene, who, f"{side} arm")
