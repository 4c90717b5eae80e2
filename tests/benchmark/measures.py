"""Each measure yields rows of the table: what was measured, the result, the target and whether it was met."""

import random
import subprocess
import time
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import median, quantiles

import psutil

from sheets_schema import find_characters
from sheets_schema.grid import Box, Cell
from tests.benchmark import history
from tests.benchmark.rig import VTTBRIDGE, Client, Rig, attack, name_of, roster
from tests.sheets.drawing import book, tab

PARTY = 6


def take_turns(*timers, rounds=30, each=50):
    """Medians from alternating runs, so that a busy moment falls on all alike."""
    samples = [[] for _ in timers]
    for _ in range(rounds):
        for timer, taken in zip(timers, samples, strict=True):
            taken += [timer() for _ in range(each)]
    return [median(taken) for taken in samples]


def as_line(event):
    return {"text": f"{event['attacker']} attacks {event['target']} attack={event['rolls']['attack']}"}


def reply():
    with Rig() as rig:
        rig.campaign(PARTY)
        rig.google.add_book("direct", {"Party": [["Name", "HP"], ["Hild", 99]]})
        with rig.serving("direct") as client:
            direct = median(client.post({"type": "damage", "target": "Hild", "amount": 1}) for _ in range(7))
        with rig.serving("floor") as bare, rig.serving() as ours:
            floor, event, line = take_turns(
                lambda: bare.post(attack(PARTY)),
                lambda: ours.post(attack(PARTY)),
                lambda: ours.time("/v1/commands", as_line(attack(PARTY))),
            )
    yield "The floor", f"{floor:.2f} ms", "", None
    yield "The direct handler", f"{direct:.0f} ms", "", None
    yield (
        "Reply to an attack, while syncing",
        f"{event:.2f} ms, {event / floor:.2f} x floor",
        "2 x floor",
        event <= 2 * floor,
    )
    yield "The same, against direct", f"{direct / event:.0f} x faster", "200 x", direct >= 200 * event
    yield "A typed line", f"{line:.2f} ms, {line / event:.2f} x JSON", "1.5 x JSON", line <= 1.5 * event


def cell():
    with Rig() as rig:
        rig.campaign(PARTY)
        with rig.serving() as client:
            rig.settle(client)
            delays = []
            for _ in range(20):
                # Long enough for a poll to get in the way now and then, as at a real table.
                time.sleep(random.uniform(1.5, 4))
                written, began = len(rig.hp_writes(0)), time.monotonic()
                client.post({"type": "damage", "target": name_of(0), "amount": 1})
                while len(rig.hp_writes(0)) == written:
                    time.sleep(0.01)
                delays.append((rig.hp_writes(0)[-1].time - began) * 1000)
    yield (
        "Roll to cell, when idle",
        f"{median(delays):.0f} ms, worst {max(delays):.0f}",
        "400 ms",
        max(delays) < 400,
    )


def storm(seconds=120, a_second=100):
    with Rig() as rig:
        rig.campaign(PARTY)
        with rig.serving() as client:
            rig.settle(client)
            began, sent = time.monotonic(), []
            for n in range(seconds * a_second):
                time.sleep(max(began + n / a_second - time.monotonic(), 0))
                at = time.monotonic()
                answer = client.json(
                    "/v1/events", {"type": "damage", "target": name_of(n % PARTY), "amount": 1}
                )
                sent.append((n % PARTY, answer["characters"][0]["hp"], at))
            rig.settle(client)
        writes = [rig.hp_writes(number) for number in range(PARTY)]
        lag = max(
            writes[who][bisect_left(writes[who], -hp, key=lambda write: -write.new)].time - at
            for who, hp, at in sent
        )
        refused = sum(request.status == 429 for request in rig.google.requests)
    result = f"{refused} refused, at most {lag:.2f} s behind"
    yield "6,000 events a minute for two minutes", result, "no 429, 2 s", not refused and lag <= 2


def crowd(clients=16, each=500):
    with Rig() as rig:
        rig.campaign(PARTY)
        with rig.serving() as first, ThreadPoolExecutor(clients) as pool:
            rig.settle(first)

            def run(client):
                return [client.post(attack(PARTY)) for _ in range(each)]

            began = time.perf_counter()
            taken = [
                ms
                for some in pool.map(run, [Client(first.port, rig.token) for _ in range(clients)])
                for ms in some
            ]
            rate, p99 = len(taken) / (time.perf_counter() - began), quantiles(taken, n=100)[-1]
    yield "16 clients", f"{rate:.0f} a second, p99 {p99:.0f} ms", "600, 100 ms", rate >= 600 and p99 < 100


def years():
    with Rig() as new, Rig() as old:
        new.campaign(PARTY)
        old.campaign(500)
        history.fill(old.home, 100_000, 500)
        starts = [median(_start_up(rig) for _ in range(5)) for rig in (new, old)]
        with new.serving() as young, old.serving() as aged:
            old.settle(aged)
            fresh, worn = take_turns(lambda: young.post(attack(PARTY)), lambda: aged.post(attack(500)))
            old.settle(aged)
            pages = _pages(aged)
    label = "100,000 events, 500 characters"
    yield f"{label}: reply", f"{worn:.2f} ms, {worn / fresh:.2f} x new", "1.5 x new", worn <= 1.5 * fresh
    yield (
        f"{label}: start-up",
        f"{starts[1]:.2f} s, {starts[1] / starts[0]:.2f} x new",
        "1.5 x new",
        starts[1] <= 1.5 * starts[0],
    )
    for path, took in pages.items():
        yield f"{label}: {path}", f"{took:.0f} ms", "100 ms", took < 100


def _start_up(rig):
    with rig.serving():
        return rig.started_in


def _pages(client):
    """A roll comes before each request, so that no page is served from a cache."""
    client.sign_in()
    pages = ("/", "/timeline", "/review", "/characters/thane%201", "/sheets", "/enter/attack", "/connect")
    paths = (*pages, "/v1/events", "/v1/characters", "/v1/sync")
    return {path: median(client.post(attack(500)) and client.time(path) for _ in range(9)) for path in paths}


def long_jobs():
    with Rig() as rig:
        rig.campaign(PARTY)
        with rig.serving() as client:
            first = client.json("/v1/events", {"type": "damage", "target": name_of(0), "amount": 5})
            for _ in range(1000):
                client.post(attack(PARTY))
            undo = client.time(f"/v1/events/{first['id']}/undo", {})
            client.post(
                {
                    "type": "add",
                    "name": "Levy",
                    "count": 50,
                    "npc": False,
                    "max_hp": 2000,
                    "hp": 1,
                    "armour": "chain mail",
                }
            )
            for number in range(1, 51):
                client.post({"type": "damage", "target": f"Levy {number}", "amount": 6})
                client.post({"type": "bind", "target": f"Levy {number}", "rolls": {"infection": 9}})
            year = max(
                client.post({"type": kind, "days": 365, "confirm": True, "preview": kind != "travel"})
                for kind in ("time", "rest", "travel")
            )
    yield "Undo with 1,000 events after it", f"{undo:.0f} ms", "1 s", undo < 1000
    yield "A year for 50 hurt and infected", f"{year:.0f} ms", "500 ms", year < 500


def event_types():
    """One of every event, in an order in which each makes sense."""
    one, two, three = map(name_of, range(3))
    cut = {"attacker": one, "target": two, "weapon": "knife", "victim": "asleep"}
    script = [
        {
            "type": "add",
            "name": "Raider",
            "con": 12,
            "armour": "leather",
            "shield": "buckler",
            "hand": "left",
            "max_hp": 30,
        },
        attack(PARTY),
        {"type": "hit", "target": "Raider", "amount": 4, "location": "right arm", "critical": True},
        {"type": "mend", "target": "Raider"},
        {"type": "fall", "target": "Raider", "feet": 20},
        {"type": "set", "target": "Raider", "hp": 1},
        {"type": "damage", "target": "Raider", "amount": "1d2+5"},
        {"type": "bind", "target": "Raider"},
        {"type": "accident", "target": "Raider", "rolls": {"accident": 6}},
        {"type": "injury", "target": "Raider", "text": "split lip"},
        {"type": "amputate", "target": "Raider", "location": "left foot"},
        {"type": "remove", "target": "Raider"},
        {"type": "hold"} | cut,
        {"type": "release", "target": two},
        {"type": "slit", "rolls": {"shock": 1}} | cut,
        {"type": "aid", "helper": three, "target": two},
        {"type": "act", "character": two},
        {"type": "cast", "character": two},
        {"type": "time", "rounds": 1},
        {"type": "heal", "target": two, "spell": "heal"},
        {"type": "travel", "hours": 9},
        {"type": "rest", "days": 2},
        {"type": "note", "text": "The ford is in flood"},
    ]
    with Rig() as rig:
        rig.campaign(PARTY)
        with rig.serving() as client:
            rounds = [[client.post(event) for event in script] for _ in range(40)]
    taken = {
        event["type"]: median(column) for event, column in zip(script, zip(*rounds, strict=True), strict=True)
    }
    slowest = sorted(taken, key=taken.get)[:-4:-1]
    yield f"All {len(taken)} event types: median", f"{median(taken.values()):.2f} ms", "", None
    yield "The slowest of them", ", ".join(f"{kind} {taken[kind]:.2f} ms" for kind in slowest), "", None


def layouts():
    """Finding characters in a workbook that has been read, at ten times the size and more."""
    for size in (50, 500, 5000):
        rows = "\n".join("|".join(map(str, row)) for row in roster(size))
        yield _finding(f"a roster of {size:,}", tab(rows), size)
    for count in (1000, 10_000):
        spots = [(row, 2 * column) for row in range(5, 5 + count // 20) for column in range(20)]
        form = tab("Name | Hild\nCON | 13\nHP | 7")
        form.cells.update({spot: Cell(f"note {n}") for n, spot in enumerate(spots)})
        merges = tuple(Box(row, column, row + 1, column + 2) for row, column in spots)
        yield _finding(f"a form with {count:,} merges", replace(form, merges=merges), 1)
    tall = replace(tab("Name | CON | HP\nHild | 13 | 7"), rows=1_000_000)
    tall.cells[999_999, 0] = Cell(0)
    yield _finding("a tab of a million rows", tall, 1)


def _finding(what, page, expected):
    began = time.perf_counter()
    assert len(find_characters(book(page)).characters) == expected
    took = (time.perf_counter() - began) * 1000
    return f"Finding characters in {what}", f"{took:.0f} ms", "1 s", took < 1000


def idle(seconds=30):
    with Rig() as rig:
        rig.campaign(PARTY)
        with rig.serving() as client:
            rig.settle(client)
            process = psutil.Process(rig.process.pid)
            process.cpu_percent()
            time.sleep(seconds)
            cpu, memory = process.cpu_percent(), process.memory_info().rss / 1e6
    yield (
        "Idle, polling every 3 s",
        f"{memory:.0f} MB, {cpu:.1f}% of a core",
        "120 MB, 1%",
        memory < 120 and cpu < 1,
    )
    took = median(_help() for _ in range(7))
    yield "vttbridge --help", f"{took:.2f} s", "0.3 s", took < 0.3


def _help():
    began = time.perf_counter()
    subprocess.run([*VTTBRIDGE, "--help"], check=True, capture_output=True)
    return time.perf_counter() - began


MEASURES = {
    measure.__name__: measure
    for measure in (reply, cell, storm, crowd, years, long_jobs, event_types, layouts, idle)
}
