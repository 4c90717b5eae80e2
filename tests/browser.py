"""Headless Chromium, and a table served to it on loopback. Import `browser` into a conftest."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from vttbridge.web.server import Server

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
LOOPBACK_ONLY = (
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
)


@pytest.fixture(scope="module")
def browser():
    """One for each module, since a thread can run only one Playwright at a time."""
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if chromium is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"The browser tests need one of these on PATH: {', '.join(CHROMIUMS)}.")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=LOOPBACK_ONLY)
        yield launched
        launched.close()


@contextmanager
def serving(table):
    """Yields the base URL, with no slash at the end."""
    server = Server(table.app, table.settings, "127.0.0.1", 0)
    server.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.stop()
