"""Finding every character in a workbook."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from sheets_schema.character import Found, Reading
from sheets_schema.fields import ABILITIES, WRITTEN, fits
from sheets_schema.forms import find_forms
from sheets_schema.formulas import resolve, tab_titled
from sheets_schema.grid import Address, Book, Tab
from sheets_schema.labels import Label, could_be_name, normalise
from sheets_schema.mapping import Mapping, TabMapping, nearest
from sheets_schema.page import Block, Doubt, Page
from sheets_schema.pairing import Form
from sheets_schema.rosters import Roster, describes_people, find_rosters

_DM_TITLE = re.compile(r"\b(?:npcs?|dms?|gms?|(?:dungeon|game) masters?|non player|enemies|foes|villains)\b")
_DM_HEADING = re.compile(r"(?:the )?(?:npcs|monsters|enemies|foes|villains|opponents)")
_REFERENCE_TITLE = re.compile(
    r"(?:(?:dms?|the|common|random|wandering|magic) )?"
    r"(?:monsters?|monstrous|bestiary|creatures|initiative|encounters?"
    r"|prices?|shop|races|classes|spells|items|look ?ups?|reference"
    r"|(?:(?:session|combat|campaign|xp) )?log|journal|loot|treasure)"
    r"(?: (?:lists?|manual|compendium|reference|stats|tables?|data|tracker|\d+))*"
)
_TEMPLATE_TITLE = re.compile(r"\b(?:template|blank|example|sample|new|master)\b")


@dataclass(frozen=True)
class Survey:
    characters: tuple[Found, ...]
    problems: tuple[str, ...]
    """What the DM must settle, and how."""
    tabs: frozenset[int]
    """The tabs to read again for the same answer."""
    blocks: tuple[Form | Roster, ...] = field(default=(), compare=False, repr=False)
    """Where the labels are, for `plan_additions`."""


def find_characters(book: Book, mapping: Mapping = Mapping()) -> Survey:  # noqa: B008 (frozen)
    return _Surveyor(book, mapping).survey()


def _keeps_hp(found: Found) -> tuple[bool, bool]:
    """Whether HP can be written, and whether it is surely current HP, there being a maximum too."""
    writable = "hp" in found.cells and "hp" not in found.locked
    return writable, writable and "max_hp" in found.cells


def _heading(block: Block) -> str:
    """The text over a roster's label for names."""
    if not isinstance(block, Roster):
        return ""
    row, column = block.labels["name"]
    return block.page.text(block.page.anchor((row - 1, column)))


class _Surveyor:
    def __init__(self, book: Book, mapping: Mapping) -> None:
        self.book, self.mapping = book, mapping
        self.problems: list[str] = []
        self.unnamed_hp: list[Address] = []
        self.entries: dict[int, TabMapping] = defaultdict(TabMapping)
        for title, entry in mapping.tabs.items():
            if tab := tab_titled(book, title):
                self.entries[tab.id] = entry
            else:
                offer = nearest(title, (tab.title for tab in book.tabs.values()))
                self.problems.append(f'The mapping names a tab "{title}" that is not there. {offer}')
        self.tabs = set(self.entries)
        self.pages = {
            id: Page(tab, mapping.labels | self.entries[id].labels) for id, tab in book.tabs.items()
        }

    def survey(self) -> Survey:
        blocks = [block for page in self.pages.values() for block in self._blocks(page)]
        everyone = [found for block in blocks for found in self._read(block)]
        self._check_mapped_labels(blocks)
        self.tabs.update(block.page.tab.id for block in blocks)
        for found in everyone:
            self.tabs.update({at.tab for at in found.cells.values()})
            if found.damage:
                self.tabs.add(found.damage[0].tab)
        characters = self._lock_shared_cells(self._without_mirrors(everyone))
        if len(characters) == 1:
            self._check_hp_elsewhere(characters[0])
        if not (characters or self.problems or any(isinstance(block, Roster) for block in blocks)):
            self.problems.append(
                "No characters were found. A sheet needs a name under or beside a label such as Name, and "
                "HP or ability scores. If yours uses other words, give them in a mapping file."
            )
        return Survey(tuple(characters), tuple(self.problems), frozenset(self.tabs), tuple(blocks))

    def _is_dms(self, tab: Tab, heading: str = "") -> bool:
        said = self.entries[tab.id].npc
        seems = _DM_TITLE.search(normalise(tab.title)) or _DM_HEADING.fullmatch(normalise(heading))
        return bool(seems) if said is None else said

    def _blocks(self, page: Page) -> list[Form | Roster]:
        entry = self.entries[page.tab.id]
        named = entry != TabMapping()
        if entry.ignore or (not named and _REFERENCE_TITLE.fullmatch(normalise(page.tab.title))):
            return []
        wanted = named or self._is_dms(page.tab)
        rosters, claimed = find_rosters(page, entry.layout, wanted)
        blocks: list[Form | Roster] = [*rosters]
        self.problems += [
            f"{self.book.a1(page.address(roster.nameless))} has no name, though there are numbers beside it. "
            "Type the character's name there."
            for roster in rosters
            if roster.nameless and not roster.characters
        ]
        if entry.layout in (None, "form"):
            forms = find_forms(page, claimed)
            self._place_mapped_cells(forms[0], entry)
            likely = [form for form in forms if entry.layout or describes_people(form.kinds, wanted)]
            blocks += [form for form in likely if self._is_named(form, beside_roster=bool(rosters))]
        if entry.layout and not blocks:
            self.problems.append(
                f'No names were found on the tab "{page.tab.title}" in the layout "{entry.layout}". '
                "In the mapping, change the layout, or give the label or cell of name."
            )
        return blocks

    def _place_mapped_cells(self, form: Form, entry: TabMapping) -> None:
        cells = form.characters[0]
        for kind, reference in entry.cells.items():
            if at := resolve(self.book, form.page.tab.id, reference):
                for other in [other for other, place in cells.items() if place == at]:
                    del cells[other]
                cells[kind] = at
            else:
                self.problems.append(f'The mapping puts {kind} in "{reference}", but there is no such tab.')
        form.mapped.update(entry.cells)
        form.doubts = [doubt for doubt in form.doubts if doubt.field not in entry.cells]

    def _is_named(self, form: Form, beside_roster: bool) -> bool:
        """Whether the form has a place for a name. One that is filled in but nameless is reported."""
        page, cells = form.page, form.characters[0]
        scores = [self.book.cell(cells[kind]) for kind in ABILITIES if kind in cells]
        typed = {cell.value for cell in scores if not cell.formula and fits("str", cell)}
        if "name" not in cells and len(typed) > 1:
            title = normalise(page.tab.title)
            spots = (spot for spot in page.tab.cells if spot[0] < 5 and normalise(page.text(spot)) == title)
            if heading := min(spots, default=None):
                cells["name"] = page.address(heading)
        name = self.book.cell(cells["name"]) if "name" in cells else None
        if (
            name
            and isinstance(name.value, str)
            and not name.is_error
            and could_be_name(name.value.split(":")[-1])
        ):
            return True
        if "hp" in cells and not name and not typed and not beside_roster:
            self.unnamed_hp.append(cells["hp"])
        form.characters, form.doubts = [], []
        in_use = len(typed) > 2 and form.kinds & {"hp", "max_hp", "class"}
        if in_use and not beside_roster and not _TEMPLATE_TITLE.search(normalise(page.tab.title)):
            self.tabs.add(page.tab.id)
            self.problems.append(
                f'The tab "{page.tab.title}" looks like a character sheet, but no name was found on it. Type '
                "the name beside a label Name; or, in a mapping file, give its cell or ignore the tab."
            )
        return name is not None

    def _read(self, block: Block) -> list[Found]:
        page = block.page
        npc, everyone = self._is_dms(page.tab, _heading(block)), []
        read = [Reading(self.book, self.pages, places, block).found(npc) for places in block.characters]
        block.doubts += self._wounds_in_doubt(block, read)
        doubts = {}
        for kind, spots, question in block.doubts:
            self.problems.append(question.format(*(self.book.a1(page.address(spot)) for spot in spots)))
            doubts[kind] = f"there is a doubt about {self.book.a1(page.address(spots[0]))} to settle first."
        for found in read:
            for kind in doubts.keys() & found.cells.keys():
                found.locked[kind] = found.unreadable[kind] = doubts[kind]
            if found.name:
                everyone.append(found)
            elif "name" in found.unreadable:
                self.problems.append(found.unreadable["name"])
        return everyone

    def _wounds_in_doubt(self, block: Block, read: list[Found]) -> list[Doubt]:
        """A number under "Wounds" may be damage, and a lone "HP" is then the maximum."""
        if "wounds" not in block.labels or block.page.labels.get(block.labels.get("hp", (-1, -1))) != Label(
            "hp"
        ):
            return []
        for places, found in zip(block.characters, read, strict=True):
            wounds = self.book.cell(places["wounds"]).value if "wounds" in places else None
            if type(wounds) is int and wounds and "max_hp" not in found.cells:
                question = 'If {} counts lost HP, label it "Damage taken". If not, label {} "Current HP".'
                return [Doubt("hp", (block.labels["wounds"], block.labels["hp"]), question)]
        return []

    def _check_hp_elsewhere(self, found: Found) -> None:
        """A form may go on over another tab, and `link` would give it a second place for HP."""
        for at in self.unnamed_hp[:1] if "hp" not in found.cells else ():
            self.tabs.add(at.tab)
            self.problems.append(
                f"{self.book.a1(at)} may be {found.name}'s HP, but it is on another tab. "
                "To use it, name that cell in a mapping file."
            )

    def _check_mapped_labels(self, blocks: list[Form | Roster]) -> None:
        scopes = [("any tab", self.mapping.labels, blocks)]
        for id, entry in self.entries.items():
            if entry.labels and not entry.ignore:
                own = [block for block in blocks if block.page.tab.id == id]
                scopes.append((f'the tab "{self.book.tabs[id].title}"', entry.labels, own))
        for where, labels, among in scopes:
            for kind, text in labels.items():
                if text and not any(kind in block.mapped for block in among):
                    self.problems.append(
                        f'The mapping says that {kind} is labelled "{text}", but no character on {where} has '
                        "that label. Copy the label from the sheet, or remove the line."
                    )

    def _is_mirror(self, found: Found) -> bool:
        """Whether the character is drawn by formula from somewhere else."""
        name = self.book.cell(found.cells["name"])
        cells = [self.book.cell(found.cells[kind]) for kind in found.values if kind not in WRITTEN[1:]]
        drawn = sum(cell.is_spilled or bool(re.search("!|INDIRECT", cell.formula or "")) for cell in cells)
        return bool(name.formula) or name.is_spilled or 2 * drawn >= len(cells)

    def _without_mirrors(self, everyone: list[Found]) -> list[Found]:
        """Of a character and his reflections, keeps the one whose HP can be written."""
        namesakes = defaultdict(list)
        for found in everyone:
            namesakes[found.name.casefold()].append(found)
        dropped: set[Address] = set()
        for group in (group for group in namesakes.values() if len(group) > 1):
            mirrors = [found for found in group if self._is_mirror(found)]
            sources = [found for found in group if not self._is_mirror(found)]
            best = max(sources + mirrors, key=_keeps_hp)
            kept = sources if len(sources) > 1 else [best]
            dropped |= {found.cells["name"] for found in group} - {found.cells["name"] for found in kept}
        return [found for found in everyone if found.cells["name"] not in dropped]

    def _lock_shared_cells(self, characters: list[Found]) -> list[Found]:
        """Two HP formulas may subtract the same cell, which is then nobody's damage."""
        uses = Counter(found.damage[0] for found in characters if found.damage)
        for index, found in enumerate(characters):
            if found.damage and uses[found.damage[0]] > 1:
                why = f"{self.book.a1(found.damage[0])} is in several HP formulas. Give each its own."
                characters[index] = replace(found, locked=found.locked | {"hp": why})
        return characters
