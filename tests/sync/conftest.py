import pytest

from tests.fake_google import FakeGoogle
from tests.sync.sheets import ROSTER
from tests.table import Table


@pytest.fixture
def fake():
    with FakeGoogle().mocked() as fake:
        yield fake


@pytest.fixture
def table(fake, tmp_path):
    with Table(tmp_path, google_key=fake.write_key(tmp_path / "key.json")) as table:
        yield table


@pytest.fixture
def linked(fake, table):
    """Links a workbook of one tab, and gives the tab."""

    def link(rows, spreadsheet="party", **options):
        book = fake.add_book(spreadsheet, {"Party": rows}, title=spreadsheet.capitalize())
        table.link(spreadsheet, **options)
        table.sync()
        return book["Party"]

    return link


@pytest.fixture
def sheet(linked):
    return linked(ROSTER)
