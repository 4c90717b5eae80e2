"""Every line that the manual or `help` offers is played."""

import re
from pathlib import Path

import pytest

from vttbridge.web.line.verbs import EXAMPLES
from vttbridge.web.schemas import SCHEMAS

MANUAL = (Path(__file__).parents[2] / "docs" / "line.md").read_text("utf-8")
IN_MANUAL = [
    (line, event.strip("` "))
    for lines, event in re.findall(r"^\| (`.*?`) \|(.*?)\|", MANUAL, re.MULTILINE)
    for line in re.findall(r"`(.*?)`", lines)
]
IN_HELP = [(line, event) for event, lines in EXAMPLES.items() for line in lines]
CUT = ["set Osric max hp 60", "Verid slits sleeping Osric", "Hild aids Osric"]
LEADING_UP = {
    "bind": ["set Wulfstan hp -6"],
    "release": ["Verid holds sleeping Osric"],
    r"\baid|press": CUT,
    "mend": ["Verid crits Aelfric 2 shield arm"],
    "limp": ["maim Wulfstan left leg rolled 4"],
    "redo": ["undo"],
    "correct": ["Hild takes 1", "Osric takes 1"],
    "^[Rr]aider": ["add 2 Raider con 12"],
    "#8": ["Osric takes 1"],
}


@pytest.mark.parametrize(("line", "event"), sorted({*IN_MANUAL, *IN_HELP}))
def test_an_example_does_what_it_says(say, send, line, event):
    for sign, earlier in LEADING_UP.items():
        for step in earlier if re.search(sign, line) else ():
            say(step)
    # A big roll may ask first, and that is not what is on trial.
    response = send(line, confirm="confirm" not in line)
    if event == "refused":
        assert response.status_code == 422
    else:
        assert response.status_code == 200, response.text
        assert response.json["type"] in ((event,) if event else SCHEMAS)


@pytest.mark.parametrize("examples", [IN_MANUAL, IN_HELP], ids=["manual", "help"])
def test_every_event_has_an_example(examples):
    assert {event for _, event in examples} >= set(SCHEMAS)


def test_help_offers_only_lines_that_are_played_here(say):
    offered = say("help")["summary"].removeprefix("Try: ").partition(". ")[0].split(" · ")
    assert len(offered) == 12
    assert set(offered) <= {line for line, _ in IN_HELP}
    assert say("help slits")["summary"] == "Write it like: Verid slits sleeping Osric"
