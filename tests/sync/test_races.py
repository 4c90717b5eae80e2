"""People move things in the moment between our read and our write."""

import pytest

from tests.sync.sheets import (
    HEADER,
    LOG,
    answer,
    column,
    crash,
    dated,
    hit_points,
    hurt,
    in_step,
    kinds,
    scar,
)

MOVES = {
    "sort": lambda tab: tab.sort("A", descending=True),
    "row above the header": lambda tab: tab.insert_rows(1),
    "row among them": lambda tab: tab.insert_rows(3),
    "column": lambda tab: tab.insert_columns("B"),
    "sort and column": lambda tab: (tab.sort("C"), tab.insert_columns("A")),
}


def filled(tab):
    return sorted([value for value in row if value is not None] for row in tab.grid(formulas=True) if row)


@pytest.mark.parametrize("ending", ["reply", "503", "crash"])
@pytest.mark.parametrize("when", ["before_write", "after_write"])
@pytest.mark.parametrize("move", MOVES)
def test_a_move_around_the_write_is_repaired(table, fake, sheet, move, when, ending):
    hurt(table, "Aelfric", 5)
    hurt(table, "Hild", 1)
    scar(table, "Osric", "split lip")
    getattr(fake, when).append(lambda: MOVES[move](sheet))
    if ending == "crash":
        crash(table, fake.after_write)
    elif ending == "503":
        fake.fail_next("write", 503, landed=True)
    assert in_step(table.sync(3))
    assert hit_points(table) == {"Aelfric": 7, "Osric": 9, "Hild": 9}
    assert filled(sheet) == [
        ["Aelfric", 14, 12, 7, "chain mail", "owes Hild 3 sp"],
        ["Hild", 13, 10, 9, "two fingers lost, father's shop"],
        HEADER,
        ["Osric", 11, 9, 9, dated("split lip"), "leather"],
    ]


def test_a_misplaced_write_is_pending_until_it_is_repaired(table, fake, sheet):
    hurt(table, "Aelfric", 5)
    fake.before_write.append(lambda: sheet.sort("A", descending=True))
    assert table.sync()["pending"] == 1
    assert column(sheet, "D") == [7, 10, 12]
    assert in_step(table.sync())
    assert column(sheet, "D") == [9, 10, 7]


def test_a_misplaced_blank_gives_the_text_back(table, fake, sheet):
    sheet["E3"] = "old burn"
    cut = scar(table, "Aelfric", "split lip")
    table.sync()
    table.undo(cut)
    fake.before_write.append(lambda: sheet.sort("A", descending=True))
    assert in_step(table.sync(2))
    assert column(sheet, "E") == ["old burn", None, None]


def test_misplaced_damage_is_not_read_through_the_hp_formula(table, fake, linked):
    header = ["Name", "CON", "Max HP", "Damage", "HP", "Scarring", "Maiming", "Infection"]
    sheet = linked([header, ["Osric", 11, 9, 1, "=C2-D2"], ["Hild", 13, 10, 0, "=C3-D3"]])
    hurt(table, "Osric", 4)
    fake.before_write.append(lambda: sheet.sort("A"))
    assert in_step(table.sync(3))
    assert (column(sheet, "D", (2, 3)), hit_points(table)) == ([0, 5], {"Osric": 4, "Hild": 10})


@pytest.mark.parametrize("keep", ["ours", "sheet"])
def test_a_formula_that_was_hit_is_handed_to_the_dm(table, fake, linked, keep):
    sheet = linked([HEADER, ["Hild", 13, "=CEILING(B2/2)", 7], ["Osric", 11, 6, 6]])
    hurt(table, "Hild", 3)
    fake.before_write.append(lambda: sheet.insert_columns("C"))
    (problem,) = table.sync(2)["problems"]
    assert "replaced the formula at Party!D2: =CEILING(B2/2)" in problem["message"]
    assert (table["Hild"]["hp"], table["Hild"]["max_hp"]) == (4, 7)
    hurt(table, "Osric", 1)
    table.sync()
    assert sheet["E3"] == 5
    sheet["D2"] = "=CEILING(B2/2)"
    assert in_step(answer(table, keep))
    assert (sheet["E2"], table["Hild"]["max_hp"]) == (4, 7)


@pytest.mark.parametrize(("keep", "osric"), [("ours", 9), ("sheet", 7)])
def test_a_hit_that_cannot_be_told_for_sure_is_held(table, fake, sheet, keep, osric):
    hurt(table, "Aelfric", 5)
    fake.before_write.append(lambda: sheet.sort("A", descending=True))
    crash(table, fake.after_write)
    sheet.sort("A")
    (problem,) = table.sync(2)["problems"]
    assert "may have landed in Party!D4, which held 9" in problem["message"]
    assert hit_points(table) == {"Aelfric": 7, "Osric": 9, "Hild": 10}
    assert in_step(answer(table, keep))
    assert (column(sheet, "D"), table["Osric"]["hp"]) == ([7, 10, osric], osric)


def test_a_hit_is_noticed_though_the_player_has_copied_the_roll(table, fake, sheet):
    hurt(table, "Hild", 3)
    fake.before_write.append(lambda: sheet.insert_columns("B"))
    crash(table, fake.after_write)
    sheet["E4"] = "7"
    assert kinds(table.sync()) == ["cell_hit"]
    assert in_step(answer(table, "ours"))
    assert sheet.grid()[3][:5] == ["Hild", None, 13, 10, 7]


def test_a_hit_is_noticed_though_the_same_value_is_then_sorted_into_its_place(table, fake, sheet):
    hurt(table, "Aelfric", 2)
    fake.before_write.append(lambda: sheet.sort("C"))
    fake.after_write.append(lambda: sheet.sort("B", first_row=2, last_row=3, descending=True))
    assert kinds(table.sync(2)) == ["cell_hit"]
    assert in_step(answer(table, "ours"))
    assert (column(sheet, "A"), column(sheet, "D")) == (["Hild", "Osric", "Aelfric"], [10, 9, 10])


def test_a_repair_that_is_itself_misplaced_is_repaired(table, fake, linked):
    form = linked([["Name", "Hild"], ["CON", 13], ["Max HP", 9], ["HP", 9]])
    hurt(table, "Hild", 3)
    for insert in (lambda: form.insert_rows(2), lambda: form.insert_columns("A")):
        fake.before_write.append(insert)
        table.sync()
    assert in_step(table.sync(3))
    assert form.grid()[3:5] == [[None, "Max HP", 9], [None, "HP", 6]]


def test_hp_typed_after_an_unconfirmed_write_stands(table, fake, sheet):
    hurt(table, "Hild", 3)
    crash(table, fake.after_write)
    sheet["D4"] = "8"
    assert in_step(table.sync())
    assert (sheet["D4"], table["Hild"]["hp"]) == (8, 8)


@pytest.mark.parametrize(("keep", "hp"), [("ours", 7), ("sheet", 10)])
def test_hp_typed_back_after_an_unconfirmed_write_is_asked_about(table, fake, sheet, keep, hp):
    hurt(table, "Hild", 3)
    crash(table, fake.after_write)
    sheet["D4"] = "10"
    assert (kinds(table.sync()), sheet["D4"]) == (["hp"], 10)
    assert in_step(answer(table, keep))
    assert (sheet["D4"], table["Hild"]["hp"]) == (hp, hp)


@pytest.mark.parametrize(("typed", "problems", "hp"), [(None, [], 7), ("2", ["hp"], 2)])
def test_without_the_log_tab_the_cells_say_whether_a_write_landed(table, fake, sheet, typed, problems, hp):
    hurt(table, "Hild", 3)
    scar(table, "Hild", "split lip")
    crash(table, fake.after_write)
    sheet.book.delete_tab(LOG)
    sheet["D4"] = typed or sheet["D4"]
    assert kinds(table.sync(2)) == problems
    assert (sheet["D4"], sheet["E4"], table["Hild"]["hp"]) == (hp, dated("split lip"), 7)
