"""Sitting down at the console, with a browser or without one."""

import re

from axe_playwright_python.sync_playwright import Axe

from vttbridge.store.tokens import digest_of
from vttbridge.web.console.session import sign_in_path


def link_for(table, token=None):
    return sign_in_path(table.campaign, digest_of(token or table.dm))


class Seat:
    """Signed in, and sending forms as console.js does."""

    def __init__(self, table, token=None):
        self.client = table.app.test_client()
        self.client.post("/sign-in", data={"token": token or table.dm})
        self.csrf = re.search(r'name="csrf" value="(\w+)"', self.get("/connect").text)[1]

    def get(self, path, **options):
        return self.client.get(path, **options)

    def send(self, path, **fields):
        return self.client.post(path, data={"csrf": self.csrf} | fields, headers={"X-Console": "1"})


def tap(page, name, within=None):
    link, button = ((within or page).get_by_role(role, name=name, exact=True) for role in ("link", "button"))
    _click(page, link.or_(button))


def press(page, name):
    """A button in the open panel."""
    _click(page, page.get_by_role("dialog").get_by_role("button", name=name, exact=True))


def _click(page, target):
    # Playwright would wait out the double-tap guard too, but in steps of half a second.
    page.evaluate(
        "async () => { while (document.querySelector('.settling')) await new Promise(requestAnimationFrame) }"
    )
    target.click()


def catch_up(page):
    """Asks now, instead of at the next poll."""
    page.evaluate("import('/static/live.js').then((live) => live.refresh())")


def check(page):
    """axe-core finds nothing, light or dark, and the page fits the phone."""
    # Evaluating a script is not subject to the page's content security policy.
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate("(options) => axe.run(options)", options | {"resultTypes": ["violations"]})
        faults = [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in found["violations"]]
        assert faults == [], (page.url, scheme)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url
