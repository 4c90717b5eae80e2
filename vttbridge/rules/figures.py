"""The numbers that follow from a character's traits and wounds."""

import re
from functools import lru_cache

from vttbridge.rules.body import OTHER_SIDE, arm_of
from vttbridge.rules.character import Character, Throat, Traits
from vttbridge.rules.gear import Item, Kit, is_nothing, read_kit, read_weapon
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import Armour, RuleSet, Shield, share
from vttbridge.rules.words import fold, hint, quoted, words_of


def full_con(traits: Traits, rules: RuleSet) -> int:
    return traits.constitution or rules.characters.missing_score


def derived_max_hp(traits: Traits, rules: RuleSet) -> int:
    numbers = rules.characters
    return max(1, share(full_con(traits, rules), numbers.hp_percent_of_con, numbers.hp_round))


def current(score: int | None, who: Character, rules: RuleSet) -> int:
    """An ability score, less what HP below 0 takes off it."""
    percent = 100 + min(who.hp, 0) * rules.characters.weakening_percent
    return max(1, (score or rules.characters.missing_score) * percent // 100)


def strength(who: Character, rules: RuleSet) -> int:
    return current(int((who.traits.strength or "0").partition("/")[0]), who, rules)


def strength_bonuses(who: Character, rules: RuleSet) -> tuple[int, int]:
    """To hit, and to damage."""
    tables, score = rules.abilities, strength(who, rules)
    percentile = (who.traits.strength or "").partition("/")[2]
    if percentile and score == 18:
        band = sum((int(percentile) or 100) > top for top in tables.exceptional_up_to[:-1])
        return tables.exceptional_hit[band], tables.exceptional_damage[band]
    return tables.strength_hit[score - 1], tables.strength_damage[score - 1]


def kit_of(who: Character, rules: RuleSet) -> Kit:
    return read_kit(who.traits.armour, who.traits.shield, who.traits.helmet, rules)


def known_kit(who: Character, rules: RuleSet) -> Kit:
    """For when the result depends on what he wears, so that a guess would be a wrong result."""
    kit = kit_of(who, rules)
    if kit.unknown:
        cure = f"Retype it, set it (set {who.name} armour chain mail) or add it to the house rules."
        raise Refusal("unknown_gear", f"{who.name}: {kit.unknown[0]} {cure}")
    return kit


def unknown_traits(traits: Traits, rules: RuleSet) -> list[str]:
    """A sentence for each piece of gear, or class, that the rules do not know."""
    troubles = list(read_kit(traits.armour, traits.shield, traits.helmet, rules).unknown)
    try:
        if traits.weapon and not is_nothing(traits.weapon):
            read_weapon(traits.weapon, rules)
    except Refusal as refusal:
        troubles.append(str(refusal))
    if traits.classes and not is_nothing(traits.classes) and class_thac0(traits.classes, None, rules) is None:
        known = [name for group in rules.class_groups.values() for name in group.classes if len(name) > 3]
        troubles.append(
            f"The rules do not know the class {quoted(traits.classes)}. {hint(traits.classes, known)}"
        )
    return troubles


def unusable_hands(who: Character) -> set[str]:
    return {arm_of(injury.place) for injury in who.injuries if injury.disables_hand} - {""}


def natural_hand(who: Character) -> str:
    return who.traits.hand or "right"


def fighting_hand(who: Character) -> str:
    hand = natural_hand(who)
    return OTHER_SIDE[hand] if hand in unusable_hands(who) else hand


def sound_armour(who: Character, kit: Kit) -> Item[Armour] | None:
    return None if who.armour_torn else kit.armour


def raised_shield(who: Character, kit: Kit) -> Item[Shield] | None:
    return None if who.shield_broken or unusable_hands(who) else kit.shield


@lru_cache(maxsize=1024)
def class_thac0(classes: str | None, level: str | None, rules: RuleSet) -> int | None:
    """The best of several classes, each at its own level if there is one for each."""
    by_name = {fold(name): group for group in rules.class_groups.values() for name in group.classes}
    words = re.findall(r"[^\d ]+", " ".join(words_of(classes or "")))
    groups = [by_name[word] for word in words if word in by_name]
    levels = _levels(classes, level) or [1]
    if len(levels) != len(groups):
        levels = [max(levels)] * len(groups)
    gains = [
        group.improves_by * (max(level - 1, 0) // group.every)
        for group, level in zip(groups, levels, strict=True)
    ]
    return rules.characters.thac0 - max(gains) if gains else None


def _levels(classes: str | None, level: str | None) -> list[int]:
    """From "5th" or "4/5 (9000 xp)", or else from a class written as "F5"."""
    for text in (level, classes):
        if numbers := re.findall(r"\d+", re.sub(r"\([^()]{3,}\)", "", text or "")):
            return [int(number) for number in numbers]
    return []


def _given(by_event: int | None, by_sheet: int | None, traits: Traits, rules: RuleSet) -> int | None:
    if by_event is not None or by_sheet is None:
        return by_event
    known = class_thac0(traits.classes, traits.level, rules) is not None
    return None if rules.characters.derived and known and _levels(traits.classes, traits.level) else by_sheet


def base_thac0(who: Character, rules: RuleSet) -> int:
    traits = who.traits
    if (given := _given(traits.thac0, traits.sheet_thac0, traits, rules)) is not None:
        return given
    by_class = class_thac0(traits.classes, traits.level, rules)
    return rules.characters.thac0 if by_class is None else by_class


def thac0_penalties(who: Character, rules: RuleSet) -> list[tuple[int, str]]:
    armour = kit_of(who, rules).armour
    off_hand = fighting_hand(who) != natural_hand(who) and not who.traits.learned_hand
    return [
        (armour.kind.thac0, armour.name) if armour else (0, ""),
        (sum(injury.thac0 for injury in who.injuries), "injury"),
        (rules.attacks.off_hand_penalty if off_hand else 0, "other hand"),
    ]


def thac0(who: Character, rules: RuleSet) -> int:
    return base_thac0(who, rules) + sum(penalty for penalty, _ in thac0_penalties(who, rules))


def armour_class(who: Character, rules: RuleSet) -> int:
    traits, numbers = who.traits, rules.characters
    if (given := _given(traits.ac, traits.sheet_ac, traits, rules)) is not None:
        return given
    dexterity = rules.abilities.dexterity_ac[current(traits.dexterity, who, rules) - 1]
    if numbers.derived:
        by_class = class_thac0(traits.classes, traits.level, rules)
        return (numbers.ac if by_class is None else by_class - numbers.ac_below_thac0) + dexterity
    kit = kit_of(who, rules)
    armour, shield = sound_armour(who, kit), raised_shield(who, kit)
    worn = armour.kind.ac - armour.magic if armour else numbers.ac
    return worn - (shield.kind.ac_bonus + shield.magic if shield else 0) + dexterity


def full_loss(throat: Throat, rules: RuleSet) -> int:
    """What an open throat costs this round, before any aid."""
    return throat.base * (1 if throat.effort == "still" else rules.throats.times_if_active)


def minutes_to_live(who: Character, clock: int, rules: RuleSet) -> int | None:
    """How long he has if nobody helps and he lies still from now on."""
    reserve = who.hp - rules.characters.dead_at
    if throat := who.open_throat:
        first = 0 if throat.cut_at == clock else full_loss(throat, rules)
        return 1 + max(-(-(reserve - first) // throat.base), 0)
    if who.bleeds_at is None:
        return None
    losses = -(-reserve // rules.bleeding.loses)
    return who.bleeds_at - clock + max(losses - 1, 0) * rules.bleeding.every_minutes
