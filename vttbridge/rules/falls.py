"""Falls, which nothing reduces."""

from dataclasses import replace

from vttbridge.rules.character import Character
from vttbridge.rules.dice import Dice, die, read_dice
from vttbridge.rules.events import Fall
from vttbridge.rules.figures import known_kit
from vttbridge.rules.injuries import injure
from vttbridge.rules.scene import Scene
from vttbridge.rules.wounds import lowest_hp, with_hp, wound


def fall(scene: Scene, event: Fall) -> None:
    who, falls = scene.living(event.target), scene.rules.falls
    if event.feet is not None:
        count = min(event.feet // falls.feet_per_die, falls.most_dice)
        _land(scene, who, f"falls {event.feet} feet", {"fall": die(falls.height_die, count)} if count else {})
    elif event.origin == "overboard":
        _overboard(scene, who)
    else:
        from_horse = event.origin == "horse"
        topple(scene, who, "falls from the saddle" if from_horse else "falls over", from_horse=from_horse)


def topple(scene: Scene, who: Character, how: str, *, from_horse: bool) -> None:
    armour, dice = known_kit(who, scene.rules).armour, {}
    if from_horse:
        dice["fall"] = read_dice(scene.rules.falls.horse)
        who = (
            scene.put(replace(who, traits=replace(who.traits, mounted=False))) if who.traits.mounted else who
        )
    if armour and armour.kind.plate:
        dice["plate"] = read_dice(scene.rules.falls.plate)
    _land(scene, who, how, dice)


def _land(scene: Scene, who: Character, how: str, dice: dict[str, Dice]) -> None:
    points = {name: max(scene.cup.roll(name, who.key, d) + d.bonus, 0) for name, d in dice.items()}
    sums = " + ".join(f"{rolled} for the {name}" for name, rolled in points.items())
    scene.say(f"{who.name} {how}: {sums or 'no harm done'}.")
    if total := sum(points.values()):
        injure(scene, wound(scene, who, total), total, None, blunt=True)


def _overboard(scene: Scene, who: Character) -> None:
    armour = known_kit(who, scene.rules).armour
    if armour and scene.rules.falls.armour_drowns:
        scene.put(with_hp(who, lowest_hp(who, scene.rules), scene.rules))
        scene.say(f"{who.name} goes overboard in {armour.name}, drowns and is dead.")
    else:
        scene.say(f"{who.name} goes overboard and stays afloat.")
