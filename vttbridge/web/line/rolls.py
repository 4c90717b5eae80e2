"""Real dice: `infection 16`, `d20 17`, `fever@Hild 3 14` or `rolled 6`."""

import re

from vttbridge.rules.cup import DIE_NAMES
from vttbridge.web.line.draft import Draft
from vttbridge.web.line.vocabulary import NATURAL, ROLLED
from vttbridge.web.line.words import is_signed, number_in

OBVIOUS_DIE = {
    "attack": "attack", "hit": "damage", "damage": "damage", "heal": "healing", "fall": "fall",
    "bind": "infection", "slit": "shock", "aid": "aid", "cast": "shock", "rest": "fever", "add": "hp",
    "injury": "maiming", "accident": "accident", "amputate": "shock",
}  # fmt: skip
# Only where the event has just one die of that shape.
_BY_SHAPE = {
    ("attack", "20"): "attack", ("bind", "20"): "infection", ("heal", "20"): "infection",
    ("rest", "20"): "fever", ("aid", "10"): "aid", ("time", "10"): "aid", ("accident", "8"): "accident",
    ("injury", "6"): "maiming", ("fall", "12"): "location", ("hit", "12"): "location",
    **{(event, sides): "shock" for event in ("slit", "cast", "amputate") for sides in ("100", "%")},
}  # fmt: skip
_SHAPE = re.compile(r"1?d([0-9]+|%)")
_ROLLED_OFTEN = ("aid", "fever", "exposure", "hp")


def is_real_die(draft: Draft, ahead: int = 0) -> bool:
    """Whether the words are like `d20 17`, and not dice for the service to roll."""
    words = draft.words
    face = words.peek(ahead + 1 + (words.peek(ahead + 1) in ("=", ":")))
    return face.isdigit() and _SHAPE.fullmatch(words.peek(ahead)) is not None


def read_roll(draft: Draft) -> bool:
    words, event, start = draft.words, draft.verb.event, draft.words.at
    word = words.peek()
    if word in DIE_NAMES and not (word == "hp" and words.peek(1) != "@"):
        die: str | None = word
    elif word in ROLLED:
        die = OBVIOUS_DIE.get(event)
    elif word in NATURAL or is_real_die(draft):
        die = _BY_SHAPE.get((event, word.partition("d")[2] or "20"))
    else:
        return False
    words.take()
    owner = _owner(draft) if words.accept("@") else ""
    words.accept("=", ":", "a", "an", *ROLLED)
    if word in ROLLED and (words.peek() in (*NATURAL, *DIE_NAMES) or is_real_die(draft)):
        return True
    if die == "side" and words.peek() in ("left", "right"):
        draft.roll(die, words.take())
    elif number_in(words.peek()) is None:
        words.at = start
        return False
    elif die:
        read_faces(draft, die, owner)
    elif event == "hit" and word in (*NATURAL, "d20", "1d20"):
        raise draft.refusal('A hit has landed, and takes no d20. Leave it out, or say "attacks" or "crits".')
    else:
        likely = OBVIOUS_DIE.get(event, "aid") if event != "attack" else "damage"
        raise draft.refusal(f'Say which die that is, by its name: "{likely} {words.peek()}", for example.')
    return True


def read_faces(draft: Draft, die: str, owner: str = "") -> None:
    words = draft.words
    while True:
        # The percentile dice show 100 as 00.
        draft.roll(die + owner, words.take() if words.peek() == "00" else words.number() or 0)
        if is_signed(words.peek()):
            raise draft.refusal(
                f'Give the {die} die bare. A bonus to hit goes apart, as in "at {words.peek()}".'
            )
        comma = words.peek() in (",", "and")
        another = words.peek(comma).isdigit() and words.peek(comma + 1) not in draft.vocabulary.units
        if die not in _ROLLED_OFTEN or not another:
            return
        words.at += comma


def _owner(draft: Draft) -> str:
    return f"@{draft.name() or draft.people.find(draft.words.take()).name}"
