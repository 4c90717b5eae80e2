import pytest

from tests.fake_google import FakeGoogle
from vttbridge.sync.google import Google


@pytest.fixture
def fake():
    with FakeGoogle().mocked() as fake:
        yield fake


@pytest.fixture
def book(fake):
    return fake.add_book("party", {"Party": [["Name", "HP"], ["Hild", 7], ["Aelfric", 5]]})


@pytest.fixture
def key_file(fake, tmp_path):
    return fake.write_key(tmp_path / "key.json")


@pytest.fixture
def workbook(book, key_file):
    return Google(key_file, None).open("party")
