"""What the review says of a night, and which night it opens."""

import pytest

from tests.console.review_nights import play_friday, reader, rows, wall_clock
from tests.fake_google import FakeGoogle
from tests.store import databases
from tests.sync.sheets import ROSTER
from tests.table import Table
from vttbridge.campaign.review import review_of
from vttbridge.web.console.review.exports import as_text

calendar = pytest.fixture(autouse=True)(wall_clock)
table, database_url = databases.table, databases.database_url


@pytest.fixture
def fake():
    with FakeGoogle().mocked() as fake:
        yield fake


@pytest.fixture
def linked(fake, tmp_path, database_url):
    with Table(
        tmp_path, google_key=fake.write_key(tmp_path / "key.json"), database_url=database_url
    ) as table:
        sheet = fake.add_book("party", {"Party": ROSTER}, title="Roster")["Party"]
        table.link("party")
        table.sync()
        yield table, sheet


def story(table, name, night=None):
    review = review_of(table.campaign, night)
    (found,) = (one for one in (*review.party, *review.npcs) if one.last.name == name)
    return found


def course(table, name, night=None):
    return [turn.after for turn in story(table, name, night).turns]


def marks(table, name):
    return [(mark.kind, mark.text) for mark in story(table, name).marks]


def needs(table):
    return [f"{need.label}: {need.text}" for need in review_of(table.campaign).needs]


def test_a_night_tells_what_became_of_each_character(party, calendar):
    play_friday(party, calendar)
    review = review_of(party.campaign)
    assert review.title == "Night 2: Friday 8 January 2027"
    assert review.headline == "Osric died. The party took 1 maiming, 1 infection and 1 scar. 1 NPC died."
    assert course(party, "Wulfstan") == [-5, -8, -8]
    assert marks(party, "Wulfstan") == [
        ("maiming", "limp (left leg, 2027-01-08)"),
        ("infection", "severe infection (left leg, 2027-01-08)"),
    ]
    assert [one.died for one in review.mobs["Raider"]] == [True, False, False, False, False, False]
    assert [line.text for line in review.notes] == ["Note: The raiders fled north, towards the marsh."]


def test_a_rest_in_the_week_does_not_hide_friday(party, calendar):
    play_friday(party, calendar)
    calendar.turn_to(13)
    party.play("rest", days=1, rolls={"fever": 1})
    review = review_of(party.campaign)
    assert [(night.number, night.hurt) for night in review.nearby] == [(1, False), (2, True), (3, False)]
    assert (review.night.number, review.since.number) == (2, 3)
    assert story(party, "Aelfric", 3).last.line.text == "The party rests for 1 day. Aelfric heals 3, 5/7 HP."
    assert party["Wulfstan"]["infection"] == "moderate"
    assert story(party, "Wulfstan", 3).marks == [], "an infection that eases is not a new one"


def test_the_first_night_is_dated_by_the_fight_and_not_the_import(linked, calendar):
    table, _ = linked
    assert review_of(table.campaign).title == "Night 1: Monday 4 January 2027"
    calendar.turn_to(8)
    table.play("note", text="They set out.")
    assert review_of(table.campaign).title == "Night 1: Friday 8 January 2027"
    calendar.turn_to(8, hour=25)
    table.play("damage", target="Hild", amount=1)
    assert review_of(table.campaign).title == "Night 1: Friday 8 January 2027", "even after midnight"
    assert "joins from the sheet" not in reader(table).get("/review").text


def test_an_undo_in_the_week_belongs_to_the_night_before(party, calendar):
    party.play("damage", target="Hild", amount=1)
    slip = party.play("damage", target="Hild", amount=44)
    calendar.turn_to(7)
    party.undo(slip)
    review = review_of(party.campaign)
    assert (len(review.nearby), review.headline) == (1, "No deaths, and no lasting harm.")
    assert course(party, "Hild") == [7, 6]
    assert review.amendments[0].text.startswith("Undone: Hild takes 44")


def test_a_night_whose_only_blow_is_undone_is_no_longer_the_latest(party, calendar):
    party.play("damage", target="Hild", amount=1)
    calendar.turn_to(8)
    trial = party.play("damage", target="Hild", amount=1)
    assert review_of(party.campaign).night.number == 2
    party.undo(trial)
    assert review_of(party.campaign).night.number == 1


def test_a_correction_moves_the_blow_to_whom_it_was_meant_for(party):
    party.correct(party.play("damage", target="Hild", amount=3), "damage", target="Osric", amount=2)
    assert (course(party, "Hild"), course(party, "Osric")) == ([7], [6, 4])


def test_a_skipped_event_does_not_count_and_needs_the_dm_until_it_is_undone(party):
    wolf = party.add("Wolf", npc=True, max_hp=9)
    bite = party.play("hit", attacker="Wolf", target="Hild", amount=2, location="neck")
    party.undo(wolf)
    assert course(party, "Hild") == [7]
    (need,) = needs(party)
    assert need.startswith("Skipped: Wolf hits Hild in the neck for 2.")
    party.undo(bite)
    assert needs(party) == []


def test_a_reworded_injury_is_listed_once_and_an_old_one_is_not_new(party, calendar):
    party.play("hit", target="Wulfstan", amount=10, location="left leg", rolls={"maiming": 4})
    party.play("injury", target="Wulfstan", which="limp", text="drags his foot")
    ((kind, text),) = marks(party, "Wulfstan")
    assert (kind, text[:14]) == ("maiming", "drags his foot")
    calendar.turn_to(8)
    party.play("damage", target="Hild", amount=1)
    party.play("injury", target="Wulfstan", which="drags", text="walks with a stick")
    assert marks(party, "Wulfstan") == []


def test_someone_whom_the_dm_revives_is_not_among_the_dead(party):
    party.play("damage", target="Hild", amount=44)
    party.play("set", target="Hild", hp=1)
    assert (course(party, "Hild"), story(party, "Hild").died) == ([7, -10, 1], False)


def test_a_newcomer_does_not_inherit_the_story_of_his_namesake(table):
    table.add("Guard", npc=True, max_hp=4)
    table.play("damage", target="Guard", amount=30)
    table.play("remove", target="Guard")
    table.add("Guard", npc=True, max_hp=8)
    guards = review_of(table.campaign).npcs
    assert [(one.died, one.last.left, one.last.after) for one in guards] == [
        (True, True, None),
        (False, False, 8),
    ]


def test_passing_time_gives_each_character_only_his_own_sentences(table):
    for name in ("Osric", "Osric's brother"):
        table.add(name, con=12)
        table.play("damage", target=name, amount=1)
    table.play("rest", days=1)
    assert [one.last.line.text for one in review_of(table.campaign).party] == [
        "The party rests for 1 day. Osric heals 1, 6/6 HP.",
        "The party rests for 1 day. Osric's brother heals 1, 6/6 HP.",
    ]


def test_open_wounds_are_listed_with_the_urgent_first(party):
    party.play("set", target="Aelfric", max_hp=60)
    party.play("hold", attacker="Verid", target="Aelfric", weapon="dagger", victim="asleep")
    party.play("slit", attacker="Verid", target="Aelfric", rolls={"shock": 1})
    party.play("aid", helper="Hild", target="Aelfric", rolls={"aid": 6})
    party.play("time", rounds=2, confirm=True)
    party.play("heal", target="Aelfric", amount=20, poultice=True)
    party.play("hold", attacker="Verid", target="Osric", weapon="dagger", victim="asleep")
    party.play("hit", target="Wulfstan", amount=10, location="left leg", rolls={"maiming": 4})
    assert needs(party) == [
        "Blade: Verid has a blade at Osric's throat.",
        "Bleeding: Wulfstan is still bleeding, with 25 minutes to live if untended.",
        "Throat: Aelfric's throat must rest, with 1 hour to go.",
    ]


def test_an_earlier_night_does_not_list_what_is_open_now(party, calendar):
    play_friday(party, calendar)
    assert needs(party) == ["Infected: Wulfstan: severe infection (left leg, 2027-01-08)."]
    assert review_of(party.campaign, 1).needs == []


@pytest.mark.parametrize("most", [None, 100])
@pytest.mark.parametrize("seen_on", [4, 8])
def test_hp_typed_while_rolls_waited_comes_before_them(linked, calendar, seen_on, most):
    table, sheet = linked
    table.play("damage", target="Aelfric", amount=3)
    sheet["D2"] = "7"
    calendar.turn_to(seen_on, hour=22)
    table.play("note", text="Back on line.")
    table.sync(2)
    review = review_of(table.campaign, 1, most=most)
    assert [turn.after for turn in review.party[0].turns] == [12, 7, 4]
    assert [line.text for line in review.edits] == ["Aelfric is edited in the sheet, 7/12 HP."]
    assert all(not review_of(table.campaign, night.number, most=most).edits for night in review.nearby[1:])


def test_unwritten_cells_and_sync_problems_are_for_the_dm_alone(linked):
    table, sheet = linked
    table.play("damage", target="Aelfric", amount=3)
    (unwritten,) = rows(reader(table), section="before next time")
    assert unwritten["what_happened"].startswith("Unwritten: Roster is behind for 1 character")
    assert rows(reader(table, table.player), section="before next time") == []
    sheet["D2"] = "7"
    (problem,) = table.sync(2)["problems"]
    assert [row["what_happened"] for row in rows(reader(table), section="before next time")] == [
        f"Sheet: {problem['message']}"
    ]
    assert "Nothing is left open." in reader(table, table.player).get("/review").text


def test_text_from_the_sheet_cannot_drive_the_terminal(linked):
    table, sheet = linked
    sheet["E2"] = "red\x1b]0;title\x07 weal"
    table.sync()
    text = as_text(review_of(table.campaign))
    assert "weal" in text
    assert text.replace("\n", "").isprintable()
