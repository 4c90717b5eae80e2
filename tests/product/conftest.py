import os
import subprocess
import sys

import pytest

from tests.fake_google import FakeGoogle
from tests.store.databases import environment
from vttbridge.settings import Settings


class Laptop:
    """A DM's computer: an empty folder, a Google key, and the `vttbridge` command."""

    def __init__(self, folder, google):
        self.folder, self.google = folder, google
        self.settings = Settings(folder / "data", google.write_key(folder / "key.json"), google.url)

    def run(self, *arguments, answer=None):
        done = subprocess.run(
            [sys.executable, "-m", "vttbridge", *arguments],
            cwd=self.folder,
            env=os.environ | environment(self.settings) | {"COLUMNS": "200", "PYTHONUTF8": "1"},
            input=answer,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture
def laptop(tmp_path):
    with FakeGoogle().serving() as google:
        yield Laptop(tmp_path, google)
