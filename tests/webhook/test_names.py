import pytest


@pytest.fixture
def crowd(table):
    for name in ("Osric", "Osric’s brother", "Ælfrēd the Bold", "Hild", "Hildegard"):
        table.add(name)
    table.add("Wulfstan", aliases=["Wolfie"])
    table.add("Raider", npc=True, count=12)
    return table


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("OSRIC", "Osric"),
        ("osric's  brother", "Osric’s brother"),
        ("aelfred", "Ælfrēd the Bold"),
        ("Hild", "Hild"),
        ("hilde", "Hildegard"),
        ("wolfie", "Wulfstan"),
        ("wul", "Wulfstan"),
        ("raider 1", "Raider 1"),
    ],
)
def test_a_name_matches_as_people_type_it(crowd, typed, meant):
    assert crowd.play("damage", target=typed, amount=1)["characters"][0]["name"] == meant


def test_a_name_that_fits_several_asks_which(crowd):
    error = crowd.post("/v1/events", {"type": "damage", "target": "hil", "amount": 1}).json["error"]
    assert (error["code"], error["candidates"]) == ("ambiguous_name", ["Hild", "Hildegard"])


def test_a_number_is_not_short_for_a_longer_one(crowd):
    for gone in ("Raider 1", "Raider 10", "Raider 11"):
        crowd.play("remove", target=gone)
    assert crowd.get("/v1/characters/Raider 1").status_code == 404


def test_reinforcements_carry_on_the_numbering(crowd):
    assert [who["name"] for who in crowd.add("Raider", count=2)["characters"]] == ["Raider 13", "Raider 14"]


def test_each_of_a_mob_rolls_its_own_hp(table):
    reply = table.add("Wolf", count=3, hp="2d8+1", rolls={"hp": [4, 9], "hp@Wolf 2": 16})
    assert [(who["hp"], who["max_hp"]) for who in reply["characters"]] == [(5, 5), (17, 17), (10, 10)]
    assert reply["rolls"] == {"hp@Wolf 1": 4, "hp@Wolf 2": 16, "hp@Wolf 3": 9}


def test_a_die_can_be_given_for_one_character(party):
    for name in ("Hild", "Osric"):
        party.play("damage", target=name, amount=12)
        party.play("bind", target=name, rolls={"infection": 11})
    party.play("time", days=1, rolls={"fever@hil": 1, "fever": 20})
    assert (party["Hild"]["infection"], party["Osric"]["infection"]) == (None, "moderate")
