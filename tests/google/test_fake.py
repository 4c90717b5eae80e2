"""The sync's tests prove nothing unless the fake's people and faults do what they say."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sheets_schema.grid import Address
from tests.fake_google import FakeBook, FakeGoogle
from vttbridge.sync.google import Google
from vttbridge.sync.workbook import Area, Put, WorkbookError

PARTY, HILDS_HP = [Area("Party")], Address(0, 1, 1)
ROWS = [["Name", "Max", "HP", "=SUM(B2:B3)"], ["Hild", 7, "=B2-1"], ["Aelfric", 5, "=B3-$B$2"]]


@pytest.fixture
def tab():
    return FakeBook("Campaign").add_tab("Party", ROWS)


@pytest.mark.parametrize(
    ("text", "value"),
    [("007", 7), ("-2 ", -2), ("5/7", 46514), ("0/7", "0/7"), ("'5/7", "5/7"), ("true", True), ("", None)],
)
def test_typing_is_parsed_as_sheets_does(tab, text, value):
    tab["B2"] = text
    assert tab.entry("B2").value == value


def test_a_sort_carries_each_rows_formulas_along(tab):
    tab.sort("A")
    assert tab.grid(formulas=True)[1:] == [["Aelfric", 5, "=B2-$B$2"], ["Hild", 7, "=B3-1"]]
    assert tab.grid() == [["Name", "Max", "HP", 12], ["Aelfric", 5, 0], ["Hild", 7, 6]]


def test_references_merges_and_protection_follow_inserts(tab):
    tab.merge("E1:F2")
    tab.protect("B3")
    tab.insert_rows(2)
    tab.insert_columns("A", 2)
    assert (tab.entry("E4").formula, tab["E4"], tab["F1"]) == ("=D4-$D$3", -2, 12)
    assert (tab.merges, tab.is_barred(3, 3), tab.is_barred(2, 1)) == ([(0, 6, 3, 8)], True, False)


def test_deleting_breaks_references_and_a_roll_back_mends_them(tab):
    saved = tab.book.snapshot()
    tab.delete_rows(2)
    tab.delete_columns("D")
    assert tab.grid() == [["Name", "Max", "HP"], ["Aelfric", 5, "#REF!"]]
    tab.rename("Old")
    tab.book.delete_tab("Old")
    tab.book.roll_back(saved)
    assert tab.book["Party"].grid(formulas=True) == ROWS


def test_a_sort_just_before_a_write_sends_it_to_the_wrong_row(fake, book, workbook):
    fake.before_write.append(lambda: book["Party"].sort("A"))
    workbook.write([Put(HILDS_HP, [[3]])], PARTY)
    assert book["Party"].grid()[1:] == [["Aelfric", 3], ["Hild", 7]]
    assert [change[1:] for change in book.changes] == [("api", "Party", "B2", 5, 3)]


def test_an_edit_just_after_a_read_shows_in_the_next(fake, book, workbook):
    fake.after_read.append(lambda: book["Party"].insert_rows(2))
    assert [workbook.read(PARTY).cell(HILDS_HP).value for _ in range(2)] == [7, None]


def test_a_stalled_write_lands_when_told_to(fake, book, workbook):
    stall = fake.stall_next_write()
    with pytest.raises(WorkbookError, match="in time"):
        workbook.write([Put(HILDS_HP, [[3]])], PARTY)
    workbook.write([Put(HILDS_HP, [[1]])], PARTY)
    assert stall.land()
    assert [change.new for change in book.changes] == [1, 3]


def test_the_quota_is_for_a_minute(fake, workbook):
    fake.quota, fake.clock = 1, lambda: 0
    workbook.list_tabs()
    with pytest.raises(WorkbookError, match="limit"):
        workbook.list_tabs()
    fake.clock = lambda: 60
    workbook.list_tabs()
    assert [request.status for request in fake.requests[1:]] == [200, 429, 200]


def test_over_loopback_a_stalled_write_hangs_while_others_are_answered(tmp_path, monkeypatch):
    with FakeGoogle().serving() as fake, FakeGoogle().serving() as proxy, ThreadPoolExecutor() as pool:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.delenv("NO_PROXY", raising=False)
        book = fake.add_book("party", {"Party": ROWS})
        google = Google(fake.write_key(tmp_path / "key.json"), fake.url + "/")
        stall = fake.stall_next_write()
        write = pool.submit(google.open("party").write, [Put(HILDS_HP, [[3]])], PARTY)
        assert stall.arrived.wait(10)
        assert google.open("party").read(PARTY).cell(HILDS_HP).value == 7
        assert not write.done()
        stall.land()
        assert (write.exception(10).code, book["Party"]["C2"]) == ("unreachable", 2)
        assert proxy.requests == []
