import pytest

from tests.sync.sheets import HEADER, answer, dated, hurt, in_step, kinds, scar, written


def test_a_typed_hp_becomes_an_event_and_later_rolls_count_from_it(table, sheet):
    sheet["D4"] = "6"
    assert in_step(table.sync())
    assert table.get("/v1/events").json["events"][0]["summary"] == "Hild is edited in the sheet, 6/10 HP."
    hurt(table, "Hild", 2)
    table.sync()
    assert sheet["D4"] == 4


def test_a_cleared_hp_cell_means_unhurt(table, sheet):
    hurt(table, "Hild", 2)
    table.sync()
    sheet["D4"] = ""
    assert in_step(table.sync())
    assert (table["Hild"]["hp"], sheet["D4"]) == (10, None)


def test_typing_the_hp_that_waiting_rolls_come_to_needs_no_word(table, sheet):
    hurt(table, "Hild", 3)
    sheet["D4"] = "7"
    assert in_step(table.sync())
    assert (table["Hild"]["hp"], written(sheet)) == (7, [])


@pytest.mark.parametrize(
    ("typed", "at_first", "keep", "at_last"),
    [(7, 5, "ours", 5), (7, 5, "sheet", 7), (9, 4, "ours", 4), (9, 4, "sheet", 9)],
    ids=["copy", "copy overruled", "earlier hp", "earlier hp overruled"],
)
def test_hp_typed_while_rolls_wait_is_a_copy_or_goes_before_them(
    table, sheet, typed, at_first, keep, at_last
):
    hurt(table, "Hild", 3)
    hurt(table, "Hild", 2)
    sheet["D4"] = typed
    assert kinds(table.sync()) == ["typed_while_waiting"]
    assert (sheet["D4"], table["Hild"]["hp"]) == (at_first, at_first)
    assert in_step(answer(table, keep))
    assert (sheet["D4"], table["Hild"]["hp"]) == (at_last, at_last)


def test_overruling_us_later_keeps_the_rolls_since(table, sheet):
    hurt(table, "Hild", 3)
    sheet["D4"] = "9"
    table.sync()
    hurt(table, "Hild", 1)
    assert in_step(answer(table, "sheet"))
    assert (sheet["D4"], table["Hild"]["hp"]) == (8, 8)


def test_a_new_maximum_behind_an_hp_formula_is_no_copy_of_a_roll(table, linked):
    sheet = linked([["Name", "CON", "Max HP", "Damage", "HP", *HEADER[4:]], ["Hild", 13, 9, 3, "=C2-D2"]])
    hurt(table, "Hild", 2)
    sheet["C2"] = "7"
    table.sync()
    assert (sheet["D2"], table["Hild"]["hp"]) == (5, 2)


def test_a_maximum_that_we_wrote_is_no_hand_edit(table, linked):
    sheet = linked([["Name", "CON", *HEADER[3:]], ["Hild", 13, "7/7"]])
    raised = table.play("set", target="Hild", max_hp=9)
    table.sync()
    assert sheet["C2"] == "9/9"
    table.undo(raised)
    assert in_step(table.sync())
    assert (sheet["C2"], table["Hild"]["max_hp"]) == ("7/7", 7)


@pytest.mark.parametrize("seen_at_once", [True, False])
def test_a_roll_that_was_copied_by_hand_is_not_taken_off_again(table, sheet, seen_at_once):
    sheet.protect("D:D")
    hurt(table, "Hild", 3)
    sheet["D4"] = "7"
    table.sync(seen_at_once)
    hurt(table, "Hild", 2)
    table.sync()
    sheet["D4"] = "9"
    table.sync()
    assert table["Hild"]["hp"] == 7


def test_a_level_gained_while_a_roll_waits_is_not_cut_to_the_old_maximum(table, sheet):
    hurt(table, "Hild", 3)
    sheet["C4"] = sheet["D4"] = "15"
    table.sync()
    assert (sheet["D4"], table["Hild"]["hp"], table["Hild"]["max_hp"]) == (12, 12, 15)


def test_hp_typed_before_its_new_maximum_counts_once_that_follows(table, sheet):
    sheet["D4"] = "15"
    assert (kinds(table.sync()), table["Hild"]["hp"]) == (["above_maximum"], 10)
    sheet["C4"] = "15"
    assert in_step(table.sync())
    assert (table["Hild"]["hp"], written(sheet)) == (15, [])


def test_typed_hp_outlives_the_undo_of_an_earlier_roll(table, sheet):
    blow = hurt(table, "Hild", 3)
    table.sync()
    sheet["D4"] = "5"
    table.sync()
    assert "Hild's HP was typed in afterwards, and that number stands." in table.undo(blow)["summary"]
    assert in_step(table.sync())
    assert (sheet["D4"], table["Hild"]["hp"]) == (5, 5)


def test_undoing_a_hand_edit_writes_the_earlier_hp_back(table, sheet):
    sheet["D4"] = "1"
    table.sync()
    table.undo(table.get("/v1/events").json["events"][0])
    assert in_step(table.sync())
    assert sheet["D4"] == 10


@pytest.mark.parametrize(("keep", "cell"), [("ours", 7), ("sheet", "lots")])
def test_hp_that_cannot_be_read_is_not_written_over_unasked(table, sheet, keep, cell):
    sheet["D4"] = "lots"
    hurt(table, "Hild", 3)
    hurt(table, "Osric", 3)
    assert (kinds(table.sync()), written(sheet)) == (["hp"], ["D3"])
    assert in_step(answer(table, keep))
    assert (sheet["D4"], table["Hild"]["hp"]) == (cell, 7)


@pytest.mark.parametrize(
    ("lock", "why"),
    [
        (lambda tab: tab.__setitem__("D4", "=SUM(C4:C4)"), "Party!D4 holds a formula"),
        (lambda tab: tab.__setitem__("D4", "5/7"), "Party!D4 holds a date"),
        (lambda tab: tab.protect("D4"), "Party!D4 is protected"),
    ],
)
def test_a_cell_that_must_not_be_written_holds_only_that_field(table, sheet, lock, why):
    lock(sheet)
    hurt(table, "Hild", 3)
    scar(table, "Hild", "split lip")
    hurt(table, "Osric", 3)
    (problem,) = table.sync()["problems"]
    assert why in problem["message"]
    assert (written(sheet), table["Hild"]["hp"]) == (["D3", "E4"], 7)


def test_a_field_catches_up_when_it_is_unprotected(table, sheet):
    sheet.protect("D4")
    hurt(table, "Hild", 3)
    table.sync()
    sheet.protections.clear()
    assert in_step(table.sync())
    assert sheet["D4"] == 7


@pytest.mark.parametrize("theirs", ["  old burn ,\n\nand a  bite; ", "none", "=1+1 is text", "ᚠ 🗡\n"])
def test_peoples_text_stays_letter_for_letter(table, sheet, theirs):
    sheet["E4"] = f"'{theirs}"
    cut = scar(table, "Hild", "split lip")
    table.sync(2)
    assert (sheet["E4"], sheet.entry("E4").formula) == (f"{theirs}\n{dated('split lip')}", None)
    table.undo(cut)
    assert in_step(table.sync(2))
    assert sheet["E4"] == theirs


@pytest.mark.parametrize("typed", ["{}\nit aches", "it aches\n{}", "{} - it aches", "it aches: {}"])
def test_a_remark_outlives_our_entry(table, sheet, typed):
    cut = scar(table, "Hild", "split lip")
    table.sync()
    sheet["E4"] = typed.format(dated("split lip"))
    table.sync()
    table.undo(cut)
    assert in_step(table.sync(2))
    assert sheet["E4"].removesuffix(":") == "it aches"
    assert table["Hild"]["scars"] == [sheet["E4"]]


@pytest.mark.parametrize(("typed", "scars"), [("", []), ("a handsome scar", ["a handsome scar"])])
def test_an_entry_that_is_deleted_or_reworded_stays_so(table, sheet, typed, scars):
    scar(table, "Hild", "split lip")
    table.sync()
    sheet["E4"] = typed
    table.sync()
    scar(table, "Hild", "torn ear")
    assert in_step(table.sync(2))
    assert sheet["E4"].split("\n") == table["Hild"]["scars"] == [*scars, dated("torn ear")]


def test_the_same_scar_twice_is_two_lines_and_an_undo_takes_one(table, sheet):
    scar(table, "Hild", "split lip")
    second = scar(table, "Hild", "split lip")
    table.sync()
    assert sheet["E4"].split("\n") == [dated("split lip")] * 2
    table.undo(second)
    table.sync()
    assert sheet["E4"] == dated("split lip")


def test_infection_is_written_and_deleting_it_cures_it(table, sheet):
    hurt(table, "Hild", 15)
    table.sync()
    assert (sheet["D4"], sheet["H4"]) == (-5, "bleeding")
    table.play("bind", target="Hild", rolls={"infection": 16})
    table.sync()
    assert (sheet["G4"], sheet["H4"]) == (dated("moderate infection"), None)
    sheet["G4"] = ""
    assert in_step(table.sync())
    assert (table["Hild"]["infection"], sheet["G4"]) == (None, None)


@pytest.mark.parametrize(
    ("typed", "left"),
    [("dead, owes a song", "owes a song"), ("cursed;dead", "cursed"), ("not dead yet", "not dead yet")],
)
def test_a_status_goes_without_taking_peoples_words(table, sheet, typed, left):
    blow = hurt(table, "Hild", 30)
    table.sync()
    assert (sheet["D4"], sheet["H4"]) == (-10, "dead")
    sheet["H4"] = typed
    table.undo(blow)
    assert in_step(table.sync(2))
    assert (sheet["D4"], sheet["H4"]) == (10, left)


def test_a_status_that_someone_has_typed_is_not_repeated(table, sheet):
    sheet["H4"] = "Dead"
    hurt(table, "Hild", 30)
    assert in_step(table.sync())
    assert sheet["H4"] == "Dead"


def test_retyping_broken_gear_replaces_it(table, linked):
    sheet = linked([[*HEADER[:8], "Shield"], ["Hild", 13, 40, 40, None, None, None, None, "buckler"]])
    table.play("hit", target="Hild", amount=2, location="left arm", critical=True)
    table.sync()
    assert sheet["H2"] == "shield broken"
    sheet["I2"] = "body shield"
    assert in_step(table.sync())
    assert (sheet["H2"], table["Hild"]["shield"]) == (None, "body shield")


def test_unknown_gear_is_reported(table, sheet):
    sheet["I3"] = "moonsilk"
    (problem,) = table.sync()["problems"]
    assert (problem["character"], "moonsilk" in problem["message"]) == ("Osric", True)
    sheet["I3"] = "leather"
    assert in_step(table.sync())


def test_an_unchanged_cell_never_overrides_the_dm(table, sheet):
    table.play("set", target="Osric", armour="chain mail")
    sheet["B3"] = "12"
    assert in_step(table.sync(2))
    assert (table["Osric"]["armour"], table["Osric"]["abilities"]["con"]) == ("chain mail", 12)
    assert written(sheet) == []
