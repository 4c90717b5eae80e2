"""A week of play for the review's tests, and ways to read what it shows."""

import csv
import datetime
import io
from types import SimpleNamespace

from tests.console.seats import Seat


class Calendar:
    """The wall clock, in January 2027, whose 8th is a Friday. Each event takes a minute."""

    def __init__(self):
        self.turn_to(4)

    def turn_to(self, day, hour=20):
        self.now = (datetime.datetime(2027, 1, 1) + datetime.timedelta(day - 1, -60, hours=hour)).timestamp()

    def time(self):
        self.now += 60
        return self.now


def wall_clock(monkeypatch):
    calendar = Calendar()
    monkeypatch.setattr("vttbridge.campaign.requests.time", SimpleNamespace(time=calendar.time))
    return calendar


def reader(table, token=None):
    return Seat(table, token).client


def rows(client, night=1, **wanted):
    text = client.get(f"/review/{night}.csv").data.decode("utf-8-sig")
    return [row for row in csv.DictReader(io.StringIO(text)) if wanted.items() <= row.items()]


def play_friday(table, calendar):
    """For the `party` fixture: a scar, a maiming, an infection, a slip that is undone and a slit throat."""
    calendar.turn_to(8)
    table.play("add", name="Raider", count=6, max_hp=6, weapon="hand axe")
    table.play(
        "attack", attacker="Verid", target="Aelfric", rolls={"attack": 17, "location": "chest", "damage": 6}
    )
    table.play("damage", target="Raider 1", amount=17)
    table.undo(table.play("damage", target="Hild", amount=44))
    table.play("hit", target="Osric", amount=8, location="neck", attacker="Raider 2")
    table.play("hit", target="Wulfstan", amount=10, location="left leg", rolls={"maiming": 4})
    table.play("damage", target="Raider 2", amount=2)
    table.play("time", minutes=15)
    table.play("bind", target="Wulfstan", rolls={"infection": 16})
    table.play("heal", target="Osric", amount=8)
    table.play("note", text="The raiders fled north, towards the marsh.")
    table.play("hold", attacker="Raider 3", target="Osric", weapon="dagger", victim="asleep")
    table.play("slit", attacker="Raider 3", target="Osric", rolls={"shock": 1})
    table.play("time", minutes=30, confirm=True)
    table.play("damage", target="Aelfric", amount=2)
