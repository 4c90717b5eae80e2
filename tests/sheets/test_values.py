import pytest

from sheets_schema import find_characters
from sheets_schema.grid import Cell
from tests.sheets.drawing import at, book, only, put, tab


def under(label, text):
    return only(book(f"Name | {label} | WIS | CHA\nHild | {text} | 10 | 10"))


@pytest.mark.parametrize(
    ("label", "text", "field", "value"),
    [
        ("STR", "16", "str", "16"),
        ("Strength (STR):", "18/00", "str", "18/00"),
        ("Str.", "18(76)", "str", "18/76"),
        ("STR", "18/100", "str", "18/00"),
        ("STR", "18.5", "str", "18/50"),
        ("STR", "18 (+2)", "str", "18"),
        ("STR", "@2027-05-18", "str", "18/05"),
        ("STR", "@18-Mar", "str", "18/03"),
        ("STR", "@18:00:00", "str", "18/00"),
        ("STR", "=18/00 -> #DIV/0!", "str", "18/00"),
        ("constitution", "'14\u00a0", "con", 14),
        ("Armor Class", "−2", "ac", -2),
        ("THACO", "18", "thac0", 18),
        ("Lvl", "3rd", "level", "3"),
        ("Level(s)", "3 / 4", "level", "3/4"),
        ("Class/Level", "Fighter 3/Thief 4", "level", "3/4"),
        ("Class & Level", "Fighter/Thief 3/4", "class", "Fighter/Thief"),
        ("HP (max)", "8", "max_hp", 8),
        ("maxHP", "8", "max_hp", 8),
        ("hit_points", "-3 / 8", "hp", -3),
        ("HP", "-", "hp", None),
        ("HP (temp)", "4", "hp", None),
        ("Armor", "Chain shirt (fine)", "armour", "Chain shirt (fine)"),
        ("Armour worn", "N/A", "armour", ""),
        ("Shield?", "TRUE", "shield", "shield"),
        ("Shield", "FALSE", "shield", ""),
        ("Helm", "Yes", "helmet", "helmet"),
        ("Weapon", "Offa’s  axe – old", "weapon", "Offa’s  axe – old"),
        ("Handedness", "Left-handed", "hand", "left"),
        ("Specialized", "y", "specialised", True),
        ("Mounted", "FALSE", "mounted", False),
    ],
)
def test_values_are_read_as_people_type_them(label, text, field, value):
    found = under(label, text)
    assert (found.values.get(field), found.unreadable) == (value, {})


@pytest.mark.parametrize(
    ("score", "percentile", "strength"),
    [(18, "76", "18/76"), (18, "0", "18/00"), (18, "0.05", "18/05"), (18, "", "18"), (17, "50", "17")],
)
def test_a_percentile_may_have_its_own_cell(score, percentile, strength):
    assert under("STR | %", f"{score} | {percentile}").values["str"] == strength


@pytest.mark.parametrize(
    ("label", "text", "field", "cure"),
    [
        ("HP", "@5/7", "hp", "Plain text"),
        ("HP", "lots", "hp", "whole number"),
        ("HP", "7 (5)", "hp", "current HP first"),
        ("HP", "3.5", "hp", "whole number"),
        ("HP", "46000", "hp", "to 9999"),
        ("HP", "=Z1 -> #REF!", "hp", "Mend the formula"),
        ("CON", "26", "con", "from 1 to 25"),
        ("CON", "TRUE", "con", "from 1 to 25"),
        ("Level", "@3/4", "level", "Plain text"),
        ("Hand", "sinister", "hand", "left or right"),
    ],
)
def test_an_unreadable_cell_is_named_with_its_cure(label, text, field, cure):
    found = under(label, text)
    assert field not in found.values
    assert found.unreadable[field].startswith("Party!B2 holds") and cure in found.unreadable[field]


def test_a_form_reports_an_unreadable_value_and_does_not_look_elsewhere():
    found = only(book("Name | Hild\nCON | 12\nHP | lots"))
    assert found.unreadable["hp"].startswith('Party!B3 holds "lots"')


def test_injury_text_is_kept_letter_for_letter():
    workbook = put(book("Name | HP | Scars\nHild | 6"), {at("C2"): " none \n"})
    assert only(workbook).values["scarring"] == " none \n"


def test_a_random_formula_is_given_and_marked():
    found = under("CON", "=RANDBETWEEN(3,18) -> 11")
    assert (found.values["con"], found.volatile) == (11, {"con"})


@pytest.mark.parametrize(
    ("text", "literal"),
    [
        ("6", -2),
        ("", -2),
        ("5/7", "-2/8"),
        ("5 / 7", "-2 / 8"),
        ("5 (7)", "-2 (8)"),
        ("5 (bound)", "-2 (bound)"),
        ("5 of 7 hp", "-2 of 8 hp"),
    ],
)
def test_hp_is_written_in_the_cells_own_style(text, literal):
    found = under("HP", text)
    assert (found.target("hp"), found.hp_literal(-2, 8), found.locked) == (at("B2"), literal, {})


@pytest.mark.parametrize("formula", ["=B2-C2", "= $B2 - $C$2", "=8-C2", "=MAX(-10, B2-C2)", "=Party!B2-C2"])
def test_the_damage_cell_behind_an_hp_formula_is_the_one_written(formula):
    found = only(book(f"Name | Max HP | Damage | HP\nHild | 8 | 3 | {formula} -> 5"))
    assert (found.values["hp"], found.locked) == (5, {})
    assert (found.target("hp"), found.hp_literal(-2, 8)) == (at("C2"), 10)


def test_damage_taken_needs_a_number_and_a_maximum():
    hild, wulf = find_characters(book("Name | HP | Damage taken\nHild | 6 | lots\nWulf | | 2")).characters
    assert hild.unreadable["hp"].startswith('Party!C2 holds "lots"')
    assert wulf.locked["hp"].startswith("Party!B3 needs a number")


def test_a_damage_cell_on_another_tab_is_read_again():
    survey = find_characters(book("Name | HP\nHild | =8-'Tally 1'!A1 -> 5", tab("3", "Tally 1")))
    assert (survey.characters[0].target("hp"), survey.tabs) == (at("A1", tab=1), {0, 1})


def test_a_cell_that_several_formulas_subtract_is_not_written():
    survey = find_characters(book("Name | HP | | 1\nHild | =8-D1 -> 7\nWulf | =6-D1 -> 5"))
    assert ["several HP formulas" in found.locked["hp"] for found in survey.characters] == [True, True]


@pytest.mark.parametrize(
    ("cell", "options", "why"),
    [
        (Cell(6, "=B2/2"), {}, "formula"),
        (Cell(6, "=18-B2"), {}, "formula"),
        (Cell(6, is_spilled=True), {}, "array formula"),
        (Cell("5/7", is_date=True), {}, "date"),
        (Cell("#N/A", is_error=True), {}, "error"),
        (Cell(False), {}, "tick box"),
        (Cell(6), {"protected": "C1:C9"}, "protected"),
        (Cell(), {"merges": "B2:C2"}, "merged"),
    ],
)
def test_a_cell_that_must_not_be_written_is_locked(cell, options, why):
    found = only(put(book(tab("Name | CON | HP | Scars\nHild | 12", **options)), {at("C2"): cell}))
    assert list(found.locked) == ["hp"]
    assert found.locked["hp"].startswith("Party!C2 ") and why in found.locked["hp"]
