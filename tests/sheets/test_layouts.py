from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets_schema import WRITTEN, find_characters, plan_additions
from sheets_schema.grid import BLANK, Address, Box, Cell
from tests.sheets.drawing import at, book, insert, names, only, places, put, tab
from tests.sheets.layouts import LAYOUTS, form

each_layout = pytest.mark.parametrize("layout", LAYOUTS)
WOUNDS = (
    "Scar on the left arm",
    "Infection (mild)",
    "infected",
    "bleeding, prone",
    "Maimed: hand\nSTR: -1",
    "5",
)


def linked(workbook):
    additions = plan_additions(workbook, find_characters(workbook))
    return put(workbook, {addition.at: addition.label for addition in additions}), additions


def inside(where, blocks):
    return any(b.top <= where.row < b.bottom and b.left <= where.column < b.right for b in blocks)


@each_layout
def test_characters_are_found_with_no_mapping(layout):
    workbook, expected = LAYOUTS[layout]
    survey = find_characters(workbook)
    assert [found.name for found in survey.characters] == list(expected)
    assert survey.problems == ()
    for found in survey.characters:
        seen = {field: (a1, found.values.get(field)) for field, a1 in places(workbook, found).items()}
        assert {field: seen.get(field) for field in expected[found.name]} == expected[found.name]
        assert found.unreadable == {}


@each_layout
def test_the_surveyed_tabs_alone_give_the_same_answer(layout):
    workbook, _ = LAYOUTS[layout]
    survey = find_characters(workbook)
    assert find_characters(replace(workbook, tabs={id: workbook.tabs[id] for id in survey.tabs})) == survey


@each_layout
@settings(max_examples=12, deadline=None, derandomize=True)
@given(rows=st.integers(0, 3), columns=st.integers(0, 3), data=st.data())
def test_added_labels_and_our_own_writing_change_nothing_else(layout, rows, columns, data):
    original = insert(LAYOUTS[layout][0], rows, columns)
    before = find_characters(original).characters
    assert [found.name for found in before] == list(LAYOUTS[layout][1])

    workbook, additions = linked(original)
    after = find_characters(workbook).characters
    new_cells = [addition.at for addition in additions]
    for old, new in zip(before, after, strict=True):
        assert new.values == old.values
        assert old.cells.items() <= new.cells.items()
        assert {"hp", "scarring", "maiming", "infection"} <= new.cells.keys()
        assert "max_hp" in new.cells or "hp" not in old.cells
        new_cells += [new.cells[field] for field in new.cells.keys() - old.cells.keys()]
    assert len(set(new_cells)) == len(new_cells)
    for where in new_cells:
        page = original.tabs[where.tab]
        assert original.cell(where) == BLANK and not inside(where, page.merges + page.protected)
    assert linked(workbook)[1] == ()

    writes, expected = {}, []
    for found in after:
        hp = data.draw(st.integers(-10, 30))
        text = {field: data.draw(st.sampled_from(WOUNDS)) for field in WRITTEN[1:] if field in found.cells}
        writes[found.target("hp")] = found.hp_literal(hp, found.values.get("max_hp"))
        writes |= {found.target(field): wound for field, wound in text.items()}
        expected.append((found.cells, found.values | text | {"hp": hp}))
    played = find_characters(put(workbook, writes))
    assert [(found.cells, found.values) for found in played.characters] == expected
    assert played.problems == ()


@settings(max_examples=60, deadline=None, derandomize=True)
@given(order=st.permutations(range(5)), across=st.permutations(range(6)), flipped=st.booleans())
def test_a_roster_reads_the_same_in_any_order_and_either_way_up(order, across, flipped):
    header = ["Name", "Class", "CON", "HP", "Shield", "Notes"]
    rows = [
        ["Aelfric", "Fighter", 15, 7, "Shield", None],
        ["Max", "Thief", 9, -3, "none", "Wounds"],
        ["Hild", "Cleric", 12, None, True, None],
        ["Con", "Mage", 8, "3/4", None, None],
        ["Total", None, 44, None, None, None],
    ]
    lines = [[line[slot] for slot in across] for line in [header, *(rows[index] for index in order)]]
    cells = {
        Address(0, *((slot, line) if flipped else (line, slot))): value
        for line, values in enumerate(lines)
        for slot, value in enumerate(values)
        if value is not None
    }
    everyone = find_characters(put(book(""), cells)).characters
    assert {found.name: (found.values["con"], found.values.get("hp")) for found in everyone} == {
        "Aelfric": (15, 7),
        "Max": (9, -3),
        "Hild": (12, None),
        "Con": (8, 3),
    }


JUNK = [
    "Name",
    "HP",
    "Max",
    "Current",
    "STR",
    "CON",
    "%",
    "Class/Level",
    "Scars",
    "Hild",
    "/",
    "HP: 3",
    " ",
    0,
    15,
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    cells=st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.sampled_from(JUNK), min_size=6),
    merge=st.sampled_from([(), (Box(0, 0, 2, 1),), (Box(1, 1, 2, 4),)]),
)
def test_on_any_grid_no_two_written_fields_share_a_cell(cells, merge):
    workbook = book(replace(tab(""), cells={key: Cell(value) for key, value in cells.items()}, merges=merge))
    survey = find_characters(workbook)
    aims = [
        found.target(field)
        for found in survey.characters
        for field in WRITTEN
        if field in found.cells and field not in found.locked
    ]
    aims += [addition.at for addition in plan_additions(workbook, survey)]
    assert len(set(aims)) == len(aims)
    assert not {found.cells["name"] for found in survey.characters} & set(aims)


def test_additions_follow_the_last_column_and_copy_its_format():
    workbook = book("Name | CON | HP\nAelfric | 15 | 7")
    assert [(each.field, each.label, each.at, each.like) for each in linked(workbook)[1]] == [
        ("max_hp", "Max HP", at("D1"), at("C1")),
        ("scarring", "Scarring", at("E1"), at("C1")),
        ("maiming", "Maiming", at("F1"), at("C1")),
        ("infection", "Infection", at("G1"), at("C1")),
    ]


def test_labels_are_added_to_a_form_that_runs_downwards_with_their_values_below():
    workbook, additions = linked(book("Name | Class\nHild | Cleric\n\nCON | 12\nHP | 6"))
    cells = only(workbook).cells
    assert [cells[each.field] for each in additions] == [at(a1) for a1 in ("A10", "A13", "A16", "A19")]


def test_nothing_is_added_to_a_wholly_protected_tab():
    assert linked(book(tab("Name | CON\nAelfric | 15", protected="A1:Z1000")))[1] == ()


def test_two_of_one_name_are_both_returned():
    assert names(book("Name | HP\nHild | 7\nHild | 6")) == ["Hild", "Hild"]
    assert names(book(form("Hild", 12, 6), form("Hild", 12, 6, "Copy of Hild"))) == ["Hild", "Hild"]


def test_a_summary_that_alone_holds_current_hp_is_the_one_written():
    summary = tab("Name | Max HP | Current HP\n=Hild!B3 -> Hild | =Hild!B6 -> 6 | 4", "Summary")
    assert only(book(form("Hild", 12, 6), summary)).cells["hp"] == at("C2", tab=1)


@pytest.mark.parametrize(
    ("title", "npc"), [("NPCs", True), ("DM's people", True), ("Party", False), ("Edmund", False)]
)
def test_a_title_marks_a_tab_as_the_dms(title, npc):
    assert only(book(tab("Name | HP\nVerid | 7", title))).npc is npc


def test_the_dms_tab_may_list_hit_dice():
    assert names(book(tab("Name | HD | HP\nVerid | 2 | 7", "NPCs"))) == ["Verid"]


def test_an_empty_roster_is_watched_and_reference_tabs_are_not():
    survey = find_characters(book("Name | CON | HP", tab("Item | Cost\nRope | 1", "Shop")))
    assert (survey.characters, survey.problems, survey.tabs) == ((), (), {0})


@pytest.mark.parametrize(
    ("workbook", "words"),
    [
        (book("Nom | PV\nHild | 6"), "No characters were found"),
        (book(form("", 12, 6, "Sam")), 'The tab "Sam" looks like a character sheet'),
        (book(f"Name | HP\n{'x' * 81} | 6\nHild | 5"), "80 characters"),
        (book("Name | HP\n| 6"), "Party!A2 has no name"),
        (book("Name | HP\nHi\x1bld | 6"), "control characters"),
        (book("Name | Hild\nCON | 12", tab("HP | 6", "Combat")), "Combat!B1 may be Hild's HP"),
        (book("STR | 9 | | Name | Damage\nDEX | 11 | | Mace | 1d6\nCON | 12\nHP | 6"), "no name was found"),
        (book("Name | HP | HP\nHild | 6 | 5"), "Party!B1 and Party!C1 could both be the label for hp"),
    ],
)
def test_what_the_dm_must_settle_is_reported(workbook, words):
    (problem,) = find_characters(workbook).problems
    assert words in problem


MIXED = "Name | Hild\nClass | Cleric\n\nSTR | DEX | CON\n9 | 11 | 12\n\n\n\n"


@pytest.mark.parametrize(
    ("workbook", "words"),
    [
        (book("Name | HP | HP\nHild | 6 | 5"), "could both be the label"),
        (book(tab("Name | HP | | AC\nHild | 6 | 5 | 4", merges="B1:C1")), "covers two numbers"),
        (book("Name | Hit points | Wounds\nHild | 6 | 2"), "If Party!C1 counts lost HP"),
        (book(f"{MIXED}HP"), "Party!B9 and Party!A10 could both be the cell"),
        (book("Name | Hild\nCON | 12\n\nHP | 6\n5"), "Party!B4 and Party!A5 could both be the cell"),
    ],
)
def test_hp_in_doubt_is_asked_about_and_neither_written_nor_given_a_maximum(workbook, words):
    (problem,) = find_characters(workbook).problems
    assert words in problem
    assert "hp" in only(workbook).locked
    assert [addition.field for addition in linked(workbook)[1]] == ["scarring", "maiming", "infection"]


@pytest.mark.parametrize("a1", ["B9", "A10"])
def test_typing_the_hp_says_which_cell_holds_it(a1):
    found = only(put(book(f"{MIXED}HP"), {at(a1): 6}))
    assert (found.cells["hp"], found.locked) == (at(a1), {})


def test_what_may_be_another_label_is_not_taken_for_a_scar():
    assert "scarring" in only(book(f"{MIXED}Scars | Split lip\nLuck | 7")).locked


def test_a_roster_headed_monsters_is_the_dms():
    workbook = book("Party | | | Monsters\nName | HP | | Name | HP\nHild | 6 | | Orc | 5")
    assert [found.npc for found in find_characters(workbook).characters] == [False, True]
