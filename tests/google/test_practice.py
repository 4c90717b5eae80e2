from concurrent.futures import ThreadPoolExecutor

import pytest

from sheets_schema.grid import BLANK, Address, Book, Cell, Tab
from vttbridge.sync.practice import PracticeWorkbook, sample_party

A1, B1 = Address(0, 0, 0), Address(0, 0, 1)


def practice(*row):
    return PracticeWorkbook(Book("Practice", {0: Tab(0, "Party", {(0, c): v for c, v in enumerate(row)})}))


@pytest.mark.parametrize(
    ("text", "cell"),
    [("4", Cell(4)), (" -2 ", Cell(-2)), ("", BLANK), ("5/7", Cell("5/7")), ("=1+1", Cell("=1+1"))],
)
def test_typing(text, cell):
    workbook = practice(Cell(9))
    workbook.type(A1, text)
    assert workbook.book().cell(A1) == cell


@pytest.mark.parametrize(
    ("formula", "text", "result"),
    [
        ("= 10 - $A$1 + 0.5", "3", 7.5),
        ("=-a1+Z9", "3", -3),
        ("=C1+C1", "3", 8),
        ("=7-A1", "", 7),
        ("=7-A1", "lots", "#VALUE!"),
        ("=7-A1", "Nan", "#VALUE!"),
        ("=A1", "Hild", "Hild"),
        ("=A1*2", "3", 99),
        ("=Other!A1-1", "3", 99),
        ("=B1+A1", "3", 99),
    ],
)
def test_sums_follow_and_other_formulas_keep_their_result(formula, text, result):
    workbook = practice(Cell(1), Cell(99, formula), Cell(2, "=A1+1"))
    workbook.type(A1, text)
    cell = workbook.book().cell(B1)
    assert (cell.value, cell.formula, cell.is_error) == (result, formula, result == "#VALUE!")


def test_a_long_running_total_follows():
    cells = {(row, 0): Cell(0, f"=A{row}+1") for row in range(1, 5000)}
    workbook = PracticeWorkbook(Book("Practice", {0: Tab(0, "Loot", cells, rows=5000)}))
    workbook.type(A1, "1")
    assert workbook.book().cell(Address(0, 4999, 0)).value == 5000


def test_no_edit_is_lost_among_threads():
    workbook = practice()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda row: workbook.type(Address(0, row, 0), "x"), range(1000)))
    assert len(workbook.book().tabs[0].cells) == 1000


def test_the_sample_partys_values_lie_under_their_labels():
    cells = sample_party().tabs[0].cells
    party = {
        cells[row, 0].value: {cells[2, c].value: cell.value for (r, c), cell in cells.items() if r == row}
        for row in range(3, 7)
    }
    assert [(name, c["CON"], c["Max HP"], c["HP"], c["Weapon"]) for name, c in party.items()] == [
        ("Aelfric", 14, 7, 7, "long sword"),
        ("Osric", 11, 6, 6, "short sword"),
        ("Wulfstan", 9, 5, 5, "quarterstaff"),
        ("Hild", 13, 7, 7, "footman's mace"),
    ]
    assert party["Wulfstan"]["Maiming"] == "two fingers lost, father's shop"
    assert party["Hild"]["Proficiencies"] == "healing"
