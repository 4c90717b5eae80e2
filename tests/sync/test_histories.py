"""Random histories. HISTORIES=3000 in the environment runs that many in place of the usual few."""

import os

import pytest

from tests.sync.history import History

HISTORIES = int(os.environ.get("HISTORIES", 30))
# These have rare coincidences: twin late writes, a stray hit twice, a stray with no log to date it.
RARE = {381, 455, 752, 1196, 1252, 1393}
KNOWN_FAULTS = {
    488: "Rows move again during a repair, and one label is left over another.",
    2281: "A late write brings back a deleted log tab, so the sheet is held as if rolled back.",
    2634: "Our number is left in an empty row of a form whose character is then renamed.",
    2798: "Rows and columns move again during a repair, and a Max HP is left blank.",
}


@pytest.mark.parametrize("seed", sorted({*range(HISTORIES), *RARE}))
def test_sheet_and_state_agree_and_no_cell_of_theirs_has_changed(table, fake, seed, request):
    if seed in KNOWN_FAULTS:
        request.applymarker(pytest.mark.xfail(reason=KNOWN_FAULTS[seed], raises=AssertionError, strict=True))
    history = History(table, fake, seed)
    history.run()
    holds = history.asked.keys() - {"typed_while_waiting", "renamed"}
    assert history.was_raced or not holds, "It asked the DM, though every write was read back undisturbed."
