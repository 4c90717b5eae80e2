"""Workbooks drawn as text, and the edits that people make to them."""

import re
from dataclasses import replace
from textwrap import dedent

from sheets_schema import Mapping, find_characters
from sheets_schema.formulas import parse_reference
from sheets_schema.grid import Address, Book, Box, Cell, Tab


def cell(text):
    """`=A1 -> 5` is a formula and its result; `@5/7` is a date; `'07` is text."""
    if text.startswith("="):
        formula, _, result = text.partition(" -> ")
        return replace(cell(result) if result else Cell(), formula=formula)
    if text[0] in "@'":
        return Cell(text[1:], is_date=text[0] == "@")
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return Cell(float(text) if "." in text else int(text))
    return Cell({"TRUE": True, "FALSE": False}.get(text, text), is_error=text.startswith("#"))


def spot(a1):
    return parse_reference(a1)[1:]


def boxes(ranges):
    corners = ([spot(corner) for corner in text.split(":")] for text in ranges.split())
    return tuple(Box(*first, last[0] + 1, last[1] + 1) for first, last in corners)


def tab(drawing, title="Party", merges="", protected=""):
    lines = dedent(drawing).strip("\n").splitlines()
    cells = {
        (row, column): cell(text.strip())
        for row, line in enumerate(lines)
        for column, text in enumerate(line.split("|"))
        if text.strip()
    }
    return Tab(0, title, cells, merges=boxes(merges), protected=boxes(protected))


def book(*tabs):
    tabs = [tab(each) if isinstance(each, str) else each for each in tabs]
    return Book("Campaign", {id: replace(each, id=id) for id, each in enumerate(tabs)})


def put(workbook, values):
    tabs = {id: replace(each, cells=dict(each.cells)) for id, each in workbook.tabs.items()}
    for at, value in values.items():
        tabs[at.tab].cells[at.row, at.column] = value if isinstance(value, Cell) else Cell(value)
    return replace(workbook, tabs=tabs)


def insert(workbook, rows=0, columns=0):
    """Blank rows above, and columns to the left of, everything on every tab."""

    def moved(blocks):
        return tuple(Box(t + rows, left + columns, b + rows, r + columns) for t, left, b, r in blocks)

    def shifted(each):
        cells = {(row + rows, column + columns): it for (row, column), it in each.cells.items()}
        return replace(each, cells=cells, merges=moved(each.merges), protected=moved(each.protected))

    return replace(workbook, tabs={id: shifted(each) for id, each in workbook.tabs.items()})


def only(workbook, mapping=None):
    (found,) = find_characters(workbook, mapping or Mapping()).characters
    return found


def names(workbook, mapping=None):
    return [found.name for found in find_characters(workbook, mapping or Mapping()).characters]


def places(workbook, found):
    return {field: workbook.a1(at).partition("!")[2] for field, at in found.cells.items()}


def at(a1, tab=0):
    return Address(tab, *spot(a1))
