from contextlib import ExitStack

import pytest

from tests import browser as browsing
from tests.console.seats import link_for
from tests.fake_google import FakeGoogle
from tests.table import Table
from vttbridge.sync.practice import PracticeWorkbook, sample_party

browser = browsing.browser


@pytest.fixture
def visit(browser):
    """Opens a phone on a served table, and fails the test on a script error or anything that the CSP blocks."""
    faults = []

    def hear(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def visit(table, token=None, path=None):
        url = stack.enter_context(browsing.serving(table))
        phone = browser.new_context(base_url=url, viewport={"width": 390, "height": 844})
        page = stack.enter_context(phone).new_page()
        page.set_default_timeout(10_000)
        page.on("console", hear)
        page.on("pageerror", faults.append)
        page.goto(path or link_for(table, token))
        return page

    with ExitStack() as stack:
        yield visit
    assert faults == []


@pytest.fixture
def fake():
    with FakeGoogle().serving() as fake:
        rows = [
            ["The Company"],
            ["Name", "CON", "Max HP", "HP", "Armour", "Scarring", "Maiming", "Notes"],
            ["Aelfric", 14, "=B3/2", 7, "chain mail"],
            ["Hild", 13, 7, 7, "", "", "", "<i>owes</i> 3 sp"],
        ]
        fake.party = fake.add_book("party", {"Party": rows}, title="Saxon Shore party")["Party"]
        yield fake


@pytest.fixture
def keyless(fake, tmp_path):
    with Table(tmp_path / "home", sheets_url=fake.url) as table:
        yield table


@pytest.fixture
def keyed(fake, keyless):
    fake.write_key(keyless.settings.key_file)
    return keyless


@pytest.fixture
def demo(table):
    workbook = PracticeWorkbook(sample_party())
    table.open_workbook = lambda _: workbook
    table.link("practice")
    return table
