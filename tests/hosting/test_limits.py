"""Each limit in docs/limits.md, against a service that may take little more memory or CPU time than it has."""

import json

import psutil
import pytest

from tests.hosting.serving import Serving, on_linux
from tests.table import Table

pytestmark = on_linux

SPARE_MEMORY = 64 * 1024 * 1024
SPARE_CPU_SECONDS = 10


def event(kind, **fields):
    return "/v1/events", json.dumps({"type": kind, **fields})


def blow(**fields):
    return event("damage", **{"target": "Hild", "amount": 1} | fields)


def line(text, **fields):
    return "/v1/commands", json.dumps({"text": text, **fields})


PAST_A_LIMIT = {
    "body": (event("note", text="z" * 262_144), 413, "too large"),
    "nested lists": (("/v1/events", "[" * 200_000), 400, "not JSON"),
    "nested objects": (("/v1/events", '{"rolls":' * 20_000 + "1" + "}" * 20_000), 400, "not JSON"),
    "nested value": (blow(amount=json.loads("[" * 500 + "]" * 500)), 422, "amount"),
    "unknown fields": (blow(**{f"field{n}": 1 for n in range(15_000)}), 422, "field0"),
    "long field name": (blow(**{"z" * 250_000: 1}), 422, "zzz"),
    "long type": (event("z" * 250_000), 422, "no event"),
    "digits": (("/v1/events", '{"type": "time", "days": ' + "9" * 200_000 + "}"), 400, "not JSON"),
    "id": (blow(id="z" * 201), 422, "200 characters"),
    "name": (event("add", name="z" * 81, hp=1), 422, "80 characters"),
    "note": (event("note", text="z" * 2001), 422, "2000 characters"),
    "dice": (blow(amount="101d2"), 422, "100 dice"),
    "countless dice": (blow(amount="9" * 90 + "d6"), 422, "100 dice"),
    "sides": (blow(amount="1d1001"), 422, "1000 sides"),
    "notation": (blow(amount="1+" * 100_000 + "1"), 422, "100 characters"),
    "points": (blow(amount=10_000), 422, "9999"),
    "faces": (blow(rolls={"damage": [1] * 20_001}), 422, "20,000 dice"),
    "mob": (event("add", name="Rat", hp=1, count=501), 422, "to 500"),
    "party": (event("rest", days=1, who=["Hild"] * 501), 422, "at most 500"),
    "aliases": (event("set", target="Hild", aliases=[f"a{n}" for n in range(21)]), 422, "at most 20"),
    "days": (event("time", days=3661), 422, "to 3660"),
    "days in all": (event("travel", days=3660, rounds=1), 422, "3660 days"),
    "line": (line("Hild " * 50_000), 422, "2000 characters"),
    "line of dice": (line("Hild takes 999999999d999999999"), 422, "dice"),
    "line of days": (line("rest 999999999 days"), 422, "3660"),
    "targets": (line("takes 1", targets=["Hild"] * 501), 422, "at most 500"),
}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("home")) as table, Serving(table.settings) as serving:
        assert serving.post(table.dm, json={"type": "add", "name": "Hild", "con": 14, "npc": False}).ok
        process = serving.process
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + SPARE_MEMORY,) * 2)
        process.rlimit(psutil.RLIMIT_CPU, (int(sum(process.cpu_times())) + SPARE_CPU_SECONDS,) * 2)
        yield table, serving


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_input_past_a_limit_gets_a_short_refusal_and_changes_nothing(capped, limit):
    (table, serving), ((path, body), status, words) = capped, PAST_A_LIMIT[limit]
    before = table.campaign.state()
    reply = serving.post(table.dm, path, data=body)
    assert (reply.status_code, words in reply.json()["error"]["message"]) == (status, True), reply.text[:500]
    assert len(reply.content) < 2000
    assert table.campaign.state() == before


def test_a_body_in_chunks_is_limited_too(capped):
    table, serving = capped
    assert serving.post(table.dm, data=(b" " * 1024 for _ in range(257))).status_code == 413


def test_the_limits_themselves_are_allowed_and_a_campaign_holds_5000_characters(capped):
    table, serving = capped
    at_the_limit = [event("note", text="z" * 2000, id="z" * 200), event("rest", days=3660)]
    mobs = [event("add", name=f"Rat {mob}", hp="100d2", count=500) for mob in "abcdefghij"]
    replies = [serving.post(table.dm, path, data=body) for path, body in at_the_limit + mobs]
    assert [reply.status_code for reply in replies] == [200] * 11 + [422]
    assert "5000 characters" in replies[-1].text
