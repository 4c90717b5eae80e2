"""axe-core on every page and kind of panel, light and dark, on a phone."""

from playwright.sync_api import expect

from tests.console.seats import check, press, tap


def test_the_pages_of_a_fight(demo, visit):
    demo.play("add", name="Raider", count=3, hp=6, weapon="dagger")
    demo.add("Æthelflæd" * 8, npc=True, secret=True)
    demo.play("damage", target="Raider 2", amount=4)
    demo.undo(demo.play("damage", target="Hild", amount=1))
    demo.play("damage", target="Aelfric", amount=30)
    demo.play("hit", target="Wulfstan", amount=10, location="left leg")
    demo.play("slit", attacker="Raider 1", target="Osric", victim="asleep")
    demo.play("aid", helper="Hild", target="Osric")
    demo.sync()
    page = visit(demo)
    page.get_by_label("Type a line").fill("Raider 3 takes 1")
    tap(page, "Send")
    expect(page.get_by_role("status")).to_contain_text("Raider 3")
    check(page)
    tap(page, "Hit Hild")
    page.get_by_label("Damage", exact=True).fill("44")
    press(page, "Hit")
    expect(page.get_by_role("button", name="No, go back")).to_be_focused()
    check(page)
    for path in ("/timeline", "/sheets", "/enter?target=Hild", "/enter/set", "/enter/rest", "/connect"):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        check(page)


def test_the_pages_of_setting_up(keyless, fake, visit):
    page = visit(keyless)
    for path in ("/", "/timeline", "/sheets", "/set-up/used", "/in/stale"):
        page.goto(path)
        check(page)
    fake.write_key(keyless.settings.key_file)
    page.goto("/sheets/preview?link=party")
    check(page)
    keyless.link("party")
    fake.party["A4"] = ""
    keyless.sync(2)
    page.goto("/sheets")
    check(page)
