"""From the sheet's fields to the rules' traits."""

from typing import Any

from sheets_schema import FieldValue
from vttbridge.rules.character import Traits

_NAMES = {
    "str": "strength", "dex": "dexterity", "con": "constitution", "int": "intelligence", "wis": "wisdom",
    "cha": "charisma", "class": "classes", "ac": "sheet_ac", "thac0": "sheet_thac0",
}  # fmt: skip
_AS_NAMED = (
    "level", "max_hp", "armour", "shield", "helmet", "weapon", "proficiencies", "hand", "specialised", "mounted",
    "large",
)  # fmt: skip
TRAIT_FIELDS = _NAMES | {field: field for field in _AS_NAMED}
LONGEST_TRAIT = 500


def trait_name(field: str, *, sheet_figures: bool) -> str:
    return field if sheet_figures and field in ("ac", "thac0") else TRAIT_FIELDS[field]


def trait_value(value: FieldValue | None) -> Any:
    return value[:LONGEST_TRAIT] if isinstance(value, str) else value


def traits_of(values: dict[str, FieldValue], *, sheet_figures: bool = False) -> Traits:
    named = ((field, value) for field, value in values.items() if field in TRAIT_FIELDS)
    return Traits(
        **{trait_name(field, sheet_figures=sheet_figures): trait_value(value) for field, value in named}
    )
