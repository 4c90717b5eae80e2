"""The kinds of value in a request. Macros send numbers as strings, and blanks for what they do not know."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from marshmallow import ValidationError, fields, validate

from vttbridge.rules.body import read_location
from vttbridge.rules.cup import DIE_NAMES
from vttbridge.rules.dice import read_dice
from vttbridge.rules.events import Face
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import fold, hint

LONGEST_NAME = 80
MOST_FACES = 20_000

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_WHOLE = re.compile(r"([-+]?) ?([0-9]{1,9})(?:\.0*)?")
_REQUIRED = {"required": "is missing.", "null": "is missing."}


def whole(value: object) -> int | None:
    match = _WHOLE.fullmatch(fold(str(value))) if isinstance(value, int | float | str) else None
    return int(match[1] + match[2]) if match else None


def _described(doc: str, options: dict[str, Any], **schema: Any) -> dict[str, Any]:
    return {"metadata": {"description": doc, **schema}, "error_messages": _REQUIRED, **options}


class Number(fields.Integer):
    def __init__(self, doc: str, least: int, most: int, **options: Any) -> None:
        within = validate.Range(least, most, error="must be from {min} to {max}, not {input}.")
        super().__init__(validate=within, **_described(doc, options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if (number := whole(value)) is None:
            raise ValidationError(f"must be a whole number, not {_shown(value)}.")
        return number


class Flag(fields.Boolean):
    def __init__(self, doc: str, **options: Any) -> None:
        super().__init__(**_described(doc, options))
        self.error_messages["invalid"] = "must be true or false."


class Text(fields.String):
    """One line, which `read` may put in its usual form or refuse."""

    def __init__(
        self, doc: str, longest: int = LONGEST_NAME, read: Callable[[str], str] = str, **options: Any
    ) -> None:
        super().__init__(**_described(doc, options, maxLength=longest))
        self.longest, self.read = longest, read

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise ValidationError(f"must be text, not {_shown(value)}.")
        text = " ".join(str(value).split())
        if len(text) > self.longest:
            raise ValidationError(f"is at most {self.longest} characters.")
        if _UNPRINTABLE.search(text) or not fold(text):
            raise ValidationError("must be printable text.")
        try:
            return self.read(text)
        except Refusal as refusal:
            raise ValidationError(f"is wrong: {refusal}") from None


class Choice(Text):
    def __init__(
        self, doc: str, *choices: str, also: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        def choose(text: str) -> str:
            choice = (also or {}).get(fold(text), fold(text))
            if choice not in choices:
                raise ValidationError(f'cannot be "{text}". {hint(text, choices)}')
            return choice

        super().__init__(doc, read=choose, **options)
        self.metadata = {**self.metadata, "enum": list(choices)}
        self.choices, self.also = choices, also or {}


class Amount(Text):
    def __init__(self, doc: str, **options: Any) -> None:
        super().__init__(doc, 100, _notation, **options)
        self.metadata = {"description": doc, "type": ["integer", "string"], "examples": [7, "2d4+1"]}


class Several(fields.List[str]):
    """A list, or one text with commas."""

    def __init__(self, doc: str, item: Text, most: int, **options: Any) -> None:
        super().__init__(item, **_described(doc, options, maxItems=most))
        self.most = most

    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> Any:
        if isinstance(value, str):
            value = (
                [] if fold(value) in ("none", "-") else [item for item in value.split(",") if item.strip()]
            )
        if not isinstance(value, list) or len(value) > self.most:
            raise ValidationError(f"must be a list of at most {self.most}.")
        return tuple(super()._deserialize(value, *arguments, **options))


class Rolls(fields.Dict):
    def __init__(self, doc: str) -> None:
        super().__init__(**_described(doc, {}, examples=[{"attack": 17, "location": "chest", "damage": 6}]))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, tuple[Face, ...]]:
        if not isinstance(value, dict):
            raise ValidationError('must be an object of dice, such as {"attack": 17}.')
        lists = {label: faces if isinstance(faces, list) else [faces] for label, faces in value.items()}
        if sum(len(faces) or 1 for faces in lists.values()) > MOST_FACES:
            raise ValidationError(f"holds at most {MOST_FACES:,} dice.")
        return {
            _die(label): tuple(_face(label, face) for face in faces if face not in (None, ""))
            for label, faces in lists.items()
        }


def _notation(text: str) -> str:
    if (number := whole(text)) is not None:
        text = str(number)
    read_dice(text)
    return text


def _die(label: str) -> str:
    die, at, who = label.partition("@")
    if fold(die) not in DIE_NAMES or len(who) > 2 * LONGEST_NAME or _UNPRINTABLE.search(who):
        raise ValidationError(f"has no die called {_shown(die)}. {hint(die, DIE_NAMES)}")
    return f"{fold(die)}{at}{who}"


def _face(label: str, face: object) -> Face:
    die, number = fold(label.partition("@")[0]), whole(face)
    if die == "shock" and face == "00":
        return 100
    if number is not None:
        return number
    if die == "side" and fold(str(face)) in ("right", "left"):
        return 1 if fold(str(face)) == "right" else 2
    if die == "location" and isinstance(face, str) and len(face) <= LONGEST_NAME:
        return read_location(face)
    raise ValidationError(f"needs a whole number for the {die} die, not {_shown(face)}.")


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return f'"{value[:40]}"' if isinstance(value, str) else str(value)[:40]
