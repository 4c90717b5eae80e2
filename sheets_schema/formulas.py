"""The little that we need to understand of formulas."""

import re

from sheets_schema.grid import Address, Book, Tab

_REFERENCE = re.compile(r"(?:(.+)!)?\$?([A-Za-z]{1,3})\$?([1-9]\d{0,6})")
_CELL = r"(?:(?:'(?:[^']|'')+'|\w+)!)?\$?[A-Z]{1,3}\$?\d{1,7}"
_DIFFERENCE = rf"({_CELL}|\d{{1,4}}) *- *({_CELL})"
_MAX_MINUS_DAMAGE = re.compile(
    rf"= *\+?(?:\(? *{_DIFFERENCE} *\)?"
    rf"|MAX\( *-\d\d+ *[,;] *{_DIFFERENCE} *\)|MAX\( *{_DIFFERENCE} *[,;] *-\d\d+ *\)"
    rf'|IF\( *(?:{_CELL} *= *""|ISBLANK\({_CELL}\)) *[,;] *"" *[,;] *{_DIFFERENCE} *\)) *',
    re.I,
)
VOLATILE = re.compile(r"\b(?:RAND|RANDBETWEEN|RANDARRAY|NOW|TODAY)\s*\(", re.I)
AGGREGATE = re.compile(
    r"= *(?:ROUND\()?(?:SUM|AVERAGE|MEDIAN|MIN|MAX)\(\$?([A-Z]+)\$?(\d+):\$?([A-Z]+)\$?(\d+)\)", re.I
)


def parse_reference(text: str) -> tuple[str, int, int] | None:
    """The tab's title (or ""), row and column of text such as `'Old party'!B2`."""
    match = _REFERENCE.fullmatch(text)
    if not match:
        return None
    title, column = match[1] or "", 0
    for letter in match[2].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    if title.startswith("'"):
        title = title[1:-1].replace("''", "'")
    return title, int(match[3]) - 1, column - 1


def tab_titled(book: Book, title: str) -> Tab | None:
    wanted = title.strip().casefold()
    return next((tab for tab in book.tabs.values() if tab.title.strip().casefold() == wanted), None)


def resolve(book: Book, home: int, text: str) -> Address | None:
    """The cell that a reference on the tab `home` means."""
    if not (reference := parse_reference(text)):
        return None
    title, row, column = reference
    tab = tab_titled(book, title) if title else book.tabs[home]
    return Address(tab.id, row, column) if tab else None


def max_minus_damage(book: Book, at: Address) -> tuple[Address | int, Address] | None:
    """The two sides of the subtraction, if that is what the cell's formula comes to."""
    match = _MAX_MINUS_DAMAGE.fullmatch(book.cell(at).formula or "")
    if not match:
        return None
    first, second = filter(None, match.groups())
    maximum = int(first) if first.isdigit() else resolve(book, at.tab, first)
    damage = resolve(book, at.tab, second)
    return (maximum, damage) if maximum is not None and damage else None
