import os
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.console.seats import Seat, catch_up, check, press, tap
from tests.fake_google import EMAIL
from tests.table import Table
from vttbridge.campaign.campaign import found_campaign
from vttbridge.campaign.house_rules import named_rules
from vttbridge.settings import Settings
from vttbridge.store.store import Store
from vttbridge.sync.google import Google
from vttbridge.sync.worker import Worker
from vttbridge.web.app import create_app
from vttbridge.web.console.door import set_up_path

LINK = "https://docs.google.com/spreadsheets/d/party/edit#gid=0"


@pytest.fixture
def bare(fake, tmp_path):
    """A service with no campaign."""
    settings = Settings(tmp_path / "home", sheets_url=fake.url)
    store = Store(settings.home)
    app = create_app(settings, store, Worker(store, Google(settings.key_file, fake.url).open))
    yield SimpleNamespace(app=app, settings=settings, store=store)
    store.close()


def upload(seat, path):
    with path.open("rb") as file:
        return seat.send("/sheets/key", key=file)


def second_campaign(table):
    return found_campaign(table.store, "Other", named_rules("trial")).dm_token


def test_a_first_run_leads_from_the_set_up_link_to_a_linked_sheet(bare, fake, visit, tmp_path):
    page = visit(bare, path=set_up_path(bare.app))
    page.get_by_label("Name").fill("Saxon Shore")
    check(page)
    tap(page, "Make the campaign")
    expect(page.locator(".copy")).to_have_text([re.compile("^dm_"), re.compile("^player_")])
    check(page)
    tap(page, "I have saved them")

    page.get_by_label("The key file").set_input_files(fake.write_key(tmp_path / "download.json"))
    tap(page, "Upload")
    expect(page.get_by_text(EMAIL)).to_be_visible()
    assert os.name == "nt" or bare.settings.key_file.stat().st_mode & 0o777 == 0o600

    page.get_by_label("Then paste the sheet’s link").fill(LINK)
    tap(page, "Look")
    expect(page.locator("td.formula")).to_have_text("7formula: Max HP")
    expect(page.locator("td.added")).to_have_text("added: Infection")
    expect(page.get_by_role("cell", name="<i>owes</i> 3 sp")).to_be_visible()
    expect(page.locator(".legend")).to_contain_text("formula, never written Max HP")
    assert fake.count("write") == 0
    tap(page, "Agree and link")
    expect(page.get_by_role("heading", name="Saxon Shore party in step")).to_be_visible()
    assert fake.party["I2"] == "Infection"
    tap(page, "Go to the table")
    expect(page.locator(".person h3")).to_have_text(["Aelfric", "Hild"])


def test_only_the_set_up_link_founds_a_campaign_and_only_once(bare):
    client, form = bare.app.test_client(), {"name": "Mine"}
    assert client.post("/set-up/None", data=form).status_code == 403
    path = set_up_path(bare.app)
    assert client.post("/set-up/güess", data=form).status_code == 403
    assert client.post(path, data={"name": " "}).status_code == 422
    assert client.post(path, data=form).status_code == 200
    assert client.post(path, data={"name": "Theirs"}).status_code == 403
    assert list(bare.store.campaigns()) == ["Mine"]


def test_a_problem_is_settled_with_its_own_button(keyed, fake, visit):
    keyed.link("party")
    fake.party["A4"], fake.party["E3"] = "", "chane mail"
    keyed.sync(2)
    page = visit(keyed)
    tap(page, "2 problems with the sheets")
    tap(page, "Put away")
    tap(page, "Take him out of play")
    expect(page.locator(".problem")).to_have_count(0)
    assert keyed.sync()["problems"] == []
    assert keyed.get("/v1/characters/Hild").status_code == 404


def test_the_practice_workbook_shows_both_directions_of_the_sync(demo, visit):
    page = visit(demo)
    tap(page, "Sheets")
    tap(page, "H4 7")
    page.get_by_label("Type as a player would").fill("3")
    press(page, "Change the cell")
    expect(page.get_by_role("link", name="H4 3")).to_be_visible()
    demo.sync()
    assert demo["Aelfric"]["hp"] == 3
    demo.play("damage", target="Aelfric", amount=2)
    demo.sync()
    catch_up(page)
    expect(page.get_by_role("link", name="H4 1")).to_be_visible()


def test_the_demo_links_nothing_else_and_only_the_demo_has_cells_to_type_in(demo, keyed):
    assert "only its practice workbook" in Seat(demo).send("/sheets/link", link=LINK).text
    assert Seat(keyed).send("/sheets/cell?tab=0&row=3&column=3", text="1").status_code == 404


def test_waiting_writes_show_on_the_table_during_an_outage(keyed, fake):
    keyed.link("party")
    fake.outage = 503
    keyed.play("damage", target="Hild", amount=2)
    assert keyed.sync(6)["problems"], "a long outage is reported"
    table, sheets = (Seat(keyed).get(path).text for path in ("/", "/sheets"))
    assert "1 character waiting to be written. Play on." in table
    assert "with the sheets" not in table
    assert "This usually passes" in sheets
    assert "Put away" not in sheets


def test_unlinking_asks_first(keyed):
    keyed.link("party")
    seat = Seat(keyed)
    assert "Yes, I mean it" in seat.send("/sheets/unlink", spreadsheet="party").text
    assert len(keyed.sync()["workbooks"]) == 1
    seat.send("/sheets/unlink", spreadsheet="party", confirm="true")
    assert keyed.sync()["workbooks"] == []


def test_a_bad_link_is_explained_and_kept(keyed):
    page = Seat(keyed).get("/sheets/preview?link=https://example.com/x").text
    assert "That is not a link to a Google spreadsheet." in page
    assert 'value="https://example.com/x"' in page


def test_a_huge_tab_is_drawn_in_part_round_its_characters(keyed, fake):
    lore = [[f"lore {row}"] * 20 for row in range(300)]
    fake.add_book("big", {"All": [*lore, [], ["Name", "CON", "HP"], ["Hild", 13, 7]]})
    page = Seat(keyed).get("/sheets/preview?link=big").text
    assert page.count('<th scope="row">') == 40
    assert '<th scope="row">303</th>' in page
    assert "only part of it is drawn" in page


def test_a_wrong_file_leaves_the_key_as_it_was(keyed, tmp_path):
    key = keyed.settings.key_file.read_bytes()
    (tmp_path / "photo.json").write_bytes(b"\xff\xd8\xff")
    assert "is not JSON" in upload(Seat(keyed), tmp_path / "photo.json").text
    assert keyed.settings.key_file.read_bytes() == key


def test_a_key_that_other_campaigns_use_cannot_be_replaced(keyed, fake, tmp_path):
    new = fake.write_key(tmp_path / "new.json", client_email="new@practice-project.example")
    assert upload(Seat(keyed), new).status_code == 303
    theirs = Seat(keyed, second_campaign(keyed))
    assert upload(theirs, fake.write_key(tmp_path / "theirs.json")).status_code == 403
    assert "new@practice-project.example" in keyed.settings.key_file.read_text()


def test_a_key_file_named_in_the_environment_is_never_overwritten(fake, tmp_path):
    own = fake.write_key(tmp_path / "own.json")
    with Table(tmp_path / "home", sheets_url=fake.url, google_key=own) as table:
        assert upload(Seat(table), fake.write_key(tmp_path / "new.json")).status_code == 403


def test_another_campaigns_workbook_is_not_shown(keyed):
    keyed.link("party")
    page = Seat(keyed, second_campaign(keyed)).get("/sheets/preview?link=party").text
    assert "linked to another campaign" in page
    assert "Aelfric" not in page
