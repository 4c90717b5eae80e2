import datetime

from tests.sync.sheets import LOG, ROSTER, hit_points, hurt, in_step, kinds
from vttbridge.sync import log_tab

HEADINGS = ["Date", "Game time", "Who", "What happened", "HP before", "HP after", "Undone"]


def lines(sheet, title=LOG):
    """Those after the three arrivals."""
    return sheet.book[title].grid()[4:]


def test_the_log_tells_the_story(table, sheet):
    hurt(table, "Hild", 3)
    table.sync()
    log = sheet.book[LOG]
    assert (log.grid()[0][:7], log.frozen_rows) == (HEADINGS, 1)
    assert lines(sheet) == [
        [str(datetime.date.today()), "Day 1, 00:00", "Hild", "Hild takes 3, 7/10 HP.", 10, 7]
    ]


def test_undone_and_corrected_events_are_flagged_and_later_ones_retold(table, sheet):
    first, second, _ = (hurt(table, "Hild", amount) for amount in (1, 2, 3))
    table.sync()
    table.undo(first)
    table.correct(second, "damage", target="Hild", amount=4)
    table.sync()
    assert [line[4:] for line in lines(sheet)] == [[10, 9, "undone"], [10, 6, "corrected"], [6, 3]]


def test_secrets_and_npcs_numbers_stay_out(table, sheet):
    table.add("Verid", npc=True, max_hp=83)
    table.add("Lurker", npc=True, max_hp=61, secret=True)
    table.play("note", text="the abbot did it", secret=True)
    hurt(table, "Lurker", 1)
    table.undo(hurt(table, "Verid", 4))
    table.sync()
    told = str([line[2:] for line in lines(sheet)])
    assert "Verid takes 4" in told
    assert [word for word in ("83", "79", "61", "60", "abbot") if word in told] == []


def test_an_event_that_is_corrected_to_a_secret_leaves_the_log(table, sheet):
    note = table.play("note", text="the abbot did it")
    table.sync()
    table.correct(note, "note", text="the abbot did it", secret=True)
    table.sync()
    assert lines(sheet) == []


def test_a_formula_in_a_note_stays_text(table, sheet):
    table.add("=IMPORTXML(A1)", hp=3)
    table.sync()
    assert (sheet.book[LOG]["C5"], sheet.book[LOG].entry("C5").formula) == ("=IMPORTXML(A1)", None)


def test_the_log_is_bounded_and_keeps_the_newest(table, sheet, monkeypatch):
    monkeypatch.setattr(log_tab, "MOST_LINES", 8)
    monkeypatch.setattr(log_tab, "LINES_KEPT", 4)
    lengths = []
    for number in range(8):
        table.play("note", text=f"n{number}")
        table.sync()
        lengths.append(len(sheet.book[LOG].grid()) - 1)
    assert lengths == [4, 5, 6, 7, 8, 4, 5, 6]
    assert [line[3] for line in sheet.book[LOG].grid()[1:]] == [f"Note: n{n}" for n in range(2, 8)]


def test_marks_go_round_their_ring(table, sheet, monkeypatch):
    monkeypatch.setattr(log_tab, "RING", 3)
    for _ in range(5):
        hurt(table, "Hild", 1)
        assert in_step(table.sync())
    assert (sheet.book[LOG].grid()[0][7:], sheet["D4"]) == (["mark 6", "mark 7", "mark 5"], 5)


def test_a_deleted_log_comes_back(table, sheet):
    hurt(table, "Hild", 3)
    table.sync()
    before = lines(sheet)
    sheet.book.delete_tab(LOG)
    assert in_step(table.sync())
    assert lines(sheet) == before


def test_a_renamed_log_is_still_ours_and_a_copy_holds_no_characters(table, sheet):
    hurt(table, "Hild", 3)
    table.sync()
    sheet.book[LOG].rename("Saga")
    sheet.book.add_tab("Copy of Saga", sheet.book["Saga"].grid())
    hurt(table, "Hild", 1)
    assert in_step(table.sync(3))
    assert (len(lines(sheet, "Saga")), len(sheet.book.tabs), len(hit_points(table))) == (2, 3, 3)


def test_their_own_tab_of_the_same_name_is_left_alone(table, fake):
    book = fake.add_book("party", {"Party": ROSTER, "VTTBridge Log": [["mine"]]})
    table.link("party")
    assert [tab.title for tab in book.tabs] == ["Party", "VTTBridge Log", "vttbridge log 2"]
    assert book[LOG].grid() == [["mine"]]


def test_a_protected_log_holds_up_no_wound_and_catches_up(table, sheet):
    sheet.book[LOG].protect()
    hurt(table, "Hild", 3)
    assert (kinds(table.sync(2)), sheet["D4"], lines(sheet)) == (["layout"], 7, [])
    sheet.book[LOG].protections.clear()
    assert in_step(table.sync())
    assert [line[4:] for line in lines(sheet)] == [[10, 7]]
