"""The words that may follow each verb. Field names and choices come from the schemas."""

from dataclasses import dataclass
from typing import Any

from marshmallow.fields import Field

from vttbridge.rules.body import LOCATION_WORDS
from vttbridge.rules.cup import DIE_NAMES
from vttbridge.web.fields import Choice, Several
from vttbridge.web.line.verbs import VERBS
from vttbridge.web.line.words import SMALL, SPELLED
from vttbridge.web.schemas import SCHEMAS, Sending

_UNITS = {
    "round rounds": ("rounds", 1),
    "minute minutes min mins": ("minutes", 1),
    "turn turns": ("minutes", 10),
    "hour hours hr hrs h": ("hours", 1),
    "day days": ("days", 1),
    "week weeks": ("days", 7),
    "feet foot ft '": ("feet", 1),
}
_OTHER_NAMES = {
    "aim": "aims, aiming, aimed",
    "modifier": "mod",
    "ac_hit": "ac, hits ac",
    "stair": "stairs, upstairs",
    "critical": "crit, critical hit, critically",
    "in_armour": "in armor, armoured",
    "carried": "armour carried, armor carried, carrying armour, carrying armor",
    "exposure": "rain, mud",
    "armour": "armor",
    "specialised": "specialized, specialist",
    "aliases": "alias, aka",
    "proficiencies": "proficiency",
    "max_hp": "maxhp",
    "level": "lvl",
}
_OTHER_VALUES: dict[str, tuple[str, Any]] = {
    "over": ("from", "standing"),
    "down": ("from", "standing"),
    "saddle": ("from", "horse"),
    "behead": ("aim", "behead"),
    "pc": ("npc", False),
    "left-handed": ("hand", "left"),
    "right-handed": ("hand", "right"),
}
# Words that a speaker would put in, and that change nothing.
_FILLERS = {
    "hit damage heal attack": "damage dmg hp hit point points",
    "attack": "up",
    "fall": "off",
    "heal cast": "spell",
    "bind aid": "wound wounds",
    "hold slit release aid": "throat blade",
    "time": "pass passes later game",
    "rest travel": "party everyone",
    "add set": "wearing wielding",
}
_NOT_SPOKEN = {*Sending().fields, "type", "secret", "rolls"}


@dataclass(frozen=True)
class Vocabulary:
    keys: frozenset[str]
    fields: dict[str, tuple[str, Field[Any]]]
    """Each way of naming a field."""
    values: dict[str, tuple[str, Any]]
    """Words that say which field they fill, such as "sleeping"."""
    units: dict[str, tuple[str, int]]
    fillers: frozenset[str]

    @property
    def words(self) -> set[str]:
        return {word for phrase in (*self.fields, *self.values, *self.units) for word in phrase.split()}


def _vocabulary(event: str) -> Vocabulary:
    by_key = {f.data_key or name: f for name, f in SCHEMAS[event].fields.items() if name not in _NOT_SPOKEN}
    fields = {
        phrase: (key, field)
        for key, field in by_key.items()
        for phrase in (key, key.replace("_", " "), field.name, *_OTHER_NAMES.get(key, key).split(", "))
        # "from" is a small word, and its choices speak for themselves.
        if phrase and key != "from"
    }
    values = {word: value for word, value in _OTHER_VALUES.items() if value[0] in by_key}
    for key, field in by_key.items():
        choice = field.inner if isinstance(field, Several) else field
        if isinstance(choice, Choice) and key not in ("hand", "action"):
            values |= {word: (key, choice.also.get(word, word)) for word in (*choice.choices, *choice.also)}
    return Vocabulary(
        frozenset(by_key),
        fields,
        values,
        {word: unit for words, unit in _UNITS.items() if unit[0] in by_key for word in words.split()},
        SMALL.union(*(words.split() for events, words in _FILLERS.items() if event in events.split())),
    )


VOCABULARIES = {event: _vocabulary(event) for event in SCHEMAS}
ROLLED = ("rolled", "roll", "rolls", "rolling")
NATURAL = ("natural", "nat")
NEGATIONS = ("no", "not", "without")
RESERVED = frozenset().union(
    *(vocabulary.words | vocabulary.fillers for vocabulary in VOCABULARIES.values()),
    *(phrase.split() for phrase in VERBS),
    LOCATION_WORDS,
    DIE_NAMES,
    SPELLED,
    (*ROLLED, *NATURAL, *NEGATIONS, "as", "none"),
)
