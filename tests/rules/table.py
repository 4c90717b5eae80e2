"""A table at which every die is called out: one that a test did not supply is a failure."""

from dataclasses import fields

import pytest

from vttbridge.campaign.house_rules import SETS, named_rules, read_rules
from vttbridge.rules.card import card_of, infection_texts
from vttbridge.rules.character import Traits, World
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.resolve import EVENT_TYPES, resolve
from vttbridge.rules.words import fold

HOUR, DAY = 60, 24 * 60
TRAITS = {trait.name for trait in fields(Traits)}
# What the positional arguments of `table.attack("Verid", "Aelfric")` and the rest mean.
POSITIONS = {
    "attack": ("attacker", "target"), "hit": ("target", "amount", "location"), "damage": ("target", "amount"),
    "heal": ("target", "amount"), "hold": ("attacker", "target"), "slit": ("attacker", "target"),
    "aid": ("helper", "target"), "act": ("character",), "cast": ("character",), "time": ("minutes",),
    "rest": ("minutes",), "travel": ("minutes",), "add": ("name",), "arrival": ("name",),
}  # fmt: skip


def no_dice(label, sides):
    raise AssertionError(f"The rules rolled a d{sides} for {label}")


class Table:
    def __init__(self, rules="shropesyre", chance=no_dice):
        self.rules = named_rules(rules) if rules in SETS else read_rules(rules)
        self.world, self.chance = World(), chance

    def __getattr__(self, kind):
        """Each type of event is a method. Its keywords are the event's fields, traits or dice."""
        return lambda *positional, **given: self.play(_event(kind, positional, given))

    def __getitem__(self, name):
        return card_of(self.world.characters[fold(name)], self.world.clock, self.rules)

    def play(self, event):
        self.last = resolve(self.world, event, self.rules, self.chance, "3 May")
        self.world = self.last.world
        return " ".join(self.last.summary.for_dm)

    def seat(self, name, **given):
        self.add(name, **{"npc": False} | given)
        return self

    def infections(self, name):
        return infection_texts(self.world.characters[fold(name)])

    @property
    def public(self):
        return " ".join(self.last.summary.for_players)

    @property
    def everything_public(self):
        return " ".join(self.last.summary.for_players + self.last.steps.for_players)


def _event(kind, positional, given):
    event_type = EVENT_TYPES[kind]
    own = {field.name for field in fields(event_type)}
    given = dict(zip(POSITIONS.get(kind, ("target",)), positional, strict=False)) | given
    dice = given.pop("rolls", {})
    if "traits" in own:
        given["traits"] = Traits(**{name: given.pop(name) for name in TRAITS & given.keys()})
    dice = dice | {name: given.pop(name) for name in given.keys() - own}
    for role in {"attacker", "target", "helper", "character"} & given.keys():
        given[role] = fold(given[role])
    if "amount" in given:
        given["amount"] = str(given["amount"])
    rolls = {name: tuple(faces) if isinstance(faces, list) else (faces,) for name, faces in dice.items()}
    return event_type(**given, rolls=rolls)


def refused(code, words=""):
    return pytest.raises(Refusal, match=words or None, check=lambda refusal: refusal.code == code)
