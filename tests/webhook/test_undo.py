from types import SimpleNamespace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.table import Table
from vttbridge.campaign.house_rules import read_rules


def test_undoing_a_death_keeps_the_later_dice(party):
    slip = party.play("damage", target="Osric", amount=44)
    later = party.play("attack", attacker="Verid", target="Hild", modifier=30)
    hild = party["Hild"]
    party.restart()
    reply = party.undo(slip)
    assert reply["summary"] == "Undone: Osric takes 44, -10/6 HP and is dead. Now: Osric 6/6 HP."
    assert (party["Osric"]["status"], party["Hild"]) == ([], hild)
    history = party.get("/v1/events?limit=3").json["events"]
    assert [(event["type"], event["undone"]) for event in history] == [
        ("undo", False),
        ("attack", False),
        ("damage", True),
    ]
    assert history[1]["rolls"] == later["rolls"]


def test_a_correction_resolves_the_later_events_again_and_names_them(party):
    blow = party.play("hit", target="Aelfric", amount=7, location="chest")
    party.play("hit", id="second", target="Aelfric", amount=3, location="head")
    reply = party.correct(blow, "hit", target="Aelfric", amount=7, location="left foot")
    assert (party["Aelfric"]["hp"], len(party["Aelfric"]["scars"])) == (-3, 1)
    assert [(event["id"], event["makes_sense"]) for event in reply["affected"]] == [("second", True)]
    assert "Later, #7 is now: Aelfric is hit in the head for 3. Aelfric takes 3, -3/7 HP." in reply["summary"]


def test_a_correction_keeps_the_real_dice_that_it_does_not_mention(party):
    fight = {"attacker": "Verid", "target": "Aelfric"}
    blow = party.play("attack", **fight, rolls={"attack": 17, "location": "chest", "damage": 6})
    moved = party.correct(blow, "attack", **fight, rolls={"location": "left foot"})
    assert moved["rolls"] == {"attack": 17, "location": "left foot", "damage": 6}
    party.correct(blow, "attack", **fight, weapon="nip 1d1", rolls={"attack": 17, "location": "head"})
    assert party["Aelfric"]["hp"] == 6


def test_injury_bleeding_infection_and_the_events_that_needed_them_all_follow(party):
    blow = party.play("hit", target="Wulfstan", amount=10, location="left leg", rolls={"maiming": 6})
    party.play("time", minutes=15)
    party.play("bind", id="bind", target="Wulfstan", rolls={"infection": 16})
    wounded = party["Wulfstan"]
    undo = party.undo(blow)
    assert [party["Wulfstan"][key] for key in ("hp", "maimings", "infection", "status")] == [5, [], None, []]
    assert "#8 no longer makes sense." in undo["summary"]
    party.undo(undo)
    assert party["Wulfstan"] == wounded
    assert (wounded["hp"], wounded["infection"]) == (-8, "severe")


def test_undoing_time_winds_the_clock_back(party):
    night = party.play("rest", hours=8)
    party.play("time", rounds=1)
    party.undo(night)
    party.restart()
    assert party.get("/v1/characters").json["game_time"] == "Day 1, 00:01"


def test_torn_gear_is_whole_again(tmp_path):
    with Table(tmp_path, "trial") as table:
        table.add("Aelfric", max_hp=20, armour="chain mail")
        tearing = table.play("hit", target="Aelfric", amount=2, location="chest", rolls={"tear": 1})
        table.play("hit", target="Aelfric", amount=8, location="chest", rolls={"tear": 6})
        assert (table["Aelfric"]["hp"], table["Aelfric"]["status"]) == (11, ["armour torn"])
        table.undo(tearing)
        assert (table["Aelfric"]["hp"], table["Aelfric"]["status"]) == (16, [])


def test_undos_and_corrections_stack_and_unstack(party):
    blow = party.play("damage", target="Osric", amount=1)
    party.correct(blow, "damage", target="Osric", amount=2)
    second = party.correct(blow, "damage", target="Hild", amount=3)
    seen = [(party["Osric"]["hp"], party["Hild"]["hp"])]
    for _ in range(3):
        second = party.undo(second)
        seen.append((party["Osric"]["hp"], party["Hild"]["hp"]))
    assert seen == [(6, 4), (4, 7), (6, 4), (4, 7)]


def test_a_retried_undo_or_correction_counts_once(party):
    blow = party.play("damage", id="blow", target="Osric", amount=4)
    corrections = [party.correct(blow, "damage", id="blow", target="Osric", amount=2) for _ in range(2)]
    undos = [party.undo(blow) for _ in range(2)]
    for first, again in (corrections, undos):
        assert again == first | {"duplicate": True}
    assert party["Osric"]["hp"] == 6


def test_a_retry_after_an_undo_gets_its_first_reply_and_stays_undone(party):
    first = party.play("damage", id="a", target="Osric", amount=1)
    second = party.play("damage", id="b", target="Osric", amount=2)
    party.undo(first)
    assert party.play("damage", id="a", target="Osric", amount=1) == first | {"duplicate": True}
    assert party.play("damage", id="b", target="Osric", amount=2) == second | {"duplicate": True}
    assert party["Osric"]["hp"] == 4


def test_a_correction_that_cannot_happen_changes_nothing(party):
    blow = party.play("damage", target="Osric", amount=4)
    assert (
        party.post(f"/v1/events/{blow['id']}/correct", {"type": "bind", "target": "Osric"}).status_code == 422
    )
    assert party.post("/v1/events/nothing/undo").status_code == 404
    assert party.ok(f"/v1/events/{blow['id']}/undo", {"preview": True})["characters"][0]["hp"] == 6
    assert party["Osric"]["hp"] == 2


def test_an_event_on_someone_since_removed_can_be_corrected(party):
    blow = party.play("hit", attacker="Verid", target="Wulfstan", amount=4, location="head")
    party.play("remove", target="Verid")
    party.correct(blow, "hit", attacker="Verid", target="Wulfstan", amount=1, location="head")
    assert (party["Wulfstan"]["hp"], party.get("/v1/characters/Verid").status_code) == (4, 404)


def test_a_typed_hp_outlives_the_undo_of_an_earlier_blow(party):
    blow = party.play("damage", target="Osric", amount=4)
    party.play("set", target="Osric", hp=3)
    assert "Osric's HP was typed in afterwards, and that number stands." in party.undo(blow)["summary"]
    assert party["Osric"]["hp"] == 3


def test_past_events_keep_the_rules_that_they_had(party):
    first = party.play("damage", target="Aelfric", amount=1)
    party.play("hit", target="Aelfric", amount=4, location="right leg")
    party.campaign.use_rules(read_rules('[armour."chain mail"]\nstops = 75'))
    party.restart()
    party.undo(first)
    assert party["Aelfric"]["hp"] == 5
    party.play("hit", target="Aelfric", amount=4, location="right leg")
    assert party["Aelfric"]["hp"] == 4


NAMES = st.sampled_from(["Ann", "Bob", "Cyn"])
EVENTS = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just("attack"), "attacker": NAMES, "target": NAMES, "modifier": st.just(8)}
    ),
    st.fixed_dictionaries(
        {"type": st.just("hit"), "target": NAMES, "amount": st.just("3d6"), "critical": st.booleans()}
    ),
    st.fixed_dictionaries({"type": st.just("heal"), "target": NAMES, "spell": st.just("cure light wounds")}),
    st.fixed_dictionaries({"type": st.sampled_from(["bind", "mend", "accident", "remove"]), "target": NAMES}),
    st.fixed_dictionaries(
        {"type": st.just("slit"), "attacker": NAMES, "target": NAMES, "victim": st.just("asleep")}
    ),
    st.fixed_dictionaries({"type": st.just("aid"), "helper": NAMES, "target": NAMES}),
    st.fixed_dictionaries(
        {"type": st.sampled_from(["time", "rest"]), "minutes": st.sampled_from([1, 7, 3000])}
    ),
)


def fight(table, events):
    """Post each event that can happen, and give those that did."""
    for name, armour in (("Ann", "chain mail"), ("Bob", "hide"), ("Cyn", "none")):
        table.add(
            name, con=15, max_hp=14, armour=armour, shield="buckler", weapon="dagger", proficiencies="healing"
        )
    return [
        event for event in events if table.post("/v1/events", event | {"confirm": True}).status_code == 200
    ]


@settings(
    max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(
    st.lists(EVENTS, min_size=6, max_size=20), st.integers(0, 19), st.sampled_from(["shropesyre", "trial"])
)
def test_undoing_an_event_gives_the_history_without_it(tmp_path_factory, monkeypatch, events, pick, rules):
    # The same salt and ids give both campaigns the same dice.
    monkeypatch.setattr("vttbridge.store.store.secrets", SimpleNamespace(token_hex=lambda _: "salt"))
    events = [event | {"id": f"e{n}"} for n, event in enumerate([{"type": "note", "text": "Dawn"}, *events])]
    with (
        Table(tmp_path_factory.mktemp("with"), rules) as table,
        Table(tmp_path_factory.mktemp("without"), rules) as other,
    ):
        played = fight(table, events)
        whole = table.campaign.state().world
        undo = table.undo(played.pop(pick % len(played)))
        fight(other, played)
        table.restart()
        assert table.campaign.state().world == other.campaign.state().world
        table.undo(undo)
        assert table.campaign.state().world == whole
