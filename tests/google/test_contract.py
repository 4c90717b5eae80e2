"""What the sync may rely on, whichever workbook it has."""

import pytest

from sheets_schema.grid import BLANK, Address, Book, Box, Cell, Tab
from vttbridge.sync.google import Google
from vttbridge.sync.practice import PracticeWorkbook
from vttbridge.sync.workbook import AddTab, Area, CopyFormat, Grow, Put, WorkbookError

ROWS = [["Name", "Max", "Damage", "HP"], ["Hild", 7, 2, "=B2-C2"]]
PARTY = [Area("Party")]
DAMAGE, HP = Address(0, 1, 2), Address(0, 1, 3)


@pytest.fixture(params=["google", "practice"])
def workbook(request, fake, key_file):
    if request.param == "google":
        book = fake.add_book("party", {})
        book.add_tab("Party", ROWS, 10, 6).protect("F1")
        book.add_tab("Bob's PCs!", [["Osric"], ["Wulfstan"]], tab_id=7)
        return Google(key_file, None).open("party")
    cells = {(r, c): Cell(value) for r, row in enumerate(ROWS) for c, value in enumerate(row)}
    party = Tab(0, "Party", cells | {(1, 3): Cell(5, "=B2-C2")}, 10, 6, protected=(Box(0, 5, 1, 6),))
    other = Tab(7, "Bob's PCs!", {(0, 0): Cell("Osric"), (1, 0): Cell("Wulfstan")})
    return PracticeWorkbook(Book("Campaign", {0: party, 7: other}))


def test_the_list_gives_each_tab_without_its_cells(workbook):
    assert workbook.list_tabs() == Book("Campaign", {0: Tab(0, "Party", {}, 10, 6), 7: Tab(7, "Bob's PCs!")})


def test_naming_no_tab_reads_them_all(workbook):
    book = workbook.read([])
    assert list(book.tabs) == [0, 7]
    assert book.cell(HP) == Cell(5, "=B2-C2")
    assert book.tabs[0].protected == (Box(0, 5, 1, 6),)
    assert list(workbook.write([Put(DAMAGE, [[1]])], []).tabs) == [0, 7]


def test_only_the_named_tab_is_read_whatever_its_case_or_punctuation(workbook):
    assert workbook.read([Area("bob's pcs!")]).tabs == {
        7: Tab(7, "Bob's PCs!", {(0, 0): Cell("Osric"), (1, 0): Cell("Wulfstan")})
    }


def test_tabs_come_in_the_workbooks_order_and_a_first_row_comes_alone(workbook):
    book = workbook.read([Area("Bob's PCs!", first_row_only=True), Area("Party")])
    assert list(book.tabs) == [0, 7]
    assert book.tabs[7] == Tab(7, "Bob's PCs!", {(0, 0): Cell("Osric")})


def test_a_missing_tab_is_named(workbook):
    with pytest.raises(WorkbookError, match="Monsters") as caught:
        workbook.read([Area("Party"), Area("Monsters")])
    assert caught.value.code == "no_such_tab"


def test_the_read_back_shows_a_formula_following_the_write(workbook):
    assert workbook.write([Put(DAMAGE, [[9]])], PARTY).cell(HP) == Cell(-2, "=B2-C2")


def test_a_write_does_not_alter_an_earlier_read(workbook):
    before = workbook.read(PARTY)
    workbook.write([Put(DAMAGE, [[9]])], PARTY)
    assert (before.cell(DAMAGE).value, before.cell(HP).value) == (2, 5)


@pytest.mark.parametrize("value", ["=1+2", "5/7", "007", "'tis", " Æ🗡\n", "TRUE", 0, -3, 2.5, True, False])
def test_a_value_is_stored_as_it_was_given(workbook, value):
    cell = workbook.write([Put(HP, [[value]])], PARTY).cell(HP)
    assert cell == Cell(value)
    assert type(cell.value) is type(value)


@pytest.mark.parametrize("nothing", [None, ""])
def test_nothing_empties_a_cell(workbook, nothing):
    assert (1, 2) not in workbook.write([Put(DAMAGE, [[nothing]])], PARTY).tabs[0].cells


def test_a_short_row_leaves_the_cells_beyond_it(workbook):
    book = workbook.write([Put(Address(0, 0, 0), [["Who", "Most"], ["Hilda"]])], PARTY)
    assert [book.cell(Address(0, r, c)).value for r in (0, 1) for c in (0, 1)] == ["Who", "Most", "Hilda", 7]


@pytest.mark.parametrize(
    ("bad", "code"),
    [
        (Put(Address(0, 10, 0), [[1]]), "refused"),
        (Put(Address(0, 2, 5), [[1, 2]]), "refused"),
        (Put(Address(0, 0, 5), [[1]]), "refused"),
        (AddTab(9, "party", 5, 5, []), "refused"),
        (AddTab(7, "Log", 5, 5, []), "refused"),
        (Put(Address(99, 0, 0), [[1]]), "no_such_tab"),
        (Grow(99, rows=1), "no_such_tab"),
        (CopyFormat(HP, Address(99, 0, 0)), "no_such_tab"),
    ],
)
def test_one_bad_edit_stops_the_whole_batch(workbook, bad, code):
    before = workbook.read([])
    with pytest.raises(WorkbookError) as caught:
        workbook.write([Put(DAMAGE, [[6]]), Grow(7, 1, 1), AddTab(8, "New", 5, 5, []), bad], PARTY)
    assert caught.value.code == code
    assert workbook.read([]) == before


def test_a_batch_can_fill_the_room_that_it_makes(workbook):
    corner, heading = Address(0, 11, 6), Address(9, 0, 0)
    edits = [Grow(0, 2, 1), Put(corner, [["x"]]), AddTab(9, "Log", 50, 4, [80]), Put(heading, [["When"]])]
    book = workbook.write(edits, [*PARTY, Area("Log")])
    assert (book.tabs[0].rows, book.tabs[0].columns, book.cell(corner)) == (12, 7, Cell("x"))
    assert book.tabs[9] == Tab(9, "Log", {(0, 0): Cell("When")}, 50, 4)


def test_copying_a_format_copies_no_value(workbook):
    assert workbook.write([CopyFormat(HP, Address(0, 1, 4))], PARTY).cell(Address(0, 1, 4)) == BLANK


@pytest.mark.parametrize("edits", [[], [Grow(0)]])
def test_writing_nothing_just_reads(workbook, edits):
    assert workbook.write(edits, PARTY) == workbook.read(PARTY)
