import pytest

from tests.sync.sheets import HEADER, ROSTER, answer, column, hit_points, hurt, in_step, kinds, written


def type_row(tab, row, values):
    for letter, value in zip("ABCDEFGHIJ", values, strict=False):
        tab[f"{letter}{row}"] = value


def test_a_new_row_can_be_played_at_once_and_old_names_keep_their_meaning(table, sheet):
    type_row(sheet, 5, ["Osric’s brother", 12, 8, 8])
    table.sync()
    hurt(table, "Osric's brother", 1)
    hurt(table, "Osric", 2)
    assert in_step(table.sync())
    assert column(sheet, "D", (3, 5)) == [7, 7]


def test_a_row_may_be_typed_a_cell_at_a_time(table, sheet):
    for cell, text in {"A5": "Edwin", "B5": "12", "D5": "11", "C5": "14"}.items():
        sheet[cell] = text
        table.sync()
    assert in_step(table.sync())
    assert (table["Edwin"]["hp"], table["Edwin"]["max_hp"], written(sheet)) == (11, 14, [])


def test_those_added_in_play_stay_off_the_sheet(table, sheet):
    table.add("Raider", npc=True, count=6, hp=5)
    hurt(table, "Raider 2", 3)
    assert in_step(table.sync())
    assert sheet.grid() == ROSTER


def test_sorts_inserts_and_a_renamed_tab_are_followed(table, sheet):
    hurt(table, "Osric", 3)
    sheet.sort("A")
    sheet.insert_rows(1, 2)
    sheet.insert_columns("B")
    sheet.rename("Survivors")
    assert in_step(table.sync())
    assert (written(sheet), sheet["A6"], sheet["E6"]) == (["E6"], "Osric", 6)


def test_another_tab_may_take_the_rosters_title(table, sheet):
    sheet.rename("Heroes")
    menu = sheet.book.add_tab("Party", [["Cakes", "Ale"]])
    hurt(table, "Osric", 3)
    assert in_step(table.sync())
    assert (sheet["D3"], menu.grid()) == (6, [["Cakes", "Ale"]])


def test_a_rename_keeps_the_waiting_roll_and_the_old_name(table, sheet):
    hurt(table, "Osric", 3)
    sheet["A3"] = "Cedd the Lame"
    assert in_step(table.sync())
    assert (sheet["D3"], table["Osric"]["name"]) == (6, "Cedd the Lame")


@pytest.mark.parametrize(
    ("keep", "everyone"),
    [("ours", {"Aelfric": 12, "Cedd": 6, "Hild": 10}), ("sheet", {"Aelfric": 12, "Hild": 10, "Cedd": 9})],
)
def test_a_new_name_with_other_changes_is_asked_about(table, sheet, keep, everyone):
    hurt(table, "Osric", 3)
    type_row(sheet, 3, ["Cedd", 16])
    assert (kinds(table.sync()), written(sheet)) == (["renamed"], [])
    assert in_step(answer(table, keep))
    assert (hit_points(table), sheet["D3"]) == (everyone, everyone["Cedd"])


def test_two_renamed_at_once_are_told_apart_by_their_old_names(table, linked):
    sheet = linked([HEADER, ["Osric", 11, 9, 9], ["Hild", 11, 9, 9]])
    hurt(table, "Osric", 3)
    type_row(sheet, 2, ["Osric the Lame", 10])
    sheet["A3"] = "Abbess Hild"
    (problem,) = table.sync()["problems"]
    assert "Osric is gone from the sheet, and Osric the Lame is new" in problem["message"]
    assert in_step(answer(table, "ours"))
    assert hit_points(table) == {"Osric the Lame": 6, "Abbess Hild": 9}


def test_a_new_name_may_be_retyped_before_the_dm_answers(table, sheet):
    type_row(sheet, 3, ["Ced", 16])
    table.sync()
    sheet["A3"] = "Cedd"
    assert kinds(table.sync()) == ["renamed"]
    assert in_step(answer(table, "ours"))
    assert table["Osric"]["name"] == "Cedd"


def test_a_deleted_row_is_held_and_catches_up_when_it_is_back(table, sheet):
    sheet.delete_rows(3)
    hurt(table, "Osric", 3)
    hurt(table, "Hild", 3)
    assert (kinds(table.sync()), written(sheet)) == (["missing"], ["D3"])
    type_row(sheet, 4, ROSTER[2])
    assert in_step(table.sync())
    assert column(sheet, "D") == [12, 7, 6]


@pytest.mark.parametrize(("keep", "hp"), [("ours", 6), ("sheet", None)])
def test_someone_deleted_plays_on_or_leaves_and_his_history_stays(table, sheet, keep, hp):
    blow = hurt(table, "Osric", 3)
    sheet.delete_rows(3)
    table.sync()
    assert in_step(answer(table, keep))
    assert hit_points(table).get("Osric") == hp
    assert blow["id"] in [event["id"] for event in table.get("/v1/events").json["events"]]


def test_a_doubled_row_is_held_until_one_goes(table, sheet):
    type_row(sheet, 5, ROSTER[2])
    hurt(table, "Osric", 3)
    (problem,) = table.sync()["problems"]
    assert (problem["kind"], "Party!A3 and Party!A5" in problem["message"]) == ("twice", True)
    assert written(sheet) == []
    sheet["A5"] = "Cedd"
    assert in_step(table.sync())
    assert column(sheet, "D", (3, 5)) == [6, 9]


@pytest.mark.parametrize("keep", ["ours", "sheet"])
def test_the_dm_may_play_on_with_the_likelier_of_two_rows(table, sheet, keep):
    sheet.insert_rows(2)
    type_row(sheet, 2, ["Osric", 8, 4, 4])
    hurt(table, "Osric", 3)
    table.sync()
    assert in_step(answer(table, keep))
    hurt(table, "Osric", 2)
    assert in_step(table.sync())
    assert column(sheet, "D", (2, 4)) == [4, 4]


def test_someone_moved_to_a_new_tab_is_followed(table, sheet):
    hurt(table, "Osric", 3)
    sheet.delete_rows(3)
    scouts = sheet.book.add_tab("Scouts", [HEADER, ROSTER[2]])
    assert in_step(table.sync())
    assert scouts["D2"] == 6


def test_someone_moved_to_another_workbook_is_written_there_once_the_first_lets_go(table, sheet, linked):
    sheet.delete_rows(3)
    scouts = linked([HEADER, ROSTER[2]], "scouts")
    missing, twice = table.sync()["problems"]
    assert (missing["kind"], twice["kind"]) == ("missing", "twice")
    table.ok("/v1/sync/resolve", {"id": missing["id"], "keep": "ours"})
    table.sync(2)
    hurt(table, "Osric", 3)
    assert in_step(table.sync())
    assert scouts["D2"] == 6


def test_a_deleted_tab_loses_nobody(table, sheet):
    sheet.book.add_tab("Notes")
    saved = sheet.book.snapshot()
    sheet.book.delete_tab("Party")
    hurt(table, "Osric", 3)
    assert kinds(table.sync()).count("missing") == 3
    sheet.book.tabs.append(saved[0][0])
    assert in_step(table.sync(2))
    assert column(sheet, "D") == [12, 6, 10]


def test_an_answer_to_no_problem_is_refused(table, sheet):
    response = table.post("/v1/sync/resolve", {"id": "missing-0", "keep": "ours"})
    assert (response.status_code, response.json["error"]["code"]) == (404, "unknown_problem")
