"""The README's steps work, and the manual names nothing that is not there."""

import json
import re
import shlex
from pathlib import Path

import click
import pytest

from tests.hosting.serving import Serving, eventually, session
from vttbridge.cli import COMMANDS, vttbridge

ROOT = Path(__file__).parents[2]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}
README, MANUAL = PAGES["README.md"], "\n".join(PAGES.values())
SHOWN = sorted(
    set(re.findall(r"`(vttbridge [^`]+)`", MANUAL))
    | set(re.findall(r"^(vttbridge (?:{})\b[^#>\n]*)".format("|".join(COMMANDS)), MANUAL, re.M))
)


def test_the_demo_plays_a_fight_shows_the_cells_and_keeps_nothing(laptop):
    printed = laptop.run("demo", "--exit")
    assert re.search(r"^> .*\n(.*)", README, re.M)[1] in printed
    for change in (
        r"H4 +7 -> 4",
        r"M5 +\(blank\) -> scar",
        r"N6 .* -> two fingers lost, father's shop / limp",
        r"O6 .* severe",
    ):
        assert re.search(f"Party!{change}", printed)
    assert "curl http://127.0.0.1:" in printed
    assert [path.name for path in laptop.folder.iterdir()] == ["key.json"]


def test_the_demo_rehearses_on_a_copy_of_the_dms_own_file(laptop):
    own = laptop.folder / "party.csv"
    own.write_text("Our heroes\n\nName;Con;Hit points\nÆthel;12;6/6\n", "utf-8")
    before = own.read_bytes()
    assert re.search(r"C4 +6/6 -> -7/6", laptop.run("demo", "party.csv", "--exit"))
    assert own.read_bytes() == before


def test_the_starter_workbook_needs_nothing_added_and_is_never_overwritten(laptop):
    laptop.run("starter", "party.xlsx")
    assert json.loads(laptop.run("inspect", "party.xlsx", "--json"))["additions"] == []
    with pytest.raises(AssertionError, match="Choose another name"):
        laptop.run("starter", "party.xlsx")


def test_the_readmes_commands_lead_from_nothing_to_a_changed_cell(laptop):
    tab = laptop.google.add_book("YOUR_SHEET_ID", {"Party": [["Name", "CON", "HP"], ["Osric", 11, 6]]})[
        "Party"
    ]
    *steps, last = re.findall(r"^vttbridge (.*)", README, re.M)
    printed = "".join(laptop.run(*shlex.split(step), answer="y\n") for step in steps)
    assert (last, tab["C2"]) == ("serve", 2)
    path, form = re.search(r'^curl http://[^/]+(\S+) .* -d "(.*)"', README, re.M).groups()
    with (
        Serving(laptop.settings) as service,
        session(re.search(r"player_token: +(\S+)", printed)[1]) as macro,
    ):
        reply = macro.post(service.url + path, data=dict([form.split("=")]))
        eventually(lambda: tab["C2"] == reply.json()["characters"][0]["hp"] > 2)


def test_ci_runs_the_readmes_test_command():
    assert re.search(r"^python3 .*pytest$", README, re.M)[0] in (ROOT / ".ci" / "run").read_text()


@pytest.mark.parametrize("line", [line for line in SHOWN if line != "vttbridge log"])
def test_each_command_in_the_manual_exists_with_its_options(line):
    command, context = vttbridge, click.Context(vttbridge)
    for word in shlex.split(line)[1:]:
        if word.startswith("--"):
            assert word in [name for option in command.get_params(context) for name in option.opts]
        elif isinstance(command, click.Group):
            command = command.get_command(context, word)
            assert command, word


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_is_in_the_manual(name):
    assert vttbridge.get_command(click.Context(vttbridge), name).help
    assert f"vttbridge {name}" in MANUAL


@pytest.mark.parametrize("page", PAGES)
def test_each_link_in_the_manual_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
