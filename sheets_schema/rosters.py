"""Rosters: a row per character, or a column per character."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from sheets_schema.fields import ABILITIES, NUMERIC, WRITTEN, fits
from sheets_schema.formulas import AGGREGATE
from sheets_schema.grid import Address, Cell
from sheets_schema.headers import READ, VITAL, Axis, Header, choose, find_headers
from sheets_schema.labels import MAPPED, could_be_name, is_placeholder, normalise
from sheets_schema.page import Block, Doubt, Page, Spot

_PEOPLE = re.compile(
    r"(?:(?:the|our|main|other|active|inactive|retired|dead|fallen|former|absent|and|party|group|team|members"
    r"|players?|characters|pcs|npcs|henchmen|hirelings|followers|retainers|allies|companions|mounts|animals"
    r"|reserves?|guests|fighters|warriors|priests|wizards|rogues|front|back|rear|rank)(?: |$)){1,4}\w?"
)
_THINGS = re.compile(
    r"(?:party |group |shared )?(?:treasure|loot|inventory|equipment|gear|supplies|notes?|monsters|prices"
    r"|price list|funds|key|legend)"
)
_HURTS = {"name", "max_hp", "damage", "wounds", *WRITTEN}


@dataclass(kw_only=True)
class Roster(Block):
    header: Header
    lines: list[int]
    """One for each character."""
    nameless: Spot | None
    """The name cell of the first line that has a number and no name."""


def describes_people(kinds: set[str], wanted: bool) -> bool:
    """Whether these labels are a character's, and not a monster's or a price list's."""
    abilities = len(kinds.intersection(ABILITIES))
    personal = bool(kinds & {"class", "class_level", "person"})
    if "monster" in kinds and not (wanted or personal or "con" in kinds):
        return False
    if "price" in kinds and not (wanted or abilities or (personal and kinds & VITAL)):
        return False
    if abilities > 1 or kinds & {"con", "hp", "max_hp"}:
        return True
    return "class" in kinds and bool(kinds & {"thac0", "ac", "race", "person"})


def find_rosters(page: Page, layout: str | None, wanted: bool) -> tuple[list[Roster], set[Spot]]:
    """The rosters, and the labels that belong to them or to tables of other things."""
    rosters: list[Roster] = []
    claimed: set[Spot] = set()
    ways = {"rows": (False,), "columns": (True,), None: (False, True)}.get(layout, ())
    axes = [Axis(page, by_column) for by_column in ways]
    candidates = [
        (axis, [each for each in find_headers(axis) if layout or _has_stats(each)]) for axis in axes
    ]
    # A line of names, one of them Con, is less of a header than the line of labels that crosses it.
    for axis, headers in sorted(candidates, key=lambda pair: -max(map(_breadth, pair[1]), default=0)):
        lines = sorted(axis.filled) if headers else []
        for header in headers:
            if any(axis.spot(header.line, slot) in claimed for slot in header.labels):
                continue
            walk = _Walk(header, lines)
            if layout or walk.is_table():
                claimed.update(walk.labels_within())
                if layout or describes_people(header.kinds, wanted):
                    rosters.append(walk.roster())
    return rosters, claimed


def _has_stats(header: Header) -> bool:
    return describes_people(header.kinds, wanted=True)


def _breadth(header: Header) -> int:
    return len(header.kinds & READ)


class _Walk:
    """Goes through the lines after a header, telling characters from headings, totals and other tables."""

    def __init__(self, header: Header, filled: list[int]) -> None:
        self.header, self.axis, self.page = header, header.axis, header.axis.page
        spots = ((self.axis.spot(header.line, slot), label) for slot, label in header.labels.items())
        self.labels, self.doubts = choose(spots)
        self.slots = {
            kind: self.axis.spot(*spot)[1]
            for kind, spot in self.labels.items()
            if kind not in self.page.absent
        }
        self.numeric = [(kind, slot) for kind, slot in self.slots.items() if kind in NUMERIC]
        self.lines: list[int] = []
        self.solid = self.wordy = 0
        self.nameless: Spot | None = None
        self._walk(filled)
        if "hp" in self.slots and "max_hp" not in self.slots:
            self._look_after_hp(self.slots["hp"])

    def _look_after_hp(self, slot: int) -> None:
        """One label may cover 5, /, 7, or two numbers of which either could be the maximum."""
        head = self.header.line
        if self.axis.text(head, slot + 1):
            return
        if any(self.axis.text(line, slot + 1) == "/" for line in self.lines):
            self.slots |= {} if self.axis.text(head, slot + 2) else {"max_hp": slot + 2}
        elif self.page.anchor(self.axis.spot(head, slot + 1)) == self.axis.spot(head, slot) and any(
            self._has_typed(line, "hp", slot + 1) for line in self.lines
        ):
            question = (
                'The label at {} covers two numbers. Unmerge it, and label them "Current HP" and "Max HP".'
            )
            self.doubts.append(Doubt("hp", (self.labels["hp"],), question))

    def _cell(self, line: int, slot: int) -> Cell:
        return self.page.cell(self.axis.spot(line, slot))

    def _walk(self, filled: list[int]) -> None:
        previous, among_things = self.header.line, False
        for index in range(bisect_right(filled, previous), len(filled)):
            line = filled[index]
            name = self._cell(line, self.header.name)
            if not isinstance(name.value, str) or name.is_error or name.is_date or not name.value.strip():
                if not self.nameless and any(
                    self._has_typed(line, kind, slot) for kind, slot in self.numeric
                ):
                    self.nameless = self.axis.spot(line, self.header.name)
                continue
            solid = any(fits(kind, self._cell(line, slot)) for kind, slot in self.numeric)
            apart = line > previous + 1
            if self._starts_another_table(line, solid, apart):
                return
            if not solid and _THINGS.fullmatch(normalise(name.value)):
                among_things = True
            elif not solid and self._is_heading(line, name.value):
                among_things, previous = False, line
            elif self._is_character(line, name.value, solid, apart) and (
                not among_things or self._scores(line) >= 3
            ):
                self.lines.append(line)
                self.solid += solid
                self.wordy += not solid and self._words(line) > 0
                previous = line

    def _has_typed(self, line: int, kind: str, slot: int) -> bool:
        cell = self._cell(line, slot)
        return not cell.formula and fits(kind, cell)

    def _scores(self, line: int) -> int:
        return sum(fits(kind, self._cell(line, slot)) for kind, slot in self.numeric if kind in ABILITIES)

    def _words(self, line: int) -> int:
        """How many of the cells that should hold numbers hold words."""
        return sum(any(map(str.isalpha, self.axis.text(line, slot))) for _, slot in self.numeric)

    def _is_filled_in(self, line: int) -> bool:
        """With a class and his numbers he is someone, even if he is called Hero, Lev or Silver."""
        slot = self.slots.get("class", self.slots.get("class_level"))
        if slot is None or not isinstance(self._cell(line, slot).value, str) or self.axis.label(line, slot):
            return False
        return sum(self._has_typed(line, kind, slot) for kind, slot in self.numeric) > 1 and not self._words(
            line
        )

    def _starts_another_table(self, line: int, solid: bool, apart: bool) -> bool:
        label = self.axis.label(line, self.header.name)
        if label and self._is_filled_in(line):
            return False
        # One such word may be a name, as Con is.
        stats = [each for each in self.axis.labelled.get(line, {}).items() if each[1].kind in NUMERIC]
        if sum(self.header.holds(slot) for slot, _ in stats) > 1 + (label is not None and solid):
            return True
        if label and label.kind in ("str", "hp", "max_hp", "thac0", "ac", "armour"):
            return True
        if label and (label.kind == "name" or (self.axis.by_column and label.kind not in ("maximum", "con"))):
            return label.kind in ("name", "class", "class_level", "level", "race", "person") or not solid
        if label and apart and label.kind in WRITTEN:
            return True
        if label and label.kind in ABILITIES:
            following = self.axis.label(line + 1, self.header.name)
            return following is not None and following.kind in ABILITIES
        if solid:
            return False
        # A shield may be called "Shield", and a wound "Infection".
        slots = (slot for kind, slot in self.slots.items() if kind in NUMERIC or kind == "class")
        labelled = any(self.axis.label(line, slot) for slot in slots)
        return (labelled and (apart or label is not None)) or (apart and self._words(line) > 1)

    def _is_heading(self, line: int, name: str) -> bool:
        box = self.page.box(self.axis.spot(line, self.header.name))
        end = self.axis.spot(box.bottom, box.right)[1]
        spans_fields = any(self.header.name < slot < end for slot in self.slots.values())
        words = normalise(name)
        return spans_fields or (len(words) > 2 and _PEOPLE.fullmatch(words) is not None)

    def _is_character(self, line: int, name: str, solid: bool, apart: bool) -> bool:
        if not could_be_name(name) and (is_placeholder(name) or not self._is_filled_in(line)):
            return False
        if solid:
            return not self._is_total(line) and not (self.axis.by_column and self._is_modifiers(line))
        cells = (self._cell(line, slot) for kind, slot in self.slots.items() if kind != "name")
        if any(isinstance(cell.value, str | float) and not cell.formula for cell in cells) or any(
            type(self._cell(line, slot).value) is int and not self._cell(line, slot).formula
            for _, slot in self.numeric
        ):
            return True
        # With nothing to fill in but wounds, a bare name is someone unhurt.
        return not apart and len(name.split()) <= 4 and self.slots.keys() <= _HURTS

    def _is_modifiers(self, line: int) -> bool:
        scores = [self._cell(line, slot).value for kind, slot in self.numeric if kind in ABILITIES]
        numbers = [score for score in scores if isinstance(score, int)]
        return len(numbers) > 1 and max(numbers) < 5

    def _is_total(self, line: int) -> bool:
        """Whether the line's first number sums up other lines."""
        for _, slot in self.numeric:
            cell = self._cell(line, slot)
            if cell.value is not None:
                match = AGGREGATE.match(cell.formula) if cell.formula else None
                if not match:
                    return False
                return match[2] == match[4] if self.axis.by_column else match[1] == match[3]
        return False

    def is_table(self) -> bool:
        """False for the top of a form, whose labels also run along a line."""
        line = self.header.line
        if sum(self._has_typed(line, kind, slot + 1) for kind, slot in self.numeric) > 1:
            return False
        labels = [
            self.axis.label(line, self.header.name) for line in self.lines if not self._is_filled_in(line)
        ]
        if 2 * sum(label is not None and label.kind in NUMERIC for label in labels) > len(self.lines):
            return False
        if self.solid >= 2 and self.solid > 2 * self.wordy:
            names = (spot for spot, label in self.page.labels.items() if label.kind == "name")
            return not self.header.guessed or all(self.axis.spot(*at)[0] > self.header.line for at in names)
        if self.header.guessed or (self.axis.by_column and (len(self.lines) < 2 or self.wordy)):
            return False
        own = self.header.kinds
        within = {self.header.line, self.header.line - 1, *self.lines}
        return all(lines <= within for kind, lines in self.axis.strays.items() if kind not in own)

    def labels_within(self) -> list[Spot]:
        return [
            self.axis.spot(line, slot)
            for line in (self.header.line - 1, self.header.line, *self.lines)
            for slot in self.axis.labelled.get(line, ())
            if self.header.holds(slot)
        ]

    def roster(self) -> Roster:
        tab, slots = self.page.tab.id, self.slots.items()
        if self.axis.by_column:
            characters = [{kind: Address(tab, slot, line) for kind, slot in slots} for line in self.lines]
        else:
            characters = [{kind: Address(tab, line, slot) for kind, slot in slots} for line in self.lines]
        mapped = {label.kind for label in self.header.labels.values() if label.rank == MAPPED}
        return Roster(
            self.page,
            self.labels,
            characters,
            self.doubts,
            mapped,
            header=self.header,
            lines=self.lines,
            nameless=self.nameless,
        )
