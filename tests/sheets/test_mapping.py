import re
from pathlib import Path

import msgspec
import pytest

from sheets_schema import Mapping, MappingError, find_characters, plan_additions, read_mapping
from tests.sheets.drawing import at, book, names, only, places, tab


def test_labels_name_fields_in_any_language():
    mapping = read_mapping('[labels]\nname = "Nom"\nhp = "PV"\narmor = "Défense"')
    found = only(book("Nom | pv: | Defense | Armour\nHild | 6 | cuir | old"), mapping)
    assert found.values == {"name": "Hild", "hp": 6, "armour": "cuir"}


def test_a_tab_can_be_ignored_or_made_the_dms():
    workbook = book(*(tab(f"Name | HP\n{name} | 6", name) for name in ("Hild", "Verid", "Odo", "Monsters")))
    mapping = read_mapping("tabs.odo.ignore = true\ntabs.Verid.npc = true\ntabs.Monsters.npc = true")
    everyone = find_characters(workbook, mapping).characters
    assert [(found.name, found.npc) for found in everyone] == [
        ("Hild", False),
        ("Verid", True),
        ("Monsters", True),
    ]


def test_a_layout_can_be_forced():
    workbook = book("Name | Class\nHild | Cleric\nOdo | Thief")
    assert names(workbook) == []
    assert names(workbook, read_mapping('tabs.Party.layout = "rows"')) == ["Hild", "Odo"]


def test_cells_place_fields_on_a_form_even_across_tabs():
    workbook = book("Hild\nName\nCON | 12", tab("| 4", "In play"))
    found = only(workbook, read_mapping('[tabs.Party.cells]\nname = "A1"\nhp = "\'In play\'!B1"'))
    assert (found.values, found.cells["hp"]) == ({"name": "Hild", "con": 12, "hp": 4}, at("B1", tab=1))


def test_an_absent_field_is_neither_read_nor_added():
    workbook = book("Name | CON | Status\nHild | 12 | Noble")
    survey = find_characters(workbook, read_mapping("[labels]\nstatus = false\nscarring = false"))
    assert places(workbook, survey.characters[0]) == {"name": "A2", "con": "B2"}
    assert [addition.field for addition in plan_additions(workbook, survey)] == ["hp", "maiming", "infection"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tabs.Prty.npc = true", 'Did you mean "Party"?'),
        ('labels.hp = "Vigour"', 'hp is labelled "Vigour"'),
        ('tabs.Party.labels.hp = "Vigour"', 'on the tab "Party"'),
        ('tabs.Party.cells.hp = "Gone!A1"', "no such tab"),
    ],
)
def test_an_entry_that_fits_nothing_is_reported(text, words):
    (problem,) = find_characters(book("Name | CON\nHild | 12"), read_mapping(text)).problems
    assert words in problem


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[tabs.Old party]", "not valid TOML"),
        ("[lables]", 'lables. Did you mean "labels"?'),
        ('labels.maxhp = "M"', 'labels.maxhp. Did you mean "max_hp"?'),
        ("tabs.Party.ignored = true", 'Did you mean "ignore"?'),
        ('tabs.Party.npc = "yes"', "npc must be true or false"),
        ('tabs.Party.layout = "row"', 'Did you mean "rows"?'),
        ('tabs.Party.cells.hp = "F"', "must be one cell"),
        ('labels = { scarring = "Hurts", maiming = "hurts" }', "labels.scarring and labels.maiming"),
        ("labels.name = false", "use ignore"),
    ],
)
def test_a_faulty_mapping_is_refused_with_the_cure(text, words):
    with pytest.raises(MappingError, match=re.escape(words)):
        read_mapping(text)


def test_the_manuals_mapping_can_be_read_and_stored():
    manual = (Path(__file__).parents[2] / "docs" / "layouts.md").read_text(encoding="utf-8")
    mapping = read_mapping(manual.split("```toml")[1].split("```")[0])
    assert mapping.tabs["Old party"].ignore
    assert msgspec.json.decode(msgspec.json.encode(mapping), type=Mapping) == mapping
