import functools
import http.server
import shutil
import threading
import uuid
from pathlib import Path

import pytest

from tests.browser import browser, serving
from tests.fake_google import FakeGoogle
from tests.table import Table

__all__ = ["browser"]

PARTY = [
    ["Name", "CON", "HP", "Max HP", "Armour", "Weapon"],
    ["Aelfric the Bold", 14, 7, 7, "chain mail", "long sword"],
    ["Osric", 12, 6, 6, "none", "short sword"],
    ["Hild", 13, 7, 7, "none", "dagger"],
]


@pytest.fixture
def google():
    with FakeGoogle().serving() as google:
        yield google


@pytest.fixture
def sheet(google):
    return google.add_book("party", {"Party": PARTY})["Party"]


@pytest.fixture
def table(tmp_path, google, sheet):
    """A party on a sheet, and an NPC whose numbers the players must not learn."""
    key = google.write_key(tmp_path / "key.json")
    with Table(tmp_path / "home", google_key=key, sheets_url=google.url) as table:
        table.link("party")
        table.add("Verid", npc=True, max_hp=23, ac=6, thac0=17, weapon="short sword")
        yield table


@pytest.fixture
def address(table):
    with serving(table) as address:
        yield address


class Files(http.server.SimpleHTTPRequestHandler):
    def end_headers(self):
        # So that six browsers fetch the module once.
        self.send_header("Cache-Control", "max-age=60")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path):
    """The imitated tabletops, on an origin of their own. Yields their folder and its URL."""
    folder = shutil.copytree(Path(__file__).parent / "hosts", tmp_path / "site" / uuid.uuid4().hex)
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Files, directory=folder.parent)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/{folder.name}"
        server.shutdown()


@pytest.fixture(scope="module")
def tab(browser):
    """Shared, since opening one takes longer than most tests. Each test has its own origin."""
    tab = browser.new_page()
    tab.set_default_timeout(15_000)
    return tab


@pytest.fixture
def page(tab):
    faults = []

    def note(fault):
        faults.append(str(fault))

    tab.on("pageerror", note)
    yield tab
    tab.remove_listener("pageerror", note)
    tab.unroute_all()
    tab.evaluate("localStorage.clear()")
    assert faults == []
