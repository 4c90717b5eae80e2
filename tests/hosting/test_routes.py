"""Walks every route, so that a new one is closed until it is named here."""

import logging
import re
from collections import defaultdict

import pytest

from tests.store.databases import command, on_sqlite
from vttbridge.campaign.campaign import found_campaign
from vttbridge.campaign.house_rules import named_rules
from vttbridge.store.tokens import digest_of
from vttbridge.web.console import session

pytestmark = on_sqlite

OPEN = {
    "GET /healthz",
    "GET /sign-in",
    "GET /openapi.json",
    "GET /static/<filename>",
    "GET /clients/foundry/module.json",
    "GET /clients/foundry/vttbridge.zip",
    "GET /clients/roll20.user.js",
    "GET /clients/maptool.txt",
}
# These want a token or a secret of their own, which the walk does not give them.
DOORS = {"POST /sign-in", "GET /in/<signed>", "GET /set-up/<secret>", "POST /set-up/<secret>"}
FOR_PLAYERS = {
    "POST /v1/events",
    "POST /v1/commands",
    "GET /v1/events",
    "GET /v1/characters",
    "GET /v1/characters/<name>",
    "GET /v1/sync",
    "GET /",
    "GET /timeline",
    "GET /connect",
    "GET /enter",
    "GET /enter/<kind>",
    "POST /enter",
    "POST /line",
    "GET /review",
    "GET /review/<number>",
    "GET /review/<number>.<suffix>",
    "GET /characters/<key>",
}
# Each names something that exists, or a route that forgot to check would still answer 404.
ARGUMENTS = {
    "event_id": "fireball",
    "name": "Hild",
    "key": "hild",
    "number": 1,
    "suffix": "csv",
    "kind": "hit",
}
FIELDS = {"event": "fireball"}


@pytest.fixture
def played(party):
    party.play("damage", id="fireball", target="Hild", amount=2)
    party.play("note", text="The abbot is a doppelganger", target="Hild", secret=True)
    return party


def walk(table, *, bearer=None, signed_in=None):
    """Each route's reply. `signed_in` is a campaign and one of its tokens."""
    replies = {}
    for rule in table.app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            client = table.app.test_client()
            headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
            form = sign_in(table, client, *signed_in) if signed_in else {}
            arguments = defaultdict(lambda: "1", ARGUMENTS)
            path = rule.build({name: arguments[name] for name in rule.arguments})[1]
            query = None if path.startswith("/v1/") else FIELDS
            data = form | FIELDS if query and method != "GET" else None
            route = f"{method} {re.sub(r'<[^<>]*:', '<', rule.rule)}"
            replies[route] = client.open(path, method=method, headers=headers, data=data, query_string=query)
    assert replies.keys() >= OPEN | FOR_PLAYERS
    assert [route for route, reply in replies.items() if reply.status_code >= 500] == []
    return replies


def sign_in(table, client, campaign, token):
    """Gives what a genuine page would add to its forms."""
    cookie = session._sign(campaign, "cookie", digest_of(token))
    client.set_cookie(session.COOKIE, cookie)
    with table.app.test_request_context(headers={"Cookie": f"{session.COOKIE}={cookie}"}):
        return {"csrf": session.csrf_token()}


def let_in(replies):
    return {
        route
        for route, reply in replies.items()
        if reply.status_code not in (401, 403, 429) and not (reply.location or "").startswith("/sign-in")
    }


def showing(replies, *words):
    return {route for route, reply in replies.items() if any(word.encode() in reply.data for word in words)}


def test_the_walk_reaches_everything_with_the_dms_token(played):
    replies = walk(played, bearer=played.dm, signed_in=(played.campaign, played.dm))
    assert replies.keys() - let_in(replies) == DOORS | {"POST /sign-out"}
    assert {"GET /v1/events", "GET /review"} <= showing(replies, "doppelganger")


@pytest.mark.parametrize("bearer", [None, "dm_guess"])
def test_with_no_token_only_the_public_routes_answer(played, bearer):
    before, replies = played.campaign.state(), walk(played, bearer=bearer)
    assert let_in(replies) <= OPEN
    assert showing(replies, "Wulfstan", "Saxon Shore") == set()
    assert played.campaign.state() == before


def test_a_revoked_token_and_its_sign_ins_are_as_good_as_none(played):
    command(played.settings, "token", "revoke", "DM")
    assert let_in(walk(played, bearer=played.dm, signed_in=(played.campaign, played.dm))) <= OPEN


def test_the_webhook_takes_no_cookie(played):
    reached = let_in(walk(played, signed_in=(played.campaign, played.dm)))
    assert "GET /review" in reached
    assert [route for route in reached if " /v1/" in route] == []


def test_a_player_reaches_only_the_players_routes_and_sees_no_secret(played):
    before = played.campaign.state()
    replies = walk(played, bearer=played.player, signed_in=(played.campaign, played.player))
    assert let_in(replies) - OPEN == FOR_PLAYERS
    assert showing(replies, "doppelganger") == set()
    assert played.campaign.state() == before


@pytest.mark.parametrize("claims_ours", [False, True])
def test_another_campaigns_dm_reaches_nothing_of_ours(played, claims_ours, caplog):
    caplog.set_level(logging.DEBUG)
    other, before = found_campaign(played.store, "Other", named_rules("classic")), played.campaign.state()
    cookie = (played.campaign if claims_ours else other.campaign, other.dm_token)
    replies = walk(played, bearer=other.dm_token, signed_in=cookie)
    assert showing(replies, "Wulfstan", "doppelganger", "Saxon Shore", "5/7") == set()
    assert replies["GET /v1/characters/<name>"].status_code == 404
    assert replies["POST /v1/events/<event_id>/undo"].status_code == 404
    assert played.campaign.state() == before
    assert other.dm_token not in caplog.text
