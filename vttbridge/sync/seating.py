"""Who in the workbook is who in the campaign."""

from collections import defaultdict
from collections.abc import Iterable

from sheets_schema import Found
from sheets_schema.grid import Book
from vttbridge.rules.events import HandEdit, Remove
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import fold, listed
from vttbridge.store.links import links_of
from vttbridge.sync.link import Keep, Problem, Seat, decode_link, problem_id
from vttbridge.sync.merge import Merge
from vttbridge.sync.warnings import warnings_for


class Seating:
    """Merges everyone who can be told apart, and asks about the rest."""

    def __init__(self, merge: Merge, spreadsheet: str, book: Book, decisions: dict[str, Keep]) -> None:
        self.merge, self.link, self.spreadsheet = merge, merge.link, spreadsheet
        self.book, self.decisions = book, decisions
        self.seated: dict[str, Found] = {}
        self.problems: list[Problem] = []

    def run(self, everyone: Iterable[Found]) -> None:
        in_play = self.merge.ledger.state.world.characters
        self.link.seats = {key: seat for key, seat in self.link.seats.items() if key in in_play}
        self.merge.settle_notices(self.decisions)
        by_name: defaultdict[str, list[Found]] = defaultdict(list)
        for row in everyone:
            by_name[fold(row.name)].append(row)
        gone = []
        for key, seat in list(self.link.seats.items()):
            if rows := by_name.pop(fold(seat.name), None):
                seat.missing, seat.perhaps = False, None
                if found := self._one_of(rows, seat):
                    self._merge(key, found)
            else:
                gone.append(key)
        new = [found for rows in by_name.values() if (found := self._one_of(rows, None))]
        for key in sorted(
            gone, key=lambda key: min((self._distance(key, found) for found in new), default=())
        ):
            self._account_for(key, new)
        for found in new:
            self._welcome(found)

    def _ask(self, kind: str, name: str, message: str, choices: dict[Keep, str]) -> Keep | None:
        """The DM's answer, if he has given it."""
        problem = Problem(self._id(kind, name), kind, message, name, choices)
        if problem.id not in self.decisions:
            self.problems.append(problem)
        return self.decisions.get(problem.id)

    def _one_of(self, rows: list[Found], seat: Seat | None) -> Found | None:
        if len(rows) == 1:
            if seat:
                seat.despite_twin = False
            return rows[0]
        places = listed(self.book.a1(found.cells["name"]) for found in rows)
        message = f"{rows[0].name} appears more than once, at {places}. Rename or delete all but one."
        choice = "Use the one most like him" if seat else "Use the first"
        if not (seat and seat.despite_twin) and not self._ask(
            "twice", rows[0].name, message, {"ours": choice}
        ):
            return None
        if seat:
            seat.despite_twin = True
        return min(rows, key=lambda found: _differences(seat, found) if seat else 0)

    def _unlike(self, key: str, found: Found) -> int:
        return _differences(self.link.seats[key], found)

    def _distance(self, key: str, found: Found) -> tuple[bool, int]:
        """When several are renamed at once, a word kept from the old name says more than the cells do."""
        return not _share_a_word(self.link.seats[key].name, found.name), self._unlike(key, found)

    def _account_for(self, key: str, new: list[Found]) -> None:
        """Someone's name is gone. A new name that turns out to be his is taken out of `new`."""
        seat = self.link.seats[key]
        namesakes = [found for found in new if _share_a_word(seat.name, found.name)]
        same = [found for found in namesakes or new if not self._unlike(key, found)]
        retyped = seat.perhaps and all(found.name != seat.perhaps for found in new)
        if new and (not seat.missing or retyped or namesakes):
            seat.perhaps = min(new, key=lambda found: self._distance(key, found)).name
        seat.missing, answer = True, None
        found = same[0] if len(same) == 1 else next((one for one in new if one.name == seat.perhaps), None)
        if found and len(same) != 1:
            message = f"{seat.name} is gone from the sheet, and {found.name} is new. Are they the same?"
            choices: dict[Keep, str] = {"ours": "The same, renamed", "sheet": "Two people"}
            answer = self._ask("renamed", seat.name, message, choices)
        if found and answer != "sheet":
            new.remove(found)
            if answer or len(same) == 1:
                seat.missing, seat.perhaps = False, None
                self._merge(key, found)
            return
        message = (
            f"{seat.name} is no longer in {self.book.title}. Nothing is written for him until he is back."
        )
        choices = {"sheet": "Take him out of play", "ours": "Play on without the sheet"}
        if answer := answer or self._ask("missing", seat.name, message, choices):
            del self.link.seats[key]
            self.merge.enter(HandEdit(target=key, on_sheet=False))
            if answer == "sheet":
                self.merge.enter(Remove(target=key))

    def _welcome(self, found: Found) -> None:
        ledger = self.merge.ledger
        key = next(
            (k for k, who in ledger.state.world.characters.items() if fold(who.name) == fold(found.name)),
            None,
        )
        others = (
            [decode_link(row.state) for row in links_of(ledger.connection, ledger.campaign)] if key else []
        )
        if home := next((other.title for other in others if key in other.seats), None):
            message = f"{found.name} is in {home} already, so the one in {self.book.title} is left alone."
            self.problems.append(self._warning("twice", found.name, message))
        else:
            self._merge(key, found)

    def _merge(self, key: str | None, found: Found) -> None:
        if self.link.strays and self._may_be_misread(key, found):
            return
        try:
            if key:
                new = Seat(found.name, hp_seq=self.merge.ledger.state.head)
                self._act_on_answers(self.link.seats.setdefault(key, new), found)
                self.merge.merge(key, found)
            key = key or self.merge.arrive(found)
        except Refusal as refusal:
            self.problems.append(
                self._warning("refused", found.name, f"{found.name} cannot be read in. {refusal}")
            )
            return
        seat, who = self.link.seats[key], self.merge.who(key)
        seat.despite_twin |= bool(self._answer("twice", found.name))
        self.seated[key] = found
        for kind, message in warnings_for(found, who.traits, self.book, self.merge.rules, seat.hp):
            self.problems.append(self._warning(kind, who.name, message))
        if "hp" in found.unreadable and "hp" not in found.locked and "hp" not in seat.fill:
            choices: dict[Keep, str] = {
                "ours": f"Write {who.hp} over it",
                "sheet": "Leave it, and write no HP",
            }
            message = f"{who.name}: {found.unreadable['hp']}"
            self.problems.append(Problem(self._id("unreadable", seat.name), "hp", message, who.name, choices))
        elif seat.disputed:
            typed = found.values.get("hp", who.max_hp)
            message = f"{who.name} has {typed} HP in the sheet and {who.hp} here, and we cannot tell which is right."
            self._ask("hp", who.name, message, {"sheet": f"Keep {typed}", "ours": f"Keep {who.hp}"})

    def _act_on_answers(self, seat: Seat, found: Found) -> None:
        if "hp" in found.unreadable and self._answer("unreadable", seat.name) == "ours":
            seat.fill.append("hp")
        elif seat.disputed:
            seat.keep = self._answer("hp", seat.name) or seat.keep

    def _may_be_misread(self, key: str | None, found: Found) -> bool:
        """A cell that we hit is read as it was, but formulas still show our mistake until it is put right."""
        seat, hit = self.link.seats.get(key or ""), {stray.at for stray in self.link.strays if stray.formula}
        return not hit.isdisjoint(found.cells.values()) or any(
            seat and found.values.get(field) != seat.values.get(field)
            for field, at in found.cells.items()
            if self.book.cell(at).formula and field not in found.volatile
        )

    def _id(self, kind: str, name: str) -> str:
        return problem_id(kind, self.spreadsheet, fold(name))

    def _answer(self, kind: str, name: str) -> Keep | None:
        return self.decisions.get(self._id(kind, name)) if self.decisions else None

    def _warning(self, kind: str, name: str, message: str) -> Problem:
        return Problem(problem_id(kind, self.spreadsheet, message), kind, message, name)


def _share_a_word(one: str, other: str) -> bool:
    return bool(set(fold(one).split()) & set(fold(other).split()) - {"the", "of"})


def _differences(seat: Seat, found: Found) -> int:
    fields = (seat.values.keys() | found.values.keys()) - {"name", *found.volatile, *found.unreadable}
    return sum(seat.values.get(field) != found.values.get(field) for field in fields)
