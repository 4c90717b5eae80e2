"""A fight run from a phone, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.console.seats import catch_up, press, tap


@pytest.fixture
def page(party, visit):
    return visit(party)


def told(page):
    return page.get_by_role("status")


def type_line(page, text):
    page.get_by_label("Type a line").fill(text)
    page.keyboard.press("Enter")


def test_a_blow_is_three_taps_and_a_number_and_can_be_corrected_and_undone(page, party):
    tap(page, "Hit Aelfric")
    page.get_by_label("Damage", exact=True).fill("7")
    page.get_by_role("radio", name="chest").check()
    press(page, "Hit")
    expect(told(page)).to_contain_text("Aelfric takes 3, 4/7 HP.")
    expect(page.locator("#card-aelfric .hp")).to_have_text("4/7 HP")
    expect(page.locator("#card-aelfric").get_by_role("img")).to_have_accessible_name("chest wounded.")

    tap(page, "Timeline")
    page.locator("#entry-6 summary").click()
    tap(page, "Correct")
    expect(page.get_by_label("Damage", exact=True)).to_have_value("7")
    expect(page.get_by_role("radio", name="chest")).to_be_checked()
    page.get_by_role("radio", name="left foot").check()
    press(page, "Save the correction")
    expect(page.locator("#entry-6 summary")).to_contain_text("corrected #6")
    assert party["Aelfric"]["hp"] == 0

    page.locator("#entry-6").get_by_role("button", name="Undo").click()
    expect(page.locator("#entry-6 s")).to_contain_text("left foot")
    assert party["Aelfric"]["hp"] == 7


def test_a_slip_asks_first_and_the_question_goes_when_the_number_changes(page, party):
    tap(page, "Hit Hild")
    page.get_by_label("Damage", exact=True).fill("44")
    press(page, "Hit")
    expect(page.get_by_role("dialog")).to_contain_text("44 would kill Hild outright, even unhurt.")
    assert party["Hild"]["hp"] == 7
    page.get_by_label("Damage", exact=True).fill("45")
    expect(page.get_by_role("button", name="Yes, I mean it")).to_have_count(0)
    press(page, "Hit")
    press(page, "Yes, I mean it")
    expect(page.locator("#card-hild")).to_contain_text("dead")


def test_a_slit_throat_from_the_blade_to_the_grave(page, party):
    party.play("hold", attacker="Verid", target="Osric", weapon="dagger", victim="asleep")
    catch_up(page)
    urgent = page.get_by_role("region", name="Urgent")
    expect(urgent).to_contain_text("Verid can cut at any time.")
    tap(page, "Cut")
    press(page, "Slit throat")
    expect(urgent).to_contain_text("Osric’s throat is slit")
    tap(page, "Aid Osric")
    page.get_by_label("Helper", exact=True).select_option("Hild")
    press(page, "Aid")
    expect(urgent).to_contain_text("Hild is pressing on it, and rolls from next round.")
    expect(page.get_by_label("Aid die for Osric")).to_have_count(0)
    tap(page, "End round")
    for minute, (face, hp) in enumerate([("6", -4), ("1", -8), ("2", -10)], 1):
        expect(page.locator("#clock b")).to_have_text(f"00:0{minute}")
        page.get_by_label("Aid die for Osric").fill(face)
        tap(page, "End round" if minute % 2 else "Next round")
        expect(page.locator("#card-osric .hp b")).to_have_text(f"−{-hp}")
    expect(urgent).to_be_hidden()
    assert party["Osric"]["status"] == ["dead"]


def test_resting_applies_the_dice_that_the_preview_showed(page, party):
    party.play("damage", target="Hild", amount=12)
    party.play("bind", target="Hild", rolls={"infection": 16})
    tap(page, "Pass time")
    tap(page, "Rest")
    page.get_by_label("Days").fill("5")
    press(page, "Preview")
    page.get_by_text("Step by step").click()
    steps = page.get_by_role("list", name="Steps").get_by_role("listitem")
    expect(steps.first).to_be_visible()
    shown = steps.all_text_contents()
    assert party.campaign.state().world.clock == 0
    press(page, "Apply, with these dice")
    expect(page.locator("#clock")).to_contain_text("Day 6")
    rest = party.get("/v1/events").json["events"][0]
    assert rest["rolls"]["fever@Hild"]
    assert rest["steps"] == shown


def test_the_keyboard_alone_completes_a_name_and_enters_a_blow(page, party):
    page.get_by_label("Type a line").press_sequentially("hit wu")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Type a line")).to_have_value("hit Wulfstan ")
    page.keyboard.type("2 chest\n")
    expect(page.locator("#card-wulfstan .hp")).to_have_text("3/5 HP")
    expect(page.get_by_label("Type a line")).to_have_value("")

    strike = page.get_by_role("link", name="Hit Hild")
    strike.press("Enter")
    expect(page.get_by_label("Damage", exact=True)).to_be_focused()
    page.keyboard.type("1\n")
    expect(page.locator("#card-hild .hp")).to_have_text("6/7 HP")
    expect(strike).to_be_focused()


def test_tab_does_not_turn_a_whole_name_into_a_longer_one(party, page):
    party.add("Osric’s brother", con=12)
    party.play("damage", target="Osric", amount=30)
    page.reload()
    page.get_by_label("Type a line").press_sequentially("status osric")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Type a line")).to_have_value("status Osric ")


def test_which_raider_is_answered_with_a_tap(party, page):
    party.play("add", name="Raider", count=6, hp=6)
    page.reload()
    type_line(page, "Raider 2 attacks raider with dagger")
    tap(page, "Raider 5", page.locator(".answer"))
    expect(page.get_by_label("Type a line")).to_have_value("Raider 2 attacks Raider 5 with dagger")


def test_an_injury_is_picked_from_his_own_to_reword_or_remove(party, page):
    party.play("hit", target="Wulfstan", amount=10, location="left leg", rolls={"maiming": 4})
    for words, maimings in (("limp", ["drags his leg"]), ("drags", [])):
        page.goto("/")
        tap(page, "More Wulfstan")
        tap(page, "Edit injuries")
        page.get_by_role("radio", name=words).check()
        if maimings:
            page.get_by_label("New words").fill(maimings[0])
        else:
            page.get_by_label("Remove it").check()
        press(page, "Edit injuries")
        expect(page.get_by_role("dialog")).to_be_hidden()
        assert party["Wulfstan"]["maimings"] == maimings


def test_the_reply_to_a_blow_offers_to_correct_it(page, party):
    type_line(page, "Hild takes 3")
    tap(page, "Correct", told(page))
    page.get_by_label("Damage", exact=True).fill("2")
    press(page, "Save the correction")
    expect(page.locator("#card-hild .hp")).to_have_text("5/7 HP")


def test_a_refused_line_stays_to_be_mended(page):
    type_line(page, "hit Wulfstam 2")
    expect(page.locator(".line .answer")).to_contain_text("Wulfstan")
    expect(page.get_by_label("Type a line")).to_have_value("hit Wulfstam 2")


def test_the_page_follows_the_webhook_without_eating_what_is_being_typed(page, party):
    party.play("slit", attacker="Verid", target="Osric", weapon="dagger", victim="asleep")
    party.play("aid", helper="Hild", target="Osric")
    party.play("time", rounds=1)
    page.reload()
    page.locator("#entry-6 summary").click()
    page.get_by_label("Type a line").fill("hit Ael")
    die = page.get_by_label("Aid die for Osric")
    die.fill("1")
    party.play("hold", attacker="Verid", target="Aelfric", weapon="dagger", victim="unaware")
    expect(page.get_by_role("region", name="Urgent")).to_contain_text("Aelfric has a blade", timeout=10_000)
    page.keyboard.type("0")
    expect(die).to_have_value("10")
    expect(page.get_by_label("Type a line")).to_have_value("hit Ael")
    expect(page.locator("#entry-6 .working")).to_be_visible()


def test_a_double_tap_counts_once_even_if_the_first_is_already_answered(page, party):
    box = page.get_by_role("button", name="Next round").bounding_box()
    # The page's timers stand still, so the second tap is prompt however slow this machine is.
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    for _ in range(2):
        page.mouse.click(box["x"] + 10, box["y"] + 10)
        expect(page.locator("#clock b")).to_have_text("00:01")
    page.clock.resume()
    tap(page, "Next round")
    expect(page.locator("#clock b")).to_have_text("00:02")
    assert party.campaign.state().world.clock == 2


def test_enter_held_down_does_not_apply_the_preview_that_it_brings_up(page, party):
    tap(page, "Pass time")
    tap(page, "Rest")
    expect(page.get_by_role("button", name="Preview")).to_be_visible()
    page.get_by_label("Hours").fill("8")
    page.keyboard.down("Enter")
    expect(page.get_by_role("button", name="Apply, with these dice")).to_be_focused()
    page.evaluate("addEventListener('click', () => window.pressed = true)")
    page.keyboard.down("Enter")
    assert not page.evaluate("window.pressed")


def test_a_lost_connection_shows_and_a_lost_reply_does_not_count_twice(page, party):
    page.context.set_offline(True)
    catch_up(page)
    expect(page.get_by_text("No connection to vttbridge")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("No connection to vttbridge")).to_be_hidden()

    page.route("**/line", lambda route: (route.fetch(), route.abort()), times=1)
    type_line(page, "Hild takes 2")
    expect(page.get_by_text("No answer from vttbridge")).to_be_visible()
    tap(page, "Send")
    expect(told(page)).to_contain_text("Already counted.")
    assert party["Hild"]["hp"] == 5


def test_a_player_sees_the_party_and_posts_his_own_roll(party, visit):
    party.add("Lurker", npc=True, secret=True)
    page = visit(party, party.player)
    expect(page.get_by_role("navigation", name="Pages").get_by_role("link")).to_have_text(
        ["Table", "Timeline", "Review"]
    )
    expect(page.locator("#card-aelfric .hp")).to_have_text("7/7 HP")
    tap(page, "Hit Verid")
    page.get_by_label("Damage", exact=True).fill("4")
    press(page, "Hit")
    expect(told(page)).to_contain_text("Verid")
    assert party["Verid"]["hp"] == 19
    for unseen in ("/23", "Lurker", "Undo", "Next round"):
        expect(page.locator("body")).not_to_contain_text(unseen)
    expect(page.locator("#card-verid")).not_to_contain_text("THAC0")


def test_markup_in_a_name_stays_text_everywhere(party, visit):
    name = """<img src=x> "Ælf" & <b>o'Kin</b>/#?%41"""
    party.add(name, max_hp=9)
    page = visit(party)
    page.get_by_label("Type a line").fill("hit <im")
    expect(page.locator("#completions")).to_have_text(name)
    tap(page, f"Hit {name}")
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text(name)
    page.get_by_label("Damage", exact=True).fill("2")
    press(page, "Hit")
    expect(told(page)).to_contain_text(f"{name} takes 2, 7/9 HP.")
    expect(page.locator("#entry-7")).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
