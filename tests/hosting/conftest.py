import pytest

from tests.fake_google import FakeGoogle
from tests.store.databases import database_url, table
from tests.table import Table

__all__ = ["database_url", "table"]


@pytest.fixture
def fake():
    with FakeGoogle(delay=0.03).serving() as fake:
        yield fake


@pytest.fixture
def book(fake):
    giants = [[name, 18, 9000, 9000] for name in ("Ymir", "Surt", "Thrym", "Skadi")]
    return fake.add_book("giants", {"Party": [["Name", "CON", "Max HP", "HP"], *giants]})


@pytest.fixture
def linked(tmp_path, database_url, fake, book):
    """A table whose sheet other processes can reach. Its own worker never runs."""
    key = fake.write_key(tmp_path / "key.json")
    with Table(tmp_path / "home", database_url=database_url, google_key=key, sheets_url=fake.url) as table:
        table.link("giants")
        yield table
