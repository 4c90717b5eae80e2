import pytest


def test_a_player_can_post_a_blow_but_sees_no_npc_numbers(party):
    reply = party.play("hit", party.player, attacker="Aelfric", target="Verid", amount=4, location="head")
    assert (
        reply["summary"] == reply["public_summary"] == "Aelfric hits Verid in the head for 4. Verid takes 4."
    )
    (verid,) = reply["characters"]
    assert [verid[number] for number in ("hp", "max_hp", "ac", "thac0", "abilities")] == [None] * 5
    assert party["Verid"]["hp"] == 19


def test_no_page_of_the_api_gives_a_player_an_npcs_hit_points(party):
    party.add("Troll", npc=True, hp="1d1000+7000", rolls={"hp": 777})
    party.undo(party.play("damage", id="burn", target="Troll", amount=1))
    party.play("set", target="Troll", hp=7775)
    party.play("time", days=1)
    for path in ("/v1/events", "/v1/characters", "/v1/characters/Troll"):
        seen = party.get(path, party.player).json
        for event in seen.get("events", ()):
            del event["id"]
        assert "Troll" in str(seen)
        assert "777" not in str(seen)


def test_repeating_the_dms_request_gets_the_players_view_of_it(party):
    party.play("damage", id="dm-1", target="Verid", amount=4)
    assert (
        party.play("damage", party.player, id="dm-1", target="Verid", amount=4)["summary"] == "Verid takes 4."
    )


@pytest.mark.parametrize(
    "kind", ["time", "rest", "travel", "add", "set", "injury", "accident", "amputate", "mend", "remove"]
)
def test_the_dms_events_are_refused_to_players(party, kind):
    assert party.post("/v1/events", {"type": kind}, party.player).status_code == 403


def test_a_player_cannot_undo_or_correct(party):
    party.play("damage", party.player, id="ouch", target="Osric", amount=2)
    assert party.post("/v1/events/ouch/undo", None, party.player).status_code == 403
    gentler = {"type": "damage", "target": "Osric", "amount": 1}
    assert party.post("/v1/events/ouch/correct", gentler, party.player).status_code == 403
    assert party["Osric"]["hp"] == 4


def test_a_player_cannot_sound_out_an_npc_with_previews(party):
    probe = {"type": "damage", "target": "Verid", "amount": 33, "preview": True}
    assert party.post("/v1/events", probe, party.player).status_code == 403
    assert party.post("/v1/events", probe | {"target": "Osric"}, party.player).status_code == 200


def test_a_secret_event_stays_secret_through_its_correction_and_undo(party):
    secret = party.play("note", text="Hild is the traitor", secret=True)
    party.correct(secret, "note", text="Osric is the traitor")
    party.undo(secret)
    assert "traitor" not in party.get("/v1/events", party.player).text
    assert party.get("/v1/events").text.count('"secret":true') >= 3


def test_someone_added_in_secret_is_unknown_until_he_is_met(party):
    party.add("Assassin", npc=True, weapon="dagger", secret=True)
    guess = party.post("/v1/events", {"type": "damage", "target": "Assasin", "amount": 1}, party.player)
    assert "Assassin" not in guess.text + party.get("/v1/characters", party.player).text
    party.play("attack", attacker="Assassin", target="Osric")
    assert "Assassin" in party.get("/v1/characters", party.player).text
