import datetime
import zipfile

import pytest
import xlsxwriter

from sheets_schema import WRITTEN, find_characters, plan_additions
from sheets_schema.grid import Box, Cell
from tests.sheets.drawing import at, only, put
from vttbridge.sync import exports
from vttbridge.sync.exports import ExportError, read_export
from vttbridge.sync.starter import write_starter


def saved(tmp_path, data, name="party.csv"):
    (tmp_path / name).write_bytes(data)
    return tmp_path / name


def test_a_workbook_keeps_formulas_results_dates_errors_and_merges(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "party.xlsx") as workbook:
        sheet = workbook.add_worksheet("Party")
        sheet.write_row("A1", ["Hild", 7.0, 2.5, True])
        sheet.write_formula("A2", "=B1-1", None, 6)
        sheet.write_formula("B2", "=1/0", None, "#DIV/0!")
        sheet.write_datetime("C2", datetime.date(2027, 5, 7), workbook.add_format({"num_format": "m/d"}))
        sheet.write_array_formula("A3:B3", "{=B1:C1}", None, 7)
        sheet.merge_range("A5:C6", "Title")
        workbook.add_worksheet("Secret").hide()
    party, secret = read_export(tmp_path / "party.xlsx").tabs.values()
    assert list(party.cells.values()) == [
        *(Cell(value) for value in ("Hild", 7, 2.5, True)),
        Cell(6, "=B1-1"),
        Cell("#DIV/0!", "=1/0", is_error=True),
        Cell("2027-05-07", is_date=True),
        Cell(7, "=B1:C1"),
        Cell(0, is_spilled=True),
        Cell("Title"),
    ]
    assert (party.merges, party.hidden, secret.hidden) == ((Box(4, 0, 6, 3),), False, True)


def test_a_far_cell_and_a_vast_merge_cost_nothing(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "vast.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column("A1", ["Name", "Hild"])
        sheet.write_column("B1", ["HP", 6])
        sheet.write("XFD1048576", "end")
        sheet.merge.append([10, 0, 1_000_000, 16_000])
    workbook = read_export(tmp_path / "vast.xlsx")
    assert (len(workbook.tabs[0].cells), only(workbook).values["hp"]) == (5, 6)


def test_utf8_is_not_mistaken_for_a_windows_encoding(tmp_path):
    found = only(read_export(saved(tmp_path, "Name,HP,AC\nÆlfric,−2,−1\n".encode())))
    assert found.values == {"name": "Ælfric", "hp": -2, "ac": -1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_text_reads_the_same_in_any_encoding_and_separator(tmp_path, encoding, separator):
    text = "Our party, spring, year 3\r\nName~Class~STR~HP\r\nÆlfric~~18/00~5/7\r\n".replace("~", separator)
    found = only(read_export(saved(tmp_path, text.encode(encoding))))
    assert found.values == {"name": "Ælfric", "str": "18/00", "hp": 5, "max_hp": 7}


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("party.ods", b"x", "File > Download"),
        ("party.csv", b"", "is empty"),
        ("party.xlsx", b"<html>Sign in</html>", "not really an .xlsx"),
        ("party.csv", b"\x89PNG\0\0\0\x81\xff", "not text"),
        ("party.csv", b'Name,HP\n"Hild,6\nOdo,5\n', "quotation mark"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, data, words):
    with pytest.raises(ExportError, match=words):
        read_export(saved(tmp_path, data, name))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ExportError, match=r"gone\.csv cannot be opened"):
        read_export(tmp_path / "gone.csv")


def test_files_past_the_limits_are_refused(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(exports.UNZIPPED_LIMIT + 1))
    with pytest.raises(ExportError, match="unpacks to over 50 MB"):
        read_export(tmp_path / "big.xlsx")
    with pytest.raises(ExportError, match="is over 20 MB"):
        read_export(saved(tmp_path, bytes(exports.FILE_LIMIT + 1)))
    monkeypatch.setattr(exports, "CELL_LIMIT", 3)
    with pytest.raises(ExportError, match="over 3 filled cells"):
        read_export(saved(tmp_path, b"Name,HP\nHild,6"))


def test_the_starter_is_empty_and_needs_no_additions(tmp_path):
    write_starter(tmp_path / "starter.xlsx")
    empty = read_export(tmp_path / "starter.xlsx")
    survey = find_characters(empty)
    assert (survey.characters, survey.problems, survey.tabs) == ((), (), {0, 1})
    assert plan_additions(empty, survey) == ()

    filled = put(empty, {at("A4"): "Hild", at("F4"): 12, at("A4", tab=1): "Verid", at("B4", tab=1): "Thief"})
    survey = find_characters(filled)
    assert [(found.name, found.npc) for found in survey.characters] == [("Hild", False), ("Verid", True)]
    assert {*WRITTEN, "max_hp"} <= survey.characters[0].cells.keys()
    assert plan_additions(filled, survey) == ()


def test_the_starter_never_replaces_a_file(tmp_path):
    path = saved(tmp_path, b"ours", "starter.xlsx")
    with pytest.raises(FileExistsError):
        write_starter(path)
    assert path.read_bytes() == b"ours"
