"""One random game night, with people and faults let in at every step of the cycle."""

import random
import re
from collections import Counter
from contextlib import suppress

from tests.fake_google import FakeBook
from tests.fake_google.formulas import place
from tests.sync.oracle import Oracle
from tests.sync.sheets import LOG, Killed, dated, hit_points, kinds, scar
from tests.sync.tagged import LAYOUTS, MAX_HP, NAMES, Tagged
from vttbridge.sync.workbook import Put

STEPS = 24


class History:
    """It also stands between the worker and the workbook, to act just before and after each request."""

    def __init__(self, table, fake, seed):
        self.table, self.fake, self.chance = table, fake, random.Random(seed)
        self.spreadsheet = f"book-{seed}"
        self.book = fake.books[self.spreadsheet] = FakeBook("Campaign", fake.lock)
        self.sheet = Tagged(self.book, LAYOUTS[seed % len(LAYOUTS)])
        self.oracle = Oracle(self.sheet)
        self.story, self.stalls, self.asked = [], [], Counter()
        self.stormy = self.in_cycle = False
        self.was_raced = False  # Whether a write went astray, or lost its traces before it was read back.
        self.as_read, self.unread, self.serial = {}, set(), 0
        self.workbook = table.open_workbook(self.spreadsheet)
        self.list_tabs = self.workbook.list_tabs
        table.open_workbook = lambda _: self

    def run(self):
        try:
            self.play()
        except AssertionError as error:
            error.add_note("\n".join(self.story))
            raise

    def play(self):
        self.table.link(self.spreadsheet)
        self.stormy = True
        for _ in range(STEPS):
            if self.chance.random() < 0.35:
                self.sync()
            else:
                self.act()
        self.stormy = False
        while self.stalls:
            self.land()
        notices = self.settle()
        self.oracle.check_cells()
        for name, hp in self.agreed_hp().items():
            assert hp in self.oracle.possible_hp(name), f"{name} has {hp}: {self.oracle.possible_hp(name)}"
        for notice in notices:
            self.answer(notice, self.chance.choice(("sheet", "ours")))
        if notices:
            assert self.settle() == []
            self.agreed_hp()

    def read(self, areas):
        self.interrupt("before the read")
        if self.happens(0.05):
            self.fake.fail_next("read", self.tell(self.chance.choice((429, 503, "timeout"))))
        book = self.workbook.read(areas)
        self.as_read, seen = self.sheet.tags(), set(self.oracle.unseen)
        self.oracle.unseen.clear()
        hit = len(self.oracle.hit)
        try:
            self.interrupt("after the read")
        except Killed:
            # The read came to nothing, so a late write since then fell on what nobody had seen.
            for tag in seen.intersection(self.oracle.hit[hit:]):
                self.oracle.concede(tag)
            self.oracle.unseen |= seen
            raise
        return book

    def write(self, edits, areas):
        aims = {e.at: self.as_read.get(e.at, e.at) for e in edits if isinstance(e, Put)}
        self.interrupt("before the write")
        if self.happens(0.08):
            self.tell("the write stalls")
            self.stalls.append((self.fake.stall_next_write(), dict.fromkeys(aims)))
        elif self.happens(0.15):
            fault = self.chance.choice(((429, False), (503, False), (503, True), ("timeout", True)))
            self.fake.fail_next("write", *self.tell(fault))
        self.fake.after_write[:] = [lambda: self.landed(aims), lambda: self.interrupt("after the write")]
        try:
            return self.workbook.write(edits, areas)
        finally:
            self.fake.after_write.clear()

    def landed(self, aims):
        tags, tabs = self.sheet.tags(), {tab.id for tab in self.sheet.tabs}
        for at in [at for at in aims if at.tab in tabs]:
            self.tell(f"lands in {tags.get(at)}, aimed at {aims[at]}")
            self.unread.add(tags.get(at))
            self.was_raced |= tags.get(at) != aims[at]
            self.oracle.landed(tags.get(at), as_aimed=tags.get(at) == aims[at])

    def interrupt(self, when):
        while self.happens(0.2):
            self.tell(f"{when}:")
            self.chance.choice((self.act, self.rearrange))()
        if self.happens(0.03):
            self.tell(f"killed {when}")
            raise Killed

    def happens(self, odds):
        return self.stormy and self.chance.random() < odds

    def tell(self, what):
        self.story.append(str(what))
        return what

    def sync(self):
        self.tell("sync")
        self.in_cycle = True
        try:
            standing = self.table.sync()
            assert "crash" not in kinds(standing)
            self.unread = self.unread if standing["pending"] else set()
        except Killed:
            self.table.restart()
        self.in_cycle = False

    def act(self):
        acts = {
            self.blow: 6, self.scar: 3, self.undo: 2, self.type_hp: 2, self.remark: 1.5, self.delete_scar: 1,
            self.type_elsewhere: 1.5, self.rearrange: 2, self.land: 2, self.rename_tab: 0.3, self.delete_log: 0.2,
            self.rename: 0.5,
        }  # fmt: skip
        self.name, self.serial = self.chance.choice(NAMES), self.serial + 1
        self.chance.choices(list(acts), list(acts.values()))[0]()

    def blow(self):
        # Always even, so that values often coincide and an odd difference is never a copy.
        amount = self.chance.choice((2, 4))
        reply = self.table.play("damage", target=self.name, amount=amount)
        self.oracle.blows[self.name][reply["id"]] = amount
        self.tell(f"{self.name} takes {amount}")

    def scar(self):
        reply = scar(self.table, self.name, f"cut {self.serial}")
        self.oracle.scars[self.name][reply["id"]] = dated(f"cut {self.serial}")
        self.tell(f"{self.name} gets cut {self.serial}")

    def undo(self):
        events, nothing = self.chance.choice(((self.oracle.blows, 0), (self.oracle.scars, None)))
        if standing := [event for event, effect in events[self.name].items() if effect]:
            event = self.chance.choice(standing)
            self.table.undo({"id": event})
            self.tell(f"undo {self.name}'s {events[self.name][event]}")
            events[self.name][event] = nothing

    def type(self, field, text):
        tag = f"{self.name}.{field}"
        if self.sheet[tag] == text:
            return False
        self.tell(f"{tag} is typed as {text!r}")
        self.sheet[tag] = text
        self.oracle.typed(tag)
        self.was_raced |= tag in self.unread
        return True

    def type_hp(self):
        standing, hp = self.table.get("/v1/sync").json, self.table[self.name]["hp"]
        tag = f"{self.name}.{self.sheet.hp_field}"
        calm = not (standing["pending"] or standing["problems"] or self.stalls or self.in_cycle)
        calm = calm and tag not in self.oracle.unseen and self.sheet[tag] == self.sheet.hp_text(hp)
        typed = min(hp + self.chance.choice((-3, -1) if calm else (-3, -2, 0, 2)), MAX_HP)
        if tag in self.oracle.unseen or "renamed" in kinds(
            standing
        ):  # What was typed last may never be read.
            self.oracle.firm[self.name] = 0
        if self.type(self.sheet.hp_field, self.sheet.hp_text(typed)):
            self.oracle.typed_hp(self.name, typed, calm=calm)

    def lines(self):
        return str(self.sheet[f"{self.name}.scars"] or "").splitlines()

    def remark(self):
        self.oracle.remarks[self.name].append(f" it itches,  {self.serial} ")
        self.type("scars", "\n".join([*self.lines(), self.oracle.remarks[self.name][-1]]))

    def delete_scar(self):
        scars, lines = self.oracle.scars[self.name], self.lines()
        if event := next((event for event, line in scars.items() if line in lines), None):
            self.type("scars", "\n".join(line for line in lines if line != scars[event]))
            if self.table.get("/v1/sync").json["pending"]:
                self.oracle.may_return.add(scars[event])
            scars[event] = None

    def type_elsewhere(self):
        field, text = self.chance.choice((("notes", f"owes {self.serial} sp"), ("con", 9 + self.serial % 9)))
        self.oracle.theirs[f"{self.name}.{field}"] = text
        self.type(field, text)

    def rename(self):
        name = self.oracle.theirs[f"{self.name}.name"] = f"{self.name} the {self.serial}th"
        self.type("name", name)

    def rearrange(self):
        self.sheet.rearrange(self.chance)
        self.tell(f"rearranged: {[tab.grid() for tab in self.sheet.tabs]}")

    def land(self):
        if self.stalls:
            stall, aims = self.stalls.pop(self.chance.randrange(len(self.stalls)))
            hooks, self.fake.after_write[:] = self.fake.after_write[:], []
            if stall.land():
                self.tell("a late write")
                self.landed(aims)
            self.fake.after_write[:] = hooks

    def rename_tab(self):
        self.chance.choice(self.sheet.tabs).rename(self.tell(f"Folk {self.serial}"))

    def delete_log(self):
        with suppress(KeyError):
            self.book.delete_tab(LOG)
            self.tell("the log is deleted")
            self.was_raced |= bool(self.table.get("/v1/sync").json["pending"])

    def settle(self):
        """Answer each hold truthfully, as a DM with the version history would. Gives the notices."""
        for _ in range(6):
            self.sync()
            standing = self.table.sync()
            holds = [p for p in standing["problems"] if p["kind"] != "typed_while_waiting"]
            if not holds and not standing["pending"]:
                return standing["problems"]
            # Until a formula that was hit is typed again, its old references may clash with another's.
            for problem in [
                p for p in holds if p["kind"] != "locked" or "formula_hit" not in kinds(standing)
            ]:
                self.answer(problem, self.truth(problem))
        raise AssertionError(f"It never settles: {standing}")

    def truth(self, problem):
        assert problem["kind"] in ("cell_hit", "formula_hit", "hp", "renamed"), problem
        if problem["kind"] in ("hp", "renamed"):
            return "ours"
        title, cell = re.search(r"(?:landed in|formula at) (.+?)!([A-Z]+\d+)", problem["message"]).groups()
        tag = self.book[title].cells[place(cell)].note if place(cell) in self.book[title].cells else None
        if problem["kind"] == "formula_hit":
            self.sheet.type_formula(tag)
        return "ours" if tag is None or tag in self.oracle.astray else "sheet"

    def answer(self, problem, keep):
        self.tell(f"{problem['message']} -> {keep}")
        self.asked[problem["kind"]] += 1
        self.table.ok("/v1/sync/resolve", {"id": problem["id"], "keep": keep})

    def agreed_hp(self):
        everyone = {name: self.table[name] for name in NAMES}
        assert sorted(hit_points(self.table)) == [self.sheet[f"{name}.name"] for name in sorted(NAMES)]
        for name, who in everyone.items():
            assert self.sheet[f"{name}.{self.sheet.hp_field}"] == self.sheet.hp_text(who["hp"]), who
            lines = str(self.sheet[f"{name}.scars"] or "").splitlines()
            assert sorted(who["scars"]) == sorted(line.strip() for line in lines), (who["scars"], lines)
            assert (who["max_hp"], who["maimings"]) == (MAX_HP, []), who
        return {name: who["hp"] for name, who in everyone.items()}
