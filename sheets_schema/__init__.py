"""What a character spreadsheet looks like: its fields, their labels, and where they are in a grid."""

from sheets_schema.additions import Addition, missing_cells, plan_additions
from sheets_schema.character import Found
from sheets_schema.fields import FIELDS, WRITTEN, FieldValue
from sheets_schema.mapping import Mapping, MappingError, TabMapping, read_mapping
from sheets_schema.survey import Survey, find_characters

__all__ = [
    "FIELDS",
    "WRITTEN",
    "Addition",
    "FieldValue",
    "Found",
    "Mapping",
    "MappingError",
    "Survey",
    "TabMapping",
    "find_characters",
    "missing_cells",
    "plan_additions",
    "read_mapping",
]
