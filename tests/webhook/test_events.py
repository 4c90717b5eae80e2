import sqlite3

import pytest

BLOW = {"attacker": "Verid", "target": "Aelfric", "rolls": {"attack": 17, "location": "chest", "damage": 6}}


def everything(table):
    return table.get("/v1/characters").json, table.get("/v1/events").json


def test_an_attack_shows_its_arithmetic_in_one_line(party):
    reply = party.play("attack", id="foundry-8fKq2", weapon="short sword +1", **BLOW)
    assert reply["id"] == "foundry-8fKq2"
    assert reply["summary"] == (
        "Verid hits Aelfric in the chest for 7: buckler stops 1, chain mail 3. Aelfric takes 3, 4/7 HP."
    )
    assert reply["steps"][:4] == [
        "Verid rolls 17 + 1 magic = 18, needs 9 (THAC0 17 - AC 8).",
        "Damage with the short sword: 6 on 1d6 + 1 magic = 7.",
        "Buckler: 25% of 7, rounded down, is 1.",
        "Chain mail: 50% of 6, rounded down, is 3.",
    ]
    assert reply["rolls"] == {"attack": 17, "location": "chest", "damage": 6}
    assert [(who["name"], who["hp"], who["ac"], who["thac0"]) for who in reply["characters"]] == [
        ("Aelfric", 4, 8, 21)
    ]


def test_the_event_is_on_disk_before_the_reply(party):
    party.play("damage", id="spell", target="Osric", amount=2)
    disk = sqlite3.connect(party.settings.home / "vttbridge.sqlite3")
    assert disk.execute("SELECT type FROM entries WHERE id = 'spell'").fetchall() == [("damage",)]
    disk.close()
    party.restart()
    assert party["Osric"]["hp"] == 4


def test_a_macro_that_fires_twice_counts_once(party):
    first = party.play("damage", id="once", target="Osric", amount="1d4")
    party.restart()
    assert party.play("damage", amount="1d4", target="Osric", id="once") == first | {"duplicate": True}
    assert party["Osric"]["hp"] == first["characters"][0]["hp"]


def test_two_hits_without_ids_both_count(party):
    ids = {party.play("damage", target="Osric", amount=2)["id"] for _ in range(2)}
    assert (len(ids), party["Osric"]["hp"]) == (2, 2)


def test_an_id_cannot_be_used_for_another_event(party):
    party.play("damage", id="once", target="Osric", amount=2)
    response = party.post("/v1/events", {"type": "damage", "id": "once", "target": "Osric", "amount": 3})
    assert (response.status_code, response.json["error"]["code"], party["Osric"]["hp"]) == (
        409,
        "id_reused",
        4,
    )


def test_the_recorded_dice_give_the_same_result_when_sent_again(party):
    first = party.play("attack", attacker="Verid", target="Wulfstan", modifier=30, weapon="bite 3d4+3")
    party.undo(first)
    again = party.play(
        "attack", attacker="Verid", target="Wulfstan", modifier=30, weapon="bite 3d4+3", rolls=first["rolls"]
    )
    assert (again["summary"], again["rolls"]) == (first["summary"], first["rolls"])


def test_the_services_dice_show_every_face_and_no_other(party):
    faces = {
        party.play("damage", target="Verid", amount="1d6", preview=True)["rolls"]["damage"]
        for _ in range(150)
    }
    assert faces == {1, 2, 3, 4, 5, 6}


def test_a_preview_gives_the_same_reply_and_changes_nothing(party):
    before = everything(party)
    preview = party.play("hit", id="maybe", target="Osric", amount="2d6", preview=True)
    assert everything(party) == before
    assert party.play("hit", id="maybe", target="Osric", amount="2d6") == preview | {"preview": False}


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ({"type": "damage", "target": "Aelfirc", "amount": 1}, "unknown_name", "Did you mean Aelfric?"),
        ({"type": "attack", **BLOW, "rolls": {"attack": 21}}, "impossible_die", "1 to 20"),
        ({"type": "attack", **BLOW, "rolls": {"attack": 2, "damage": 7}}, "impossible_die", "1 to 6"),
        (
            {"type": "damage", "target": "Osric", "amount": 1, "rolls": {"fever": 0}},
            "impossible_die",
            "1 to 20",
        ),
        ({"type": "attack", **BLOW, "rolls": {"atack": 2}}, "invalid", 'Did you mean "attack"?'),
        ({"type": "damage", "target": "Osric", "ammount": 1}, "unknown_field", 'Did you mean "amount"?'),
        ({"type": "dammage"}, "unknown_type", 'Did you mean "damage"?'),
        ({"target": "Osric"}, "unknown_type", 'needs a "type"'),
        ({"type": "damage", "target": "Osric"}, "invalid", '"amount" is missing.'),
        ({"type": "damage", "target": "Osric", "amount": -3}, "invalid", "between 0 and 9999"),
        ({"type": "damage", "target": "Osric", "amount": 2.5}, "invalid", "not a number or dice"),
        ({"type": "damage", "target": "Osric", "amount": True}, "invalid", "must be text"),
        ({"type": "damage", "target": "Osric", "amount": "1d8+"}, "invalid", "like 7, 1d8 or 2d4+1"),
        ({"type": "hit", "target": "Osric", "amount": 1, "location": "chets"}, "invalid", '"chest"'),
        ({"type": "time"}, "invalid", '"rounds"'),
        ({"type": "add", "name": "osric"}, "name_taken", "already means Osric"),
        ({"type": "add", "name": "Orc", "armour": "chian mail"}, "unknown_gear", '"chain mail"'),
        ({"type": "note", "text": "a\x00b"}, "invalid", "printable"),
    ],
)
def test_a_mistake_says_what_to_do_and_changes_nothing(party, body, code, words):
    before = everything(party)
    response = party.post("/v1/events", body)
    assert (response.status_code, response.json["error"]["code"]) == (422, code)
    assert words in response.json["error"]["message"]
    assert everything(party) == before


@pytest.mark.parametrize("raw", [b'{"type": "damage",}', b"[1]", b"\xff\xfe", b"[" * 100_000])
def test_a_body_that_is_not_a_json_object_is_refused(party, raw):
    response = party.client.post("/v1/events", data=raw, headers={"Authorization": f"Bearer {party.dm}"})
    assert (response.status_code, response.json["error"]["code"]) == (400, "bad_json")


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Basic eDp5"}])
def test_a_token_is_needed(party, headers):
    response = party.client.post(
        "/v1/events", json={"type": "damage", "target": "Osric", "amount": 1}, headers=headers
    )
    assert (response.status_code, party["Osric"]["hp"]) == (401, 6)
    assert "token" in response.json["error"]["message"]
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_a_preflight_needs_no_token(table):
    response = table.client.options("/v1/events", headers={"Origin": "https://app.roll20.net"})
    assert response.status_code == 200
    assert response.headers["Access-Control-Allow-Headers"] == "authorization, content-type"


@pytest.mark.parametrize(
    "sent",
    [
        {
            "data": {
                "type": "hit",
                "target": "Aelfric",
                "amount": "7",
                "rolls.location": "2",
                "critical": "false",
            }
        },
        {"data": {"type": "hit", "target": "Aelfric", "amount": "7", "rolls": '{"location": 2}'}},
        {"data": {"type": "hit", "target": "Aelfric", "amount": "7", "rolls[location]": "2"}},
        {
            "data": '{"type":"hit","target":"Aelfric","amount":7.0,"location":"Chest"}',
            "content_type": "text/plain",
        },
        {
            "data": '{"type":"hit","target":"Aelfric","amount":"1d8+1","rolls":{"damage":"6","location":"torso"},"weapon":""}',
            "content_type": "application/x-www-form-urlencoded",
        },
    ],
)
def test_bodies_are_taken_as_macros_send_them(party, sent):
    response = party.client.post(
        "/v1/events", headers={"Authorization": f"Bearer {party.dm}", "Accept": "text/plain"}, **sent
    )
    assert (
        response.text
        == "Aelfric is hit in the chest for 7: buckler stops 1, chain mail 3. Aelfric takes 3, 4/7 HP."
    )


def test_time_that_would_kill_one_of_the_party_asks_first(party):
    party.play("damage", target="Wulfstan", amount=10)
    response = party.post("/v1/events", {"type": "time", "minutes": 25, "id": "chase"})
    assert (response.status_code, response.json["error"]["code"], party["Wulfstan"]["hp"]) == (
        409,
        "confirm",
        -5,
    )
    party.play("time", minutes=25, id="chase", confirm=True)
    assert party["Wulfstan"]["status"] == ["dead"]


def test_a_single_round_never_asks(party):
    party.play("damage", target="Wulfstan", amount=10)
    party.play("time", minutes=24)
    assert party.play("time", rounds=1)["characters"][0]["status"] == ["dead"]


def test_the_history_comes_in_pages_newest_first(party):
    for number in range(3):
        party.play("note", id=f"n{number}", text="Rain", target="Hild" if number != 1 else None)
    first = party.get("/v1/events?limit=2").json
    second = party.get(f"/v1/events?limit=2&before={first['next']}").json
    assert [event["id"] for event in first["events"] + second["events"][:1]] == ["n2", "n1", "n0"]
    assert [event["type"] for event in party.get("/v1/events?character=hild").json["events"]] == [
        "note",
        "note",
        "add",
    ]
