"""The review's pages: who sees what, and how much one page holds."""

import re

import pytest

from tests.console.review_nights import play_friday, reader, rows, wall_clock
from tests.store import databases
from vttbridge.store import nights
from vttbridge.web.console.review import pages

calendar = pytest.fixture(autouse=True)(wall_clock)
table, database_url = databases.table, databases.database_url


def whole_history(client, key):
    """The notes on each page, following the links."""
    found, query = [], ""
    while query is not None:
        page = client.get(f"/characters/{key}{query}").text
        found.append(list(dict.fromkeys(map(int, re.findall(r"remark (\d+)", page)))))
        query = (link := re.search(r'rel="next" href="([^"]+)"', page)) and link[1]
    return found


@pytest.mark.parametrize(
    "path", ["/review", "/review/1", "/review/1.csv", "/review/1.md", "/characters/hild"]
)
def test_nothing_is_shown_without_signing_in(party, path):
    assert party.client.get(path).location == "/sign-in"


def test_a_new_campaign_has_an_empty_review(table):
    assert "No game nights yet" in reader(table).get("/review").text


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("/review/0", "The latest game night is number 1."),
        ("/review/2.csv", "There is no night 2."),
        (f"/review/{10**30}", "The latest game night is number 1."),
        ("/characters/nobody", "Nobody by that name"),
        ("/characters/a%00b", "Nobody by that name"),
        (f"/characters/hild?before={10**30}", "no such page"),
    ],
)
def test_a_wrong_address_says_what_there_is(party, path, advice):
    response = reader(party).get(path)
    assert (response.status_code, advice in response.text) == (404, True)


def test_the_chart_runs_below_its_zero_line(table):
    table.add("Hild", max_hp=6)
    table.play("damage", target="Hild", amount=8)
    table.play("heal", target="Hild", amount=5)
    page = reader(table).get("/review").text
    assert 'class="hp-zero" d="M38 84.0H350"' in page
    assert 'class="hp-line" d="M38 12.0H142.0V108.0H246.0V48.0H350"' in page
    assert "Chart of Hild's HP: From 6 to 3/6 HP, lowest -2." in page


def test_players_see_no_secrets_no_npc_numbers_and_nobody_hidden(party, calendar):
    party.play("set", target="Verid", max_hp=777)
    party.add("Grendel", npc=True, max_hp=555, secret=True)
    party.play("damage", target="Grendel", amount=9, secret=True)
    party.play("note", target="Hild", text="cursed", secret=True)
    party.play("damage", target="Verid", amount=111)
    party.undo(party.play("damage", target="Verid", amount=111))
    party.play("damage", target="Hild", amount=2)
    party.play("rest", days=1)
    paths = ["/review/1", "/review/1.md", "/review/1.csv", "/characters/hild", "/characters/verid"]
    dm, player = ("".join(reader(party, token).get(p).text for p in paths) for token in (None, party.player))
    for secret in ("Grendel", "grendel", "cursed", r"\b777\b", r"\b666\b", r"\b555\b"):
        assert (bool(re.search(secret, dm)), re.search(secret, player)) == (True, None), secret
    assert "Verid takes 111." in player
    assert {row["hp_change"] for row in rows(reader(party, party.player), section="npcs")} == {""}


def test_a_secret_fight_does_not_move_the_players_latest_night(party, calendar):
    play_friday(party, calendar)
    calendar.turn_to(12)
    party.play("damage", target="Verid", amount=1, secret=True)
    assert "<title>Night 3" in reader(party).get("/review").text
    assert "<title>Night 2" in reader(party, party.player).get("/review").text


@pytest.mark.parametrize("leaves", [False, True])
def test_to_players_a_hidden_character_is_like_one_who_never_was(party, leaves):
    party.add("Grendel", npc=True, max_hp=55, secret=True)
    if leaves:
        party.play("remove", target="Grendel")
    player = reader(party, party.player)
    hidden, unknown = player.get("/characters/grendel"), player.get("/characters/nobody")
    assert (hidden.status_code, hidden.text) == (404, unknown.text)
    assert "Grendel joins" in reader(party).get("/characters/grendel").text


def test_someone_who_has_left_play_keeps_his_page(party):
    party.ok("/v1/events", {"type": "injury", "target": "Verid", "kind": "scar", "text": "split lip"})
    party.play("remove", target="Verid")
    page = reader(party).get("/characters/verid").text
    assert "Has left play" in page
    assert "<dd>23<small>/23</small></dd>" in page
    assert "<dd>split lip" in page


def test_someone_whose_joining_was_undone_has_only_a_history(table):
    table.undo(table.add("Wolf", max_hp=9))
    page = reader(table).get("/characters/wolf").text
    assert "<s>Wolf joins, with 9 HP.</s>" in page
    assert "THAC0" not in page


def test_a_history_is_paged_without_gaps_or_repeats(party, monkeypatch):
    monkeypatch.setattr(pages, "HISTORY_PAGE", 2)
    for number in range(5):
        party.play("note", target="Hild", text=f"remark {number}")
    assert whole_history(reader(party), "hild") == [[4, 3], [2, 1], [0]]
    monkeypatch.setattr(nights, "LONGEST_PAGE", 1)
    assert whole_history(reader(party), "hild") == [[4], [3], [2], [1], [0], []]


def test_a_player_can_page_past_a_long_run_of_secrets(party, monkeypatch):
    monkeypatch.setattr(pages, "HISTORY_PAGE", 1)
    for number in range(46):
        party.play("note", target="Hild", text=f"remark {number}", secret=0 < number < 45)
    assert whole_history(reader(party, party.player), "hild") == [[45], [], [0], []]


@pytest.mark.parametrize(
    ("module", "limit", "value"), [(pages, "MOST_EVENTS", 1), (nights, "LONGEST_PAGE", 1)]
)
def test_a_long_night_is_cut_on_the_page_and_whole_in_the_export(party, monkeypatch, module, limit, value):
    for amount in (1, 2):
        party.play("damage", target="Hild", amount=amount)
    client = reader(party)
    assert "too long for one page" not in client.get("/review").text
    monkeypatch.setattr(module, limit, value)
    page = client.get("/review").text
    assert [words in page for words in ("too long for one page", "takes 2", "takes 1")] == [True, True, False]
    assert [row["hp_after"] for row in rows(client, character="Hild")] == ["7", "6", "4"]


def test_every_night_can_be_reached_from_the_latest(party, calendar):
    for day in range(5, 35):
        calendar.turn_to(day)
        party.play("damage", target="Verid", amount=1)
    client, seen, waiting = reader(party), set(), {"/review"}
    while waiting:
        seen.add(path := waiting.pop())
        waiting |= set(re.findall(r'href="(/review/\d+)"', client.get(path).text)) - seen
    assert seen == {"/review", *(f"/review/{number}" for number in range(1, 32))}
