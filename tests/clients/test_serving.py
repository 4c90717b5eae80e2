"""What /clients/ hands out."""

import io
import re
import zipfile

import pytest

from tests.table import Table

PATHS = ("foundry/module.json", "foundry/vttbridge.zip", "roll20.user.js", "maptool.txt")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("home")) as table:
        yield table


def text_of(response):
    if response.mimetype != "application/zip":
        return response.text
    archive = zipfile.ZipFile(io.BytesIO(response.data))
    return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.parametrize("path", PATHS)
def test_each_client_has_the_address_and_no_token(table, path):
    anonymous = text_of(table.client.get(f"/clients/{path}", base_url="http://192.168.1.5:8420"))
    signed = {"Authorization": f"Bearer {table.dm}"}
    as_dm = table.client.get(f"/clients/{path}", base_url="http://192.168.1.5:8420", headers=signed)

    assert '"http://192.168.1.5:8420' in anonymous
    assert not re.search(r"\{\{\w+\}\}", anonymous)
    assert text_of(as_dm) == anonymous
    assert table.dm not in anonymous
    assert table.player not in anonymous


@pytest.mark.parametrize(
    ("asked", "filled_in"),
    [
        ("http://localhost:8420", "http://localhost:8420"),
        ("http://[::1]:8420", "http://[::1]:8420"),
        ("http://192.168.1.5", "http://192.168.1.5"),
        ("http://study.local", "http://study.local"),
        ("http://table.example:8420", "http://table.example:8420"),
        ("http://table.example", "https://table.example"),
        ("https://table.example:8443", "https://table.example:8443"),
    ],
)
def test_the_address_is_the_one_that_the_browser_used(table, asked, filled_in):
    manifest = table.client.get("/clients/foundry/module.json", base_url=asked).json
    assert manifest["download"] == f"{filled_in}/clients/foundry/vttbridge.zip"


def test_the_userscript_may_connect_to_this_host_alone(table):
    script = table.client.get("/clients/roll20.user.js", base_url="http://127.0.0.1:8420").text
    assert script.startswith("// ==UserScript==\n")
    assert [line.split()[2] for line in script.splitlines() if "@connect" in line] == ["127.0.0.1"]


@pytest.mark.parametrize("host", ['x";alert(1);"', "x y", "x\\", "x/*"])
def test_a_host_that_is_no_address_is_refused(table, host):
    assert (
        table.client.get("/clients/roll20.user.js", environ_overrides={"HTTP_HOST": host}).status_code == 400
    )
