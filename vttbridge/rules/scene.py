"""One event being resolved: the characters as they change, the dice, and the telling."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vttbridge.rules.character import Character, World
from vttbridge.rules.cup import Cup
from vttbridge.rules.dice import read_dice
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import summed


class Private(str):
    """Words for the DM alone, such as an NPC's numbers."""

    public = ""


class Hidden(str):
    """Stands first in a sentence about someone whom the players have not met."""


@dataclass(frozen=True)
class Telling:
    for_dm: list[str]
    for_players: list[str]

    def add(self, *parts: str) -> None:
        self.for_dm.append(_one_line(parts))
        if not isinstance(parts[0], Hidden):
            self.for_players.append(_one_line([p.public if isinstance(p, Private) else p for p in parts]))


def _one_line(parts: Iterable[str]) -> str:
    return " ".join("".join(parts).splitlines())


def private(text: str, public: str) -> str:
    words = Private(text)
    words.public = public
    return words


def numbers(text: str, *about: Character, public: str = "") -> str:
    """The text, which players get as `public` if it is about an NPC."""
    return private(text, public) if any(who.npc for who in about) else text


def named(who: Character) -> str:
    return Hidden(who.name) if who.hidden else who.name


def mentioned(who: Character) -> str:
    """His name, in a sentence about someone else."""
    return private(who.name, "someone") if who.hidden else who.name


def hit_points(who: Character) -> str:
    return numbers(f", {who.hp}/{who.max_hp} HP", who)


class Scene:
    def __init__(self, world: World, rules: RuleSet, cup: Cup, date: str) -> None:
        self.rules, self.cup, self.date = rules, cup, date
        self.clock = world.clock
        self.characters = dict(world.characters)
        self.involved: dict[str, None] = {}
        self.summary, self.steps = Telling([], []), Telling([], [])

    def __getitem__(self, key: str) -> Character:
        if key not in self.characters:
            raise Refusal("not_in_play", f'"{key.partition("~")[0].title()}" is not in play at that point.')
        return self.characters[key]

    def __iter__(self) -> Iterator[Character]:
        return iter(list(self.characters.values()))

    def living(self, key: str) -> Character:
        who = self[key]
        if who.dead:
            raise Refusal("dead", f"{who.name} is dead. Undo the blow, or set HP, if that is a mistake.")
        return who

    def put(self, who: Character) -> Character:
        self.characters[who.key] = who
        self.involved[who.key] = None
        return who

    def say(self, *parts: str) -> None:
        """Add a sentence to the summary, which is a step too."""
        self.summary.add(*parts)
        self.steps.add(*parts)

    def amount(self, notation: str, name: str, who: Character) -> int:
        """A number as it is given, or the dice that it stands for."""
        dice = read_dice(notation)
        face = self.cup.roll(name, who.key, dice)
        total = max(face + dice.bonus, 0)
        if dice.handfuls:
            self.steps.add(
                f"{name.title()}: {summed(f'{face} on {dice.bare}', [(dice.bonus, '')])} = {total}."
            )
        return total
