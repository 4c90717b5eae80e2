"""The recipes, as printed in the manual."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.clients.wire import sent_to

RECIPES = (Path(__file__).parents[2] / "docs" / "recipes.md").read_text(encoding="utf-8")

GOOGLES_FUNCTIONS = """
const Utilities = { getUuid: () => crypto.randomUUID() };
const UrlFetchApp = {
  fetch(url, { method, contentType, headers, payload, muteHttpExceptions }) {
    const request = new XMLHttpRequest();
    request.open(method, url, false);
    Object.entries({ ...headers, "Content-Type": contentType }).forEach((pair) => request.setRequestHeader(...pair));
    request.send(payload);
    if (request.status >= 400 && !muteHttpExceptions) throw new Error("Request failed");
    return { getResponseCode: () => request.status, getContentText: () => request.responseText };
  },
};
"""


def recipe(language):
    return re.search(rf"```{language}\n(.*?)```", RECIPES, re.DOTALL)[1]


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("sh")), reason="Needs curl and sh.")
def test_the_curl_recipe_counts_once_however_often_it_is_run(table, address, sheet):
    variables = os.environ | {
        "VTTBRIDGE_URL": address,
        "VTTBRIDGE_TOKEN": table.player,
        "no_proxy": "127.0.0.1",
    }
    for _ in range(2):
        printed = subprocess.check_output(["sh", "-c", recipe("sh")], env=variables, text=True)
        assert printed == "Osric takes 2, 4/6 HP."

    table.sync()
    assert sheet["C3"] == 4


def test_the_apps_script_recipe_retries_and_shows_refusals(page, site, table, address):
    script = (
        recipe("js")
        .replace("https://vttbridge.example", address)
        .replace("PASTE THE TOKEN HERE", table.player)
    )
    page.goto(f"{site[1]}/")
    page.add_script_tag(content=GOOGLES_FUNCTIONS + script)
    sent = sent_to(page, "/v1/commands*", lose=1)

    assert page.evaluate("sendLine('Osric takes 2')") == "Osric takes 2, 4/6 HP."
    assert sent[0] == sent[1]
    assert page.evaluate("sendLine('undo')").startswith("Only the DM")
