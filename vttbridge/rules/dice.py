"""Dice notation, as tabletops write it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import fold

MOST_SIDES = 1000
MOST_DICE = 100
MOST_POINTS = 9999
LONGEST = 100

_LABEL = re.compile(r"(?<!\[)\[[a-z][a-z ,/-]*\]")
_TERM = re.compile(r" ?([-+]) ?(?:([0-9]*)d([0-9]+|%)(?:(kh|kl|k)([0-9]*))?|([0-9]+)) ?")


@dataclass(frozen=True, slots=True)
class Handful:
    """Dice of one kind, of which the highest or lowest `kept` count."""

    count: int
    sides: int
    kept: int
    lowest: bool = False
    sign: int = 1

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.kept}" if self.kept < self.count else ""
        return f"{'+' if self.sign > 0 else '-'}{self.count}d{self.sides}{keep}"


@dataclass(frozen=True, slots=True)
class Dice:
    handfuls: tuple[Handful, ...]
    bonus: int = 0

    @property
    def least(self) -> int:
        """The lowest sum of the bare dice."""
        return sum(h.kept if h.sign > 0 else -h.kept * h.sides for h in self.handfuls)

    @property
    def most(self) -> int:
        return sum(h.kept * h.sides if h.sign > 0 else -h.kept for h in self.handfuls)

    @property
    def bare(self) -> str:
        return "".join(map(str, self.handfuls)).removeprefix("+")


@lru_cache(maxsize=256)
def die(sides: int, count: int = 1) -> Dice:
    return Dice((Handful(count, sides, count),))


@lru_cache(maxsize=1024)
def read_dice(notation: str) -> Dice:
    """Read `7`, `2d4+1`, `d%`, `2d20kh1`, `[[1d6]]` or `1d8[slashing]`."""
    if len(notation) > LONGEST:
        raise Refusal("bad_dice", f"Dice notation is at most {LONGEST} characters. Send the total instead.")
    text = re.sub(r"\[\[([^\[\]]*)\]\]", r"\1", _LABEL.sub("", fold(notation))).strip()
    text = text if text.startswith(("+", "-")) else f"+{text}"
    terms = list(_TERM.finditer(text))
    if "".join(term[0] for term in terms) != text:
        raise Refusal("bad_dice", f'"{notation}" is not a number or dice. Write it like 7, 1d8 or 2d4+1.')
    dice = Dice(
        tuple(_handful(term, notation) for term in terms if term[3]),
        sum(int(term[1] + term[6]) for term in terms if term[6]),
    )
    if sum(handful.count for handful in dice.handfuls) > MOST_DICE:
        raise Refusal("bad_dice", f'"{notation}" is more than {MOST_DICE} dice. Send the total instead.')
    if not 0 <= dice.most + dice.bonus <= MOST_POINTS:
        raise Refusal("bad_dice", f'"{notation}" must come to between 0 and {MOST_POINTS}.')
    return dice


def _handful(term: re.Match[str], notation: str) -> Handful:
    count, sides = int(term[2] or 1), 100 if term[3] == "%" else int(term[3])
    kept = int(term[5] or 1) if term[4] else count
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal("bad_dice", f'"{notation}": dice have 1 to {MOST_SIDES} sides.')
    if not 1 <= kept <= count:
        raise Refusal("bad_dice", f'"{notation}": roll at least one die, and keep no more than you roll.')
    return Handful(count, sides, kept, term[4] == "kl", 1 if term[1] == "+" else -1)
