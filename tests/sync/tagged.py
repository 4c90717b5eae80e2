"""Workbooks for random histories. Each cell's note says whose it is, and follows it wherever it moves."""

from tests.fake_google import Entry
from tests.fake_google.formulas import a1

NAMES = ("Aelfric", "Osric", "Hild", "Wulfstan")
MAX_HP = 90
LAYOUTS = ("rows", "damage", "text", "columns", "forms")
LABELS = {
    "name": "Name", "con": "CON", "max": "Max HP", "damage": "Damage", "hp": "HP", "scars": "Scarring",
    "maiming": "Maiming", "infection": "Infection", "sum": "Carries", "notes": "Notes",
}  # fmt: skip


class Tagged:
    def __init__(self, book, layout):
        self.book, self.layout = book, layout
        self.hp_field = "damage" if layout == "damage" else "hp"
        absent = {"damage": (), "text": ("damage", "max")}.get(layout, ("damage",))
        fields = [field for field in LABELS if field not in absent]
        people = [[self._cell(name, field) for field in fields] for name in NAMES]
        if layout == "forms":
            for name, cells in zip(NAMES, people, strict=True):
                book.add_tab(name, list(zip(_labels(name, fields), cells, strict=True)))
        elif layout == "columns":
            book.add_tab("Party", list(zip(_labels("", fields), *people, strict=True)))
        else:
            book.add_tab("Party", [[Entry("Our company", note="title.")], _labels("", fields), *people])
        self.tabs = list(book.tabs)
        for name in NAMES:
            for field in ("sum", "hp") if layout == "damage" else ("sum",):
                self.type_formula(f"{name}.{field}")

    def _cell(self, name, field):
        given = {"name": name, "con": 12 + len(name) % 2, "max": MAX_HP, self.hp_field: self.hp_text(MAX_HP)}
        return Entry(given.get(field), note=f"{name}.{field}")

    def hp_text(self, hp):
        return {"damage": MAX_HP - hp, "text": f"{hp}/{MAX_HP}"}.get(self.layout, hp)

    def tags(self):
        return {(tab.id, *at): e.note for tab in self.tabs for at, e in tab.cells.items() if e.note}

    def entries(self):
        """By tag. Whatever is in a cell that has none is under its address."""
        return {e.note or (tab.id, *at): e for tab in self.tabs for at, e in tab.cells.items()}

    def find(self, tag):
        return next((tab, at) for tab in self.tabs for at, e in tab.cells.items() if e.note == tag)

    def __getitem__(self, tag):
        tab, at = self.find(tag)
        return tab.cells[at].value

    def __setitem__(self, tag, text):
        tab, at = self.find(tag)
        tab[a1(*at)] = text

    def type_formula(self, tag):
        name, field = tag.split(".")

        def cell(field):
            return a1(*self.find(f"{name}.{field}")[1])

        self[tag] = f"={cell('max')}-{cell('damage')}" if field == "hp" else f"={cell('con')}*10"

    def rearrange(self, chance):
        """Sort, insert a row or column, or delete an empty one."""
        tab = chance.choice(self.tabs)
        rows, columns = ({at[axis] for at, e in tab.cells.items() if e.note} for axis in (0, 1))
        move = chance.choice(("sort", "sort", "row", "column", "close up"))
        if move == "sort" and self.layout not in ("columns", "forms"):
            _, (header, by) = self.find(f"label {chance.choice(('name', 'hp'))}.")
            tab.sort(a1(0, by)[:-1], chance.random() < 0.5, first_row=header + 2)
        elif move == "column":
            # On a form, a column between a label and its value would make it another layout.
            before = min(columns) if self.layout == "forms" else chance.choice(sorted(columns))
            tab.insert_columns(a1(0, before)[:-1])
        elif move == "close up":
            if empty := sorted(set(range(max(rows))) - {row for row, _ in tab.cells}):
                tab.delete_rows(chance.choice(empty) + 1)
        else:
            tab.insert_rows(chance.choice(sorted(rows)) + 1)


def _labels(owner, fields):
    return [Entry(LABELS[field], note=f"label {field}.{owner}") for field in fields]
