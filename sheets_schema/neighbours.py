"""What the cells around a label say about where its value lies. One form may mix several ways."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sheets_schema.fields import WRITTEN
from sheets_schema.page import Page, Spot

RIGHT, BELOW, LEFT, ABOVE = (0, 1), (1, 0), (0, -1), (-1, 0)
_STRIDE = 3
"""The most cells from one label to the next in a line: its value, and a gap."""
_MOST_STEPS = 15


class _Witness(NamedTuple):
    way: Spot
    touches: bool
    unbroken: bool
    """No gap lies between, so it belongs to the same part of the form."""


def next_to(page: Page, spot: Spot, way: Spot) -> Spot | None:
    """The cell that shows next to this one."""
    box = page.box(spot)
    row = {1: box.bottom, 0: box.top, -1: box.top - 1}[way[0]]
    column = {1: box.right, 0: box.left, -1: box.left - 1}[way[1]]
    return page.anchor((row, column)) if row >= 0 and column >= 0 else None


def onwards(page: Page, spot: Spot, way: Spot) -> Iterator[Spot]:
    for _ in range(_MOST_STEPS):
        if (at := next_to(page, spot, way)) is None:
            return
        yield (spot := at)


def is_number(page: Page, spot: Spot | None) -> bool:
    return spot is not None and type(page.cell(spot).value) is int


def way_nearby(page: Page, spot: Spot) -> tuple[Spot | None, bool]:
    """The side on which the labels in line with this one have their values, and whether that settles it."""
    in_row, in_column = (
        [seen for way in ways if (seen := _witness(page, spot, way))]
        for ways in ((LEFT, RIGHT), (ABOVE, BELOW))
    )
    witnesses = in_row + in_column
    closest = [seen for seen in witnesses if seen.touches] or [seen for seen in witnesses if seen.unbroken]
    ways = {seen.way for seen in closest or witnesses}
    if len(ways) != 1:
        return None, False
    way = ways.pop()
    return way, bool(closest) and all(seen.way == way for seen in in_row)


def is_mixed(page: Page, labels: Iterable[Spot]) -> bool:
    return {RIGHT, BELOW} <= {_evident_way(page, spot) for spot in labels}


def has_number(page: Page, spot: Spot) -> bool:
    """Whether text may be a label that we do not know, since a number that is nobody else's follows it."""
    for way, across in ((RIGHT, ABOVE), (BELOW, LEFT)) if isinstance(page.cell(spot).value, str) else ():
        at = next_to(page, spot, way)
        if at and is_number(page, at) and next_to(page, at, across) not in page.labels:
            return True
    return False


def _witness(page: Page, spot: Spot, towards: Spot) -> _Witness | None:
    """The nearest label on that side that shows which way its value lies."""
    steps = longest = 0
    for at in onwards(page, spot, towards):
        steps += 1
        longest = max(longest, steps)
        if steps > _STRIDE:
            break
        if way := _evident_way(page, at):
            along = way in (towards, (-towards[0], -towards[1]))
            # A blank under a label may as well be the row between two parts of the form.
            parted = along and towards == BELOW and not page.text((at[0] - 1, at[1]))
            unbroken = longest == 1 + along and not parted
            return _Witness(way, longest == 1 and not along, unbroken)
        if at in page.labels:
            steps = 0
    return None


def _evident_way(page: Page, spot: Spot) -> Spot | None:
    """A cell that we write is no evidence, or a pairing would change with our own writing."""
    label = page.labels.get(spot)
    if label.kind in WRITTEN if label else not has_number(page, spot):
        return None
    sides = ((way, next_to(page, spot, way)) for way in (RIGHT, BELOW))
    filled = [(way, at) for way, at in sides if at and page.text(at) and at not in page.labels]
    if len(filled) > 1 or not label:
        filled = [
            (way, at) for way, at in filled if is_number(page, at) or (label and not has_number(page, at))
        ]
    return filled[0][0] if len(filled) == 1 else None
