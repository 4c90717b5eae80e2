"""The userscript as served, in Chromium, on an imitation of Roll20's chat, against the real service."""

import html

import pytest
from playwright.sync_api import expect

from tests.clients.wire import played, sent_to


def inline(formula, total, *faces):
    dice = "+".join(f'<span class="basicdiceroll">{face}</span>' for face in faces)
    tooltip = html.escape(f'<img src="/q.png"> Rolling {formula} = ({dice})')
    return f'<span class="inlinerollresult" original-title="{tooltip}">{total}</span>'


def slash_roll(formula, total, sides, face):
    die = f'<div class="diceroll d{sides}"><div class="didroll">{face}</div></div>'
    return f'<div class="formula">rolling {formula}</div><div class="formula">{die}</div><div class="rolled">{total}</div>'


class Game:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.open()

    def open(self, game=1):
        self.page.goto(f"{self.url}/roll20.html?game={game}")
        self.page.evaluate("host.loaded")

    def set_up(self, dm, players):
        script = """tokens => {
            window.prompt = (question, address) => question.includes("address") ? address : tokens.shift();
            return host.menu["Set up vttbridge"]();
        }"""
        self.page.evaluate(script, [dm, players])

    def type(self, text):
        self.page.fill("textarea", text)
        self.page.press("textarea", "Enter")
        self.settle()

    def receive(self, by, content, classes="general", age=0):
        message = {"by": by, "html": content, "classes": classes, "age": age}
        entry = self.page.evaluate("message => host.receive(message)", message)
        self.settle()
        return self.page.locator(f'[data-messageid="{entry}"]')

    def press(self, within, label):
        within.locator(f'button:text-is("{label}")').last.dispatch_event("click")
        self.settle()

    def apply(self, entry, action, target):
        if not entry.locator("select").count():
            self.press(entry, "Apply")
        entry.get_by_label("Target").select_option(target)
        self.press(entry, action)

    def settle(self):
        """Lines are answered in turn, so once a line of our own is answered, all before it have been."""
        self.page.evaluate("""async () => {
            const pause = () => new Promise((later) => setTimeout(later, 5));
            const box = document.querySelector("textarea");
            await pause();
            const draft = box.value;
            box.value = "/bridge help fall";
            document.querySelector("#textchat-input button").click();
            box.value = draft;
            const answer = () => [...document.querySelectorAll(".vttbridge-notice")].find((one) => /fall/.test(one.textContent));
            while (!answer()) await pause();
            answer().remove();
        }""")

    @property
    def said(self):
        return self.page.evaluate("host.typed")

    @property
    def notices(self):
        return self.page.locator(".vttbridge-notice").all_text_contents()


@pytest.fixture
def game(page, site, table, address):
    folder, url = site
    (folder / "roll20.user.js").write_bytes(
        table.client.get("/clients/roll20.user.js", base_url=address).data
    )
    game = Game(page, url)
    game.set_up(table.dm, table.player)
    assert game.notices == ["vttbridge is connected."]
    return game


def test_a_line_in_the_chat_box_changes_the_sheet(game, table, sheet):
    game.page.select_option("#speakingas", "Osric")
    game.type("/bridge takes 2")

    assert game.said == ["⚔ Osric takes 2, 4/6 HP."]
    table.sync()
    assert sheet["C3"] == 4


def test_roll20_fills_in_targets_and_inline_rolls_first(game):
    game.type("/bridge @{target|token_name} takes [[1d4]]")
    game.type("bridge: heal Osric [[1d8]]")

    assert game.said[1] == "⚔ Osric takes 3, 3/6 HP."
    assert game.said[3].endswith("6/6 HP.")
    assert game.page.locator(".message button").count() == 0


def test_an_npcs_numbers_and_refusals_are_shown_to_the_dm_alone(game):
    game.type("/bridge Verid takes 4")
    game.type("/bridge secret add Lurker con 12")
    game.type("/bridge Lurkre takes 2")
    game.type("/bridge preview Osric takes 1")

    assert game.said == ["⚔ Verid takes 4."]
    assert game.notices[1] == "Verid takes 4, 19/23 HP."
    assert "Did you mean Lurker?" in game.notices[3]


def test_a_players_line_has_a_players_rights_whatever_his_name(game, table):
    game.receive("Osric", "bridge: takes 1")
    game.receive("Osric", "bridge: takes 2")
    game.receive("Ann", "bridge: undo")
    game.receive("DM (GM)", "bridge: undo")
    game.receive("(To GM)", "bridge: undo", "private")

    assert [event["type"] for event in played(table)] == ["damage", "damage"]
    assert game.said[1:3] == [
        "⚔ Osric takes 2, 3/6 HP.",
        '/w "Ann" ⚔ Only the DM can do that. Use the DM\'s token.',
    ]


def test_a_whisper_is_answered_in_a_whisper(game, table):
    game.receive("(From Ann)", "bridge: Verid takes 2", "private whisper")
    game.apply(
        game.receive("DM (GM)", slash_roll("1d4", 1, 4, 1), "rollresult private you"), "Damage", "Osric"
    )

    assert [event["secret"] for event in played(table)] == [True, True]
    assert game.said == ['/w "Ann" ⚔ Verid takes 2.']


def test_a_reload_sends_nothing_again(game, page, table):
    game.receive("Ann", "bridge: Osric takes 1")
    # As if this computer's clock were slow, so that old messages look new.
    game.receive("Ann", "bridge: Wulf takes 1", age=-60_000)
    missed = game.receive("Ann", "bridge: Osric takes 2", age=60_000)
    sent = sent_to(page, "/v1/commands")
    game.open()
    game.settle()
    assert [body["text"] for body in sent] == ["help fall"]

    game.press(missed, "Send to vttbridge")
    assert table["Osric"]["hp"] == 3


def test_what_it_types_cannot_run_as_a_command(game, table):
    name = "/gm [[1d6]] @{a|b} %{c} ?{d} &{e} #m [x](!y) <b>"
    table.add(name, con=12)
    game.page.fill("textarea", "half a sentence")
    game.apply(game.receive("Ann", slash_roll("1d4", 1, 4, 1), "rollresult"), "Damage", name)
    game.receive('(From Ann" hello)', "bridge: status", "private whisper")

    assert game.said == ["⚔ /gm ((1d6)) @(a|b) %(c) ?(d) ＆(e) ＃m (x)(!y) ‹b› takes 1, 5/6 HP."]
    assert game.page.locator("#textchat b").count() == 0
    expect(game.page.locator("textarea")).to_have_value("half a sentence")


def test_a_roll_is_applied_once(game, table):
    entry = game.receive("Hild", slash_roll("1d4+1", 3, 4, 2), "rollresult")
    game.apply(entry, "Damage", "Osric")
    game.apply(entry, "Hit", "Osric")

    assert table["Osric"]["hp"] == 3
    assert game.notices[-1].strip() == "Not applied: That roll has already been applied to Osric."


def test_attacks_are_read_from_plain_rolls_and_from_the_2e_sheet(game, table):
    table.play("set", target="Verid", max_hp=90, hp=90)
    card = f"""<div class="sheet-rolltemplate-2Eattack"><table>
        <tr><td><span class="sheet-weapon-used">Spear</span></td></tr>
        <tr><td class="sheet-attack-c2">{inline("20-(1d20+1)", 4, 15)}</td></tr>
        <tr><td class="attack-c3">{inline("1d6", 2, 2)}</td><td class="attack-c3">{inline("1d8", 7, 7)}</td></tr>
    </table></div>"""
    for by, content, classes, action in (
        ("Hild", slash_roll("1d20", 12, 20, 12), "rollresult", "Attack"),
        ("Hild", inline("2d20kh1cs>19 + 1d4[bless]", 16, 3, 14, 2), "general", "Attack"),
        ("", f"Aelfric hits an AC of {inline('20-1d20', 7, 13)} using their long sword", "emote", "Attack"),
        ("", f"Osric rolls {inline('1d6+1', 5, 4)} damage using their club!", "emote", "Hit"),
        ("Osric", card, "general", "Attack"),
    ):
        game.apply(game.receive(by, content, classes), action, "Verid")

    fields = ("attacker", "weapon", "rolls", "total", "ac_hit", "amount")
    assert [tuple(map(event["event"].get, fields)) for event in played(table)[1:]] == [
        ("Hild", None, {"attack": 12}, None, None, None),
        ("Hild", None, {"attack": 14}, 16, None, None),
        ("Aelfric the Bold", "long sword", {"attack": 13}, None, 7, None),
        ("Osric", "club", None, None, None, 5),
        ("Osric", "Spear", {"attack": 15}, None, 4, 7),
    ]


def test_a_likely_slip_waits_to_be_confirmed(game, table):
    game.type("/bridge Osric takes 44")
    assert (played(table), game.said) == ([], [])

    game.press(game.page, "Confirm")
    assert table["Osric"]["status"] == ["dead"]


def test_a_lost_reply_is_retried_with_the_same_id(game, page):
    sent = sent_to(page, "/v1/commands", lose=1)
    game.type("/bridge Osric takes 2")

    assert sent[0] == sent[1]
    assert game.said == ["⚔ Osric takes 2, 4/6 HP."]


def test_another_game_is_left_alone(game, table):
    game.open(game=2)
    entry = game.receive("Ann", f"bridge: Osric takes {inline('1d4', 2, 2)}")

    assert played(table) == []
    assert entry.locator("button").count() == 0
