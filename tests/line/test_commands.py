"""POST /v1/commands, from the request to the log."""

import pytest


def test_a_game_night_can_be_typed(party, say, refusal):
    say("add 6 Raider con 12 leather battle axe")
    assert say("Raider 1 hits Aelfric 7 chest")["summary"] == (
        "Raider 1 hits Aelfric in the chest for 7: buckler stops 1, chain mail 3. Aelfric takes 3, 4/7 HP."
    )
    say("correct Raider 1 hits Aelfric 7 foot")
    assert party["Aelfric"]["hp"] == 0

    assert refusal("Osric takes 44", status=409)["code"] == "confirm"
    slip = say("Osric takes 44, confirm.")
    say("Wulfstan takes 10 in the left leg maiming 4")
    say(f"correct {slip['id']} Osric takes 4")
    assert (party["Osric"]["hp"], party["Wulfstan"]["hp"]) == (2, -5)
    assert len(refusal("raider takes 3")["candidates"]) == 6

    say("reword Wulfstan's maiming as drags his left leg")
    say("15 minutes")
    say("Hild binds Wulfstan 16")
    wulfstan = party["Wulfstan"]
    assert (wulfstan["hp"], wulfstan["infection"], wulfstan["maimings"]) == (
        -8,
        "severe",
        ["drags his left leg"],
    )

    say("Hild cures Osric rolled 5")
    say("Raider 2 holds a dagger to the sleeping Osric's throat")
    say("Raider 2 cuts Osric's throat")
    say("Hild presses on Osric's wound")
    say("next round")
    assert say("next round aid 6")["rolls"] == {"aid@Osric": 6}
    say("next round aid 1")
    say("next round aid 2")
    say("add Osric’s brother pc con 12")
    say("Osric's brother takes 2")
    assert (party["Osric"]["status"], party["Osric's brother"]["hp"]) == (["dead"], 4)

    assert say("preview rest 5 days")["preview"]
    assert party["Aelfric"]["hp"] == 0
    say("rest 5 days fever 1 1 1 1 1")
    assert party["Aelfric"]["hp"] == 7


def test_the_log_keeps_the_event_that_the_line_meant(party, say):
    say("secretly ver hits aelf 7 chest")
    assert party.get("/v1/events").json["events"][0]["event"] == {
        "type": "hit", "attacker": "Verid", "target": "Aelfric", "amount": 7, "location": "chest", "secret": True,
    }  # fmt: skip


@pytest.mark.parametrize(
    "line", ["confirm Osric takes 44", "Confirm: Osric takes 44", "Osric takes 44 (confirm)"]
)
def test_confirming_is_not_a_different_request(party, say, refusal, line):
    refusal("Osric takes 44", id="a", status=409)
    say(line, id="a")
    assert say("Osric takes 44", id="a")["duplicate"]
    assert refusal("Osric takes 4", id="a", status=409)["code"] == "id_reused"


def test_a_repeat_gets_the_first_reply_though_its_line_no_longer_reads(say, refusal):
    first = say("Verid takes 3", id="a")
    say("remove Verid")
    assert say("Verid takes 3", id="a") == first | {"duplicate": True}
    assert refusal("Verid takes 3", id="b")["code"] == "unknown_name"


@pytest.mark.parametrize(("line", "hp"), [("undo", 5), ("correct Osric takes 3", 2)])
def test_a_repeated_amendment_counts_once(party, say, line, hp):
    say("Osric takes 1")
    say("Osric takes 2")
    say(line, id="a")
    assert say(line, id="a")["duplicate"]
    assert party["Osric"]["hp"] == hp


def test_undo_takes_an_id_or_a_number_and_redo_reverses_it(party, say, refusal):
    say("Osric takes 1", id="Foundry-A")
    say("Osric takes 2")
    say("undo Foundry-A.")
    assert party["Osric"]["hp"] == 4
    say("redo")
    say("undo #7")
    assert party["Osric"]["hp"] == 5
    refusal("undo #99", status=404)


def test_each_redo_goes_one_step_further_forward(party, say, refusal):
    for line in ("Osric takes 1", "Osric takes 2", "undo", "undo", "redo", "redo"):
        say(line)
    assert party["Osric"]["hp"] == 3
    assert refusal("redo")["code"] == "nothing_to_undo"


def test_redo_leaves_an_undo_alone_once_play_has_gone_on(say, refusal):
    for line in ("Osric takes 1", "undo", "Hild takes 1"):
        say(line)
    assert refusal("redo")["code"] == "nothing_to_undo"


def test_a_correction_can_name_someone_who_has_left(party, say):
    say("Verid hits Osric 3 head", id="blow")
    say("remove Verid")
    assert say("correct blow Verid hits Osric 1 head")["summary"].startswith("Corrected: Verid hits Osric")
    assert party["Osric"]["hp"] == 5
    assert say("undo")["summary"].startswith("Restored: Verid hits Osric in the head for 3.")


def test_half_a_correction_is_refused(say, refusal):
    say("Verid hits Osric 3 head")
    assert "whole line" in refusal("correct foot")["message"]


def test_a_mistyped_id_corrects_nothing(say, refusal):
    say("Osric takes 1", id="15")
    assert refusal("correct abc123 Osric takes 2", status=404)["code"] == "unknown_event"
    assert '"#6"' in refusal("correct 15 minutes")["message"]


def test_status_tells_the_table_only_what_it_may_know(party, say):
    say("secret add Assassin hp 9")
    say("set Wulfstan hp -6")
    before, reply = party.campaign.state().head, say("status")
    party_part = "It is Day 1, 00:00. Aelfric 7/7 HP; Osric 6/6 HP; Wulfstan -6/5 HP, bleeding, 20 minutes to live; Hild 7/7 HP"
    assert reply["summary"] == f"{party_part}; Verid 23/23 HP; Assassin 9/9 HP."
    assert reply["public_summary"] == say("status", party.player)["summary"] == f"{party_part}; Verid."
    assert say("status Verid", party.player)["characters"][0]["hp"] is None
    assert say("status Assassin")["public_summary"] == ""
    assert reply.keys() == say("help").keys() == say("preview Osric takes 1").keys()
    assert party.campaign.state().head == before


@pytest.mark.parametrize(
    "line", ["Assassin takes 1", "Asassin takes 1", "hit assa 1", "status Assassin", "Osric takes 1 assa"]
)
def test_players_are_never_told_of_a_hidden_character(party, say, refusal, line):
    say("secret add Assassin Vey hp 9")
    assert "Vey" not in str(refusal(line, party.player))


@pytest.mark.parametrize(
    "line", ["undo", "redo", "correct Osric takes 1", "next round", "set Osric nonsense"]
)
def test_players_have_only_players_rights(party, refusal, line):
    refusal(line, party.player, status=403)


def test_a_note_keeps_its_words(say, refusal):
    assert say("note <b>Gold</b> & {gems}: 5 – 3")["summary"] == "Note: <b>Gold</b> & {gems}: 5 – 3"
    assert say('note "keep this secret"')["secret"] is False
    assert say("note the duke lies, secret")["secret"] is True
    assert "could be part of the text" in refusal("note the door is secret")["message"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Osric takes 1d8+{strengthMod}", 'did not fill in "{strengthMod}"'),
        ("Osric takes $[[0]]", 'did not fill in "$[[0]]"'),
        ("Osric takes 1d8 -", "has no number after it"),
        ("Osric takes 1d8 + confirm", "has no number after it"),
        ("Osric takes 1d6!", "is not a number or dice"),
        ("heal Osric", "Write it like: heal Osric 5"),
        ("confirm", "The line is empty."),
        ("x" * 2001, "at most 2000 characters"),
    ],
)
def test_a_broken_line_is_refused_with_its_cause(refusal, line, advice):
    assert advice in refusal(line)["message"]


def test_a_form_gets_plain_text_and_a_browser_gets_through(party):
    form, token = {"text": "hits for 2 chest", "speaker": "Verid", "targets": "Hild,"}, f"Bearer {party.dm}"
    response = party.client.post("/v1/commands?format=text", data=form, headers={"Authorization": token})
    assert response.text == "Verid hits Hild in the chest for 2. Hild takes 2, 5/7 HP."
    assert party.client.post("/v1/commands", data=form).status_code == 401
    preflight = party.client.options("/v1/commands")
    assert (preflight.status_code, preflight.headers["Access-Control-Allow-Origin"]) == (200, "*")
