"""What the players are told must not depend on an NPC's numbers, or name anyone whom they have not met."""

import pytest

from tests.rules.table import DAY, HOUR, Table


def a_raiders_bad_week(table):
    """Every result is the same for any raider whom the tests below put through it."""
    yield table.attack("Ael", "Raider", attack=2)
    yield table.attack("Ael", "Raider", ac_hit=15)
    yield table.attack("Ael", "Raider", total=30, damage=2, location=2)
    yield table.attack("Raider", "Ael", attack=2, amount=1)
    yield table.attack("Raider", "Ael", attack=19, amount=1, location=2)
    yield table.heal("Raider", 50)
    yield table.set("Raider", hp=table["Raider"].max_hp - 9, ac=table["Raider"].ac)
    yield table.hand_edit("Raider", hp=table["Raider"].max_hp - 8, sheet_thac0=table["Raider"].thac0)
    yield table.travel(HOUR, who=("raider",), exposure=True, rolls={"exposure": 20})
    yield table.slit("Ael", "Raider", victim="asleep", shock=1)
    yield table.cast("Raider", shock=1)
    yield table.time(1)
    yield table.time(1)
    yield table.heal("Raider", spell="heal")
    yield table.set("Raider", hp=-5 - table["Raider"].max_hp % 2)
    yield table.time(5)
    yield table.bind("Raider", infection=20)
    yield table.time(DAY)
    yield table.amputate("Raider", location="left hand", shock=1)
    yield table.heal("Raider", spell="cure disease")
    yield table.damage("Raider", 1)
    yield table.heal("Raider", 1, infection=19)
    yield table.rest(90 * DAY, who=("raider",), fever=[1, 1, 1])


def told(**raider):
    table = Table().seat("Ael", hp=9, weapon="dagger")
    return [(table.add("Raider", armour="leather", **raider), table.everything_public)] + [
        (summary, table.everything_public) for summary in a_raiders_bad_week(table)
    ]


def test_players_hear_the_same_whatever_the_npcs_hp_ac_thac0_and_con():
    weak = told(hp=40, ac=7, thac0=19, constitution=11)
    strong = told(hp=61, ac=3, thac0=16, constitution=14)
    assert [public for _, public in weak] == [public for _, public in strong]
    assert all(public for _, public in weak)
    assert weak[3][0] != strong[3][0]


def test_players_get_the_blow_without_the_npcs_hp_and_their_own_in_full(table):
    table.seat("Ael", hp=7).add("Raider", hp=8, armour="chain")
    table.hit("Raider", 7, "chest", attacker="Ael")
    assert table.public == "Ael hits Raider in the chest for 7: chain mail stops 3. Raider takes 4."
    table.hit("Ael", 3, "chest", attacker="Raider")
    assert table.public == "Raider hits Ael in the chest for 3. Ael takes 3, 4/7 HP."


def offstage(table):
    yield table.add("Grendel", secret=True, max_hp=40, hp=20, armour="chain", proficiencies="healing")
    yield table.set("Grendel", level="3")
    yield table.note("Grendel", text="waits in the fen")
    yield table.accident("Grendel", accident=1, side=1)
    yield table.injury("Grendel", text="broken leg", location="left leg")
    yield table.rest(DAY, who=("grendel",))
    yield table.travel(9 * HOUR, who=("grendel", "ael"), exposure=True, rolls={"exposure": 20})
    yield table.time(50 * DAY)
    yield table.slit("Grendel", "Ael", weapon="knife", victim="asleep", shock=1, secret=True)
    yield table.aid("Grendel", "Ael", secret=True)
    yield table.time(1)
    yield table.time(1, aid=2)
    yield table.damage("Grendel", 45, secret=True)
    yield table.time(1, aid=2)
    yield table.remove("Grendel")


def test_someone_added_in_secret_is_named_only_to_the_dm(table):
    for summary in offstage(table.seat("Ael", hp=40)):
        assert "Grendel" in summary
        assert "Grendel" not in table.everything_public


@pytest.mark.parametrize(
    "enter", [lambda t: t.add("Grendel", secret=True), lambda t: t.arrival("Grendel", npc=True)]
)
def test_he_is_met_when_he_acts_in_the_open(table, enter):
    enter(table)
    assert (table.public, table["Grendel"].hidden) == ("", True)
    table.act("Grendel")
    assert (table.public, table["Grendel"].hidden) == ("Grendel acts.", False)
