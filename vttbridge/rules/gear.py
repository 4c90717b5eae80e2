"""Reading the names of gear and spells, as people write them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

from vttbridge.rules.dice import read_dice
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import Armour, Helmet, RuleSet, Shield, Spell, Weapon
from vttbridge.rules.words import fold, hint, quoted, words_of

Kind = TypeVar("Kind", bound=Weapon | Armour | Shield | Helmet | Spell)

_NOTHING = {
    "none", "no", "n", "na", "nil", "nothing", "unarmoured", "unarmored", "unarmed", "false", "0", "noshield",
    "nohelm", "nohelmet",
}  # fmt: skip
_TICKS = {"yes", "y", "true", "x", "1", "✓", "✔", "☑", "✅"}
_CLOTHES = {"robe", "robes", "clothes", "clothing", "cloak", "tunic"}
# In brackets, these words name other gear: "mail (ring)" is not mail with a remark.
_OTHER_ARMOUR = "ring scale splint banded brigandine field full bronze padded shield buckler helm helmet"
_DICE = re.compile(r"\b[0-9]*d(?:[0-9]+\b|%)(?: ?[-+] ?[0-9]+(?:d[0-9]+)?)*")
_MAGIC = re.compile(r"(?<![0-9])(?:\+ ?|-)[0-9]{1,2}\b(?!-)")
_BRACKETED_MAGIC = re.compile(r"\( ?([-+] ?[0-9]{1,2}) ?\)")
_REMARK = re.compile(r"\([^()]*\)")
_BETWEEN_ITEMS = re.compile(r"(?:[,;&/]|\band\b|\bwith\b|\bw/|\+(?! ?[0-9]))(?![^()]{0,200}\))")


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
    """A sentence for each cell that holds something that the rules do not know."""


class _Catalogue(Generic[Kind]):
    """One table of the rules, by every way of writing its names."""

    def __init__(self, table: Mapping[str, Kind], ornaments: set[str], other_gear: str = "") -> None:
        self.table, self.ornaments, self.other_gear = table, ornaments, set(other_gear.split())
        aliases = [(alias, name) for name, kind in table.items() for alias in kind.aliases]
        names = [(words_of(alias), name) for alias, name in (*aliases, *zip(table, table, strict=True))]
        self.squashed = {"".join(words): name for words, name in names if words}
        self.shuffled = {frozenset(words): name for words, name in names if words}
        self.vocabulary = {word for words, _ in names for word in words} - {"of"}

    def find(self, text: str) -> Item[Kind] | None:
        written = _MAGIC.sub(" ", fold(text))
        every_word = words_of(written)
        for words in (every_word, words_of(_REMARK.sub(" ", written))):
            for kept in (words, [word for word in words if word not in self.ornaments]):
                name = self.squashed.get("".join(kept)) or self.shuffled.get(frozenset(kept))
                if name and not self.changed_by(set(every_word) - set(kept), name, kept):
                    return Item(name, self.table[name], _magic(text), _quality(every_word))
        return None

    def changed_by(self, extra: set[str], name: str, words: list[str]) -> bool:
        """Whether words beside a name make it something else. A loose name ("shield") changes more easily."""
        in_full = "".join(words) == "".join(words_of(name))
        return bool(extra & self.other_gear or (not in_full and extra & self.vocabulary))


class _Catalogues:
    def __init__(self, rules: RuleSet) -> None:
        self.ornaments = ornaments = {word for text in rules.ornaments for word in words_of(text)}
        self.weapons = _Catalogue(rules.weapons, ornaments, "lucern")
        self.armour = _Catalogue(rules.armour, ornaments, _OTHER_ARMOUR)
        self.shields = _Catalogue(rules.shields, ornaments, "medium kite")
        self.helmets = _Catalogue(rules.helmets, ornaments)
        self.spells = _Catalogue(rules.spells, ornaments, "extra")


_catalogues = lru_cache(maxsize=32)(_Catalogues)


def is_nothing(text: str | None) -> bool:
    return "".join(words_of(text or "")) in _NOTHING or not fold(text or "").strip(" -_.")


@lru_cache(maxsize=1024)
def read_weapon(text: str, rules: RuleSet) -> Item[Weapon]:
    """A weapon from the tables, or plain dice such as `bite 2d4`. Of a list, the first."""
    weapons, (first, *rest) = _catalogues(rules).weapons, _pieces(text)
    # The books write "crossbow, hand", which is one weapon and not a list.
    if rest and (_DICE.fullmatch(rest[0]) or (rest[0].isalpha() and not weapons.find(rest[0]))):
        first = f"{first} ({rest[0]})"
    for written in (fold(text), first):
        dice, name = _DICE.search(written), _DICE.sub("", written)
        if weapon := weapons.find(name):
            # A bonus beside the table's own dice is usually magic or Strength, which would count twice.
            if dice and read_dice(dice[0]).bare != read_dice(weapon.kind.damage).bare:
                return _by_dice(weapon.name, replace(weapon.kind, damage=dice[0], large=""), name)
            return weapon
    if dice:
        return _by_dice(" ".join(words_of(_MAGIC.sub(" ", name))) or dice[0], Weapon(dice[0]), name)
    advice = f'{hint(text, rules.weapons)} Or give its dice, as in "bite 2d4".'
    raise Refusal("unknown_gear", f"The rules do not know the weapon {quoted(text)}. {advice}")


@lru_cache(maxsize=1024)
def read_kit(armour: str | None, shield: str | None, helmet: str | None, rules: RuleSet) -> Kit:
    """What someone wears. People often list shield and helmet in the armour's cell."""
    body, arm, head = (
        _read_cell(text or "", slot, rules)
        for slot, text in (("armour", armour), ("shield", shield), ("helmet", helmet))
    )
    return Kit(
        body.armour,
        arm.shield or body.shield or head.shield,
        head.helmet or body.helmet or arm.helmet,
        body.unknown + arm.unknown + head.unknown,
    )


def read_spell(text: str, rules: RuleSet) -> Item[Spell]:
    if spell := _catalogues(rules).spells.find(text):
        return spell
    raise Refusal(
        "unknown_spell", f"{quoted(text)} is not a cure that the rules know. {hint(text, rules.spells)}"
    )


def _read_cell(text: str, slot: str, rules: RuleSet) -> Kit:
    kit = Kit()
    if is_nothing(text):
        return kit
    if whole := _wear(kit, slot if fold(text) in _TICKS else text, slot, rules):
        return whole
    for piece in dict.fromkeys(_pieces(text)):
        if not (more := kit if is_nothing(piece) else _wear(kit, piece, slot, rules)):
            return replace(kit, unknown=(_trouble(piece, slot, rules),))
        kit = more
    return kit


def _trouble(piece: str, slot: str, rules: RuleSet) -> str:
    if _wear(Kit(), piece, slot, rules):
        return f"With {quoted(piece)}, the {slot} names two things of one kind. Keep the one that is worn."
    names = {"armour": list(rules.armour), "shield": list(rules.shields), "helmet": list(rules.helmets)}
    return f"The rules do not know the {slot} {quoted(piece)}. {hint(piece, names[slot])}"


def _wear(kit: Kit, text: str, slot: str, rules: RuleSet) -> Kit | None:
    """The kit with this added, or None if it is unknown or its place is taken."""
    known = _catalogues(rules)
    # Under its own heading, "small metal" or "+1" needs no noun.
    for name in (text, f"{text} {slot}"):
        if slot == "armour" and (armour := known.armour.find(name)):
            return None if kit.armour else replace(kit, armour=armour)
        if shield := known.shields.find(name):
            return None if kit.shield else replace(kit, shield=shield)
        if helmet := known.helmets.find(name):
            return None if kit.helmet else replace(kit, helmet=helmet)
    plain = [word for word in words_of(_REMARK.sub("", fold(text))) if word not in known.ornaments]
    return kit if "".join(plain) in _NOTHING | _CLOTHES else None


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in _BETWEEN_ITEMS.split(fold(text.strip().replace("\n", ",")))]


def _by_dice(name: str, kind: Weapon, written: str) -> Item[Weapon]:
    """Dice that have a bonus of their own are taken to hold the weapon's magic."""
    return Item(name, kind, 0 if read_dice(kind.damage).bonus else _magic(written))


def _magic(text: str) -> int:
    """The +1 of "sword +1" or "sword (+1)", but not of "sword (+1 against giants)"."""
    magic = _MAGIC.search(_REMARK.sub(" ", _BRACKETED_MAGIC.sub(r" \1 ", fold(text))))
    return int(magic[0].replace(" ", "")) if magic else 0


def _quality(words: list[str]) -> str:
    if {"master", "mastercrafted", "masterwork"}.intersection(words):
        return "mastercrafted"
    return "fine" if "fine" in words else ""
