"""Forms, filled and sent as a browser would."""

import html
import re
from html.parser import HTMLParser

import pytest

from tests.console.seats import Seat
from vttbridge.web.schemas import SCHEMAS


class Form(HTMLParser):
    """The names in a page's forms, and what would be sent if nothing were touched."""

    def __init__(self, page):
        super().__init__()
        self.names, self.sent = set(), {}
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.action = given["action"]
        if tag in ("input", "select"):
            self.name = given["name"]
            self.names.add(self.name)
        unticked = given.get("type") in ("checkbox", "radio") and "checked" not in given
        if (tag == "input" and not unticked) or "selected" in given:
            self.sent.setdefault(self.name, []).append(given["value"])


@pytest.fixture
def seat(party):
    return Seat(party)


def correct(seat, reply, query="", **changes):
    form = Form(seat.get(f"/correct?event={reply['id']}{query}").text)
    answer = seat.send(form.action, **form.sent | changes)
    assert answer.status_code == 200, answer.text


def test_every_field_of_every_event_is_reached_from_the_menu(seat):
    links = re.findall(r'href="(/enter/\w+)"', seat.get("/enter").text)
    assert links == [f"/enter/{kind}" for kind in SCHEMAS]
    for link, schema in zip(links, SCHEMAS.values(), strict=True):
        fields = {field.data_key or name for name, field in schema.fields.items()}
        assert fields - Form(seat.get(link).text).names == {"preview", "confirm", "rolls"}


def test_an_attack_asks_for_the_weapon_without_unfolding_anything(seat):
    assert "weapon" in Form(seat.get("/enter/attack?target=Hild").text.partition("<details")[0]).names


def test_a_characters_menu_offers_what_makes_sense_for_him(seat, party):
    def offered():
        return set(re.findall(r'href="/enter/(\w+)\?', seat.get("/enter?target=Hild").text))

    assert not offered() & {"bind", "aid", "release", "mend", "time", "act", "cast"}
    party.play("damage", target="Hild", amount=12)
    assert "bind" in offered()
    party.play("damage", target="Hild", amount=12)
    assert offered() == {"set", "injury", "note", "remove"}


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("attack", {"attacker": "ver", "target": "ael", "modifier": -2, "stair": True}),
        ("attack", {"attacker": "Verid", "target": "Hild", "ac_hit": 0, "rolls": {"location": 2}}),
        ("hit", {"target": "Aelfric", "amount": "3d6", "location": "sword arm", "critical": True}),
        ("damage", {"target": "Hild", "amount": 0, "secret": True}),
        ("heal", {"target": "Osric", "spell": "clw"}),
        ("fall", {"target": "Aelfric", "from": "horse"}),
        ("slit", {"attacker": "Verid", "target": "Hild", "weapon": "dagger", "victim": "sleeping"}),
        ("time", {"rounds": 1}),
        ("rest", {"days": 3, "hours": 2, "who": ["osr", "Verid"], "in_armour": True}),
        ("add", {"name": "Wolf", "count": 3, "hp": "2d8", "creature": True, "armor": "leather", "ac": 0}),
        ("add", {"name": "Edda", "npc": False, "str": "18/76", "aliases": ["Ed", "Red"]}),
        ("set", {"target": "Hild", "hp": 0, "mounted": False, "conditions": [], "shield": True}),
        ("injury", {"target": "Hild", "text": "lost an eye"}),
        ("accident", {"target": "Hild"}),
        ("remove", {"target": "Verid"}),
        ("note", {"text": 'He said "run", & ran'}),
    ],
)
def test_a_correction_that_touches_nothing_changes_nothing(seat, party, kind, fields):
    party.play("damage", target="Osric", amount=11)
    party.play("bind", target="Osric", rolls={"infection": 12})
    party.play("set", target="Hild", conditions=["prone"])
    reply = party.play(kind, **fields)
    world = party.campaign.state().world
    correct(seat, reply)
    line = party.get("/v1/events").json["events"][1]
    assert line["corrected"]
    assert (line["steps"], line["secret"]) == (reply["steps"], reply["secret"])
    assert party.campaign.state().world == world


def test_a_correction_can_change_a_die_the_kind_of_event_and_the_secrecy(seat, party):
    reply = party.play("hit", target="Aelfric", amount="1d6", location="chest", secret=True)
    correct(seat, reply, "&as=damage", secret=[], **{"rolls.damage": "6"})
    assert party["Aelfric"]["hp"] == 1
    assert "Aelfric takes 6" in Seat(party, party.player).get("/timeline").text


def test_an_id_that_got_through_with_other_numbers_is_explained(seat, party):
    seat.send("/enter", id="a", type="damage", target="Hild", amount="2")
    assert "did get through" in seat.send("/enter", id="a", type="damage", target="Hild", amount="3").text
    assert party["Hild"]["hp"] == 5


def test_a_line_that_only_asks_offers_no_undo(seat):
    answer = html.unescape(seat.send("/line", text="status Hild").text)
    assert "Hild 7/7 HP" in answer
    assert "Undo" not in answer


def test_a_poll_is_empty_until_something_changes(seat, party):
    known = {"X-Revision": re.search(r'data-revision="(.+?)"', seat.get("/").text)[1]}
    assert seat.get("/", headers=known).status_code == 204
    party.play("time", rounds=1)
    assert seat.get("/", headers=known).status_code == 200


def test_the_timeline_pages_back_to_the_first_event(seat, party):
    for number in range(50):
        party.play("note", text=f"note {number}")
    older = re.search(r'href="(/timeline\?before=\d+)"', seat.get("/timeline").text)[1]
    assert re.findall(r'id="entry-(\d+)"', seat.get(older).text) == ["5", "4", "3", "2", "1"]


def test_a_horde_is_all_there_as_tiles(seat, party):
    party.play("add", name="Levy", count=40, npc=False)
    party.play("add", name="Raider", count=6)
    page = seat.get("/").text
    assert (page.count('id="card-'), page.count('id="tile-')) == (30, 21)
