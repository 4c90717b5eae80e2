"""The fields of a character, and how each is read from a cell."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from sheets_schema.grid import Cell, Value

FieldValue = str | int | bool

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
INJURIES = ("scarring", "maiming", "infection")
WRITTEN = ("hp", *INJURIES, "status")
FREE_TEXT = frozenset((*INJURIES, "status"))
NUMERIC = frozenset((*ABILITIES, "level", "hp", "max_hp", "ac", "thac0"))
NAME_LIMIT = 80

_AS_TYPED = frozenset(("class", "armour", "shield", "helmet", "weapon", "proficiencies"))
_NOTHING = frozenset(("", "-", "--", "---", "none", "n/a", "na", "nil", "nothing"))
_YES = frozenset(("yes", "y", "true", "x", "1", "✓", "✔", "☑", "✅"))
_NO = _NOTHING | {"no", "n", "false", "0", "☐", "✗", "✘"}
_DASHES = str.maketrans("−–—‑⁄／", "----//", "\u200b\ufeff")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WHOLE = re.compile(r"'?([+-]?) ?(\d{1,9})(?:[.,]0+)?\*?(?: ?hp)?(?: ?\([^()]*\))?")
_PERCENTILE = re.compile(r"[/(]? ?(\d{1,2}|100) ?%?\)?")
_EXCEPTIONAL = re.compile(r"[='\"]?18 ?(?:[-/\\:.,] ?|\( ?(?=\d))(\d{1,2}|100) ?%?\)?")
_EIGHTEENTH = re.compile(r"18[-/. ](\d\d?|[a-z]{3})[a-z]*(?:[-/. ]\d+)?|\d{4}-(\d\d)-18|18:(\d\d)(?::00)?")
_HP_OF_MAX = re.compile(
    r"(\s*'?)([-+−–]?\d{1,9})(\s*(?:[/\\|(]|of|out of)\s*)(\d{1,9})([\s)]*(?:hp\s*)?)", re.I
)
_HP_MAX_FIRST = re.compile(r"\s*(\d+)(\s*[/\\|(]\s*)([-+−–]?\d+)([\s)]*)")
_LEVEL = re.compile(r"(?<![\d.])(\d{1,2})(?![\d.])(?:st|nd|rd|th)?")
_LEVELS = re.compile(r"(?:(?:level|lvl?|l)\.? ?)?\d\d?(?:st|nd|rd|th)?(?: ?[/\\,&] ?\d\d?){0,3}(?: level)?")


class UnreadableError(Exception):
    """A cell does not hold what its field needs. The message is the cure."""


def tidy(value: Value) -> str:
    """The text with plain dashes and single spaces."""
    return " ".join(str(value).translate(_DASHES).split())


def read_cell(field: str, cell: Cell) -> FieldValue | None:
    """The field's value, or None for a blank."""
    if field == "str" and (exceptional := _mangled_strength(cell)):
        return exceptional
    if cell.is_error:
        raise UnreadableError("Mend the formula, or type the value over it.")
    if cell.is_date and field not in FREE_TEXT:
        raise UnreadableError(
            "The spreadsheet has made it a date. Choose Format > Number > Plain text, then type it again."
        )
    return read_value(field, cell.value)


@lru_cache(maxsize=16384, typed=True)
def read_value(field: str, value: Value) -> FieldValue | None:
    if value is None:
        return None
    if field in FREE_TEXT:
        return None if isinstance(value, bool) else str(value) or None
    text = tidy(value)
    if not text or (field in NUMERIC and text.lower() in _NOTHING):
        return None
    read = _READERS[field](text)
    return str(value).strip() if read == text and field in _AS_TYPED else read


def fits(field: str, cell: Cell) -> bool:
    """Whether the cell holds a value for the field."""
    try:
        return read_cell(field, cell) is not None
    except UnreadableError:
        return False


def hp_of_max(value: Value) -> tuple[int, str] | None:
    """For text such as "5 / 7": the maximum, and a format that writes both in the same style."""
    match = _HP_OF_MAX.fullmatch(value) if isinstance(value, str) else None
    return (int(match[4]), f"{match[1]}{{}}{match[3]}{{}}{match[5]}") if match else None


def current_first(value: Value) -> Value:
    """Text such as "7/5" turned round."""
    match = _HP_MAX_FIRST.fullmatch(value) if isinstance(value, str) else None
    return match.expand(r"\3\2\1\4") if match else value


def hp_remark(value: Value) -> str:
    """What follows the number in text such as "7 (bound)"."""
    return re.sub(r"^\D*\d+(?:[.,]0+)?", "", value).rstrip() if isinstance(value, str) else ""


def with_percentile(cell: Cell) -> str:
    """Strength 18, given the cell that holds its percentile."""
    value = cell.value
    if isinstance(value, float) and 0 < value < 1:
        value = round(value * 100)
    # A typed 00 becomes the number 0; a formula's 0 is a blank that was copied.
    if value is None or tidy(value).lower() in _NOTHING or (cell.formula and value == 0):
        return "18"
    if match := _PERCENTILE.fullmatch(tidy(value)):
        return _exceptional(match[1])
    raise UnreadableError("Type a percentile from 01 to 100, or clear it.")


def split_class_and_level(text: str) -> tuple[str, str]:
    """Splits "Fighter 3/Thief 4" into "Fighter/Thief" and "3/4"."""
    classes = re.sub(r"(?i)\b(?:level|lvl?)\b\.?|[()]", " ", _LEVEL.sub(" ", text))
    parts = (tidy(part).strip("-, ") for part in classes.split("/"))
    return "/".join(filter(None, parts)), "/".join(_LEVEL.findall(text))


def _exceptional(percentile: str) -> str:
    return f"18/{int(percentile) % 100:02}"


def _mangled_strength(cell: Cell) -> str | None:
    """18/05 as Sheets keeps it: a date, a time, a decimal or a division."""
    if cell.formula and (match := _EXCEPTIONAL.fullmatch(cell.formula)) and "/" in cell.formula:
        return _exceptional(match[1])
    if cell.is_date and (match := _EIGHTEENTH.fullmatch(str(cell.value).lower())):
        part = match[1] or match[2] or match[3]
        if part in _MONTHS:
            return _exceptional(str(_MONTHS.index(part) + 1))
        return _exceptional(part) if part.isdigit() else None
    return None


def _whole(low: int, high: int, text: str) -> int:
    match = _WHOLE.fullmatch(text.lower())
    if match and low <= (number := int(match[1] + match[2])) <= high:
        return number
    raise UnreadableError(f"Type a whole number from {low} to {high}.")


def _strength(text: str) -> str:
    if re.fullmatch(r"18[.,][1-9]", text):
        text += "0"  # 18.50 is kept as 18.5
    match = _EXCEPTIONAL.fullmatch(text)
    if match and not re.fullmatch(r"18[.,]0|18 ?\(\d\)", text):
        return _exceptional(match[1])
    return str(_whole(1, 25, text))


def _hit_points(text: str) -> int:
    if match := _HP_OF_MAX.fullmatch(text):
        maximum, text = _whole(1, 9999, match[4]), match[2]
        if "(" in match[3] and _whole(-9999, 9999, text) > maximum:
            raise UnreadableError("Put the current HP first and the maximum second, as in 5/7.")
    return _whole(-9999, 9999, text)


def _level(text: str) -> str:
    if not _LEVELS.fullmatch(text.lower()):
        return str(_whole(0, 99, text))
    return "/".join(str(int(level)) for level in re.findall(r"\d+", text))


def _name(text: str) -> str:
    if re.search(r"[\x00-\x1f\x7f-\x9f]", text):
        raise UnreadableError("It has hidden control characters. Type it again.")
    if len(text) > NAME_LIMIT:
        raise UnreadableError(f"Shorten it to {NAME_LIMIT} characters or fewer.")
    return text


def _gear(text: str) -> str:
    return "" if text.lower() in _NO else text


def _worn(item: str, text: str) -> str:
    return item if text.lower() in _YES else _gear(text)


def _hand(text: str) -> str | None:
    if match := re.fullmatch(r"(?:(l)(?:eft|h)?|r(?:ight|h)?)(?:[- ]?hand(?:ed)?)?", text.lower()):
        return "left" if match[1] else "right"
    if text.lower() in _NOTHING | {"both", "either", "ambidextrous"}:
        return None
    raise UnreadableError("Type left or right.")


def _yes_or_no(text: str) -> bool:
    if text.lower() in _YES | _NO:
        return text.lower() in _YES
    raise UnreadableError("Type yes or no, or use a tick box.")


def _large(text: str) -> bool:
    size = text.lower()
    if size in ("t", "s", "m", "tiny", "small", "medium", "man-sized"):
        return False
    return size in ("l", "h", "g", "large", "huge", "gargantuan") or _yes_or_no(text)


_READERS: dict[str, Callable[[str], FieldValue | None]] = {
    "name": _name,
    "str": _strength,
    **dict.fromkeys(ABILITIES[1:], partial(_whole, 1, 25)),
    "class": _gear,
    "level": _level,
    "hp": _hit_points,
    "max_hp": partial(_whole, 1, 9999),
    "ac": partial(_whole, -20, 30),
    "thac0": partial(_whole, -20, 30),
    "armour": _gear,
    "shield": partial(_worn, "shield"),
    "helmet": partial(_worn, "helmet"),
    "weapon": _gear,
    "proficiencies": _gear,
    "hand": _hand,
    "specialised": _yes_or_no,
    "mounted": _yes_or_no,
    "large": _large,
}
FIELDS = (*_READERS, *INJURIES, "status")
