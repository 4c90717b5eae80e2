"""Our entries among people's words, in an injury or status cell."""

import re
from collections import Counter
from collections.abc import Iterable

from vttbridge.rules.gear import is_nothing

_GLUE = " \t\r,;-–—"


def lacking(these: Iterable[str], those: Iterable[str]) -> list[str]:
    """What is in the first and not in the second, counting repeats."""
    return list((Counter(these) - Counter(those)).elements())


def words_in(status: str) -> list[str]:
    return [word.strip() for word in re.split("[,;\n]", status)]


def part(text: str, ours: list[str]) -> tuple[list[str], list[str]]:
    """Those of our entries that are in an injury cell, and the lines that people typed."""
    present = []
    for entry in sorted(ours, key=len, reverse=True):
        if (rest := _without(text, entry, is_status=False)) != text:
            present.append(entry)
            text = rest
    return present, [line.strip() for line in text.split("\n") if not is_nothing(line)]


def rewritten(text: str, written: list[str], wanted: list[str], *, is_status: bool) -> str:
    """Take out what we no longer want and add what is new. Everything else stays, letter for letter."""
    for entry in lacking(written, wanted):
        text = _without(text, entry, is_status=is_status)
    return _separator(is_status).join(filter(None, (text, *lacking(wanted, written))))


def _separator(is_status: bool) -> str:
    return ", " if is_status else "\n"


def _without(text: str, entry: str, *, is_status: bool) -> str:
    """Less one copy of the entry: the last that stands alone, or else the last that has a remark beside it."""
    pieces = text.split(_separator(is_status))
    for index in reversed(range(len(pieces))):
        if pieces[index].strip() == entry:
            return _separator(is_status).join(pieces[:index] + pieces[index + 1 :])
    # A status is an everyday word, so within a phrase such as "not dead yet" it is theirs.
    pattern = r"(?<![^,;\n]) *{} *(?![^,;\n])" if is_status else r"(?<!\w){}(?!\w)"
    if not (found := list(re.finditer(pattern.format(re.escape(entry)), text))):
        return text
    before, after = text[: found[-1].start()], text[found[-1].end() :]
    if after.partition("\n")[0].strip(_GLUE):
        return before + after.lstrip(_GLUE)
    return before.rstrip(_GLUE) + after
