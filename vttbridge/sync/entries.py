"""Our entries among people's words, in an injury or status cell."""

import re
from collections import Counter
from collections.abc import Iterable

from vttbridge.rules.gear import is_nothing

_GLUE = " \t\r,;-–—"


def lacking(these: Iterable[str], those: Iterable[str]) -> list[str]:
    """What is in the first and not in the second, counting repeats."""
    return list((Counter(these) - Counter(those)).elements())


def part(text: str, ours: list[str]) -> tuple[list[str], list[str]]:
    """Those of our entries that are in the text, and the lines that people typed."""
    present = []
    for entry in sorted(ours, key=len, reverse=True):
        if (rest := _without(text, entry, "\n")) != text:
            present.append(entry)
            text = rest
    return present, [line.strip() for line in text.split("\n") if not is_nothing(line)]


def rewritten(text: str, written: list[str], wanted: list[str], separator: str) -> str:
    """Take out what we no longer want and add what is new. Everything else stays, letter for letter."""
    for entry in lacking(written, wanted):
        text = _without(text, entry, separator)
    for entry in lacking(wanted, written):
        text = f"{text}{separator}{entry}" if text else entry
    return text


def _without(text: str, entry: str, separator: str) -> str:
    """Less one copy of the entry: the last that stands alone, or else the last that has a remark beside it."""
    pieces = text.split(separator)
    for index in reversed(range(len(pieces))):
        if pieces[index].strip() == entry:
            return separator.join(pieces[:index] + pieces[index + 1 :])
    if not (found := list(re.finditer(rf"(?<!\w){re.escape(entry)}(?!\w)", text))):
        return text
    before, after = text[: found[-1].start()], text[found[-1].end() :]
    return (
        before + after.lstrip(_GLUE)
        if after.partition("\n")[0].strip(_GLUE)
        else before.rstrip(_GLUE) + after
    )
