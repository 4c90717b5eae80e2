import pytest

from tests.rules.table import Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture(params=["shropesyre", "trial", "classic"])
def any_table(request):
    """For what is the same in every rule set."""
    return Table(request.param)
