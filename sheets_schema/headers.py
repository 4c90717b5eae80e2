"""The header of a roster. A line is a row and a slot a column, or the reverse for a column per character."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from sheets_schema.fields import ABILITIES, FIELDS, WRITTEN
from sheets_schema.labels import EXPLICIT, LOOK_ALIKE, OTHER, PLAIN, WEAK, Label, normalise
from sheets_schema.page import Doubt, Page, Spot

READ = frozenset((*FIELDS, "percentile", "class_level", "damage", "wounds"))
HP_PARTS = {"current": Label("hp", EXPLICIT), "maximum": Label("max_hp", EXPLICIT)}
VITAL = frozenset((*ABILITIES, "hp", "max_hp"))
_INITIALS = {
    "s": "str",
    "i": "int",
    "w": "wis",
    "d": "dex",
    "c": "con",
    "co": "con",
    "cn": "con",
    "ch": "cha",
}


class Axis:
    """A page seen as lines and slots."""

    def __init__(self, page: Page, by_column: bool) -> None:
        self.page, self.by_column = page, by_column

    def spot(self, line: int, slot: int) -> Spot:
        """Turns a line and slot into a row and column, and back."""
        return (slot, line) if self.by_column else (line, slot)

    def text(self, line: int, slot: int) -> str:
        return self.page.text(self.spot(line, slot))

    def label(self, line: int, slot: int) -> Label | None:
        return self.page.labels.get(self.spot(line, slot))

    @cached_property
    def filled(self) -> dict[int, list[int]]:
        """Line -> its filled slots."""
        lines = defaultdict(list)
        for row, column in self.page.tab.cells:
            if self.by_column:
                lines[column].append(row)
            else:
                lines[row].append(column)
        return dict(lines)

    @cached_property
    def labelled(self) -> dict[int, dict[int, Label]]:
        lines: dict[int, dict[int, Label]] = defaultdict(dict)
        for spot, label in self.page.labels.items():
            line, slot = self.spot(*spot)
            lines[line][slot] = label
        return dict(sorted(lines.items()))

    @cached_property
    def strays(self) -> dict[str, set[int]]:
        """HP and the abilities -> the lines, other than headers, that hold a label for it."""
        lines = defaultdict(set)
        for line, labels in self.labelled.items():
            kinds = {label.kind for label in labels.values()}
            for kind in () if "name" in kinds and len(labels) > 2 else kinds & VITAL:
                lines[kind].add(line)
        return dict(lines)


@dataclass(frozen=True)
class Header:
    axis: Axis
    line: int
    """The last line of the header."""
    name: int
    labels: dict[int, Label]
    """By slot."""
    start: int
    end: int | None
    """The slot at which the next roster starts, if there is one beside this."""
    guessed: bool
    """Whether no label says where the names are."""

    @property
    def kinds(self) -> set[str]:
        return {label.kind for label in self.labels.values()}

    def holds(self, slot: int) -> bool:
        return self.start <= slot and (self.end is None or slot < self.end)


def choose(labels: Iterable[tuple[Spot, Label]]) -> tuple[dict[str, Spot], list[Doubt]]:
    """The first of the best labels for each field, and the written fields that have two as good."""
    ranked = sorted((pair for pair in labels if pair[1].kind in READ), key=lambda pair: -pair[1].rank)
    hp_ranks = [label.rank for _, label in ranked if label.kind == "hp"]
    # Beside "Current HP", plain "HP" is the maximum.
    if hp_ranks and hp_ranks[0] >= EXPLICIT:
        ranked += [(spot, Label("max_hp", WEAK)) for spot, label in ranked if label == Label("hp")]
    best: dict[str, tuple[Spot, Label]] = {}
    doubts = []
    for spot, label in ranked:
        first, taken = best.setdefault(label.kind, (spot, label))
        if first != spot and taken == label and label.kind in WRITTEN:
            cure = "Reword one of them, or say which is meant in a mapping file."
            question = f"{{}} and {{}} could both be the label for {label.kind}. {cure}"
            doubts.append(Doubt(label.kind, (first, spot), question))
    return {kind: spot for kind, (spot, _) in best.items()}, doubts


def find_headers(axis: Axis) -> Iterator[Header]:
    for line, found in axis.labelled.items():
        names = [slot for slot, label in found.items() if label.kind == "name"]
        if names:
            last = line + 1 if _has_second_line(axis, line, names[0]) else line
            labels = _line_labels(axis, last, names[0], both=last > line)
            yield from _side_by_side(axis, last, labels)
        elif len(found) > 1 and (header := _without_name(axis, line, found)):
            yield header


def _has_second_line(axis: Axis, line: int, name: int) -> bool:
    below = axis.labelled.get(line + 1, {})
    if axis.text(line + 1, name) or not below:
        return False
    return any(label.kind in VITAL or label.kind in HP_PARTS for label in below.values()) or any(
        _joined(axis, line + 1, slot) for slot in below
    )


def heading_over(axis: Axis, line: int, slot: int) -> Spot | None:
    """The cell that shows in the line before, at this slot."""
    spot = axis.page.anchor(axis.spot(line - 1, slot))
    return spot if line and axis.page.text(spot) else None


def _joined(axis: Axis, line: int, slot: int) -> Label | None:
    """The label made of a heading and the word under it, as "HP" over "Max"."""
    heading = heading_over(axis, line, slot)
    text = axis.text(line, slot)
    label = axis.page.label(f"{axis.page.text(heading)} {text}") if heading and text else None
    return label if label and (label.kind in READ or label.kind == "person") else None


def _line_labels(axis: Axis, line: int, name: int, both: bool) -> dict[int, Label]:
    """The labels in a line, read with those in the line before: all of them if `both` are the header."""
    title = heading_over(axis, line, name)
    labels: dict[int, Label] = {}
    slots = sorted({*axis.filled.get(line, ()), *axis.filled.get(line - 1, ())})
    for slot in slots:
        heading, own = heading_over(axis, line, slot), axis.label(line, slot)
        if not axis.text(line, slot):
            spans = axis.page.anchor(axis.spot(line, slot)) == heading
            label = axis.label(line - 1, slot) if both or spans else None
        elif heading and heading != title and LOOK_ALIKE.search(normalise(axis.page.text(heading))):
            label = _joined(axis, line, slot) or OTHER
        else:
            joined = _joined(axis, line, slot)
            label = own if own and own.kind == "name" and heading == title else joined or own
        if label:
            labels[slot] = label
    return _with_neighbours(
        _without_price_list(dict(sorted((labels | _initials(axis, line)).items())), slots)
    )


def _initials(axis: Axis, line: int) -> dict[int, Label]:
    """Abilities written as "S, I, W, D, C, Ch", which mean that only when all six stand together."""
    words = {slot: normalise(axis.text(line, slot)) for slot in axis.filled.get(line, ())}
    for first in (slot for slot, word in words.items() if word == "s"):
        kinds = {slot: _INITIALS.get(words.get(slot, ""), "") for slot in range(first, first + 6)}
        if set(kinds.values()) == set(ABILITIES):
            return {slot: Label(kind) for slot, kind in kinds.items()}
    return {}


def _without_price_list(labels: dict[int, Label], slots: list[int]) -> dict[int, Label]:
    """Leaves out a list such as "Armour, AC, Cost" that stands apart on the header's line."""
    for _, numbered in groupby(enumerate(slots), key=lambda pair: pair[1] - pair[0]):
        run = {slot: labels[slot].kind for _, slot in numbered if slot in labels}
        if "price" in run.values() and "name" not in run.values():
            for slot, kind in run.items():
                if kind not in VITAL and kind not in WRITTEN:
                    labels[slot] = OTHER
    return labels


def _with_neighbours(labels: dict[int, Label]) -> dict[int, Label]:
    """Reads "Max", "Current" or "Damage" beside HP, and "%" after Strength."""
    for slot, label in labels.items():
        before, after = (labels.get(slot + step, OTHER).kind for step in (-1, 1))
        if label.kind == "current" and before in ("damage", "wounds"):
            before = labels.get(slot - 2, OTHER).kind
        if label.kind in HP_PARTS and before != "gauge" and {before, after} & {"hp", "max_hp"}:
            labels[slot] = HP_PARTS[label.kind]
        elif label.kind == "blow" and before in ("hp", "max_hp"):
            labels[slot] = Label("wounds")
        elif label == Label("percentile", WEAK) and before != "str":
            labels[slot] = OTHER
    return labels


def _side_by_side(axis: Axis, line: int, labels: dict[int, Label]) -> Iterator[Header]:
    names = {slot: label.rank for slot, label in labels.items() if label.kind == "name"}
    if not names:
        return
    # "Name" beside "Character" is the player's; one that follows other fields starts another table.
    starts: list[int] = []
    fields_seen = False
    for slot, label in labels.items():
        if slot not in names:
            fields_seen = fields_seen or label.kind in VITAL or label.kind in ("price", "monster")
        elif not starts or (fields_seen and label.rank >= PLAIN) or names[starts[-1]] == label.rank:
            starts.append(slot)
            fields_seen = False
        elif label.rank > names[starts[-1]]:
            starts[-1] = slot
    ends: list[int | None] = [*starts[1:], None]
    parts: list[dict[int, Label]] = [{}]
    for slot, label in labels.items():
        if slot == ends[len(parts) - 1]:
            parts.append({})
        if slot not in names or slot == starts[len(parts) - 1]:
            parts[-1][slot] = label
    for name, end, part in zip(starts, ends, parts, strict=True):
        yield Header(axis, line, name, part, 0 if name == starts[0] else name, end, guessed=False)


def _without_name(axis: Axis, line: int, found: dict[int, Label]) -> Header | None:
    """A header whose corner is blank or says "Stats", or that names only the players."""
    kinds = {label.kind for label in found.values()}
    if not (kinds & VITAL and kinds & {"hp", "max_hp", "class"}):
        return None
    first = min(axis.filled[line])
    if normalise(axis.text(line, first)) in ("stat", "stats", "attribute", "attributes", "who", "party"):
        name = first
    elif first:
        name = first - 1
    elif "person" in kinds:
        name = next(slot for slot, label in found.items() if label.kind == "person")
    else:
        return None
    labels = _line_labels(axis, line, name, both=False) | {name: Label("name")}
    return Header(axis, line, name, labels, 0, None, guessed=True)
