"""One tab, indexed for searching: its labels, merges and protected blocks."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from sheets_schema.grid import BLANK, Address, Box, Cell, Tab
from sheets_schema.labels import MAPPED, MAX_FIRST, OTHER, Label, label_of, normalise

Spot = tuple[int, int]
"""A row and a column."""


def _deeper(one: Box, other: Box) -> Box:
    return one if one.bottom >= other.bottom else other


class Blocks:
    """Finds the block over a cell, in a time that does not depend on the blocks' areas."""

    def __init__(self, boxes: tuple[Box, ...]) -> None:
        # A segment tree: each box is filed under the few aligned spans of columns that make up its width.
        spans: dict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in sorted(boxes):
            left = box.left
            while left < box.right:
                width = 1 << ((box.right - left).bit_length() - 1)
                width = min(width, left & -left or width)
                spans[width, left // width].append(box)
                left += width
        self._spans = {span: list(accumulate(filed, _deeper)) for span, filed in spans.items()}
        self._widths = {width for width, _ in spans}

    def over(self, row: int, column: int) -> Box | None:
        for width in self._widths:
            deepest = self._spans.get((width, column // width), ())
            index = bisect_right(deepest, row, key=lambda box: box.top)
            if index and deepest[index - 1].bottom > row:
                return deepest[index - 1]
        return None


class Page:
    def __init__(self, tab: Tab, mapped: dict[str, str]) -> None:
        self.tab = tab
        self.mapped = mapped
        self.merges = Blocks(tab.merges)
        self.protected = Blocks(tab.protected)
        self._meanings = {normalise(text) or text: name for name, text in mapped.items() if text}
        self.absent = frozenset(name for name, text in mapped.items() if not text)

    @cached_property
    def labels(self) -> dict[Spot, Label]:
        """In reading order."""
        texts = {cell.value for cell in self.tab.cells.values()}
        known = {text: label for text in texts if isinstance(text, str) and (label := self.label(text))}
        cells = self.tab.cells.items()
        return dict(sorted((spot, known[str(cell.value)]) for spot, cell in cells if cell.value in known))

    def label(self, text: str) -> Label | None:
        if self._meanings and (name := self._meanings.get(normalise(text) or text.strip())):
            return Label(name, MAPPED)
        label = label_of(text)
        return OTHER if label and label.kind in self.absent else label

    def cell(self, spot: Spot) -> Cell:
        return self.tab.cells.get(spot, BLANK)

    def text(self, spot: Spot) -> str:
        value = self.cell(spot).value
        return "" if value is None else str(value).strip()

    def box(self, spot: Spot) -> Box:
        """The merge that the cell is in, or the cell alone."""
        return self.merges.over(*spot) or Box(*spot, spot[0] + 1, spot[1] + 1)

    def anchor(self, spot: Spot) -> Spot:
        """The cell whose value shows at this spot."""
        box = self.merges.over(*spot)
        return (box.top, box.left) if box else spot

    def is_free(self, spot: Spot) -> bool:
        # A tab that is protected to its edge may not be grown either.
        nearest = min(spot[0], self.tab.rows - 1), min(spot[1], self.tab.columns - 1)
        return self.cell(spot) == BLANK and not self.merges.over(*spot) and not self.protected.over(*nearest)

    def address(self, spot: Spot) -> Address:
        return Address(self.tab.id, *spot)


class Doubt(NamedTuple):
    """Why a field is not written until the DM has spoken."""

    field: str
    spots: tuple[Spot, ...]
    question: str
    """With a {} for the address of each spot."""


@dataclass
class Block:
    """Characters who share their labels: a roster, or one form."""

    page: Page
    labels: dict[str, Spot]
    """Field -> its label."""
    characters: list[dict[str, Address]] = field(default_factory=list)
    """For each, field -> its value cell."""
    doubts: list[Doubt] = field(default_factory=list)
    mapped: set[str] = field(default_factory=set)
    """The fields whose label or cell the mapping gave."""
    inline: set[str] = field(default_factory=set)
    """The fields whose cell holds the label too."""

    @cached_property
    def max_first(self) -> bool:
        return "hp" in self.labels and bool(MAX_FIRST.fullmatch(normalise(self.page.text(self.labels["hp"]))))
