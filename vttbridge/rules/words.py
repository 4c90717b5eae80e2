"""Comparing what people type, and phrasing what we answer."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

DAY = 24 * 60
_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ`´′", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("‐‑–—−", "-")
    | {"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "þ": "th", "ł": "l", "đ": "d"}
)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The text without its case, accents, spare spaces or kind of apostrophe."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    bare = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(bare.casefold().translate(_PLAIN).split())


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text).replace("'", ""))


def hint(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest right word."""
    choices = {fold(choice): choice for choice in known}
    if near := difflib.get_close_matches(fold(word)[:80], choices, n=1, cutoff=0.5):
        return f'Did you mean "{choices[near[0]]}"?'
    return f"Use one of: {listed(choices.values(), 'or', most=20)}." if choices else "There are none."


def quoted(text: str) -> str:
    """What someone typed, on one line and short enough for a message."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 80 else f'"{line[:77]}..."'


def listed(items: Iterable[str], joint: str = "and", most: int = 12) -> str:
    names = list(items)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"


def duration(minutes: int) -> str:
    parts = ((minutes // DAY, "day"), (minutes % DAY // 60, "hour"), (minutes % 60, "minute"))
    return listed(counted(*part) for part in parts if part[0]) or "no time"


def game_time(clock: int) -> str:
    return f"Day {clock // DAY + 1}, {clock % DAY // 60:02}:{clock % 60:02}"


def summed(first: str, bonuses: Iterable[tuple[int, str]]) -> str:
    """Arithmetic to read aloud, such as `17 + 1 Strength - 2 stair`."""
    return first + "".join(f" {'+' if n > 0 else '-'} {abs(n)} {why}".rstrip() for n, why in bonuses if n)
