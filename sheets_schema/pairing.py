"""Pairing the labels on one form with their values."""

import re
import sys
from collections import Counter
from dataclasses import dataclass
from itertools import islice, takewhile

from sheets_schema.asides import spots_of, without_asides
from sheets_schema.fields import ABILITIES, FREE_TEXT, NUMERIC, WRITTEN, fits, read_cell
from sheets_schema.grid import Box
from sheets_schema.headers import HP_PARTS, READ, choose
from sheets_schema.labels import MAPPED, OTHER, WEAK, Label, normalise
from sheets_schema.neighbours import (
    ABOVE,
    BELOW,
    LEFT,
    RIGHT,
    has_number,
    is_mixed,
    is_number,
    next_to,
    onwards,
    way_nearby,
)
from sheets_schema.page import Block, Doubt, Page, Spot

_REACH = 3
"""How far a value may be from its label, whose text often runs on over blank cells."""
_TRIES = 12
"""How many labels of one kind are worth a look."""
_OURS = frozenset((*WRITTEN, "max_hp"))
_ROLLED = re.compile(r"(?:base|rolled|roll|raw|original|natural)(?: score)?")
_FINAL = re.compile(r"(?:total|final|adjusted)(?: score)?")
_VOTERS = frozenset(("name", "class", "class_level", "level", "ac", "thac0", "race", "person"))


@dataclass(kw_only=True)
class Form(Block):
    kinds: set[str]
    """Every kind of label on it."""
    direction: Spot
    """Where most of its values lie from their labels."""
    bottom: int
    """The row after its last label."""
    nearby: range = range(sys.maxsize)
    """Its rows, and those of the next form down."""


def _which_cell(kind: str) -> str:
    cure = "Type the HP in one and clear the other" if kind == "hp" else "Move the label to a clear space"
    return f"{{}} and {{}} could both be the cell for {kind}. {cure}, or name the cell in a mapping file."


class Pairing:
    """What we write must not change a pairing, so shape counts for most."""

    def __init__(self, page: Page, labels: dict[Spot, Label]) -> None:
        self.page = page
        self.bottom = max((row + 1 for row, _ in labels), default=0)
        self.kinds = {label.kind for label in labels.values()}
        self.labels = {}
        seen: Counter[Label] = Counter()
        for spot, label in labels.items():
            seen[label] += 1
            if seen[label] <= _TRIES:
                self.labels[spot] = label
        self.demoted: set[Spot] = set()
        self.taken: set[Spot] = set()
        self.rivals: dict[Spot, Spot] = {}
        """A label -> a second cell that is as likely to be its value."""
        self.labels = without_asides(page, self.labels)
        self._qualify()
        self.scores_lie = RIGHT  # Until they are counted.
        above = (ABOVE,) if self._has_captions() else ()
        self.scores_lie = max((RIGHT, BELOW, LEFT, *above), key=lambda way: len(self._scores(way)))
        self.ways = (RIGHT, BELOW, *above, *([LEFT] if self.scores_lie == LEFT else []))
        self.direction = (
            ABOVE if above else max(self.ways, key=lambda way: (self._votes(way), way == self.scores_lie))
        )
        self._unmask_wounds()

    def _of(self, *kinds: str) -> list[Spot]:
        return spots_of(self.labels, *kinds)

    def _next(self, spot: Spot, way: Spot) -> Spot | None:
        return next_to(self.page, spot, way)

    def _label_next(self, spot: Spot, way: Spot) -> Label | None:
        beside = self._next(spot, way)
        if beside is None or beside in self.demoted or beside in self.taken:
            return None
        return self.page.labels.get(beside)

    def _qualify(self) -> None:
        """Gives "Max" and "Current" near a plain "HP", and "%" near Strength, their meaning."""
        for heading in [spot for spot in self._of("hp") if self.labels[spot] == Label("hp")]:
            box, parts = self.page.box(heading), []
            for kind, meaning in HP_PARTS.items():
                near = [spot for spot in self._of(kind) if self._qualifies(spot, box)]
                if near:
                    parts.append(min(near, key=lambda at: abs(at[0] - box.top) + abs(at[1] - box.left)))
                    self.labels[parts[-1]] = meaning
            if len(parts) == 2 or any(self._leads_to(heading, part) for part in parts):
                self.demoted.add(heading)
                del self.labels[heading]
        strengths = self._of("str")
        for spot in self._of("percentile"):
            beside = any(0 <= row - spot[0] <= 1 and 0 < spot[1] - column <= 3 for row, column in strengths)
            if self.labels[spot].rank == WEAK and not beside:
                self.labels[spot] = OTHER

    def _unmask_wounds(self) -> None:
        """Text such as "Infection (mild)" reads as a label, but where a wound's text belongs it is none."""
        for spot in self._of(*FREE_TEXT):
            for way in (RIGHT, BELOW) if spot in self.labels else ():
                at = self._next(spot, way)
                if at not in self.labels or at is None or self.labels[at].kind not in FREE_TEXT:
                    continue
                text = self.page.text(at)
                listed = way == RIGHT and (self._label_next(spot, ABOVE) or self._label_next(spot, BELOW))
                informal = (listed or way in (self.direction, way_nearby(self.page, spot)[0])) and (
                    "(" in text or text.islower()
                )
                if not text.endswith(":") and (informal or self.labels[at].kind == self.labels[spot].kind):
                    self.demoted.add(at)
                    del self.labels[at]

    def _leads_to(self, heading: Spot, part: Spot) -> bool:
        """Whether there is no value for "HP" itself, as it only starts a line of labels."""
        at = self._next(heading, RIGHT)
        after = self._next(part, RIGHT)
        in_a_line = after is not None and isinstance(self.page.cell(after).value, str)
        if at and at != part and not self.page.text(at) and in_a_line:
            at = self._next(at, RIGHT)
        return at == part

    def _qualifies(self, spot: Spot, heading: Box) -> bool:
        owners = (self._label_next(spot, way) for way in (LEFT, ABOVE))
        return (
            heading.top - 1 <= spot[0] <= heading.bottom + 1
            and heading.left <= spot[1] <= heading.right + 3
            and Label("gauge") not in owners
            and not (spot[0] >= heading.bottom and self._is_other_heading((heading.top, spot[1]), heading))
        )

    def _is_other_heading(self, spot: Spot, heading: Box) -> bool:
        is_text = isinstance(self.page.cell(spot).value, str) and not fits("hp", self.page.cell(spot))
        is_part = self.page.labels.get(spot, OTHER).kind in HP_PARTS
        return spot[1] >= heading.right and is_text and not is_part

    def _value(self, spot: Spot, way: Spot, kind: str) -> Spot | None:
        """The cell on that side that could be the label's value: filled, a merged box, or else blank."""
        first = at = self._next(spot, way)
        if first is None or first in self.taken or self._is_label(first, kind):
            return None
        for _ in range(_REACH if way == RIGHT else 1):
            if at is None or at in self.taken or self._is_label(at, kind):
                break
            if self.page.text(at):
                far_text = at != first and kind in FREE_TEXT
                return at if at == first or (not far_text and self._fits(kind, at)) else first
            if self.page.merges.over(*at):
                return at
            at = self._next(at, way)
        return first

    def _is_label(self, spot: Spot, kind: str) -> bool:
        label = None if spot in self.demoted and kind in FREE_TEXT else self.page.labels.get(spot)
        if not label or self.page.text(spot).endswith(":"):
            return bool(label)
        # A shield may be called "Shield", and a character Max.
        if kind == "name":
            return normalise(self.page.text(spot)) != "max"
        if kind == "hand":
            return label.kind != "current"  # "Left" also means HP left.
        return kind in NUMERIC or label.kind != kind

    def _fits(self, kind: str, spot: Spot) -> bool:
        cell = self.page.cell(spot)
        if kind in NUMERIC:
            return fits(kind, cell) or cell.is_date or cell.is_error
        return bool(self.page.text(spot)) and (kind != "name" or isinstance(cell.value, str))

    def _scores(self, way: Spot) -> dict[str, tuple[Spot, Spot]]:
        """The abilities with a likely score on that side, each with its label and value."""
        found: dict[str, tuple[Spot, Spot]] = {}
        for spot in self._of(*ABILITIES):
            kind = self.labels[spot].kind
            at = self._value(spot, way, kind)
            if (
                at
                and fits(kind, cell := self.page.cell(at))
                and read_cell(kind, cell) not in (1, 2, "1", "2")
            ):
                found.setdefault(kind, (spot, at))
        return found

    def _votes(self, way: Spot) -> int:
        voters = ((spot, self.labels[spot].kind) for spot in self._of(*_VOTERS))
        values = ((kind, self._value(spot, way, kind)) for spot, kind in voters)
        return len({at for kind, at in values if at and self._fits(kind, at) and not self._anothers(at, way)})

    def _has_captions(self) -> bool:
        """Whether the name and its neighbours stand over their labels, as on a printed form."""
        name = min(self._of("name"), default=None)
        if not name or not (at := self._value(name, ABOVE, "name")) or not self._fits("name", at):
            return False
        column = list(takewhile(self.page.text, onwards(self.page, name, BELOW)))
        if column and column[-1] not in self.page.labels:
            return False
        above = self._votes(ABOVE)
        return above > 1 and above > max(self._votes(RIGHT), self._votes(BELOW))

    def _anothers(self, at: Spot, way: Spot) -> bool:
        """Whether the cell is plainly the value of a label on another side of it."""
        after_label = self._label_next(at, LEFT) is not None
        if way == RIGHT:
            return not after_label and self._label_next(at, ABOVE) is not None
        return after_label and (way == LEFT or self.scores_lie != LEFT)

    def _merit(self, spot: Spot, way: Spot, at: Spot, kind: str) -> int:
        label, value = self.page.box(spot), self.page.box(at)
        if way in (BELOW, ABOVE):
            in_a_run = self._label_next(spot, LEFT) or self._label_next(spot, RIGHT)
            aligned = (label.left, label.right) == (value.left, value.right)
        else:
            in_a_run = self._label_next(spot, ABOVE) or self._label_next(spot, BELOW)
            aligned = (label.top, label.bottom) == (value.top, value.bottom)
        boxed = aligned and self.page.merges.over(*at) is not None
        merit = 4 * bool(in_a_run) + 4 * boxed
        if kind in FREE_TEXT or not self._fits(kind, at):
            return merit
        if kind in NUMERIC:
            return merit + 12
        # Text with something after it may be a label that we do not know.
        after = self._next(at, RIGHT)
        label_like = has_number(self.page, at) or (way == BELOW and after and self.page.text(after))
        return merit + (2 if label_like else 4)

    def _pair(self, spot: Spot, kind: str) -> Spot | None:
        sides = {way: self._value(spot, way, kind) for way in self.ways}
        cells = {way: at for way, at in sides.items() if at and not self._anothers(at, way)}
        if not cells:
            return None
        at = self._better(spot, kind, cells) if len(cells) > 1 else next(iter(cells.values()))
        value = self.page.cell(at).value
        is_price = kind in ("shield", "helmet") and isinstance(value, int | float) and value > 1
        return None if is_price else at

    def _better(self, spot: Spot, kind: str, cells: dict[Spot, Spot]) -> Spot:
        """The likeliest of the cells on each side. A close second is noted as its rival."""
        nearby, settled = (None, False) if self.direction == ABOVE else way_nearby(self.page, spot)
        merits = {way: self._merit(spot, way, at, kind) for way, at in cells.items()}
        if settled and nearby in merits:
            merits[nearby] += 4
        best, second, *_ = sorted(
            cells, key=lambda way: -merits[way] - 3 * (way == (nearby or self.direction))
        )
        lead, pair = merits[best] - merits[second], (cells[best], cells[second])
        if kind == "hp" and all(is_number(self.page, at) for at in pair):
            close = lead <= 4
        else:
            # Where a form runs both ways, the way of most of it says too little about one label.
            matters = kind == "hp" or (kind in FREE_TEXT and has_number(self.page, cells[best]))
            close = matters and not lead and is_mixed(self.page, self.labels)
        if close:
            self.rivals[spot] = cells[second]
        return cells[best]

    def _abilities(self) -> dict[str, tuple[Spot, Spot]]:
        found = self._scores(self.scores_lie)
        for spot in self._of(*ABILITIES):
            kind = self.labels[spot].kind
            if kind not in found and (at := self._value(spot, self.scores_lie, kind)):
                found[kind] = spot, at
        return self._final_scores(found) if found and self.scores_lie == RIGHT else found

    def _final_scores(self, found: dict[str, tuple[Spot, Spot]]) -> dict[str, tuple[Spot, Spot]]:
        """Where the columns are such as "Rolled", "Racial" and "Total", takes the total."""
        row, column = min(at for _, at in found.values())
        headings = [normalise(self.page.text((row - 1, column + step))) for step in range(8)]
        finals = [step for step, text in enumerate(headings) if _FINAL.fullmatch(text)]
        if not finals or not _ROLLED.fullmatch(headings[0]):
            return found
        moved = {kind: (spot, (at[0], at[1] + finals[0])) for kind, (spot, at) in found.items()}
        return moved if all(self._fits(kind, at) for kind, (_, at) in moved.items()) else found

    def _after_slash(self, at: Spot) -> Spot | None:
        """The last cell of three such as 5, /, 7."""
        slash = self._next(at, RIGHT)
        return self._next(slash, RIGHT) if slash and self.page.text(slash) in ("/", "of") else None

    def _under_headings(self, label: Spot) -> dict[str, tuple[Spot, Spot]]:
        """Current and max HP, where the list that holds "HP" has columns such as "Original" and "Current"."""
        top = min([label, *takewhile(self.page.labels.__contains__, onwards(self.page, label, ABOVE))])
        for row in (top[0] - 1, *range(top[0], label[0])):
            columns = {}
            for _, column in islice(onwards(self.page, label, RIGHT), _REACH):
                kind = self.page.labels.get((row, column), OTHER).kind
                if kind in HP_PARTS or _ROLLED.fullmatch(normalise(self.page.text((row, column)))):
                    columns["hp" if kind == "current" else "max_hp"] = label, (label[0], column)
            if len(columns) == 2 and not any(at in self.page.labels for _, at in columns.values()):
                return columns
        return {}

    def form(self) -> Form:
        pairs = self._abilities()
        self.taken.update(at for _, at in pairs.values())
        values: dict[Spot, Spot] = {}
        others = self._of(*READ.difference(ABILITIES))
        for spot in sorted(others, key=lambda spot: self.labels[spot].kind not in _OURS):
            if spot not in self.taken and (at := self._pair(spot, self.labels[spot].kind)):
                values[spot] = at
                self.taken.add(at)
        # A heading often repeats a label; but what we write must not decide between two.
        blank = {spot for spot, at in values.items() if not self.page.text(at)}
        order = sorted(values, key=lambda spot: (spot in blank and self.labels[spot].kind not in _OURS, spot))
        labels, doubts = choose((spot, self.labels[spot]) for spot in order)
        pairs |= {kind: (spot, values[spot]) for kind, spot in labels.items()}
        if "hp" in labels and "max_hp" not in labels:
            pairs |= self._under_headings(labels["hp"])
        for kind, (spot, at) in pairs.items():
            if spot in self.rivals and at == values[spot]:
                doubts.append(Doubt(kind, (at, self.rivals[spot]), _which_cell(kind)))
        for first, second in (("hp", "max_hp"), ("str", "percentile")):
            if first in pairs and (at := self._after_slash(pairs[first][1])):
                pairs.setdefault(second, (pairs[first][0], at))
        cells = {
            kind: self.page.address(at) for kind, (_, at) in pairs.items() if kind not in self.page.absent
        }
        labels = {kind: spot for kind, (spot, _) in pairs.items()}
        mapped = {label.kind for label in self.labels.values() if label.rank == MAPPED}
        return Form(
            self.page,
            labels,
            [cells],
            doubts,
            mapped,
            kinds=self.kinds,
            direction=self.direction,
            bottom=self.bottom,
        )
