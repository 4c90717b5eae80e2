"""Reading the names of gear and spells, as people write them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

from vttbridge.rules.dice import read_dice
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import Armour, Helmet, RuleSet, Shield, Spell, Weapon
from vttbridge.rules.words import fold, hint, words_of

Kind = TypeVar("Kind", Weapon, Armour, Shield, Helmet, Spell)

_NOTHING = {"", "none", "no", "na", "nil", "nothing", "unarmoured", "unarmored", "unarmed", "false", "0"}
_CLOTHES = {"robe", "robes", "clothes", "clothing", "cloak", "tunic"}
_DICE = re.compile(r"\b[0-9]*d(?:[0-9]+|%)(?: ?[-+] ?[0-9]+(?:d[0-9]+)?)*")
_MAGIC = re.compile(r"[-+] ?[0-9]{1,2}\b(?!-)")
_REMARK = re.compile(r"\([^()]*\)")
_BETWEEN_ITEMS = re.compile(r"(?:[,;&/\n]|\band\b|\bwith\b|\+(?! ?[0-9]))(?![^()]*\))")


@dataclass(frozen=True)
class Item(Generic[Kind]):
    name: str
    kind: Kind
    magic: int = 0
    quality: str = ""


@dataclass(frozen=True)
class Kit:
    armour: Item[Armour] | None = None
    shield: Item[Shield] | None = None
    helmet: Item[Helmet] | None = None
    unknown: tuple[str, ...] = ()
    """A sentence for each thing that the rules do not know."""


def is_nothing(text: str | None) -> bool:
    return "".join(words_of(text or "")) in _NOTHING


@lru_cache(maxsize=1024)
def read_weapon(text: str, rules: RuleSet) -> Item[Weapon]:
    """A weapon from the tables, or plain dice such as `bite 2d4`. Of a list, the first."""
    for written in (fold(text), _BETWEEN_ITEMS.split(fold(text.replace("\n", ",")))[0]):
        dice = _DICE.search(written)
        name = _DICE.sub("", written)
        if weapon := _look_up(name, rules.weapons, rules):
            # Dice beside a known name may already hold its magic, so only bare dice replace the table's.
            if dice and read_dice(dice[0]).bare != read_dice(weapon.kind.damage).bare:
                return Item(weapon.name, replace(weapon.kind, damage=dice[0], large=""))
            return weapon
    if dice:
        read_dice(dice[0])
        return Item(" ".join(words_of(name)) or dice[0], Weapon(dice[0]))
    advice = f'{hint(text, rules.weapons)} Or give its dice, as in "bite 2d4".'
    raise Refusal("unknown_gear", f'The rules do not know the weapon "{text}". {advice}')


@lru_cache(maxsize=1024)
def read_kit(armour: str | None, shield: str | None, helmet: str | None, rules: RuleSet) -> Kit:
    """What someone wears. People often list shield and helmet in the armour's cell."""
    kit = Kit()
    for slot, table, text in (
        ("armour", rules.armour, armour),
        ("shield", rules.shields, shield),
        ("helmet", rules.helmets, helmet),
    ):
        if is_nothing(text):
            continue
        whole = _wear(kit, text or "", slot, rules)
        for piece in () if whole else _BETWEEN_ITEMS.split(fold((text or "").replace("\n", ","))):
            trouble = f'The rules do not know the {slot} "{piece.strip()}". {hint(piece, table)}'
            kit = _wear(kit, piece, slot, rules) or replace(kit, unknown=(*kit.unknown, trouble))
        kit = whole or kit
    return kit


def read_spell(text: str, rules: RuleSet) -> Item[Spell]:
    if spell := _look_up(text, rules.spells, rules):
        return spell
    raise Refusal("unknown_spell", f'"{text}" is not a cure that the rules know. {hint(text, rules.spells)}')


def _wear(kit: Kit, text: str, slot: str, rules: RuleSet) -> Kit | None:
    # Under its own heading, "small metal" or "+1" needs no noun.
    for name in (text, f"{text} {slot}"):
        if armour := _look_up(name, rules.armour, rules):
            return None if kit.armour else replace(kit, armour=armour)
        if shield := _look_up(name, rules.shields, rules):
            return replace(kit, shield=shield)
        if helmet := _look_up(name, rules.helmets, rules):
            return replace(kit, helmet=helmet)
    plain = {word for word in words_of(_REMARK.sub("", text)) if word not in rules.ornaments}
    return kit if "".join(plain) in _NOTHING | _CLOTHES else None


def _look_up(text: str, table: Mapping[str, Kind], rules: RuleSet) -> Item[Kind] | None:
    magic = _MAGIC.search(fold(text))
    written = _MAGIC.sub(" ", fold(text))
    names = {alias: name for name, kind in table.items() for alias in (*kind.aliases, name)}
    squashed = {"".join(words_of(alias)): name for alias, name in names.items()}
    shuffled = {frozenset(words_of(alias)): name for alias, name in names.items()}
    for words in (words_of(written), words_of(_REMARK.sub(" ", written))):
        for kept in (words, [word for word in words if word not in rules.ornaments]):
            if name := squashed.get("".join(kept)) or shuffled.get(frozenset(kept)):
                quality = "mastercrafted" if "master" in written else "fine" if "fine" in written else ""
                return Item(name, table[name], int(magic[0].replace(" ", "")) if magic else 0, quality)
    return None
