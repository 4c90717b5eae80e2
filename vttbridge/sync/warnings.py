"""What the DM should know about one character's cells."""

from collections.abc import Iterator

from sheets_schema import Found
from sheets_schema.grid import Book
from vttbridge.rules.character import Traits
from vttbridge.rules.figures import unknown_traits
from vttbridge.rules.ruleset import RuleSet
from vttbridge.sync.cells import LONGEST_TEXT, TEXT_FIELDS


def warnings_for(
    found: Found, traits: Traits, book: Book, rules: RuleSet, hp: int | None
) -> Iterator[tuple[str, str]]:
    """Each with its kind. `hp` is what the HP cell was taken to mean."""
    name = found.name
    for field, why in found.locked.items():
        yield "locked", f"{name}'s {'HP' if field == 'hp' else field} is not written: {why}"
    for field, why in found.unreadable.items():
        if field != "hp" and field not in found.locked:
            yield "unreadable", f"{name}: {why}"
    for trouble in unknown_traits(traits, rules):
        yield "unknown", f"{name}: {trouble} Retype it, or add it to the house rules."
    typed = found.values.get("hp")
    if isinstance(typed, int) and hp is not None and typed > hp:
        at = book.a1(found.cells["hp"])
        yield "above_maximum", f"{name}'s HP at {at} is {typed}, above the maximum, so it counts as {hp}."
    for field in TEXT_FIELDS:
        if len(str(found.values.get(field, ""))) >= LONGEST_TEXT:
            yield (
                "locked",
                f"{name}'s {field} at {book.a1(found.cells[field])} is too long to add to. Shorten it.",
            )
