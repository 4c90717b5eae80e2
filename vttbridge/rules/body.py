"""Places on the body, and the words for them."""

import typing
from collections.abc import Callable

from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import hint, quoted, words_of

Place = typing.Literal[
    "head", "neck", "chest", "stomach", "full body",
    "right arm", "left arm", "right hand", "left hand", "right leg", "left leg", "right foot", "left foot",
]  # fmt: skip
Part = typing.Literal["head", "neck", "torso", "arm", "hand", "leg", "foot"]

PLACES: tuple[str, ...] = typing.get_args(Place)
LIMBS = ("arm", "hand", "leg", "foot")
OTHER_SIDE = {"right": "left", "left": "right"}
# Where a limb ends: losing the limb loses this too.
EXTREMITY = {"arm": "hand", "hand": "hand", "leg": "foot", "foot": "foot"}

_SAME_AS = {
    "torso": "chest", "body": "full body", "belly": "stomach", "gut": "stomach", "face": "head",
    "throat": "neck", "shin": "foot", "feet": "foot", "weapon": "sword",
}  # fmt: skip
_LIMB_NAMES = [f"{side} {limb}" for side in ("sword", "shield") for limb in ("arm", "hand")]
LOCATIONS = frozenset((*PLACES, *LIMBS, *_LIMB_NAMES))
LOCATION_WORDS = frozenset(word for name in (*LOCATIONS, *_SAME_AS) for word in name.split())


def read_location(text: str) -> str:
    """A location in its usual words. It may still lack a side, or depend on the weapon hand."""
    words = " ".join(words_of(text))
    location = words if words in LOCATIONS else " ".join(_SAME_AS.get(word, word) for word in words.split())
    if location not in LOCATIONS:
        raise Refusal("unknown_location", f"{quoted(text)} is not a place on the body. {hint(text, PLACES)}")
    return location


def place_of(location: str, weapon_hand: str, roll_side: Callable[[], str]) -> str:
    if location in LIMBS:
        return f"{roll_side()} {location}"
    return location.replace("sword", weapon_hand).replace("shield", OTHER_SIDE[weapon_hand])


def part_of(location: str) -> str:
    return "torso" if location in ("chest", "stomach", "full body") else location.rpartition(" ")[2]


def side_of(place: str) -> str:
    return place.partition(" ")[0] if part_of(place) in LIMBS else ""


def arm_of(place: str) -> str:
    """Which arm a place belongs to, if any: a hand counts with its arm."""
    return side_of(place) if part_of(place) in ("arm", "hand") else ""


def extremity_of(place: str) -> str:
    return f"{side_of(place)} {EXTREMITY[part_of(place)]}" if part_of(place) in LIMBS else ""
