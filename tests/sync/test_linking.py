import pytest

from sheets_schema import read_mapping
from tests.fake_google import Entry
from tests.sync.sheets import LOG, ROSTER, answer, dated, hit_points, hurt, in_step, kinds, scar, written
from vttbridge.campaign.campaign import found_campaign
from vttbridge.campaign.house_rules import named_rules
from vttbridge.rules.refusal import Refusal
from vttbridge.sync import linking
from vttbridge.sync.workbook import WorkbookError

INJURIES = ["Scarring", "Maiming", "Infection"]
LONE_HP = [["Name", "CON", "HP", "Notes"], ["Hild", 13, 4, "shy"], ["Osric", 11, 9]]


@pytest.mark.parametrize(
    ("rows", "hp_cell", "scar_cell"),
    [
        (
            [["The party"], [], ["Name", "CON", "Max HP", "HP"], ["Osric", 11, 6, 6], ["Hild", 13, 7, 7]],
            "D5",
            "E5",
        ),
        ([["Name", "Osric", "Hild"], ["CON", 11, 13], ["Max HP", 6, 7], ["HP", 6, 7]], "C4", "C5"),
        ([["Name:", "Hild"], ["CON", 13], ["Max HP", 7], ["HP", 7]], "B4", "B6"),
    ],
    ids=["rows", "columns", "form"],
)
def test_wounds_reach_each_layout(table, linked, rows, hp_cell, scar_cell):
    sheet = linked(rows)
    sheet.book.changes.clear()
    hurt(table, "Hild", 3)
    scar(table, "Hild", "split lip")
    assert table.get("/v1/sync").json["pending"] == 1
    assert in_step(table.sync())
    assert written(sheet) == [hp_cell, scar_cell]
    assert (sheet[hp_cell], sheet[scar_cell]) == (4, dated("split lip"))


@pytest.mark.parametrize(
    ("labels", "before", "after"),
    [
        (["Max HP", "HP"], [7, None], [7, 4]),
        (["HP"], ["7/7"], ["4/7"]),
        (["HP"], ["7 of 7"], ["4 of 7"]),
        (["Max HP", "HP"], [7, "7 (blessed)"], [7, "4 (blessed)"]),
        (["Max HP", "Damage", "HP"], [7, None, "=C2-D2"], [7, 3, "=C2-D2"]),
        (["HP", "Damage taken"], [7, None], [7, 3]),
        (["HP", "Damage", "Left"], [7, None, "=C2-D2"], [7, 3, "=C2-D2"]),
        (["HP (max/current)"], ["7/7"], ["7/4"]),
        (["Max HP", "HP"], ["=CEILING(B2/2)", 7], ["=CEILING(B2/2)", 4]),
    ],
)
def test_hp_is_written_in_the_sheets_own_style(table, linked, labels, before, after):
    sheet = linked([["Name", "CON", *labels, *INJURIES], ["Hild", 13, *before]])
    assert written(sheet) == []
    hurt(table, "Hild", 3)
    assert in_step(table.sync(2))
    assert sheet.grid(formulas=True)[1] == ["Hild", 13, *after]
    assert (table["Hild"]["hp"], table["Hild"]["max_hp"]) == (4, 7)


def test_each_tab_and_each_workbook_may_be_one_characters_form(table, fake):
    def form(name):
        return [["Name", name], ["CON", 12], ["Max HP", 8], ["HP", 8]]

    ours = fake.add_book("ours", {"Hild": form("Hild"), "Osric": form("Osric")})
    his = fake.add_book("his", {"Sheet1": form("Aelfric")})
    table.link("ours")
    table.link("his")
    for amount, name in enumerate(("Hild", "Osric", "Aelfric"), 1):
        hurt(table, name, amount)
    assert in_step(table.sync())
    assert (ours["Hild"]["B4"], ours["Osric"]["B4"], his["Sheet1"]["B4"]) == (7, 6, 5)


def test_a_link_that_failed_after_its_labels_landed_still_fills_the_maximum(table, fake):
    sheet = fake.add_book("party", {"Party": LONE_HP})["Party"]
    fake.fail_next("write", 503, landed=True)
    with pytest.raises(WorkbookError):
        table.link("party")
    table.link("party")
    assert [sheet[f"E{row}"] for row in (1, 2, 3)] == ["Max HP", 7, 9]


def test_a_second_column_labelled_hp_heals_nobody(table, sheet):
    hurt(table, "Hild", 3)
    table.sync()
    sheet.insert_columns("B")
    sheet["B1"] = "HP"
    assert "layout" in kinds(table.sync(2))
    assert table["Hild"]["hp"] == 7
    hurt(table, "Hild", 2)
    sheet["B1"] = "Old HP"
    assert in_step(table.sync(2))
    assert (sheet["B4"], sheet["E4"]) == (None, 5)


def test_a_lone_hp_cell_gets_a_maximum_that_is_filled_just_once(table, linked):
    sheet = linked(LONE_HP)
    assert sheet.grid() == [
        ["Name", "CON", "HP", "Notes", "Max HP", *INJURIES],
        ["Hild", 13, 4, "shy", 7],
        ["Osric", 11, 9, None, 9],
    ]
    sheet["E2"] = ""
    hurt(table, "Hild", 1)
    assert in_step(table.sync(2))
    assert sheet.grid()[1] == ["Hild", 13, 3, "shy"]


def test_a_sheet_without_hp_gets_it_from_con(linked):
    sheet = linked([["Name", "STR", "CON"], ["Hild", 12, 13]])
    assert sheet.grid() == [["Name", "STR", "CON", "Current HP", *INJURIES], ["Hild", 12, 13, 7]]


def test_notes_and_formats_survive_a_write(table, linked):
    sheet = linked([ROSTER[0], ["Hild", 13, 7, Entry(7, bold=True, note="ask the DM")]])
    hurt(table, "Hild", 3)
    table.sync()
    assert sheet.entry("D2") == Entry(4, bold=True, note="ask the DM")


def test_a_viewer_only_link_leaves_nothing_behind(table, fake):
    book = fake.add_book("party", {"Party": LONE_HP})
    book.access = "viewer"
    with pytest.raises(WorkbookError, match="an Editor"):
        table.link("party")
    assert (hit_points(table), table.sync()["workbooks"]) == ({}, [])
    assert [tab.grid() for tab in book.tabs] == [LONE_HP]


def test_linking_again_changes_nothing_and_delivers_what_waits(table, linked):
    sheet = linked(LONE_HP)
    sheet.book.changes.clear()
    hurt(table, "Hild", 1)
    table.link("party")
    assert in_step(table.sync())
    assert (written(sheet), hit_points(table)) == (["C2"], {"Hild": 3, "Osric": 9})
    assert [tab.title for tab in sheet.book.tabs] == ["Party", LOG]


def test_options_are_kept_until_they_are_given_again(table, linked):
    rows = [["Name", "CON", "Vigour", "AC", "Class", "Level"], ["Hild", 13, 5, 2, "cleric", 1]]
    linked(rows, sheet_figures=True, mapping=read_mapping('[labels]\nhp = "Vigour"\ninfection = false'))
    table.link("party")
    assert (table["Hild"]["ac"], table["Hild"]["hp"]) == (2, 5)
    table.link("party", sheet_figures=False)
    assert table["Hild"]["ac"] == 9
    assert in_step(table.sync())


@pytest.mark.parametrize("insert", [lambda tab: tab.insert_columns("B"), lambda tab: tab.insert_rows(1)])
def test_labels_that_an_insert_misplaces_are_taken_back(table, fake, insert):
    sheet = fake.add_book("party", {"Party": LONE_HP})["Party"]
    fake.before_write.append(lambda: insert(sheet))
    with pytest.raises(Refusal, match="Link it again"):
        table.link("party")
    assert [list(filter(None, row)) for row in sheet.grid() if row] == LONE_HP
    table.link("party")
    assert in_step(table.sync())
    assert list(filter(None, sheet.grid()[-2])) == ["Hild", 13, 4, "shy", 7]


def test_an_unlinked_sheet_is_left_alone_and_play_goes_on(table, fake, sheet):
    linking.unlink(table.campaign, "party")
    fake.requests.clear()
    hurt(table, "Hild", 3)
    assert table.sync() == {"pending": 0, "problems": [], "workbooks": []}
    assert (fake.requests, sheet.grid(), table["Hild"]["hp"]) == ([], ROSTER, 7)


@pytest.mark.parametrize(("keep", "hp"), [("ours", 7), ("sheet", 8)])
def test_relinking_asks_about_hp_that_changed_meanwhile_and_doubles_no_scar(table, sheet, keep, hp):
    hurt(table, "Hild", 2)
    first = scar(table, "Hild", "split lip")
    table.sync()
    linking.unlink(table.campaign, "party")
    hurt(table, "Hild", 1)
    scar(table, "Hild", "torn ear")
    table.link("party")
    assert kinds(table.sync()) == ["hp"]
    assert in_step(answer(table, keep))
    assert (sheet["D4"], table["Hild"]["hp"]) == (hp, hp)
    assert sheet["E4"] == f"{dated('split lip')}\n{dated('torn ear')}"
    table.undo(first)
    table.sync()
    assert sheet["E4"] == dated("torn ear")


def test_a_status_from_before_a_relink_is_still_ours_to_clear(table, sheet):
    table.play("set", target="Hild", conditions=["asleep"])
    table.sync()
    linking.unlink(table.campaign, "party")
    table.link("party")
    table.play("set", target="Hild", conditions=[])
    assert in_step(table.sync())
    assert sheet["H4"] is None


def test_a_workbook_belongs_to_one_campaign(table, sheet):
    other = found_campaign(table.store, "Second", named_rules("classic")).campaign
    with pytest.raises(Refusal, match="linked to another campaign"):
        linking.link(other, "party", table.open_workbook("party"))


def test_a_deleted_column_is_reported_until_linking_brings_it_back(table, sheet):
    sheet.delete_columns("E")
    scar(table, "Hild", "split lip")
    hurt(table, "Hild", 3)
    (problem,) = table.sync()["problems"]
    assert 'The tab "Party" lacks a place for "Scarring"' in problem["message"]
    assert sheet["D4"] == 7
    table.link("party")
    assert in_step(table.sync())
    assert (sheet["J1"], sheet["J4"]) == ("Scarring", dated("split lip"))


def test_a_new_tab_without_injury_cells_is_reported(table, sheet):
    sheet.book.add_tab("Edwin", [["Name", "Edwin"], ["CON", 12], ["HP", 6]])
    (problem,) = table.sync(2)["problems"]
    assert 'The tab "Edwin" lacks a place for "Scarring", "Maiming", "Infection"' in problem["message"]
    assert table["Edwin"]["hp"] == 6
    assert in_step(answer(table, "sheet"))
