"""One event's dice: those supplied are used in order, the rest are rolled, and all are recorded."""

from collections.abc import Callable, Mapping

from vttbridge.rules.body import read_location
from vttbridge.rules.dice import MOST_POINTS, Dice, die, read_dice
from vttbridge.rules.events import Face
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import quoted

Chance = Callable[[str, int], int]
"""Gives the face of a die with so many sides. The label tells one throw of an event from another."""

SIDES = {
    "attack": 20, "location": 12, "side": 2, "infection": 20, "fever": 20, "shock": 100, "maiming": 6,
    "accident": 8, "exposure": 20,
}  # fmt: skip
DIE_NAMES = (*SIDES, "damage", "critical", "healing", "fall", "plate", "tear", "bone", "aid", "hp")


class Cup:
    def __init__(self, supplied: Mapping[str, tuple[Face, ...]], chance: Chance, rules: RuleSet) -> None:
        self._left = {name: list(reversed(faces)) for name, faces in supplied.items()}
        self._chance = chance
        self._rules = rules
        self.used: dict[str, list[Face]] = {}
        for name in {name.partition("@")[0] for name in supplied}:
            self.check(name, self._largest(name), least=-MOST_POINTS if name in _BY_NOTATION else None)

    def check(self, name: str, dice: Dice, least: int | None = None) -> None:
        """Refuse an impossible die, even one that turns out not to be needed."""
        for label, faces in self._left.items():
            for face in faces if label.partition("@")[0] == name else ():
                _check(name, face, dice, least)

    def has(self, name: str, who: str) -> bool:
        return bool(self._left.get(f"{name}@{who}") or self._left.get(name))

    def roll(self, name: str, who: str, dice: Dice | None = None, *, each: bool = False) -> int:
        """The sum of the bare dice. With `each`, many may roll, so it is recorded as `name@who`."""
        dice = dice or die(SIDES[name])
        if not dice.handfuls:
            return 0
        label = f"{name}@{who}" if each else name
        supplied = self._take(name, who)
        face = self._throw(label, dice) if supplied is None else int(supplied)
        _check(name, face, dice)
        self.used.setdefault(label, []).append(face)
        return face

    def location(self, who: str) -> str:
        face = self._take("location", who) or self._throw("location", die(SIDES["location"]))
        location = read_location(face) if isinstance(face, str) else self._rules.attacks.locations[face - 1]
        self.used.setdefault("location", []).append(location)
        return location

    def side(self, who: str) -> str:
        return "right" if self.roll("side", who) == 1 else "left"

    def _take(self, name: str, who: str) -> Face | None:
        faces = self._left.get(f"{name}@{who}") or self._left.get(name)
        return faces.pop() if faces else None

    def _throw(self, label: str, dice: Dice) -> int:
        throw, total = f"{label} {len(self.used.get(label, ()))}", 0
        for number, handful in enumerate(dice.handfuls):
            faces = [self._chance(f"{throw} {number} {n}", handful.sides) for n in range(handful.count)]
            total += handful.sign * sum(sorted(faces, reverse=not handful.lowest)[: handful.kept])
        return total

    def _largest(self, name: str) -> Dice:
        rules = self._rules
        match name:
            case "plate":
                return read_dice(rules.falls.plate)
            case "aid":
                return read_dice(rules.throats.aid)
            case "bone":
                return die(rules.blows.bone_die)
            case "fall":
                return die(
                    max(rules.falls.most_dice * rules.falls.height_die, read_dice(rules.falls.horse).most)
                )
            case "tear":
                dice = (
                    (a.tear_die, a.tear_die_fine, a.tear_die_mastercrafted) for a in rules.armour.values()
                )
                return die(max(20, *map(max, dice)))
        return die(SIDES.get(name, MOST_POINTS))


# Their notation comes with the event, and may subtract dice.
_BY_NOTATION = ("damage", "critical", "healing", "hp")


def _check(name: str, face: Face, dice: Dice, least: int | None = None) -> None:
    if isinstance(face, str):
        if name != "location":
            raise Refusal("impossible_die", f"The {name} die shows a number, not {quoted(face)}.")
        read_location(face)
    elif dice.handfuls and not (dice.least if least is None else least) <= face <= dice.most:
        raise Refusal(
            "impossible_die",
            f"The {name} die cannot show {face}: {dice.bare} gives {dice.least} to {dice.most}. "
            "Give the bare dice, without bonuses.",
        )
