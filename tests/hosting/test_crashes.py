"""VTTBRIDGE_TEST_KILLS sets how many times the service is killed."""

import itertools
import os
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import requests

from tests.hosting.serving import Serving, eventually, session
from vttbridge.settings import Settings

KILLS = int(os.environ.get("VTTBRIDGE_TEST_KILLS", "3"))
GIANTS = {"Ymir": "D2", "Surt": "D3", "Thrym": "D4", "Skadi": "D5"}


class Clients:
    """Each sends a blow until it gets a 200, then goes on to the next."""

    def __init__(self, token):
        self.token, self.url, self.enough = token, None, threading.Event()
        self.replies = {}

    def play(self, number):
        with session(self.token) as client:
            for turn in itertools.takewhile(lambda _: not self.enough.is_set(), itertools.count()):
                blow = {
                    "id": f"{number}-{turn}",
                    "type": "damage",
                    "target": [*GIANTS][turn % 4],
                    "amount": 1,
                }
                eventually(lambda blow=blow: self.send(client, blow))

    def send(self, client, blow):
        # A kill can also cut a reply short, which is no answer either.
        with suppress(requests.RequestException):
            reply = client.post(f"{self.url}/v1/events", json=blow, timeout=30)
            answer = reply.json()
            assert reply.status_code == 200, answer
            self.replies[blow["id"]] = answer
        return blow["id"] in self.replies


def test_every_acknowledged_blow_is_counted_once_however_often_the_service_is_killed(linked, book, fake):
    clients, chance = Clients(linked.dm), random.Random(7)
    with ThreadPoolExecutor(8) as pool:
        playing = [pool.submit(clients.play, number) for number in range(8)]
        try:
            for _ in range(KILLS):
                with Serving(linked.settings) as serving:
                    clients.url, asked = serving.url, fake.count("read")
                    eventually(lambda asked=asked: fake.count("read") > asked)
                    time.sleep(chance.uniform(0, 0.5))
        finally:
            clients.enough.set()
        with Serving(linked.settings) as serving:
            clients.url = serving.url
            for client in playing:
                client.result()
            eventually(lambda: not linked.get("/v1/sync").json["pending"])

    with linked.store.read(linked.campaign_id) as log:
        logged = [entry for entry in log.since(1) if entry.type != "arrival"]
    assert len(logged) >= 8
    assert sorted(entry.id for entry in logged) == sorted(clients.replies)
    assert [entry.outcome.summary for entry in logged] == [
        clients.replies[entry.id]["summary"] for entry in logged
    ]
    blows = Counter(reply["characters"][0]["name"] for reply in clients.replies.values())
    for name, cell in GIANTS.items():
        assert book["Party"][cell] == linked[name]["hp"] == 9000 - blows[name]
    assert linked.get("/v1/sync").json["problems"] == []
    repeats = sum(bool(reply.get("duplicate")) for reply in clients.replies.values())
    print(f"{KILLS} kills, {len(logged)} events, {repeats} stored before their reply was lost")


def test_one_of_two_services_syncs_and_the_other_takes_over(linked, book, fake):
    blow = {"type": "damage", "target": "Ymir", "amount": 1}
    with Serving(linked.settings) as first:
        assert first.post(linked.dm, json=blow).ok
        eventually(lambda: book["Party"]["D2"] == 8999)
        with Serving(linked.settings) as second:
            sign_ins = fake.count("token")
            assert second.post(linked.dm, json=blow).ok
            eventually(lambda: book["Party"]["D2"] == 8998)
            assert fake.count("token") == sign_ins
            first.kill()
            assert second.post(linked.dm, json=blow).json()["characters"][0]["hp"] == 8997
            eventually(lambda: book["Party"]["D2"] == 8997)
            assert fake.count("token") == sign_ins + 1


def test_two_services_can_start_at_once_on_an_empty_database(tmp_path, database_url):
    settings = Settings(tmp_path, database_url=database_url)
    with Serving(settings) as first, Serving(settings) as second, session("") as client:
        assert [client.get(f"{one.url}/healthz").status_code for one in (first, second)] == [200, 200]
