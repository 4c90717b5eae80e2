"""Slit throats: the blade, the cut, and each round after it."""

from dataclasses import replace
from typing import Literal

from vttbridge.rules import figures
from vttbridge.rules.character import Blade, Character, Throat
from vttbridge.rules.dice import read_dice
from vttbridge.rules.events import Act, Aid, Cast, Hold, Release, Slit
from vttbridge.rules.gear import is_nothing, read_weapon
from vttbridge.rules.injuries import scar, survives_shock
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import share
from vttbridge.rules.scene import Scene, hit_points, mentioned, named
from vttbridge.rules.words import listed, summed, words_of
from vttbridge.rules.wounds import staunch, with_hp, wound


def hold(scene: Scene, event: Hold) -> None:
    attacker, target = exert(scene, event.attacker), scene.living(event.target)
    blade = _place_blade(scene, event, attacker, target)
    scene.put(replace(target, blade=blade))
    scene.say(f"{attacker.name} holds a {blade.weapon} to {target.name}'s throat, and can cut at any time.")


def release(scene: Scene, event: Release) -> None:
    target = scene[event.target]
    if not target.blade or event.attacker not in (None, target.blade.holder):
        holder = scene[event.attacker].name + " has no" if event.attacker else "Nobody has a"
        raise Refusal("no_hold", f"{holder} blade at {target.name}'s throat.")
    scene.put(replace(target, blade=None))
    scene.say(f"The blade leaves {target.name}'s throat.")


def slit(scene: Scene, event: Slit) -> None:
    attacker, target, rules = exert(scene, event.attacker), scene.living(event.target), scene.rules
    weapon = read_weapon(_place_blade(scene, event, attacker, target).weapon, rules)
    dice, times = read_dice(weapon.kind.damage), rules.throats.times_maximum
    bonuses = [(figures.strength_bonuses(attacker, rules)[1], "Strength"), (weapon.magic, "magic")]
    base = max(times * (dice.most + dice.bonus) + sum(bonus for bonus, _ in bonuses), 1)
    working = summed(f"{times} x {dice.most + dice.bonus}", bonuses)
    scene.say(f"{attacker.name} slits {target.name}'s throat with a {weapon.name}: {working} = {base}.")
    con = figures.current(target.traits.constitution, target, rules)
    if not target.creature:
        earlier = target.open_throat
        throat = replace(earlier, base=earlier.base + base) if earlier else Throat(base, scene.clock)
        target = replace(target, throat=throat, bleeds_at=None, wakes_at=None)
    target = wound(scene, replace(target, blade=None), base, "neck")
    if target.throat and not target.passed_out:
        awake = survives_shock(scene, target, con, "does not pass out", "passes out")
        scene.put(replace(target, passed_out=not awake))


def aid(scene: Scene, event: Aid) -> None:
    helper, target = scene[event.helper], scene.living(event.target)
    throat = target.open_throat
    if not throat:
        raise Refusal("no_cut", f"{target.name} has no open throat wound. For other bleeding, use bind.")
    if event.stop:
        if throat.helper != helper.key:
            raise Refusal("no_aid", f"{helper.name} is not aiding {target.name}.")
        leave_patient(scene, helper)
        return
    if helper.key == target.key:
        raise Refusal("no_aid", f"{target.name} is already holding the wound. Aid needs someone else.")
    stays = throat.helper == helper.key
    helper = _able(scene, helper.key) if stays else exert(scene, helper.key)
    # A real d10 often comes with the offer of help, before the round ends.
    dice = read_dice(scene.rules.throats.aid)
    kept = throat.aid_roll if stays else None
    roll = scene.cup.roll("aid", target.key, dice) if scene.cup.has("aid", target.key) else kept
    scene.put(replace(target, throat=replace(throat, helper=helper.key, aid_roll=roll)))
    skill = ", and has the skill to seal it" if _is_skilled(scene, helper) else ""
    scene.say(f"{helper.name} presses on {target.name}'s throat{skill}.")


def act(scene: Scene, event: Act) -> None:
    scene.say(f"{scene[event.character].name} acts.")
    exert(scene, event.character)


def cast(scene: Scene, event: Cast) -> None:
    who = scene[event.character]
    if event.verbal and (who.open_throat or any(injury.mute for injury in who.injuries)):
        raise Refusal("no_voice", f"{who.name} cannot speak, so a spell with a verbal part is impossible.")
    scene.say(f"{who.name} casts a spell.")
    who = exert(scene, who.key, "casting")
    if who.open_throat:
        con = figures.current(who.traits.constitution, who, scene.rules)
        survives_shock(scene, who, con, "keeps the spell", "loses the spell")


def exert(scene: Scene, key: str, effort: Literal["casting", "fighting"] = "fighting") -> Character:
    """What follows from doing anything at all: he leaves his patient, and his own throat suffers."""
    who = _able(scene, key)
    leave_patient(scene, who)
    if "asleep" in who.conditions:
        who = scene.put(replace(who, conditions=tuple(c for c in who.conditions if c != "asleep")))
    if (throat := who.open_throat) and throat.effort != "fighting":
        return scene.put(replace(who, throat=replace(throat, effort=effort)))
    return reopen(scene, who) if effort == "fighting" else who


def reopen(scene: Scene, who: Character) -> Character:
    if not who.throat or who.open_throat:
        return who
    scene.say(named(who), "'s throat has not had its rest, and reopens.")
    throat = Throat(who.throat.sealed, scene.clock, scarred=True)
    return scene.put(replace(who, throat=throat, bleeds_at=None, wakes_at=None))


def close(
    scene: Scene, who: Character, throat: Throat, *, poultice: bool = False, clean: bool = False
) -> Character:
    rules = scene.rules
    tender = Throat(0, throat.cut_at, throat.sealed, scene.clock + rules.throats.rest_minutes)
    wakes_at = scene.clock + rules.throats.wakes_after_minutes if who.passed_out else None
    who = scene.put(
        replace(who, throat=tender if throat.sealed else None, wakes_at=wakes_at, last_wound="neck")
    )
    rest = f", but reopens without {rules.throats.rest_minutes} minutes' rest" if throat.sealed else ""
    scene.say(named(who), f"'s throat is closed{rest}.")
    if not throat.scarred:
        who = scar(scene, who, "neck")
    return staunch(scene, who, poultice) if who.hp <= rules.bleeding.from_hp and not clean else who


def end_round(scene: Scene, who: Character, throat: Throat, *, aloud: bool) -> None:
    """The round has just ended, and the clock shows the next."""
    if throat.cut_at == scene.clock - 1:
        scene.put(replace(who, throat=replace(throat, effort="still")))
        return
    helper, rules = helper_of(scene, throat), scene.rules
    dice, eased = read_dice(rules.throats.aid), 0
    if helper:
        told = None if scene.cup.has("aid", who.key) else throat.aid_roll
        eased = max((told or scene.cup.roll("aid", who.key, dice, each=True)) + dice.bonus, 0)
    loss = max(figures.full_loss(throat, rules) - eased, 0)
    skilled = helper is not None and _is_skilled(scene, helper)
    sealed = min(share(eased, rules.throats.seals_percent, "up"), throat.base) if skilled else 0
    working = f"{throat.base}{'' if throat.effort == 'still' else f' x {rules.throats.times_if_active}'}"
    help_given = (f" - {eased} for ", mentioned(helper), "'s aid") if helper else ()
    throat = replace(
        throat, base=throat.base - sealed, sealed=throat.sealed + sealed, effort="still", aid_roll=None
    )
    who = scene.put(with_hp(replace(who, throat=throat), who.hp - loss, rules))
    ending = " and is dead." if who.dead else f"; {sealed} sealed." if sealed else "."
    tell = scene.say if aloud else scene.steps.add
    tell(named(who), f"'s throat costs {loss} ({working}", *help_given, ")", hit_points(who), ending)
    if not who.dead and not throat.base:
        close(scene, who, throat)


def helper_of(scene: Scene, throat: Throat) -> Character | None:
    helper = scene.characters.get(throat.helper or "")
    able = helper and not helper.dead and not helper.unconscious and throat.effort != "fighting"
    return helper if able else None


def _able(scene: Scene, key: str) -> Character:
    who = scene.living(key)
    if who.unconscious:
        raise Refusal("unconscious", f"{who.name} is unconscious and cannot act.")
    return who


def _is_skilled(scene: Scene, helper: Character) -> bool:
    known = f" {' '.join(words_of(helper.traits.proficiencies or ''))} "
    return any(f" {' '.join(words_of(skill))} " in known for skill in scene.rules.throats.skills)


def leave_patient(scene: Scene, helper: Character) -> None:
    for patient in [
        who for who in scene.characters.values() if who.throat and who.throat.helper == helper.key
    ]:
        if throat := patient.throat:
            scene.put(replace(patient, throat=replace(throat, helper=None, aid_roll=None)))
            scene.say(named(patient), " loses ", mentioned(helper), "'s aid.")


def _place_blade(scene: Scene, event: Hold, attacker: Character, target: Character) -> Blade:
    held = target.blade if target.blade and target.blade.holder == attacker.key else None
    unaware = target.unconscious or {"asleep", "stunned", "unaware"} & set(target.conditions)
    if not (held or event.victim or unaware):
        advice = (
            f'If {target.name} is, say so with "victim", or type "sleeping {target.name}". Otherwise attack.'
        )
        raise Refusal("aware", f"The victim must be sleeping, stunned, unconscious or unaware. {advice}")
    carried = None if is_nothing(attacker.traits.weapon) else attacker.traits.weapon
    weapon = event.weapon or (held.weapon if held else carried)
    if not weapon or not read_weapon(weapon, scene.rules).kind.small_blade:
        blades = listed((name for name, kind in scene.rules.weapons.items() if kind.small_blade), "or")
        raise Refusal("not_a_small_blade", f"{attacker.name} needs a small blade. Name the weapon: {blades}.")
    return Blade(attacker.key, weapon)
