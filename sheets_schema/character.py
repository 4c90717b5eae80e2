"""One character, read from the cells that a layout gave him."""

from dataclasses import dataclass, replace

from sheets_schema.fields import (
    FREE_TEXT,
    WRITTEN,
    FieldValue,
    UnreadableError,
    current_first,
    hp_of_max,
    hp_remark,
    read_cell,
    read_value,
    split_class_and_level,
    tidy,
    with_percentile,
)
from sheets_schema.formulas import VOLATILE, max_minus_damage
from sheets_schema.grid import BLANK, Address, Book, Cell, Value
from sheets_schema.page import Block, Page


@dataclass(frozen=True)
class Found:
    name: str
    npc: bool
    cells: dict[str, Address]
    """Field -> its value cell. "5/7" is the cell of both `hp` and `max_hp`."""
    values: dict[str, FieldValue]
    """Blank and unreadable cells are left out."""
    volatile: frozenset[str]
    """Fields whose formula gives a new value at every read."""
    unreadable: dict[str, str]
    """Also a field whose cell is in doubt, so that a wrong guess is never taken for a hand edit."""
    locked: dict[str, str]
    """Written fields whose target we must not aim at, and why."""
    damage: tuple[Address, int] | None = None
    """The cell that the HP formula subtracts, and what it is subtracted from."""
    hp_style: str | None = None
    """A format for HP and max HP, where the cell holds more than one number."""

    def target(self, field: str) -> Address:
        """The cell to write."""
        return self.damage[0] if field == "hp" and self.damage else self.cells[field]

    def hp_literal(self, hp: int, max_hp: int) -> Value:
        """What to put in `target("hp")` so that the sheet shows `hp`."""
        if self.damage:
            return self.damage[1] - hp
        return self.hp_style.format(hp, max_hp) if self.hp_style else hp


class Reading:
    """Builds a Found. `places` may also hold a `percentile`, `class_level`, `damage` or `wounds` cell."""

    def __init__(self, book: Book, pages: dict[int, Page], places: dict[str, Address], block: Block) -> None:
        self.book, self.pages, self.inline, self.mapped = book, pages, block.inline, block.mapped
        self.max_first = block.max_first
        self.cells = dict(places)
        self.values: dict[str, FieldValue] = {}
        self.volatile: set[str] = set()
        self.unreadable: dict[str, str] = {}

    def found(self, npc: bool) -> Found:
        percentile, both = self.cells.pop("percentile", None), self.cells.pop("class_level", None)
        taken = self.cells.pop("damage", None)
        taken = None if "hp" in self.mapped else taken
        self.cells.pop("wounds", None)
        self._read(self.cells)
        if percentile and self.values.get("str") == "18":
            self._read_percentile(percentile)
        if both:
            self._read_class_and_level(both)
        style, damage = (self._hp_style(), self._damage()) if "hp" in self.cells else (None, None)
        counted = taken and not damage and ("hp" in self.cells) != ("max_hp" in self.cells)
        if taken and counted:
            style, damage = None, self._damage_taken(taken)
        targets = {field: self.cells[field] for field in WRITTEN if field in self.cells}
        if damage:
            targets["hp"] = damage[0]
        locked = {field: why for field, at in targets.items() if (why := self._lock(at))}
        if counted and not damage:
            locked["hp"] = f"{self.book.a1(self.cells['max_hp'])} needs a number to take the damage from."
        name, volatile = str(self.values.get("name", "")), frozenset(self.volatile)
        return Found(name, npc, self.cells, self.values, volatile, self.unreadable, locked, damage, style)

    def _read(self, places: dict[str, Address]) -> None:
        tabs, values = self.book.tabs, self.values
        for field, at in places.items():
            cell = tabs[at[0]].cells.get(at[1:])
            if cell is None:
                continue
            if field in self.inline or (field == "hp" and self.max_first):
                cell = replace(cell, value=self._split(field)[1])
            try:
                typed = not (cell.formula or cell.is_date or cell.is_error)
                value = read_value(field, cell.value) if typed else self._computed(field, cell)
            except UnreadableError as cure:
                self._refuse(field, at, cure)
            else:
                if value is not None:
                    values[field] = value

    def _split(self, field: str) -> tuple[str, Value]:
        """The label that shares the field's cell, if any, and the value."""
        value = self.book.cell(self.cells[field]).value
        if field not in self.inline:
            return "", current_first(value) if self.max_first else value
        text = str(value)
        rest = text.partition(":")[2].lstrip()
        return text.removesuffix(rest), rest

    def _computed(self, field: str, cell: Cell) -> FieldValue | None:
        if cell.formula and VOLATILE.search(cell.formula):
            self.volatile.add(field)
        # Some programs show a formula's blank as 0.
        if cell.formula and cell.value == 0 and field in FREE_TEXT:
            return None
        return read_cell(field, cell)

    def _refuse(self, field: str, at: Address, cure: UnreadableError) -> None:
        text = "".join(filter(str.isprintable, tidy(self.book.cell(at).value)))
        shown = text if len(text) <= 40 else f"{text[:40]}…"
        self.values.pop(field, None)
        self.unreadable[field] = (
            f'{self.book.a1(at)} holds "{shown}", which cannot be read as {field}. {cure}'
        )

    def _read_percentile(self, at: Address) -> None:
        try:
            self.values["str"] = with_percentile(self.book.cell(at))
        except UnreadableError as cure:
            self._refuse("str", at, cure)

    def _read_class_and_level(self, at: Address) -> None:
        cell = self.book.cell(at)
        parts = split_class_and_level("" if cell.is_error else str(cell.value or ""))
        for field, part in zip(("class", "level"), parts, strict=True):
            if self.cells.setdefault(field, at) == at and part:
                self.values[field] = part

    def _hp_style(self) -> str | None:
        at, (label, value) = self.cells["hp"], self._split("hp")
        both = hp_of_max(value) if "hp" in self.values else None
        if both and "max_hp" not in self.values and "max_hp" not in self.unreadable:
            self.cells["max_hp"], self.values["max_hp"] = at, both[0]
        remark = hp_remark(value) if "hp" in self.values else ""
        before, after = (text.replace("{", "{{").replace("}", "}}") for text in (label, remark))
        if both:
            return both[1].format("{1}", "{0}") if self.max_first else before + both[1]
        return f"{before}{{}}{after}" if before or after else None

    def _damage(self) -> tuple[Address, int] | None:
        at = self.cells["hp"]
        sides = max_minus_damage(self.book, at) if self.book.cell(at).formula else None
        if not sides or sides[1] in self.cells.values():
            return None
        source, damage = sides
        maximum = source if isinstance(source, int) else self.book.cell(source).value
        if type(maximum) is not int or maximum < 1:
            return None
        if "max_hp" not in self.cells:
            self.cells["max_hp"] = at if isinstance(source, int) else source
            self.values["max_hp"] = maximum
        # A file saved without its results has the formula and no value.
        taken = self.book.cell(damage).value or 0
        if type(taken) is int and self.book.cell(at).value is None:
            self.values["hp"] = maximum - taken
        return damage, maximum

    def _damage_taken(self, at: Address) -> tuple[Address, int] | None:
        """Where a sheet has one HP figure and counts the damage, that figure is the maximum."""
        figure = self.cells.get("max_hp") or self.cells["hp"]
        self.cells |= {"max_hp": figure, "hp": at}
        self.values.pop("hp", None)
        self.unreadable.pop("hp", None)
        self._read({"max_hp": figure})
        maximum, cell = self.values.get("max_hp"), self.book.cell(at)
        taken = cell.value if tidy(cell.value or "").strip("-") else 0
        if not isinstance(maximum, int):
            return None
        if type(taken) is int and abs(taken) <= 9999:
            self.values["hp"] = maximum - taken
        else:
            self._refuse("hp", at, UnreadableError("Type the damage as a whole number."))
        return at, maximum

    def _lock(self, at: Address) -> str | None:
        page, spot = self.pages[at.tab], at[1:]
        cell = page.tab.cells.get(spot, BLANK)
        if cell.formula:
            why = "holds a formula. Type a value over it, or name another cell in a mapping file"
        elif cell.is_spilled:
            why = "is filled by an array formula in another cell. Name another cell in a mapping file"
        elif cell.is_date:
            why = "holds a date. Choose Format > Number > Plain text, then type it again"
        elif cell.is_error:
            why = "holds an error. Clear it, or type a value over it"
        elif isinstance(cell.value, bool):
            why = "is a tick box. Remove the tick box, or name another cell in a mapping file"
        elif page.tab.protected and page.protected.over(*spot):
            why = "is protected. Let the service account edit it, under Data > Protect sheets and ranges"
        elif page.tab.merges and page.anchor(spot) != spot:
            why = "is covered by a merged cell. Unmerge it"
        else:
            return None
        return f"{self.book.a1(at)} {why}."
