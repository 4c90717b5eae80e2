"""One Friday and the week after it, typed at the real program."""

import json

from tests.hosting.serving import Serving, eventually, session

ROSTER = [
    ["The Company of the Saxon Shore"],
    ["Name", "Class", "Level", "CON", "Max HP", "HP", "Armour", "Shield", "Proficiencies", "Scarring", "Maiming", "Status", "Notes"],
    ["Aelfric", "Fighter", 2, 14, "=D3/2", 7, "Chain mail", "Buckler", "", "", "", "", "owes 3 sp"],
    ["Osric", "Thief", 1, 11, 6, 6, "Leather"],
    ["Wulfstan", "Mage", 1, 9, 5, 5, "none", "", "", "", "two fingers lost, father's shop"],
    ["Hild", "Cleric", 1, 13, 7, 7, "", "", "Healing"],
]  # fmt: skip


class Night:
    def __init__(self, laptop):
        self.laptop = laptop
        self.book = laptop.google.add_book("party", {"Party": ROSTER}, title="Saxon Shore")
        self.tab = self.book["Party"]
        self.token = json.loads(laptop.run("init", "Saxon Shore", "--json"))["dm_token"]
        self.service = None

    def send(self, text, **more):
        return self.service.post(self.token, "/v1/commands", json={"text": text, **more})

    def say(self, text, **more):
        response = self.send(text, **more)
        assert response.ok, response.text
        return response.json()

    def get(self, path):
        with session(self.token) as client:
            return client.get(self.service.url + path).json()

    def place(self, name, label):
        grid = self.tab.grid()
        row = next(number for number, cells in enumerate(grid, 1) if name in cells)
        return f"{chr(ord('A') + grid[1].index(label))}{row}"

    def cell(self, name, label):
        return self.tab[self.place(name, label)]

    def shows(self, name, label, value):
        eventually(lambda: self.cell(name, label) == value)
        eventually(lambda: not self.get("/v1/sync")["pending"])


def test_a_game_night_and_the_week_after(laptop):
    night = Night(laptop)
    preview = laptop.run("link", "https://docs.google.com/spreadsheets/d/party/edit#gid=0", answer="y\n")
    assert all(
        words in preview for words in ("4 characters", "Party!F3", "Party!E3", "Infection at Party!N2")
    )
    with Serving(laptop.settings) as night.service:
        first_blows(night)
        leg = the_outage(night)
        the_slit_throat(night)
        night.say("Raider 2 hits Hild 1 head")
    with Serving(laptop.settings) as night.service:
        night.shows("Hild", "HP", 4)
        the_week(night, leg)
    with Serving(laptop.settings) as service:
        greeting = ""
        while "writable" not in greeting:
            line = service.process.stdout.readline()
            assert line, greeting
            greeting += line
    assert "Open wounds:\n  Hild: severe infection" in greeting


def first_blows(night):
    assert len(night.say("add 6 Raider con 12 leather battle axe")["characters"]) == 6
    assert night.say("Raider 1 hits Aelfric 7 chest")["summary"] == (
        "Raider 1 hits Aelfric in the chest for 7: buckler stops 1, chain mail 3. Aelfric takes 3, 4/7 HP."
    )
    night.shows("Aelfric", "HP", 4)
    assert len(night.tab.grid()) == 6
    night.say("correct Raider 1 hits Aelfric 7 left foot")
    night.shows("Aelfric", "HP", 0)

    assert night.send("Osric takes 44").json()["error"]["code"] == "confirm"
    slip = night.say("Osric takes 44 confirm")
    later = [
        night.say(line)
        for line in ("Aelfric attacks Raider 1 with spear", "Raider 3 takes 1d4", "next round")
    ]
    night.shows("Osric", "Status", "dead")
    assert night.say(f"correct {slip['id']} Osric takes 4")["affected"] == []
    night.shows("Osric", "HP", 2)
    assert not night.cell("Osric", "Status")
    stood = {event["id"]: event["rolls"] for event in night.get("/v1/events")["events"]}
    assert [stood[event["id"]] for event in later] == [event["rolls"] for event in later]

    for macro in ("m1", "m1", "m2"):
        night.say("Raider 4 takes 2", id=macro)
    assert night.get("/v1/characters/Raider 4")["hp"] == 2
    assert len(night.send("raider takes 4").json()["error"]["candidates"]) == 6


def the_outage(night):
    leg = night.say("Wulfstan takes 10 in the left leg maiming 4")
    (wulfstan,) = leg["characters"]
    assert (wulfstan["hp"], wulfstan["abilities"]["con"], wulfstan["status"]) == (-5, 4, ["bleeding"])
    night.say("reword Wulfstan limp as drags his left leg")
    night.shows("Wulfstan", "Maiming", "two fingers lost, father's shop\ndrags his left leg")

    night.laptop.google.outage = "timeout"
    assert "10 minutes to live" in night.say("15 minutes")["summary"]
    assert "severe infection" in night.say("Hild binds Wulfstan 16")["summary"]
    night.say("cure light Osric rolled 6")
    night.tab[night.place("Hild", "HP")] = "5"
    night.tab.sort("A", descending=True, first_row=3)
    assert night.get("/v1/sync")["pending"] == 2
    night.laptop.google.outage = None
    night.shows("Wulfstan", "HP", -8)
    assert [night.cell(name, "HP") for name in ("Aelfric", "Osric", "Hild")] == [0, 6, 5]
    assert night.cell("Wulfstan", "Infection").startswith("severe infection (left leg, ")
    assert night.get("/v1/characters/Hild")["hp"] == 5
    return leg


def the_slit_throat(night):
    night.say("Raider 6 holds a dagger to the sleeping Osric's throat")
    night.say("Raider 6 slits Osric shock 40")
    night.say("Hild aids Osric")
    night.say("next round")
    assert [night.say(f"next round aid {face}")["characters"][0]["hp"] for face in (6, 1, 2)] == [-4, -8, -10]
    night.shows("Osric", "Status", "dead")
    night.tab["A7"], night.tab["D7"] = "Osric’s brother", "12"
    eventually(lambda: night.send("Osric's brother takes 1").ok)
    night.shows("Osric’s brother", "HP", 5)
    assert night.get("/v1/characters/Osric")["status"] == ["dead"]


def the_week(night, leg):
    review = night.laptop.run("review")
    assert all(words in review for words in ("Osric", "dead", "severe infection", "drags his left leg"))
    story = [row[3] for row in night.book["vttbridge log"].grid()[1:]]
    assert "Raider 1 hits Aelfric in the left foot for 7. Aelfric takes 7, 0/7 HP." in story
    assert "Raider 4 takes 2." in story

    night.tab[night.place("Wulfstan", "Maiming")] = night.cell("Wulfstan", "Maiming") + "\nhurts in the rain"
    night.say(f"undo {leg['id']}")
    night.shows("Wulfstan", "Maiming", "two fingers lost, father's shop\nhurts in the rain")
    assert [night.cell("Wulfstan", label) or None for label in ("HP", "Infection")] == [5, None]

    night.tab.insert_columns("B")
    night.tab.rename("Heroes")
    shown = night.say("preview rest 5 days", id="rest")
    assert night.say("rest 5 days", id="rest")["summary"] == shown["summary"]
    night.shows("Aelfric", "HP", 7)
    assert night.cell("Osric", "HP") == -10

    friday = night.get("/v1/events?limit=500")
    (night.laptop.folder / "house.toml").write_text('[armour."chain mail"]\nstops = 75\n')
    night.laptop.run("rules", "use", "house.toml")
    assert 'stops = 75\nround = "down"' in night.laptop.run("rules", "show")
    assert night.get("/v1/events?limit=500") == friday
    assert "chain mail stops 3" in night.say("Aelfric takes 4 in the right leg")["summary"]

    night.say("Hild takes 12")
    night.say("bind Hild 18")
    night.shows("Hild", "HP", -5)
    assert night.get("/v1/sync")["problems"] == []
    assert (night.cell("Aelfric", "Notes"), night.tab.entry(night.place("Aelfric", "Max HP")).formula) == (
        "owes 3 sp",
        "=E6/2",
    )
