"""The mapping file, in which a DM settles what detection got wrong."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, TypeVar

from sheets_schema.fields import FIELDS
from sheets_schema.formulas import parse_reference
from sheets_schema.labels import normalise

LAYOUTS = ("rows", "columns", "form")
_SPELLINGS = {"armor": "armour", "specialized": "specialised"}
_KINDS = {bool: "true or false", str: "text in quotes", dict: "a table, under a heading in square brackets"}
T = TypeVar("T")


class MappingError(ValueError):
    """Names the key at fault and what to put there."""


@dataclass(frozen=True)
class TabMapping:
    ignore: bool = False
    npc: bool | None = None
    """None leaves it to the tab's title."""
    layout: str | None = None
    labels: dict[str, str] = field(default_factory=dict)
    cells: dict[str, str] = field(default_factory=dict)
    """On a form: field -> its value cell, such as "F7" or "Combat!B2"."""


@dataclass(frozen=True)
class Mapping:
    labels: dict[str, str] = field(default_factory=dict)
    """For every tab: field -> its label, or "" if the sheet has no such field."""
    tabs: dict[str, TabMapping] = field(default_factory=dict)
    """By title."""


def read_mapping(text: str) -> Mapping:
    try:
        document = tomllib.loads(text.removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise MappingError(
            f"The mapping file is not valid TOML: {error}. Put text, and any tab title with a space, "
            'in straight quotes, as in [tabs."Old party"].'
        ) from None
    _check_keys("", document, ("labels", "tabs"))
    tabs = _expect("tabs", document.get("tabs", {}), dict)
    return Mapping(
        _labels("labels", document.get("labels", {})),
        {title: _tab(f'tabs."{title}"', entry) for title, entry in tabs.items()},
    )


def nearest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the likeliest of the choices, or else lists them."""
    known = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(word.casefold(), known, n=1):
        return f'Did you mean "{known[close[0]]}"?'
    return f"Choose from: {', '.join(known.values())}."


def _expect(key: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise MappingError(f"In the mapping file, {key} must be {_KINDS[kind]}.")
    return value


def _check_keys(prefix: str, table: Iterable[str], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            raise MappingError(f"The mapping file has an unknown key, {prefix}{key}. {nearest(key, known)}")


def _by_field(key: str, table: object) -> dict[str, Any]:
    given: dict[str, Any] = _expect(key, table, dict)
    entries = {_SPELLINGS.get(name, name): value for name, value in given.items()}
    _check_keys(f"{key}.", entries, FIELDS)
    return entries


def _check_distinct(key: str, meanings: dict[str, str]) -> None:
    owners: dict[str, str] = {}
    for name, meaning in meanings.items():
        if meaning and owners.setdefault(meaning, name) != name:
            raise MappingError(
                f"In the mapping file, {key}.{owners[meaning]} and {key}.{name} are the same. "
                "Each field needs its own place: remove one."
            )


def _labels(key: str, table: object) -> dict[str, str]:
    labels = {
        name: "" if label is False else _expect(f"{key}.{name}", label, str).strip()
        for name, label in _by_field(key, table).items()
    }
    if labels.get("name") == "":
        raise MappingError(f"In the mapping file, {key}.name must be a label. To skip a tab, use ignore.")
    _check_distinct(key, {name: normalise(label) or label for name, label in labels.items()})
    return labels


def _cells(key: str, table: object) -> dict[str, str]:
    cells = {name: _expect(f"{key}.{name}", at, str).strip() for name, at in _by_field(key, table).items()}
    for name, at in cells.items():
        if not parse_reference(at):
            raise MappingError(f'In the mapping file, {key}.{name} must be one cell, such as "F7".')
    _check_distinct(key, {name: re.sub("[$']", "", at).upper() for name, at in cells.items()})
    return cells


def _tab(key: str, value: object) -> TabMapping:
    entry = _expect(key, value, dict)
    _check_keys(f"{key}.", entry, ("ignore", "npc", "layout", "labels", "cells"))
    cells = _cells(f"{key}.cells", entry.get("cells", {}))
    layout = entry.get("layout", "form" if cells else None)
    if layout is not None and layout not in LAYOUTS:
        raise MappingError(
            f'In the mapping file, {key}.layout is "{layout}". {nearest(str(layout), LAYOUTS)}'
        )
    if cells and layout != "form":
        raise MappingError(f"In the mapping file, {key}.cells is only for a form. Use {key}.labels instead.")
    return TabMapping(
        ignore=_expect(f"{key}.ignore", entry.get("ignore", False), bool),
        npc=_expect(f"{key}.npc", entry["npc"], bool) if "npc" in entry else None,
        layout=layout,
        labels=_labels(f"{key}.labels", entry.get("labels", {})),
        cells=cells,
    )
