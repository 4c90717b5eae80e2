"""What the store promises, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.store.databases import on_postgresql
from vttbridge.campaign.campaign import found_campaign
from vttbridge.campaign.house_rules import named_rules
from vttbridge.store import links
from vttbridge.store.database import StoreError
from vttbridge.store.store import Store
from vttbridge.store.sync_lock import sync_lock
from vttbridge.web.app import create_app


@pytest.fixture
def second(table):
    """Another instance on the same database."""
    with closing(Store(table.settings.home, table.settings.database_url)) as store:
        yield store


def test_history_and_state_outlive_a_restart(party):
    blow = party.play("damage", id="fireball", target="Hild", amount=2)
    party.play("time", hours=3)
    before = party.get("/v1/characters").json, party.get("/v1/events").json
    party.restart()
    assert (party.get("/v1/characters").json, party.get("/v1/events").json) == before
    assert party.play("damage", id="fireball", target="Hild", amount=2) == blow | {"duplicate": True}
    assert (
        party.post(
            "/v1/events", {"type": "damage", "id": "fireball", "target": "Hild", "amount": 3}
        ).status_code
        == 409
    )


def test_undo_and_correct_are_stored(table):
    table.add("Hild", max_hp=20)
    first, second = (table.play("damage", target="Hild", amount=amount) for amount in (2, 3))
    table.undo(first)
    table.correct(second, "damage", target="Hild", amount=5)
    table.restart()
    assert table["Hild"]["hp"] == 15
    history = table.get("/v1/events?character=Hild&limit=2").json
    assert [event["type"] for event in history["events"]] == ["correct", "undo"]
    with table.store.read(table.campaign_id) as log:
        assert log.hp_changes("hild", 1) == [(3, 15)]


def test_everyone_keeps_his_place_in_the_order_through_a_restart(table, second):
    for name in ("Wulfstan", "Osric", "Hild", "Eadric"):
        table.add(name, con=10)
    second.state(table.campaign_id)
    table.play("remove", target="Wulfstan")
    table.play("remove", target="Osric")
    table.add("Aelfric", con=10)
    table.play("damage", target="Eadric", amount=1)
    table.add("Osric", con=10)
    order = list(table.campaign.state().world.characters)
    assert list(second.state(table.campaign_id).world.characters) == order
    table.restart()
    assert list(table.campaign.state().world.characters) == order


def test_a_write_that_is_not_committed_leaves_nothing(table, second):
    with pytest.raises(ZeroDivisionError), table.store.write(table.campaign_id) as ledger:
        ledger.use_rules("")
        raise ZeroDivisionError
    assert table.campaign.state().rule_set == second.state(table.campaign_id).rule_set == 1
    table.campaign.use_rules(named_rules("classic"))
    assert second.state(table.campaign_id).rule_set == 2


def test_two_instances_keep_one_order_and_count_a_repeat_once(table, second):
    table.add("Troll", npc=True, max_hp=100)
    apps = table.app, create_app(table.settings, second, table.worker)

    def post(turn):
        blow = {"id": f"blow-{turn // 2}", "type": "damage", "target": "Troll", "amount": 1}
        headers = {"Authorization": f"Bearer {table.dm}"}
        return apps[turn % 2].test_client().post("/v1/events", json=blow, headers=headers).json

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(post, range(60)))
    assert sorted(reply["characters"][0]["hp"] for reply in replies) == sorted([*range(70, 100)] * 2)
    assert sum(bool(reply.get("duplicate")) for reply in replies) == 30
    with second.read(table.campaign_id) as log:
        assert log.hp_changes("troll", 1) == [(2 + n, 99 - n) for n in range(30)]
    assert second.state(table.campaign_id) == table.campaign.state()


def test_campaigns_may_use_the_same_names_and_ids(table):
    other = found_campaign(table.store, "Other", named_rules("classic")).dm_token
    table.add("Hild", id="first", max_hp=9)
    table.play("add", other, id="first", name="Hild", max_hp=4)
    table.ok("/v1/events/first/undo", token=other)
    table.restart()
    assert table["Hild"]["hp"] == 9
    assert table.get("/v1/characters", other).json["characters"] == []


def test_a_link_cannot_be_saved_over_a_newer_one(table):
    with table.store.connect() as connection:
        first = links.save_link(connection, links.LinkRow("party", table.campaign_id, 0, ""), "one")
        links.save_link(connection, first, "two")
        with pytest.raises(links.Overtaken):
            links.save_link(connection, first, "three")
        assert links.find_link(connection, "party").state == "two"


def test_one_instance_at_a_time_has_the_sync(table, second):
    ours, theirs = sync_lock(table.store), sync_lock(second)
    assert [ours.held(), theirs.held(), ours.held()] == [True, False, True]
    ours.release()
    # PostgreSQL takes a moment to notice that a session has gone.
    assert any(theirs.held() for _ in range(5000))
    assert not ours.held()
    ours.release()
    theirs.release()


@pytest.mark.parametrize("path", ["/v1/events/a%00b/undo", "/v1/events/%ED%A0%80/undo"])
def test_an_id_that_the_database_could_not_hold_is_merely_unknown(table, path):
    assert table.post(path).status_code == 404


@on_postgresql
def test_a_failure_to_connect_does_not_show_the_password(tmp_path, database_url):
    with pytest.raises(StoreError, match="cannot be used") as failure:
        Store(tmp_path, f"{database_url}_gone?password=swordfish")
    assert "swordfish" not in str(failure.value)
