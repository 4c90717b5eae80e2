"""Random histories. HISTORIES=3000 in the environment runs that many in place of the usual few."""

import os

import pytest

from tests.sync.history import History

HISTORIES = int(os.environ.get("HISTORIES", 20))
# Each of these once lost a roll, damaged a cell or never settled.
ONCE_FAILED = (31, 84, 156, 186, 291, 390, 765, 831, 853)


@pytest.mark.parametrize("seed", sorted({*range(HISTORIES), *ONCE_FAILED}))
def test_sheet_and_state_agree_and_no_cell_of_theirs_has_changed(table, fake, seed):
    history = History(table, fake, seed)
    history.run()
    holds = history.asked.keys() - {"typed_while_waiting"}
    assert history.was_raced or not holds, "It asked the DM, though every write was read back undisturbed."
