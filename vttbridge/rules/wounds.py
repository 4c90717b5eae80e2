"""Losing hit points: death, bleeding, and the infection that follows it."""

from dataclasses import replace

from vttbridge.rules.card import infection_name
from vttbridge.rules.character import GRADES, Character, Grade, Infection
from vttbridge.rules.events import Bind, Damage
from vttbridge.rules.figures import full_con
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.scene import Scene, hit_points, named, numbers


def damage(scene: Scene, event: Damage) -> None:
    target = scene.living(event.target)
    wound(scene, target, scene.amount(event.amount, "damage", target))


def bind(scene: Scene, event: Bind) -> None:
    target = scene.living(event.target)
    if target.open_throat:
        raise Refusal(
            "throat_open", f"A slit throat cannot be bound. Have someone aid {target.name}, or cure it."
        )
    if target.bleeds_at is None:
        raise Refusal("not_bleeding", f"{target.name} is not bleeding, so there is nothing to bind.")
    scene.say(f"{target.name} is bound and stops bleeding", hit_points(target), ".")
    staunch(scene, target, event.poultice)


def lowest_hp(who: Character, rules: RuleSet) -> int:
    return 0 if who.creature else rules.characters.dead_at


def with_hp(who: Character, hp: int, rules: RuleSet) -> Character:
    """Hit points kept within their bounds, and death at the lower one."""
    lowest = lowest_hp(who, rules)
    if hp > lowest:
        return replace(who, hp=min(hp, who.max_hp), dead=False)
    at_peace = replace(who, bleeds_at=None, throat=None, blade=None, prone_until=None)
    return replace(at_peace, hp=lowest, dead=True, passed_out=False, wakes_at=None)


def start_bleeding(scene: Scene, who: Character) -> Character:
    bleeding = scene.rules.bleeding
    if who.dead or who.creature or who.bleeding or who.hp > bleeding.from_hp:
        return who
    return replace(who, bleeds_at=scene.clock + bleeding.every_minutes)


def wound(scene: Scene, who: Character, points: int, place: str = "") -> Character:
    if not points:
        scene.say(f"{who.name} takes nothing", hit_points(who), ".")
        return who
    awake = tuple(condition for condition in who.conditions if condition != "asleep")
    who = with_hp(replace(who, last_wound=place, conditions=awake), who.hp - points, scene.rules)
    scene.say(f"{who.name} takes {points}", hit_points(who), " and is dead." if who.dead else ".")
    return scene.put(start_bleeding(scene, who))


def staunch(scene: Scene, who: Character, poultice: bool) -> Character:
    """Stop the bleeding, and see whether the wound turns bad."""
    who = replace(who, bleeds_at=None)
    if poultice:
        scene.say("The poultice keeps the wound clean.")
        return scene.put(who)
    roll = scene.cup.roll("infection", who.key)
    threshold = full_con(who.traits, scene.rules) - scene.rules.infection.below_con
    grade = _grade(roll, threshold, scene.rules)
    result = infection_name(grade) if grade else "the wound is clean"
    scene.say(
        named(who), f" rolls {roll} for infection", numbers(f" against {threshold}", who), f": {result}."
    )
    if grade and (not who.infection or GRADES.index(grade) > GRADES.index(who.infection.grade)):
        who = replace(who, infection=Infection(grade, who.last_wound, scene.date))
    elif grade and who.infection:
        scene.say(named(who), f" keeps the earlier {infection_name(who.infection.grade)}.")
    return scene.put(who)


def _grade(roll: int, threshold: int, rules: RuleSet) -> Grade | None:
    if roll == 20:
        return "gangrene"
    margin = roll - threshold
    if margin < 0:
        return None
    return GRADES[(margin >= rules.infection.moderate_from) + (margin >= rules.infection.severe_from)]
