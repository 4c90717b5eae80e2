"""The module as served, in Chromium, on an imitation of Foundry, against the real service."""

import io
import json
import urllib.parse
import zipfile

import pytest
import requests

from tests.clients.wire import played, sent_to

PLAYER, ASSISTANT, GM = 1, 3, 4
MARKUP = "<img src=x onerror=alert(1)> [[1d6]]"


def roll(formula, total, faces=8, kept=(), dropped=()):
    results = [{"result": face, "active": face in kept} for face in (*kept, *dropped)]
    return json.dumps({"formula": formula, "total": total, "terms": [{"faces": faces, "results": results}]})


class World:
    def __init__(self, page, url, table, generation):
        self.page, self.table = page, table
        page.goto(f"{url}/foundry-world.html")
        page.evaluate("generation => world.generation = generation", generation)
        for name, hp in {"Aelfric": 7, "Osric": 6, "Verid": 23}.items():
            self.place(name, hp)
        self.join("gm", GM)
        self.enter_tokens("gm", table.dm, table.player)

    def run(self, script, argument=None):
        result = self.page.evaluate(script, argument)
        self.page.evaluate("world.settle()")
        return result

    def within(self, user, script, argument=None):
        result = self.page.frame(user).evaluate(script, argument)
        self.page.evaluate("world.settle()")
        return result

    def join(self, user, role=PLAYER):
        self.run("([user, role]) => world.join(user, role)", [user, role])

    def place(self, name, hp):
        script = """([name, value]) => {
            const actor = world.tokens.length;
            world.actors[actor] = {name, system: {attributes: {hp: {value}}}};
            world.tokens.push({name, actor});
        }"""
        self.page.evaluate(script, [name, hp])

    def enter_tokens(self, user, dm, players):
        self.within(user, "answers => host.fillIn(answers)", {"DM's token": dm, "Players' token": players})

    def aim(self, user, selected, *targets):
        self.within(user, "aim => void Object.assign(host, aim)", {"selected": selected, "targets": targets})

    def type(self, user, text):
        self.within(user, "text => host.type(text)", text)

    def post(self, user, **data):
        return self.within(user, "async data => (await ChatMessage.create(data)).id", data)

    def press(self, user, label, message=None):
        scope = self.page.frame(user).locator(f"#message-{message}" if message else "#chat-log")
        scope.locator(f'button:text-is("{label}")').last.dispatch_event("click")
        self.page.evaluate("world.settle()")

    def to_round(self, number):
        self.run("round => world.tellEveryone('combatUpdated', Object.assign(world.combat, {round}))", number)

    def reads(self, user):
        return self.page.frame(user).locator(".vttbridge-text").all_text_contents()

    def buttons(self, user):
        return self.page.frame(user).locator("button").all_text_contents()

    def token_hp(self):
        return self.page.evaluate("Object.values(world.actors).map(one => one.system.attributes.hp.value)")


@pytest.fixture
def generation():
    return 13


@pytest.fixture
def world(page, site, table, address, generation):
    folder, url = site
    with requests.Session() as foundry:
        foundry.trust_env = False
        manifest = foundry.get(f"{address}/clients/foundry/module.json").json()
        zipfile.ZipFile(io.BytesIO(foundry.get(manifest["download"]).content)).extractall(
            folder / "modules" / manifest["id"]
        )
    world = World(page, url, table, generation)
    world.join("ann")
    return world


def test_one_roll_among_six_browsers_is_sent_once_and_changes_the_sheet(world, page, table, sheet):
    for user, role in {"bob": PLAYER, "cat": PLAYER, "dan": PLAYER, "co-gm": GM}.items():
        world.join(user, role)
    world.enter_tokens("co-gm", table.dm, table.player)
    sent = sent_to(page, "/v1/events")
    world.aim("ann", "Hild", "Osric")
    world.press("ann", "Damage", world.post("ann", rolls=[roll("1d4", 2, 4, [2])]))

    assert [body["amount"] for body in sent] == [2]
    assert world.reads("dan") == ["Osric takes 2, 4/6 HP."]
    assert world.token_hp() == [7, 4, 23]
    table.sync()
    assert sheet["C3"] == 4


@pytest.mark.parametrize("generation", [12, 13, 14])
def test_each_version_takes_lines_rolls_and_roll_modes(world, table):
    world.type("ann", "/bridgekeeper Osric takes 5")
    world.type("ann", "/bridge Osric takes 1")
    world.within("gm", "host.setMode('gm')")
    world.type("gm", "/bridge Aelfric takes 2")
    world.post("ann", rolls=[roll("1d8", 3)])

    assert [(event["type"], event["secret"]) for event in played(table)] == [
        ("damage", False),
        ("damage", True),
    ]
    assert world.reads("ann") == ["Osric takes 1, 5/6 HP."]
    assert world.buttons("ann") == ["Hit", "Critical", "Damage", "Heal"]
    assert world.token_hp() == [5, 5, 23]


def test_an_npcs_numbers_reach_the_gm_and_his_token_but_not_the_table(world):
    world.type("ann", "/bridge Verid takes 4")
    world.type("gm", "/bridge Verid takes 2")
    world.type("gm", "/bridge status Verid")
    world.type("gm", "/bridge preview Verid takes 9")

    assert world.reads("ann") == ["Verid takes 4.", "Verid takes 2."]
    assert world.reads("gm")[2] == "Verid takes 2, 17/23 HP."
    assert world.reads("gm")[-1] == "Preview: Verid takes 9, 8/23 HP."
    assert world.token_hp() == [7, 6, 17]


def test_whispered_and_blind_rolls_stay_so(world, table):
    world.join("bob")
    world.aim("gm", None, "Verid")
    world.press("gm", "Damage", world.post("ann", rolls=[roll("1d8", 3)], whisper=["gm"]))
    world.press("gm", "Damage", world.post("ann", rolls=[roll("1d8", 5)], whisper=["gm"], blind=True))

    assert [event["secret"] for event in played(table)] == [True, True]
    assert world.reads("bob") == []
    assert world.reads("ann") == ["Verid takes 3."]
    assert world.reads("gm")[-1] == "Verid takes 5, 15/23 HP."
    assert len(world.buttons("ann")) == 4
    assert world.buttons("bob") == []


def test_a_player_cannot_undo_however_the_message_is_dressed(world, table):
    world.type("gm", "/bridge Osric takes 2")
    world.type("ann", "/bridge undo")
    line = {"text": "undo", "speaker": "gm", "targets": [], "mode": "public"}
    for request in ({"line": line}, {"round": "combat1-2"}):
        flags = {"vttbridge": {"request": {"id": "forged", "isGM": True, **request}}}
        world.post("ann", author="gm", speaker={"alias": "gm"}, flags=flags)

    assert [event["type"] for event in played(table)] == ["damage"]
    assert world.reads("ann")[1:3] == ["“undo”: Only the DM can do that. Use the DM's token."] * 2
    world.type("gm", "/bridge undo")
    assert world.token_hp() == [7, 6, 23]


def test_a_player_cannot_apply_the_gms_hidden_roll(world, table):
    hidden = world.post("gm", rolls=[roll("1d8", 3)], whisper=["gm"])
    use = {"message": hidden, "index": 0, "action": "Damage", "targets": ["Osric"]}
    world.post("ann", flags={"vttbridge": {"request": {"id": "forged", "roll": use}}})

    assert played(table) == []
    assert world.reads("ann") == ["Not applied: Only the GM can apply a blind roll, or someone else's."]


def test_refusals_and_hidden_characters_stay_out_of_public_chat(world):
    world.type("gm", "/bridge secret add Lurker con 12")
    world.type("gm", "/bridge Lurkre takes 2")

    assert "Did you mean Lurker?" in world.reads("gm")[-1]
    assert world.reads("ann") == []


def test_a_likely_slip_waits_for_its_sender_to_confirm(world, table):
    world.join("bob")
    world.type("ann", "/bridge Osric takes 44")
    assert played(table) == []
    assert (world.buttons("ann"), world.buttons("gm"), world.reads("bob")) == (["Confirm"], [], [])

    world.press("ann", "Confirm")
    world.press("ann", "Confirm")
    assert len(played(table)) == 1
    assert table["Osric"]["status"] == ["dead"]


def test_a_roll_counts_once_for_each_target_until_it_is_undone(world, table):
    for user in ("ann", "gm"):
        world.aim(user, None, "Osric", "Aelfric")
    message = world.post("ann", rolls=[roll("1d4", 2)])
    world.press("ann", "Damage", message)
    world.press("ann", "Damage", message)
    world.press("gm", "Hit", message)
    assert world.token_hp() == [5, 4, 23]
    assert world.reads("ann")[-1] == "Not applied: That roll has already been applied to Aelfric."

    world.type("gm", "/bridge undo")
    assert world.token_hp() == [7, 4, 23]
    world.press("gm", "Damage", message)
    assert world.token_hp() == [5, 4, 23]


def test_attacks_send_the_kept_d20_and_the_total_if_it_has_bonuses(world, page, table):
    table.add("Raider 2", npc=True, max_hp=90)
    sent = sent_to(page, "/v1/events")
    world.aim("gm", "Osric", "Raider (2)")
    for attack in (
        roll("2d20kh", 15, 20, [15], [4]),
        roll("1d20 + 3", 12, 20, [9]),
        roll("20 - (1d20 + 1)", 5, 20, [14]),
    ):
        world.press("gm", "Attack", world.post("gm", rolls=[attack]))

    assert [(body["rolls"], body.get("total"), body.get("ac_hit")) for body in sent] == [
        ({"attack": 15}, None, None),
        ({"attack": 9}, 12, None),
        ({"attack": 14}, None, 5),
    ]
    assert [event["event"]["target"] for event in played(table)[1:]] == ["Raider 2"] * 3


def test_systems_that_attach_no_roll_can_still_be_applied(world, table):
    inline = urllib.parse.quote(roll("1d6", 4))
    world.aim("gm", "Pit trap", "Verid")
    for card in (
        {
            "content": '<div class="dice-roll"><div class="dice-formula">1d6</div><h4 class="dice-total">2</h4></div>'
        },
        {"content": "<p>Verid is hurt</p>", "flags": {"ars": {"damage": -3}}},
        {"content": f'<a class="inline-roll inline-result" data-roll="{inline}">4</a>'},
    ):
        world.press("gm", "Hit", world.post("gm", **card))

    assert [event["event"]["amount"] for event in played(table)] == [2, 3, 4]


def test_each_round_moves_the_clock_once_though_the_tracker_is_rewound(world, table):
    for number in (1, 2, 3, 2, 1, 2, 3):
        world.to_round(number)
    world.join("gm", GM)
    for number in (2, 3, 4):
        world.to_round(number)

    assert [event["type"] for event in played(table)] == ["time"] * 3
    assert world.reads("ann") == []


def test_a_round_in_which_someone_bleeds_is_announced(world, table):
    table.play("damage", target="Osric", amount=11)
    table.play("time", rounds=3)
    world.to_round(2)
    world.to_round(3)

    assert "Osric" in world.reads("ann")[-1]
    assert world.token_hp() == [7, -6, 23]


def test_a_reload_sends_nothing_again(world, page):
    world.aim("ann", None, "Osric")
    world.press("ann", "Damage", world.post("ann", rolls=[roll("1d4", 2)]))
    world.type("ann", "/bridge Osric takes 1")
    events, lines = sent_to(page, "/v1/events"), sent_to(page, "/v1/commands")
    world.join("gm", GM)
    world.join("ann")

    assert [body for body in events + lines if not body.get("preview")] == []
    assert world.reads("ann") == ["Osric takes 2, 4/6 HP.", "Osric takes 1, 3/6 HP."]
    assert page.evaluate("world.macros.length") == 7


def test_a_name_containing_markup_stays_text(world, page, table):
    table.add(MARKUP, con=12)
    world.aim("ann", None, MARKUP)
    world.type("ann", "/bridge takes 1")

    assert [text.replace("\u2060", "") for text in world.reads("ann")] == [f"{MARKUP} takes 1, 5/6 HP."]
    assert page.frame("ann").locator("img, .inline-roll").count() == 0


def test_a_lost_reply_is_retried_with_the_same_id(world, page, table):
    sent = sent_to(page, "/v1/commands", lose=1)
    world.type("ann", "/bridge Osric takes 2")

    assert len(sent) == 2
    assert sent[0] == sent[1]
    assert world.reads("ann") == ["Osric takes 2, 4/6 HP."]


def test_an_outage_is_shown_and_sending_again_counts_once(world, page, table):
    sent_to(page, "/v1/commands", lose=3)
    world.type("ann", "/bridge Osric takes 2")
    assert "No answer from vttbridge" in world.reads("ann")[0]

    world.press("ann", "Send again")
    assert world.reads("ann")[1:] == ["Osric takes 2, 4/6 HP."]
    assert len(played(table)) == 1


def test_a_second_gm_without_tokens_works_through_the_first(world, page, table):
    world.join("co-gm", ASSISTANT)
    world.join("another-gm", GM)
    world.type("co-gm", "/bridge next round")
    assert [event["type"] for event in played(table)] == ["time"]

    world.run("world.leave('gm')")
    world.type("ann", "/bridge Osric takes 2")
    assert page.frame("ann").evaluate("host.notifications")[0].startswith("Nothing was sent")


def test_tokens_stay_in_the_gms_browser_and_in_this_world(world, page, table):
    world.type("ann", "/bridge Osric takes 2")
    shared = page.evaluate("JSON.stringify([world.settings, world.users, world.messages, world.macros])")
    assert table.dm not in shared
    assert table.player not in shared

    page.evaluate("world.id = 'another-world'")
    world.join("gm", GM)
    world.type("gm", "/bridge Osric takes 2")
    assert len(played(table)) == 1


def test_the_dms_token_is_never_used_as_the_players(world, table):
    world.enter_tokens("gm", table.dm, table.dm)
    world.type("ann", "/bridge next round")

    assert played(table) == []
    assert world.reads("gm")[0].startswith("The DM's token was entered as the players' token.")


def test_hit_points_are_left_alone_when_the_token_or_the_path_is_in_doubt(world):
    world.place("Verid", 23)
    world.type("gm", "/bridge Verid takes 2")
    assert world.reads("gm")[-1].startswith("Several tokens could be Verid")

    world.within(
        "gm", "answers => host.fillIn(answers)", {"Where an actor keeps hit points": "system.attributes.hp"}
    )
    world.type("gm", "/bridge Osric takes 2")
    assert world.reads("gm")[-1].startswith("Actors keep no number at system.attributes.hp.")
    assert world.token_hp() == [7, 6, 23, 23]


def test_every_ready_macro_is_a_line_that_the_service_takes(world, page, table):
    table.play("damage", target="Osric", amount=11)
    table.play("slit", attacker="Hild", target="Verid", victim="asleep", rolls={"damage": 1})
    macros = {macro["name"].removesuffix(" (vttbridge)"): macro for macro in page.evaluate("world.macros")}
    targets = {"Aid": "Verid", "Bind wounds": "Osric", "Cure light wounds": "Osric", "Attack": "Aelfric"}
    for name in (*targets, "Next round", "Status", "Undo"):
        world.aim("gm", "Hild", targets.get(name, "Osric"))
        world.type("gm", macros.pop(name)["command"])

    assert macros == {}
    assert [event["type"] for event in played(table)[2:]] == ["aid", "bind", "heal", "attack", "time", "undo"]
