"""Real processes on loopback, against a fake of Google with its delay and quota."""

import http.client
import itertools
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.fake_google import FakeGoogle

VTTBRIDGE = [sys.executable, "-m", "vttbridge"]
HEADER = ["Name", "HP", "Max HP", "Class", "Level", "STR", "DEX", "CON", "Armour", "Shield", "Weapon", "Scarring", "Maiming", "Infection", "Status"]  # fmt: skip
# Enough that nobody dies of a benchmark.
FULL_HP = 9999
_ids = itertools.count()


def name_of(number):
    return f"Thane {number + 1}"


def roster(size):
    """New gear and scores on every run, so that nothing is tuned to them."""
    pick = random.choice
    return [
        HEADER,
        *(
            [name_of(n), FULL_HP, FULL_HP, pick(["Fighter", "Thief", "Cleric"]), pick(range(1, 10))]
            + [pick(range(8, 19)) for _ in range(3)]
            + [
                pick(["leather", "chainmail +1", "plate mail", "none"]),
                pick(["buckler", "-"]),
                pick(["mace", "spear", "long sword"]),
            ]
            for n in range(size)
        ),
    ]


def attack(size):
    attacker, target = map(name_of, random.sample(range(size), 2))
    return {
        "type": "attack",
        "attacker": attacker,
        "target": target,
        "rolls": {"attack": random.randint(8, 19)},
    }


class Client:
    """One connection that is kept open, as a browser's is."""

    def __init__(self, port, token=""):
        self.port, self.token = port, token
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def time(self, path, body=None):
        """Milliseconds to the end of the reply, which is left in `reply`."""
        sent = None if body is None else json.dumps({"id": f"b{os.getpid()}-{next(_ids)}"} | body).encode()
        began = time.perf_counter()
        self.connection.request("GET" if body is None else "POST", path, sent, self.headers)
        response = self.connection.getresponse()
        self.reply = response.read()
        took = time.perf_counter() - began
        assert response.status == 200, (path, body, response.status, self.reply[:300])
        return took * 1000

    def sign_in(self):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        self.connection.request("POST", "/sign-in", f"token={self.token}", form)
        response = self.connection.getresponse()
        response.read()
        self.headers["Cookie"] = response.headers["Set-Cookie"].partition(";")[0]

    def post(self, event):
        return self.time("/v1/events", event)

    def json(self, path, body=None):
        self.time(path, body)
        return json.loads(self.reply)


class Rig(ExitStack):
    def __enter__(self):
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="vttbridge-")))
        self.google = self.enter_context(FakeGoogle(delay=0.2, quota=60).serving())
        self.env = {
            name: value for name, value in os.environ.items() if not name.startswith("VTTBRIDGE_")
        } | {
            "VTTBRIDGE_HOME": str(self.home),
            "VTTBRIDGE_GOOGLE_KEY": str(self.google.write_key(self.home / "key.json")),
            "VTTBRIDGE_SHEETS_URL": self.google.url,
            "VTTBRIDGE_RATE_LIMIT": "0",
        }
        return self

    def run(self, *arguments):
        return subprocess.run(
            [*VTTBRIDGE, *arguments], env=self.env, check=True, capture_output=True, text=True
        ).stdout

    def campaign(self, size):
        self.token = json.loads(self.run("init", "Benchmark", "--json"))["dm_token"]
        self.book = self.google.add_book("1Benchmark0000000000000000", {"Party": roster(size)})
        self.run("link", "1Benchmark0000000000000000", "--yes")

    @contextmanager
    def serving(self, baseline=None):
        """A client of the service, or of a baseline. `started_in` is the seconds until it first answered."""
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        command = (
            [sys.executable, "-m", "tests.benchmark.baselines", baseline]
            if baseline
            else [*VTTBRIDGE, "serve", "--port"]
        )
        began = time.perf_counter()
        with (self.home / "output.txt").open("ab") as output:
            self.process = process = subprocess.Popen(
                [*command, str(port)], env=self.env, stdout=output, stderr=output
            )
        try:
            while not _answers(port):
                assert process.poll() is None, (self.home / "output.txt").read_text()
                time.sleep(0.01)
            self.started_in = time.perf_counter() - began
            yield Client(port, "" if baseline else self.token)
        finally:
            process.terminate()
            process.wait()

    def settle(self, client):
        """Wait until the sync has nothing left to do."""
        while client.json("/v1/sync")["pending"]:
            time.sleep(0.1)
        time.sleep(1)

    def hp_writes(self, number):
        return [
            change
            for change in self.book.changes
            if change.cell == f"B{number + 2}" and change.tab == "Party"
        ]


def _answers(port):
    with suppress(OSError):
        return Client(port).time("/healthz")
    return False
