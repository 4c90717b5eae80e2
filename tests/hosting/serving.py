"""`vttbridge serve` as a process of its own, beside a `Table` on the same database."""

import os
import subprocess
import sys
import tempfile
import time

import psutil
import pytest
import requests

from tests.store.databases import environment

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can cap a running process.")
with_signals = pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM.")


class Serving:
    def __init__(self, settings):
        self.log = tempfile.TemporaryFile("a+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self.process = psutil.Popen(
            [sys.executable, "-m", "vttbridge", "serve", "--port", "0"],
            env=os.environ | environment(settings),
            stdout=subprocess.PIPE,
            stderr=self.log,
            text=True,
        )
        self._url = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.process.stdout.close()
        self.log.close()

    @property
    def url(self):
        """Waits until it is listening."""
        if not self._url:
            line = self.process.stdout.readline()
            assert line.startswith("Listening on "), self.logged()
            self._url = line.split()[2]
        return self._url

    def kill(self):
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()

    def logged(self):
        self.log.seek(0)
        return self.log.read()

    def post(self, token, path="/v1/events", **options):
        with session(token) as client:
            return client.post(self.url + path, timeout=30, **options)


def session(token):
    client = requests.Session()
    client.trust_env = False
    client.headers["Authorization"] = f"Bearer {token}"
    return client


def eventually(condition):
    """The limit is only there so that a failure ends."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
