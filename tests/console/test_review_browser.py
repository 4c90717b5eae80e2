"""The review in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.console.review_nights import play_friday, wall_clock
from tests.console.seats import check

calendar = pytest.fixture(autouse=True)(wall_clock)


@pytest.fixture
def page(party, calendar, visit):
    play_friday(party, calendar)
    return visit(party)


def test_the_dm_reads_friday_exports_it_and_opens_a_history(page):
    page.goto("/review")
    expect(page.get_by_role("heading", level=1)).to_have_text("Friday 8 January 2027")
    expect(page.get_by_role("img", name="Chart of Osric's HP: From 6 to -10/6 HP, and died.")).to_be_visible()
    with page.expect_download() as started:
        page.get_by_role("link", name="Markdown").click()
    assert "Osric died." in started.value.path().read_text("utf-8")
    page.get_by_role("region", name="Before next time").get_by_role("link").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Wulfstan")
    expect(page.get_by_role("region", name="Now")).to_contain_text("limp (left leg, 2027-01-08)")
    expect(page.get_by_role("region", name="History").locator(".entry")).to_have_count(4)


def test_a_blow_is_undone_from_his_history(page):
    page.goto("/characters/aelfric")
    page.get_by_text("Aelfric takes 2, 2/7 HP.").first.click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("region", name="Now")).to_contain_text("4/7")
    expect(page.get_by_role("status")).to_contain_text("Undone: Aelfric takes 2")


@pytest.mark.parametrize("name", ["<b>Wulf</b> a/b?c#d %41", "..", "/Ælf//red/"])
def test_any_name_stays_text_and_leads_to_his_page(page, party, name):
    party.add(name, max_hp=5)
    page.goto("/review")
    page.get_by_role("navigation", name="Histories").get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def test_printing_keeps_the_story_and_drops_the_controls(page):
    page.goto("/review")
    page.emulate_media(media="print")
    expect(page.get_by_role("img")).to_have_count(3)
    expect(page.get_by_role("navigation")).to_have_count(0)
    expect(page.get_by_role("link", name="CSV")).to_be_hidden()


def test_the_pages_fit_the_phone_and_pass_axe(page):
    for path in ("/review", "/review/1", "/characters/wulfstan"):
        page.goto(path)
        check(page)
