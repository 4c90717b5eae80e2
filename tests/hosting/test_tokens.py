import json
import logging

import pytest

from tests.store.databases import command, on_sqlite
from tests.table import Table


def token(table, *words):
    return json.loads(command(table.settings, "token", *words, "--json"))


def test_a_new_token_works_at_once_and_names_its_sender(party, caplog):
    caplog.set_level(logging.INFO)
    phone = token(party, "add", "Hild's phone")["token"]
    party.play("damage", phone, target="Hild", amount=1)
    assert party.post("/v1/events", {"type": "time", "rounds": 1}, phone).status_code == 403
    assert "Saxon Shore #6 from Hild's phone: Hild" in caplog.text
    assert phone not in caplog.text
    assert "Hild's phone" in party.get("/v1/events?limit=1").text


def test_a_revoked_token_stops_at_once(table):
    foundry = token(table, "add", "Foundry", "--role", "dm")["token"]
    table.play("time", foundry, rounds=1)
    command(table.settings, "token", "revoke", "foundry")
    assert table.get("/v1/characters", foundry).status_code == 401
    assert table.post("/v1/events", {"type": "time", "rounds": 1}, foundry).status_code == 401
    listed = token(table, "list")["tokens"]
    assert [(one["name"], one["role"]) for one in listed] == [("DM", "dm"), ("players", "player")]


@on_sqlite
def test_a_dm_who_lost_his_token_gets_another(table):
    table.play("time", rounds=1)
    new = token(table, "rotate", "dm")["token"]
    assert table.post("/v1/events", {"type": "time", "rounds": 1}).status_code == 401
    table.play("time", new, rounds=1)


@on_sqlite
@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["add", "dm"], "token rotate"),
        (["add", " "], "1 to 80 ordinary characters"),
        (["add", "\x1b[2J"], "1 to 80 ordinary characters"),
        (["revoke", "player"], 'Did you mean "players"?'),
        (["rotate", "Foundry"], "DM or players"),
    ],
)
def test_a_slip_changes_no_token(table, words, advice):
    before = token(table, "list")
    assert advice in command(table.settings, "token", *words, exit_code=1)
    assert token(table, "list") == before


@on_sqlite
def test_no_secret_is_kept_on_disk(party):
    kept = b"".join(path.read_bytes() for path in party.settings.home.iterdir())
    assert b"Aelfric" in kept
    assert party.dm.encode() not in kept and party.player.encode() not in kept


def test_each_token_has_its_own_rate_limit(tmp_path):
    with Table(tmp_path, rate_limit=3) as table:
        replies = [table.get("/v1/characters", table.player) for _ in range(4)]
        assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
        assert "Retry-After" in replies[-1].headers
        assert table.get("/v1/characters").status_code == 200


@on_sqlite
def test_wrong_tokens_are_limited_without_locking_out_the_table(table):
    assert [table.get("/v1/characters", f"guess-{n}").status_code for n in range(31)] == [401] * 30 + [429]
    assert table.get("/v1/characters").status_code == 200
