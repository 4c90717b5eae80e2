"""From the attack roll to the wound."""

from dataclasses import replace

from vttbridge.rules import figures
from vttbridge.rules.body import part_of, read_location
from vttbridge.rules.character import Character
from vttbridge.rules.dice import Dice, read_dice
from vttbridge.rules.events import Attack, Hit
from vttbridge.rules.falls import topple
from vttbridge.rules.gear import Item, is_nothing, read_weapon
from vttbridge.rules.injuries import injure, locate
from vttbridge.rules.protection import Blow, batter, stopped
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet, Weapon
from vttbridge.rules.scene import Scene, numbers
from vttbridge.rules.throats import exert
from vttbridge.rules.words import listed, quoted, summed
from vttbridge.rules.wounds import wound

BEHEAD = "behead"


def hit(scene: Scene, event: Hit) -> None:
    attacker = exert(scene, event.attacker) if event.attacker else None
    target = scene.living(event.target)
    weapon = _weapon_if_known(scene, event.weapon, attacker)
    points = scene.amount(event.amount, "damage", target)
    blow = Blow(points, locate(scene, target, event.location), event.critical, _is_blunt(weapon))
    _land(scene, attacker, target, blow)


def attack(scene: Scene, event: Attack) -> None:
    attacker, target = exert(scene, event.attacker), scene.living(event.target)
    for who in (attacker, target):
        figures.known_kit(who, scene.rules)
    if event.amount is not None and (event.total is not None or event.ac_hit is not None):
        weapon = _weapon_if_known(scene, event.weapon, attacker)
    else:
        weapon = _weapon(event.weapon, attacker, scene.rules, needed=event.amount is None)
    dice = _damage_dice(event, weapon, target)
    scene.cup.check("damage", dice)
    scene.cup.check("critical", dice)
    aim = _aim(event.aim, target, scene.rules)
    natural, margin = _roll_to_hit(scene, event, attacker, weapon)
    if margin is not None and margin < 0:
        return
    critical = natural >= scene.rules.attacks.critical_from
    place = locate(scene, target, "neck" if aim == BEHEAD else aim)
    points = _roll_damage(scene, event, attacker, weapon, dice, critical)
    _land(scene, attacker, target, Blow(points, place, critical, _is_blunt(weapon), margin), aim == BEHEAD)


def _weapon(named: str | None, who: Character | None, rules: RuleSet, *, needed: bool) -> Item[Weapon] | None:
    carried = who.traits.weapon if who and not named and not is_nothing(who.traits.weapon) else None
    if named and not is_nothing(named):
        return read_weapon(named, rules)
    try:
        if carried:
            return read_weapon(carried, rules)
    except Refusal:
        if needed:
            raise
    if needed and who:
        raise Refusal(
            "no_weapon", f'{who.name} has no weapon. Name one ("dagger", "bite 2d4") or give the amount.'
        )
    return None


def _weapon_if_known(scene: Scene, named: str | None, who: Character | None) -> Item[Weapon] | None:
    """Where the tabletop has done the sums, the weapon decides only what kind of maiming it leaves."""
    try:
        return _weapon(named, who, scene.rules, needed=False)
    except Refusal:
        scene.steps.add(f"The rules do not know the weapon {quoted(named or '')}, so it counts as edged.")
        return None


def _is_blunt(weapon: Item[Weapon] | None) -> bool:
    return weapon is not None and weapon.kind.blunt


def _is_specialist(who: Character, weapon: Item[Weapon] | None, rules: RuleSet) -> bool:
    own = _weapon(None, who, rules, needed=False) if who.traits.specialised else None
    return own is not None and weapon is not None and own.name == weapon.name and not weapon.kind.missile


def _damage_dice(event: Attack, weapon: Item[Weapon] | None, target: Character) -> Dice:
    if event.amount is not None or weapon is None:
        return read_dice(event.amount or "0")
    return read_dice((target.traits.large and weapon.kind.large) or weapon.kind.damage)


def _aim(aim: str | None, target: Character, rules: RuleSet) -> str | None:
    if aim is None or aim == BEHEAD:
        return aim
    location = read_location(aim).replace("leg", "foot")
    armour = figures.sound_armour(target, figures.known_kit(target, rules))
    if armour and part_of(location) not in armour.kind.bare:
        gaps = f"Aim at the {listed(armour.kind.bare, 'or')}" if armour.kind.bare else "It leaves no gaps"
        raise Refusal("covered", f"{target.name}'s {armour.name} covers the {aim}. {gaps}, or do not aim.")
    return location


def _roll_to_hit(
    scene: Scene, event: Attack, attacker: Character, weapon: Item[Weapon] | None
) -> tuple[int, int | None]:
    """The bare d20 (0 if unknown), and the margin: negative for a miss, None for a sure hit."""
    rules, target = scene.rules, scene[event.target]
    if target.unconscious or "asleep" in target.conditions:
        scene.steps.add(f"{target.name} cannot defend, so the attack hits.")
        return 0, None
    aiming = rules.attacks.behead_penalty if event.aim == BEHEAD else rules.attacks.aim_penalty
    penalties = [*figures.thac0_penalties(attacker, rules), (aiming if event.aim else 0, "aim")]
    penalty, ac = sum(points for points, _ in penalties), figures.armour_class(target, rules)
    totalled = event.total is not None or event.ac_hit is not None
    natural = (
        scene.cup.roll("attack", attacker.key) if not totalled or scene.cup.has("attack", attacker.key) else 0
    )
    if event.ac_hit is not None:
        margin, rolled = ac - event.ac_hit - penalty, summed(f"reaches AC {event.ac_hit}", penalties)
        needs = working = f", needs AC {ac}"
    else:
        bonuses = [] if totalled else _hit_bonuses(event, attacker, target, weapon, rules)
        face = natural if event.total is None else event.total
        total, thac0 = face + sum(points for points, _ in bonuses), figures.base_thac0(attacker, rules)
        margin, rolled = total - (thac0 + penalty - ac), summed(f"rolls {face}", bonuses)
        rolled += f" = {total}" if any(points for points, _ in bonuses) else ""
        needs = f", needs {thac0 + penalty - ac}"
        working = f"{needs} ({summed(f'THAC0 {thac0}', penalties)} - AC {ac})"
    scene.steps.add(f"{attacker.name} {rolled}", numbers(working, attacker, target), ".")
    if natural == 20:
        return natural, None
    if natural == 1 or margin < 0:
        why = ", and a 1 always misses" if natural == 1 else numbers(needs, attacker, target)
        scene.summary.add(f"{attacker.name} misses {target.name}: {rolled}", why, ".")
        return natural, -1
    return natural, margin


def _hit_bonuses(
    event: Attack, attacker: Character, target: Character, weapon: Item[Weapon] | None, rules: RuleSet
) -> list[tuple[int, str]]:
    attacks = rules.attacks
    dexterity = rules.abilities.dexterity_missile[
        figures.current(attacker.traits.dexterity, attacker, rules) - 1
    ]
    missile = weapon is not None and weapon.kind.missile
    cramped = event.stair and figures.fighting_hand(attacker) == "right"
    return [
        (dexterity, "Dexterity") if missile else (figures.strength_bonuses(attacker, rules)[0], "Strength"),
        (weapon.magic if weapon else 0, "magic"),
        (attacks.specialist_hit if _is_specialist(attacker, weapon, rules) else 0, "specialist"),
        (event.modifier, "modifier"),
        (attacks.prone_bonus if target.prone or "stunned" in target.conditions else 0, "target down"),
        (-attacks.stair_penalty if cramped else 0, "stair"),
    ]


def _roll_damage(
    scene: Scene, event: Attack, attacker: Character, weapon: Item[Weapon] | None, dice: Dice, critical: bool
) -> int:
    rules, full = scene.rules, event.aim == BEHEAD
    if event.amount is not None or weapon is None:
        return dice.most + dice.bonus if full else scene.amount(event.amount or "0", "damage", attacker)
    face = dice.most if full else scene.cup.roll("damage", attacker.key, dice)
    again = 0 if not critical else dice.most if full else scene.cup.roll("critical", attacker.key, dice)
    bonuses = [
        (again, "critical"),
        (dice.bonus, weapon.name),
        (figures.strength_bonuses(attacker, rules)[1] if weapon.kind.strength else 0, "Strength"),
        (weapon.magic, "magic"),
        (rules.attacks.specialist_damage if _is_specialist(attacker, weapon, rules) else 0, "specialist"),
    ]
    points = max(face + sum(bonus for bonus, _ in bonuses), rules.attacks.least_damage)
    scene.steps.add(f"Damage with the {weapon.name}: {summed(f'{face} on {dice.bare}', bonuses)} = {points}.")
    return points


def _land(
    scene: Scene, attacker: Character | None, target: Character, blow: Blow, behead: bool = False
) -> None:
    stops = {} if behead else stopped(scene, target, blow)
    how = "critically " if blow.critical else ""
    opening = f"{attacker.name} {how}hits {target.name}" if attacker else f"{target.name} is {how}hit"
    gear = ", ".join(
        f"{name} {'' if n else 'stops '}{points}" for n, (name, points) in enumerate(stops.items())
    )
    scene.say(f"{opening} in the {blow.place} for {blow.points}{': ' if gear else ''}{gear}.")
    taken = blow.points - sum(stops.values())
    hurt = wound(scene, target, taken, blow.place)
    injure(scene, hurt, taken, blow.place, blunt=blow.blunt, critical=blow.critical)
    if not behead:
        batter(scene, target, blow, stops)
    elif hurt.dead:
        scene.say("The head comes off.")
    blows = scene.rules.blows
    if blow.critical and 0 < blows.knockdown_from <= blow.points and not hurt.dead:
        down = scene.put(replace(scene[target.key], prone_until=scene.clock + blows.prone_rounds))
        mounted = bool(down.traits.mounted)
        topple(
            scene, down, "is knocked from the saddle" if mounted else "is knocked prone", from_horse=mounted
        )
