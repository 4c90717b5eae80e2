"""Random histories. HISTORIES=3000 in the environment runs that many in place of the usual few."""

import os

import pytest

from tests.sync.history import History

HISTORIES = int(os.environ.get("HISTORIES", 30))
# These have rare coincidences: twin late writes, a repair that is raced, a stray with no log to date it.
RARE = {381, 455, 488, 752, 1196, 1252, 1393, 2281, 2634, 2798}


@pytest.mark.parametrize("seed", sorted({*range(HISTORIES), *RARE}))
def test_sheet_and_state_agree_and_no_cell_of_theirs_has_changed(table, fake, seed):
    history = History(table, fake, seed)
    history.run()
    holds = history.asked.keys() - {"typed_while_waiting", "renamed"}
    assert history.was_raced or not holds, "It asked the DM, though every write was read back undisturbed."
