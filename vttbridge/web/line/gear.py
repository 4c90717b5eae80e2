"""Finding where the name of a piece of gear, a class or a cure ends. The rules say which there are."""

from collections.abc import Container
from contextlib import suppress
from functools import lru_cache

from vttbridge.rules.gear import read_kit, read_spell, read_weapon
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import fold, words_of
from vttbridge.web.line.words import Words, is_signed

WORN = ("armour", "shield", "helmet")
MOST_WORDS = 8


def _names_its_roll(words: Words, ahead: int) -> bool:
    """Whether a bonus is like "+2 to hit", and so is not a weapon's magic."""
    return words.peek(ahead + 1) == "to" and words.peek(ahead + 2) in ("hit", "damage")


class Glossary:
    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        tables = (rules.weapons, rules.armour, rules.shields, rules.helmets, rules.spells)
        names = [fold(n) for table in tables for name, kind in table.items() for n in (name, *kind.aliases)]
        self._ornaments = {fold(word) for word in rules.ornaments}
        # The short forms that a sheet may use, such as "f", would swallow too much here.
        groups = rules.class_groups.values()
        self.classes = {name for group in groups for name in group.classes if len(name) > 3} - self._ornaments
        self.words = self._ornaments | {
            word for name in names for word in (*Words(name).folded, *words_of(name), "".join(words_of(name)))
        }
        self._field_of = lru_cache(maxsize=1024)(self._classify)

    def is_class(self, word: str) -> bool:
        return self.classes.issuperset(word.split("/"))

    def measure(self, words: Words, wanted: Container[str]) -> tuple[str, int] | None:
        """The field that the next words would fill, and how many of them it takes."""
        longest = self._reach(words)
        for count in range(longest, 0, -1):
            name, last = " ".join(map(words.peek, range(count))), words.peek(count - 1)
            # The rules ignore the order of words, and would take "hand axe hand" for an axe.
            if name.count("(") != name.count(")") or len(set(name.split())) < count:
                continue
            field = self._field_of(name)
            # In "leather fine long sword" it is the sword that is fine.
            trails = last in self._ornaments and (field, last[:4]) != ("armour", "armo")
            if field in wanted and not trails:
                return field, count
        return None

    def _reach(self, words: Words) -> int:
        """How many words could belong to one name, which has at most one magic bonus."""
        magic = False
        for count in range(MOST_WORDS):
            word = words.peek(count)
            if not magic and is_signed(word) and "d" not in word and not _names_its_roll(words, count):
                magic = True
            elif word not in self.words and not (count and word in ("(", ")")):
                return count
        return MOST_WORDS

    def _classify(self, name: str) -> str:
        if not any(map(str.isalpha, name)):
            return ""
        with suppress(Refusal):
            read_weapon(name, self._rules)
            return "weapon"
        with suppress(Refusal):
            read_spell(name, self._rules)
            return "spell"
        kit = read_kit(name, None, None, self._rules)
        worn = [slot for slot in WORN if getattr(kit, slot)]
        return worn[0] if len(worn) == 1 and not kit.unknown else ""


glossary_of = lru_cache(maxsize=32)(Glossary)
