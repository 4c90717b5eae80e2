"""The end of a day: fever, gangrene and natural healing."""

from dataclasses import dataclass, replace

from vttbridge.rules.card import infection_name
from vttbridge.rules.character import GRADES, Character, Infection
from vttbridge.rules.figures import full_con
from vttbridge.rules.scene import Scene, named, numbers
from vttbridge.rules.words import DAY, summed


@dataclass(frozen=True)
class Day:
    """How someone spent it."""

    resting: bool = False
    in_armour: bool = False


def nurse(scene: Scene, who: Character, day: Day) -> Character:
    if who.infection and who.infection.grade != "gangrene":
        who = _fever(scene, who, who.infection, day)
    if day.resting and any(ailment.name == "fungal infection" for ailment in who.ailments):
        rested = [
            replace(a, days_rested=a.days_rested + (a.name == "fungal infection")) for a in who.ailments
        ]
        lasting = tuple(a for a in rested if a.days_rested < scene.rules.travel.fungus_rest_days)
        who = scene.put(replace(who, ailments=lasting))
    return who


def daily_change(scene: Scene, who: Character, day: Day) -> tuple[int, str]:
    """The hit points that the day gives or takes, and why."""
    grade, rules = who.infection and who.infection.grade, scene.rules
    if grade == "gangrene":
        return -rules.infection.gangrene_loses, "gangrene"
    if grade in ("moderate", "severe") or day.in_armour:
        return 0, ""
    return min(
        rules.healing.a_day_of_rest if day.resting else rules.healing.a_day, who.max_hp - who.hp
    ), "healing"


def _fever(scene: Scene, who: Character, infection: Infection, day: Day) -> Character:
    limits, con = scene.rules.infection, full_con(who.traits, scene.rules)
    roll = scene.cup.roll("fever", who.key, each=True)
    relief = limits.rest_bonus if day.resting else 0
    worse = roll == 20 or roll - relief >= con + limits.worse_above_con
    step = 1 if worse else -1 if roll - relief < con - limits.below_con else 0
    index = GRADES.index(infection.grade) + step
    scene.steps.add(
        named(who),
        f"'s fever on day {scene.clock // DAY}: {summed(str(roll), [(-relief, 'rest')])}",
        numbers(f" against CON {con}", who),
        f", {infection_name(GRADES[index]) if index >= 0 else 'cleared'}.",
    )
    if step:
        who = replace(who, infection=replace(infection, grade=GRADES[index]) if index >= 0 else None)
    return scene.put(who)
