"""Markdown, CSV and the command."""

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from tests.console.review_nights import reader, rows, wall_clock
from vttbridge.cli import vttbridge

calendar = pytest.fixture(autouse=True)(wall_clock)

AWKWARD = [
    "<img src=x onerror=alert(1)>", "[Hild](http://example.test)", "![a](b)", "*Red* _Wulf_ `x` ~~y~~",
    "# One #", "1. First", "- Dash", "> Quote", "a \\* &amp; | b", "=SUM(A1)", "+1", "@Hild", "3/4", 'Say "a,b"',
]  # fmt: skip


def run(table, *arguments):
    environment = {"VTTBRIDGE_HOME": str(table.settings.home)}
    return CliRunner().invoke(vttbridge, ["review", *arguments], env=environment)


def test_the_command_prints_the_latest_game_night(table, calendar):
    table.add("Hild", max_hp=6)
    table.play("hit", target="Hild", amount=8, location="neck")
    calendar.turn_to(6)
    table.play("note", text="Buy rope.")
    assert run(table).output.splitlines() == [
        "Saxon Shore. Night 1: Monday 4 January 2027",
        "===========================================",
        "The party took 1 scar.",
        "Play has gone on since, with nobody hurt: see night 2.",
        "",
        "The party",
        "---------",
        "",
        "Hild",
        "From 6 to -2/6 HP. New: scar (neck, 2027-01-04).",
        "  Mon 20:00 Hild joins, with 6 HP.",
        "  Mon 20:01 (-8 HP) Hild is hit in the neck for 8. Hild takes 8, -2/6 HP. Hild is scarred on the neck.",
    ]
    assert "Wed 20:00 Note: Buy rope." in run(table, "--night", "2").output


@pytest.mark.parametrize(("form", "suffix"), [("markdown", "md"), ("csv", "csv")])
def test_the_command_and_the_page_give_the_same_file(party, form, suffix):
    party.add("Ælfgifu’s boy", max_hp=3)
    download = reader(party).get(f"/review/1.{suffix}")
    assert download.headers["Content-Disposition"] == f"attachment; filename=night-1.{suffix}"
    assert "Ælfgifu’s boy" in download.text
    assert run(party, "--format", form).stdout_bytes == download.data


def test_the_command_says_when_there_is_nothing_to_review(table):
    assert run(table).output.startswith("Nothing has happened yet.")
    missing = run(table, "--night", "3")
    assert (missing.exit_code, missing.output) == (
        1,
        "Error: There is no night 3. Nothing has happened yet.\n",
    )


@pytest.mark.parametrize("npc", [False, True])
def test_names_and_notes_stay_text_in_markdown(table, npc):
    for name in AWKWARD:
        table.add(name, npc=npc, max_hp=5)
        table.play("note", text=f"first\n\n{name}")
    blocks = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(reader(table).get("/review/1.md").text)
    )
    spans = [span for block in blocks for span in block.children or ()]
    assert {span.type for span in spans} == {"text"}
    assert {block.tag for block in blocks} - {"h3"} == {"", "h1", "h2", "p", "ul", "li"}
    assert max(block.level for block in blocks) == 3, "no list within a list"
    texts = {span.content for span in spans}
    assert {f"{name}: 5/5 HP." if npc else name for name in AWKWARD} <= texts


def test_an_address_does_not_become_a_link(table):
    table.play("note", text="http://a.test www.a.test me@a.test")
    assert r"http\://a.test www\.a.test me\@a.test" in reader(table).get("/review/1.md").text


def test_no_csv_cell_is_a_formula_yet_negative_hp_is_a_number(table):
    for name in ("=SUM(A1)", "+1", "-Hild", "@Hild", "3/4", 'Say "a,b"'):
        table.add(name, max_hp=5)
    table.play("damage", target="=SUM(A1)", amount=7)
    client = reader(table)
    names = dict.fromkeys(row["character"] for row in rows(client))
    assert list(names) == ["'=SUM(A1)", "'+1", "'-Hild", "'@Hild", "'3/4", 'Say "a,b"']
    assert """,5,-2,-7,5,"","","'=SUM(A1) takes 7, -2/5 HP."\r\n""" in client.get("/review/1.csv").text
