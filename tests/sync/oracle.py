"""What a random history must come to, worked out from what the people did and from nothing in the product."""

from collections import defaultdict

from tests.sync.tagged import MAX_HP, NAMES


class Oracle:
    def __init__(self, sheet):
        self.sheet = sheet
        self.blows = defaultdict(dict)  # Name -> event id -> damage, which is 0 once undone.
        self.starts = {name: [(MAX_HP, 0)] for name in NAMES}  # An HP, and the first blow that comes off it.
        self.firm = dict.fromkeys(NAMES, 0)  # Starts before this one have been overruled by a typed HP.
        self.scars = defaultdict(dict)  # Name -> event id -> our line, or None once undone or deleted.
        self.remarks = defaultdict(list)
        self.theirs = {
            tag: "=" if entry.formula else entry.value
            for tag, entry in sheet.entries().items()
            if tag.partition(".")[2] not in (sheet.hp_field, "scars")
        }
        self.unseen = set()  # Cells typed in since the last read.
        self.astray = set()  # Cells that hold what a misplaced or late write left.
        self.conceded = set()
        self.hit = []  # Every cell that a write landed in, in order.
        self.may_return = set()  # Our lines that were deleted before we could know that they had arrived.

    def typed_hp(self, name, hp, *, calm):
        """With nothing in flight it counts from now. Otherwise it may be a copy, or go before some blows."""
        now = len(self.blows[name])
        if calm:
            self.firm[name] = len(self.starts[name])
        self.starts[name] += [(hp, first) for first in range(now if calm else 0, now + 1)]

    def typed(self, tag):
        self.unseen.add(tag)
        if tag in self.astray and tag.endswith(".scars"):
            self.conceded.add(tag)  # They have made our mistake part of their own text.
        self.astray.discard(tag)

    def landed(self, tag, *, as_aimed):
        (self.astray.discard if as_aimed else self.astray.add)(tag)
        self.hit.append(tag)
        if tag in self.unseen:
            self.concede(tag)

    def concede(self, tag):
        """The one window: typed after our last read and before our write."""
        self.conceded.add(tag)
        name, _, field = tag.partition(".")
        if field == self.sheet.hp_field:
            self.firm[name] = 0

    def possible_hp(self, name):
        blows = list(self.blows[name].values())
        return {hp - sum(blows[first:]) for hp, first in self.starts[name][self.firm[name] :]}

    def check_cells(self):
        now = {tag: "=" if entry.formula else entry.value for tag, entry in self.sheet.entries().items()}
        assert [(at, value) for at, value in now.items() if not isinstance(at, str)] == []
        for tag in self.theirs.keys() - self.conceded:
            assert now[tag] == self.theirs[tag], f"{tag} is {now[tag]!r}, not {self.theirs[tag]!r}"
        for name in [name for name in NAMES if f"{name}.scars" not in self.conceded]:
            lines = [
                line for line in (now[f"{name}.scars"] or "").splitlines() if line not in self.may_return
            ]
            remarks, ours = self.remarks[name], sorted(filter(None, self.scars[name].values()))
            assert [line for line in lines if line in remarks] == remarks, f"{name}: {lines} lacks {remarks}"
            assert sorted(line for line in lines if line not in remarks) == ours, f"{name}: {lines}, {ours}"
