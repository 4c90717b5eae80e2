"""Forms: one character, with each value beside its label."""

import sys
from bisect import bisect_right
from collections import defaultdict

from sheets_schema.fields import ABILITIES, FIELDS, FREE_TEXT
from sheets_schema.headers import VITAL, choose
from sheets_schema.labels import Label
from sheets_schema.page import Page, Spot
from sheets_schema.pairing import Form, Pairing


def find_forms(page: Page, claimed: set[Spot]) -> list[Form]:
    labels = {spot: label for spot, label in page.labels.items() if spot not in claimed}
    cards = _cards(labels)
    forms = [Pairing(page, card).form() for card in cards]
    if len(forms) == 1 and not claimed:
        _add_inline(forms[0])
    bands: dict[int, list[Form]] = defaultdict(list)
    for form, card in zip(forms, cards, strict=True):
        bands[min((row for (row, _), label in card.items() if label.kind == "name"), default=0)].append(form)
    tops = sorted(bands)
    for index, top in enumerate(tops):
        end = tops[index + 2] if index + 2 < len(tops) else sys.maxsize
        for form in bands[top]:
            form.nearby = range(top if index else 0, end)
    return forms


def _add_inline(form: Form) -> None:
    """Fills gaps from cells that hold both label and value, such as "Name: Aelfric"."""
    page, cells = form.page, form.characters[0]
    both = (
        (spot, page.label(cell.value.partition(":")[0]))
        for spot, cell in page.tab.cells.items()
        if isinstance(cell.value, str) and ":" in cell.value.rstrip(" :")
    )
    unused = [(spot, label) for spot, label in both if label and page.address(spot) not in cells.values()]
    form.kinds |= {label.kind for _, label in unused}
    for kind, spot in choose(sorted(unused))[0].items():
        if kind not in cells and kind in FIELDS and kind not in FREE_TEXT | page.absent:
            cells[kind] = page.address(spot)
            form.inline.add(kind)


def _cards(labels: dict[Spot, Label]) -> list[dict[Spot, Label]]:
    """Splits a tab that holds the same form several times, each below or right of its name."""
    top = max((label for label in labels.values() if label.kind == "name"), default=None)
    names: dict[int, list[int]] = defaultdict(list)
    for row, column in (spot for spot, label in labels.items() if label == top):
        names[row].append(column)
    rows = list(names)
    cards: dict[Spot, dict[Spot, Label]] = defaultdict(dict)
    for (row, column), label in labels.items() if rows else ():
        start = rows[max(bisect_right(rows, row) - 1, 0)]
        cards[start, names[start][max(bisect_right(names[start], column) - 1, 0)]][row, column] = label
    vitals = [{label.kind for label in card.values()} & VITAL for card in cards.values()]
    scores = {frozenset(kinds.intersection(ABILITIES)) for kinds in vitals}
    return list(cards.values()) if cards and all(vitals) and len(scores) == 1 else [labels]
