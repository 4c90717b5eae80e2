import re
import time

import pytest

from tests.console.seats import Seat, link_for
from vttbridge.campaign.campaign import found_campaign
from vttbridge.campaign.house_rules import named_rules
from vttbridge.store.tokens import digest_of, drop_token
from vttbridge.web.console.session import COOKIE, sign_in_path


def console_routes(app):
    """A method and an address for each route, so that a new one is tested without being listed."""
    parts = {"number": 1, "suffix": "md", "key": "hild", "kind": "hit"}
    return [
        (method, rule.build({name: parts[name] for name in rule.arguments})[1])
        for rule in app.url_map.iter_rules()
        if re.match(r"console\.(?!door\.|static)", rule.endpoint)
        for method in rule.methods & {"GET", "POST"}
    ]


def test_every_route_needs_a_sign_in_and_every_post_needs_the_csrf_token(party):
    routes, seat = console_routes(party.app), Seat(party)
    assert {("GET", "/"), ("GET", "/review"), ("POST", "/sheets/key")} < set(routes)
    for method, path in routes:
        assert party.client.open(path, method=method).location == "/sign-in", path
        if method == "POST":
            assert seat.send(path, csrf="é").status_code == 403, path
            assert seat.client.post(path).status_code == 403, path


def test_a_player_is_kept_from_the_sheets_and_from_the_past(party):
    seat, hit = Seat(party, party.player), party.play("damage", target="Hild", amount=2)
    for method, path in console_routes(party.app):
        if path.startswith(("/sheets", "/undo", "/correct")):
            address = f"{path}?event={hit['id']}"
            reply = seat.get(address) if method == "GET" else seat.send(address, event=hit["id"])
            assert reply.status_code == 403, path
    assert seat.send("/enter", type="set", target="Hild", hp="7").status_code == 403
    assert "/in/" not in seat.get("/connect").text
    assert party["Hild"]["hp"] == 5


def test_no_page_gives_a_player_a_secret(party):
    party.add("Lurker", npc=True, secret=True, weapon="dagger")
    party.play("note", text="the well is poisoned", secret=True)
    party.play("hold", attacker="Lurker", target="Hild", victim="unaware", secret=True)
    party.play("add", name="Raider", count=2, max_hp=4321, thac0=47)
    party.play("damage", target="Raider 1", amount=1)
    paths = ("/", "/timeline", "/enter/attack", "/enter/slit?target=Hild", "/enter?target=Lurke")
    secrets = ["Lurker", "poisoned", "/4321", "THAC0 47", "<b>23</b>"]
    for token, expected in ((party.dm, secrets), (party.player, [])):
        seat = Seat(party, token)
        pages = " ".join(seat.get(path).text for path in paths)
        assert [secret for secret in secrets if secret in pages] == expected


def test_a_link_signs_in_for_a_quarter_of_an_hour(table, monkeypatch):
    link, now = link_for(table), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 14 * 60)
    assert table.client.get(link).location == "/"
    monkeypatch.setattr(time, "time", lambda: now + 16 * 60)
    assert "That link is too old" in table.client.get(link).text
    assert table.client.get("/").status_code == 200


def test_a_link_is_no_cookie_and_one_campaigns_secret_opens_no_other(table):
    table.client.set_cookie(COOKIE, link_for(table).removeprefix("/in/"))
    assert table.client.get("/").location == "/sign-in"
    other = found_campaign(table.store, "Other", named_rules("trial")).campaign
    assert table.client.get(sign_in_path(other, digest_of(table.dm))).status_code == 401
    for mangled in (link_for(table)[:-4], "/in/9.x", "/in/é", "/in/" + "9" * 40):
        assert table.client.get(mangled).status_code == 401


def test_revoking_a_token_ends_its_links_and_its_sign_ins(table):
    seat, link = Seat(table), link_for(table)
    with table.store.connect() as connection:
        drop_token(connection, digest_of(table.dm))
        connection.commit()
    assert seat.get("/").location == "/sign-in"
    assert table.client.get(link).status_code == 401


def test_the_connect_page_signs_players_in_as_players(table):
    link = re.search(r"/in/[^<]+", Seat(table).get("/connect").text)[0]
    table.client.get(link)
    assert "token “players”" in table.client.get("/connect").text


def test_signing_out_drops_the_cookie(table):
    seat = Seat(table)
    seat.send("/sign-out")
    assert seat.get("/").location == "/sign-in"


def test_wrong_tokens_are_limited_and_a_right_one_still_gets_in(table):
    statuses = [table.client.post("/sign-in", data={"token": "wrong"}).status_code for _ in range(31)]
    assert statuses == [401] * 30 + [429]
    assert table.client.post("/sign-in", data={"token": f" {table.dm}\n"}).location == "/"


@pytest.mark.parametrize(
    ("base_url", "headers", "secure"),
    [
        ("http://192.168.1.5:8420", {}, False),
        ("http://localhost:8420", {"Sec-Fetch-Site": "none"}, False),
        ("https://table.example", {}, True),
        ("http://tunnel.example", {"Sec-Fetch-Site": "none"}, True),
    ],
)
def test_the_cookie_is_hidden_from_scripts_and_secure_under_https(table, base_url, headers, secure):
    cookie = table.client.get(link_for(table), base_url=base_url, headers=headers).headers["Set-Cookie"]
    assert "; HttpOnly" in cookie
    assert "; SameSite=Lax" in cookie
    assert ("; Secure" in cookie) == secure


@pytest.mark.parametrize("headers", [{"Origin": "http://localhost:30000"}, {"Sec-Fetch-Site": "same-site"}])
def test_another_site_cannot_sign_a_browser_in(table, headers):
    assert table.client.post("/sign-in", data={"token": table.dm}, headers=headers).status_code == 403


def test_the_webhook_takes_no_cookie_and_pages_allow_nothing_inline(table):
    seat = Seat(table)
    assert seat.get("/v1/characters").status_code == 401
    headers = seat.get("/").headers
    assert headers["Content-Security-Policy"].startswith(
        "default-src 'none'; script-src 'self'; style-src 'self';"
    )
    assert "Access-Control-Allow-Origin" not in headers
