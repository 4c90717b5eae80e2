"""Labels on a form that are not the character's own: his horse's HP, or the HP that his CON adds."""

from itertools import islice, takewhile

from sheets_schema.labels import PLAIN, Label
from sheets_schema.neighbours import BELOW, RIGHT, is_number, next_to, onwards
from sheets_schema.page import Page, Spot

_MODIFIED_BY = {"hp": "con", "ac": "dex", "level": "int"}

Labels = dict[Spot, Label]


def without_asides(page: Page, labels: Labels) -> Labels:
    for find in (_of_things, _of_animals, _in_tables):
        asides = find(page, labels)
        labels = {spot: label for spot, label in labels.items() if spot not in asides}
    return labels


def spots_of(labels: Labels, *kinds: str) -> list[Spot]:
    return [spot for spot, label in labels.items() if label.kind in kinds]


def _of_things(page: Page, labels: Labels) -> set[Spot]:
    """A "Name" that heads a list of weapons or goods."""
    names = [spot for spot, label in labels.items() if label == Label("name")]
    rows = {name: takewhile(labels.__contains__, onwards(page, name, RIGHT)) for name in names}
    return {name for name, row in rows.items() if any(labels[at].kind in ("blow", "price") for at in row)}


def _of_animals(page: Page, labels: Labels) -> set[Spot]:
    """A second name with a second HP in the labels under it is a mount's or a familiar's."""
    names, hps, asides = spots_of(labels, "name"), set(spots_of(labels, "hp", "max_hp")), set[Spot]()
    for name in names[1:]:
        stack = {name, *takewhile(labels.__contains__, onwards(page, name, BELOW))}
        his = hps - stack - asides
        if his and hps & stack and (min(his) < name or labels[name].rank <= labels[names[0]].rank):
            asides |= stack
    return asides


def _in_tables(page: Page, labels: Labels) -> set[Spot]:
    """Of two labels for a field, one that heads a list or gives an ability's modifier is not meant."""
    asides: set[Spot] = set()
    for kind, ability in _MODIFIED_BY.items():
        spots, scores = spots_of(labels, kind), spots_of(labels, ability)
        plain = [spot for spot in spots if labels[spot].rank == PLAIN]
        listed = {
            at for at in plain if _heads_list(page, at) or (plain[1:] and _is_modifier(page, at, scores))
        }
        if len(listed) < len(spots):
            asides |= listed
    return asides


def _heads_list(page: Page, spot: Spot) -> bool:
    return all(is_number(page, at) for at in islice(onwards(page, spot, BELOW), 2))


def _is_modifier(page: Page, spot: Spot, scores: list[Spot]) -> bool:
    value = page.cell(next_to(page, spot, RIGHT) or spot).value
    follows = any(row == spot[0] and column < spot[1] for row, column in scores)
    return follows and isinstance(value, int) and value <= 4
