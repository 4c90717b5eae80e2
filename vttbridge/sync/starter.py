"""A roster for a new group to import into Google Sheets."""

import io
from pathlib import Path
from typing import Any, NamedTuple

import xlsxwriter  # type: ignore[import-untyped]

_ROWS = 30
_INK, _BLOOD, _PAPER, _RULE = "#2F3B4A", "#7A2E2E", "#FBF7EE", "#D9D2C0"


class _Column(NamedTuple):
    label: str
    width: int
    hint: str = ""
    is_text: bool = True
    """Plain text keeps Sheets from turning 18/05 or 3/4 into a date."""
    is_written: bool = False


_COLUMNS = (
    _Column("Name", 22, "A row counts once it has a name and one more thing."),
    _Column("Class", 16, "Such as Fighter, or Fighter/Thief."),
    _Column("Level", 7, "Such as 3, or 3/4 for two classes."),
    _Column("STR", 7, "Exceptional Strength is written 18/76."),
    *(_Column(label, 6, is_text=False) for label in ("DEX", "CON", "INT", "WIS", "CHA")),
    _Column("Max HP", 8, "Leave it blank for half CON, rounded up.", is_text=False),
    _Column("Current HP", 9, "Blank means unhurt. You may type over it.", is_text=False, is_written=True),
    _Column("Status", 16, is_written=True),
    _Column("Armour", 16, "Such as leather, or fine chain mail."),
    _Column("Shield", 12, "Its kind, or yes."),
    _Column("Helmet", 12, "Its kind, or yes."),
    _Column("Weapon", 16, "The one in hand, such as long sword +1."),
    *(_Column(label, 28, is_written=True) for label in ("Scarring", "Maiming", "Infection")),
    _Column("Player", 14),
    _Column("Notes", 32),
)
_TABS = {
    "Party": "One row for each character. vttbridge keeps the red columns up to date.",
    "NPCs": "The DM's people. Chat hides their numbers, but anyone who can open this workbook can read them.",
}


def write_starter(path: Path) -> None:
    """Raises FileExistsError rather than replace a file."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as workbook:
        for title, advice in _TABS.items():
            _add_roster(workbook, title, advice)
    with path.open("xb") as file:
        file.write(buffer.getvalue())


def _add_roster(workbook: Any, title: str, advice: str) -> None:
    sheet = workbook.add_worksheet(title)
    sheet.hide_gridlines(2)
    sheet.freeze_panes(3, 1)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.set_row(0, 30)
    sheet.set_row(2, 32)
    heading = {"bold": True, "font_size": 18, "font_name": "Georgia", "font_color": _INK}
    sheet.write_string(0, 0, title, workbook.add_format(heading))
    sheet.write_string(0, 1, advice, workbook.add_format({"italic": True, "font_color": "#666666"}))
    sheet.set_row(1, 6)
    for index, column in enumerate(_COLUMNS):
        _add_column(workbook, sheet, index, column)
    hp = next(index for index, column in enumerate(_COLUMNS) if column.label == "Current HP")
    dying = workbook.add_format({"bold": True, "font_color": _BLOOD, "bg_color": "#F6D5D0"})
    rule = {"type": "cell", "criteria": "<", "value": 0, "format": dying}
    sheet.conditional_format(3, hp, 2 + _ROWS, hp, rule)


def _add_column(workbook: Any, sheet: Any, index: int, column: _Column) -> None:
    shared = {"align": "center" if column.width < 10 else "left", "valign": "vcenter", "text_wrap": True}
    header = {"bold": True, "font_color": "white", "bg_color": _BLOOD if column.is_written else _INK}
    body = {
        "border": 1,
        "border_color": _RULE,
        "num_format": "@" if column.is_text else "0",
        "bold": not index,
    }
    sheet.set_column(index, index, column.width)
    sheet.write_string(2, index, column.label, workbook.add_format(shared | header))
    if column.hint:
        sheet.write_comment(2, index, column.hint)
    stripes = [workbook.add_format(shared | body | {"bg_color": colour}) for colour in ("white", _PAPER)]
    for row in range(_ROWS):
        sheet.write_blank(3 + row, index, None, stripes[row % 2])
