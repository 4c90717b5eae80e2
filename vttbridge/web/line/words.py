"""A line as a row of words, and a place in it."""

import html
import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from typing import TypeVar

from rapidfuzz.distance import OSA

from vttbridge.rules.words import fold
from vttbridge.web.fields import whole

Meaning = TypeVar("Meaning")

MARKS = frozenset(",;:=.!?()") | {"...", "&"}
_ARTICLES = frozenset(("a", "an", "the", "his", "her", "its", "their", "my"))
SMALL = MARKS | _ARTICLES | {
    "'s", "and", "to", "at", "in", "on", "of", "for", "with", "by", "from", "using", "please", "is", "now",
}  # fmt: skip
SPELLED = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "eleven": 11, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30,
}  # fmt: skip
LONGEST_PHRASE = 3

# One character for one, so that a word's place in the plain text is its place in the typed text.
_PLAIN = str.maketrans("’‘ʼ`´′“”″„«»‐‑–—−", "''''''\"\"\"\"\"\"-----")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_TAG = re.compile(r"</?[a-z][^<>]*+>", re.IGNORECASE)
_BREAK = re.compile(r"</?(?:p|div|br)\b[^<>]*+>", re.IGNORECASE)
_WRAPPED = re.compile(r"\s*+<(?:p|div|span)\b", re.IGNORECASE)
_DICE = r"\[\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]\]|\d*+d(?:\d++|%)(?:k[hl]?\d*+)?(?!\w)!?"
_IS_DICE = re.compile(_DICE)
_WORD = re.compile(
    rf"""
    (?:[-+][ ]?)? (?:{_DICE} | (?:(?<!\w)\.)?\d++(?:[./]\d++)*+) (?:[ ]?\[[^\[\]]*+\])?  # 7, +2, 1d8[slashing]
    | [^\W\d]\w*+ (?:(?:[-/]|'(?!s\b))[^\W\d]\w*+)*+                                     # two-handed, O'Neil
    | 's\b | "[^"]*+" | {_TAG.pattern} | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)


def unwrapped(text: str) -> str:
    """The line without the HTML that a chat box puts round it."""
    if _WRAPPED.match(text):
        text = _TAG.sub("", _BREAK.sub(" ", text))
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", html.unescape(text))).split())


def is_dice(word: str) -> bool:
    return _IS_DICE.match(word) is not None


def is_signed(word: str) -> bool:
    return len(word) > 1 and word[0] in "+-"


def is_quoted(word: str) -> bool:
    return len(word) > 1 and word[0] == '"'


def number_in(word: str) -> int | None:
    return SPELLED.get(word) if word.isalpha() else whole(word)


def slip_for(word: str, known: Iterable[str]) -> str | None:
    """The word that a thumb missed. A looser likeness would offer "heals" for "deals"."""
    near = sorted(
        (OSA.distance(word, other), other) for other in known if other[:1] == word[:1] and other[2:]
    )
    slips = (len(word) > 2) + (len(word) > 6) if word.isalpha() else 0
    return near[0][1] if near and 0 < near[0][0] <= slips else None


class Words:
    def __init__(self, text: str) -> None:
        self.text = text
        found = list(_WORD.finditer(text.replace("— ", ", ").translate(_PLAIN)))
        self.spans = [word.span() for word in found]
        self.folded = [fold(word[0]) for word in found]
        self.at = 0

    def __bool__(self) -> bool:
        return self.at < len(self.folded)

    def peek(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.folded[at] if 0 <= at < len(self.folded) else ""

    def lead(self) -> str:
        """The word that led up to this one, such as the "with" of "with his axe"."""
        return self.peek(-2 if self.peek(-1) in _ARTICLES else -1)

    def typed(self, count: int) -> str:
        """The next words, letter for letter."""
        spans = self.spans[self.at : self.at + count]
        return self.text[spans[0][0] : spans[-1][1]] if spans else ""

    def take(self, count: int = 1) -> str:
        text = self.typed(count)
        self.at += count
        return text

    def accept(self, *choices: str) -> bool:
        found = self.peek() in choices
        self.at += found
        return found

    def phrase(self, meanings: Mapping[str, Meaning]) -> Meaning | None:
        """Take the longest phrase that has a meaning."""
        for count in range(min(LONGEST_PHRASE, len(self.folded) - self.at), 0, -1):
            if (phrase := " ".join(self.folded[self.at : self.at + count])) in meanings:
                self.at += count
                return meanings[phrase]
        return None

    def number(self) -> int | None:
        number = number_in(self.peek())
        self.at += number is not None
        return number

    def quotation(self) -> str | None:
        return self.take()[1:-1] if is_quoted(self.peek()) else None

    def rest(self) -> str:
        """All that is left, without quotes round the whole of it."""
        if is_quoted(self.peek()) and set(self.folded[self.at + 1 :]) <= MARKS:
            text, self.at = self.typed(1)[1:-1], len(self.folded)
            return text
        return self.take(len(self.folded) - self.at)

    def run(self, until: Container[str]) -> int:
        """How many plain words come before the first of these."""
        count = 0
        while (word := self.peek(count))[:1].isalpha() and word not in until and not is_dice(word):
            count += 1
        return count

    def skip_small(self, small: Container[str] = SMALL) -> bool:
        """Step over one word that carries no meaning."""
        word = self.peek()
        dash = word == "-" and self.peek(1)[:1].isalpha()
        found = bool(self) and (word in small or dash or (word[:1] == "<" and len(word) > 1))
        self.at += found
        return found

    def with_word(self, word: str) -> str:
        """The whole line, with this in place of the next word."""
        start, end = self.spans[self.at]
        return self.text[:start] + word + self.text[end:]
