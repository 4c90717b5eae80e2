import shutil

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
from vttbridge.store.database import FILE_NAME


@pytest.mark.parametrize(
    ("kind", "fault", "landed"),
    [
        ("read", 429, False),
        ("read", "timeout", False),
        ("write", 429, False),
        ("write", 500, False),
        ("write", 503, True),
        ("write", "timeout", True),
    ],
)
def test_a_failed_call_loses_nothing_and_doubles_nothing(table, fake, sheet, kind, fault, landed):
    hurt(table, "Hild", 3)
    scar(table, "Hild", "split lip")
    fake.fail_next(kind, fault, landed)
    standing = table.sync()
    assert (standing["pending"], standing["problems"], standing["workbooks"][0]["state"]) == (
        1,
        [],
        "offline",
    )
    hurt(table, "Hild", 2)
    assert in_step(table.sync())
    assert (sheet["D4"], sheet["E4"], table["Hild"]["hp"]) == (5, dated("split lip"), 5)
    assert [row[4:6] for row in sheet.book[LOG].grid()[4:]] == [[10, 7], [], [7, 5]]


@pytest.mark.parametrize("when", ["before_read", "after_read", "before_write", "after_write"])
def test_a_crash_at_any_step_loses_nothing_and_doubles_nothing(table, fake, sheet, when):
    hurt(table, "Hild", 3)
    scar(table, "Hild", "split lip")
    sheet["D3"] = "4"
    crash(table, getattr(fake, when))
    assert table.get("/v1/sync").json["pending"] == 1
    assert in_step(table.sync())
    assert (column(sheet, "D"), sheet["E4"]) == ([12, 4, 7], dated("split lip"))
    assert hit_points(table) == {"Aelfric": 12, "Osric": 4, "Hild": 7}


@pytest.mark.parametrize("meanwhile", ["nothing", "sort", "restart"])
def test_a_write_that_lands_late_is_not_taken_for_a_hand_edit(table, fake, sheet, meanwhile):
    hurt(table, "Osric", 3)
    stall = fake.stall_next_write()
    table.sync()
    hurt(table, "Osric", 2)
    assert in_step(table.sync())
    {"nothing": list, "sort": lambda: sheet.sort("A"), "restart": table.restart}[meanwhile]()
    assert stall.land()
    assert sheet["D3"] == 6
    assert in_step(table.sync(2))
    sheet.sort("A")
    assert (column(sheet, "D"), hit_points(table)) == ([12, 10, 4], {"Aelfric": 12, "Osric": 4, "Hild": 10})


def test_a_long_outage_is_reported_and_then_caught_up_in_one_write(table, fake, sheet):
    fake.outage = "timeout"
    for _ in range(4):
        hurt(table, "Osric", 1)
        standing = table.sync()
    assert (kinds(standing), standing["pending"]) == (["unreachable"], 1)
    sheet["D4"] = "6"
    sheet.sort("A")
    fake.outage, fake.requests = None, []
    assert in_step(table.sync())
    assert (column(sheet, "D"), table["Hild"]["hp"], fake.count("write")) == ([12, 6, 5], 6, 1)


@pytest.mark.parametrize(("access", "kind"), [("none", "not_shared"), ("viewer", "viewer_only")])
def test_lost_access_is_reported_at_once_and_mends_itself(table, sheet, access, kind):
    sheet.book.access = access
    hurt(table, "Hild", 3)
    (problem,) = table.sync()["problems"]
    assert (problem["kind"], "bridge@practice-project.example" in problem["message"]) == (kind, True)
    sheet.book.access = "editor"
    assert in_step(table.sync())
    assert sheet["D4"] == 7


def test_a_cell_protected_just_before_the_write_holds_up_no_other(table, fake, sheet):
    hurt(table, "Hild", 3)
    hurt(table, "Osric", 3)
    fake.before_write.append(lambda: sheet.protect("D4"))
    assert kinds(table.sync(2)) == ["locked"]
    assert column(sheet, "D") == [12, 6, 10]


@pytest.mark.parametrize(("keep", "hp", "scars"), [("ours", 5, [dated("split lip")]), ("sheet", 7, [])])
def test_a_sheet_that_was_rolled_back_is_held(table, sheet, keep, hp, scars):
    hurt(table, "Hild", 3)
    table.sync()
    saved = sheet.book.snapshot()
    hurt(table, "Hild", 2)
    scar(table, "Hild", "split lip")
    table.sync()
    sheet.book.roll_back(saved)
    assert kinds(table.sync(2)) == ["behind"]
    assert (sheet["D4"], table["Hild"]["hp"]) == (7, 5)
    assert in_step(answer(table, keep))
    assert (sheet["D4"], table["Hild"]["hp"]) == (hp, hp)
    assert (sheet["E4"] or "").splitlines() == table["Hild"]["scars"] == scars


@pytest.mark.parametrize(("keep", "hp"), [("ours", 7), ("sheet", 5)])
def test_a_sheet_that_is_ahead_of_a_restored_database_is_held(table, sheet, tmp_path, keep, hp):
    hurt(table, "Hild", 3)
    table.sync()
    table.close()
    shutil.copy(tmp_path / FILE_NAME, tmp_path / "backup")
    table.restart()
    hurt(table, "Hild", 2)
    table.sync()
    table.close()
    shutil.copy(tmp_path / "backup", tmp_path / FILE_NAME)
    table.restart()
    assert kinds(table.sync(2)) == ["ahead"]
    assert (sheet["D4"], table["Hild"]["hp"]) == (5, 7)
    assert in_step(answer(table, keep))
    assert (sheet["D4"], table["Hild"]["hp"]) == (hp, hp)


@pytest.mark.parametrize("trouble", ["not_found", "crash"])
def test_one_bad_workbook_holds_up_no_other(table, fake, sheet, linked, trouble):
    scouts = linked([HEADER, ["Edwin", 12, 8, 8]], "scouts")
    hurt(table, "Hild", 3)
    hurt(table, "Edwin", 3)
    if trouble == "crash":
        fake.before_read.append(lambda: 1 / 0)
    else:
        del fake.books["party"]
    standing = table.sync()
    assert (kinds(standing), standing["pending"], scouts["D2"]) == ([trouble], 1, 5)
    fake.books["party"] = sheet.book
    assert in_step(table.sync())
    assert sheet["D4"] == 7
