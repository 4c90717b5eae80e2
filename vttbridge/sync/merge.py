"""The three-way merge of one character: his cells as last synced, his cells now, and our state."""

from dataclasses import replace
from typing import Any

from sheets_schema import WRITTEN, Found
from vttbridge.campaign import hand_edits
from vttbridge.campaign.campaign import Campaign
from vttbridge.rules.character import Character, Traits
from vttbridge.rules.events import Arrival, Column, HandEdit, Remove, Retyped
from vttbridge.rules.figures import derived_max_hp
from vttbridge.rules.wounds import with_hp
from vttbridge.store.ledger import Ledger
from vttbridge.sync.cells import KINDS, LONGEST_TEXT, TEXT_FIELDS, our_entries
from vttbridge.sync.entries import lacking, part, words_in
from vttbridge.sync.link import Keep, Link, Notice, Problem, Seat, problem_id
from vttbridge.sync.traits import TRAIT_FIELDS, trait_name, trait_value, traits_of

COLUMNS: tuple[Column, ...] = ("scarring", "maiming", "infection")
MOST_NOTICES = 50


class Merge:
    def __init__(self, campaign: Campaign, ledger: Ledger, link: Link) -> None:
        self.campaign, self.ledger, self.link = campaign, ledger, link
        self.rules = campaign.rules(ledger.state.rule_set)

    def who(self, key: str) -> Character:
        return self.ledger.state.world.characters[key]

    def enter(self, event: HandEdit | Remove) -> None:
        hand_edits.enter(self.campaign, self.ledger, event)

    def enter_before(self, edit: HandEdit, seq: int) -> None:
        hand_edits.enter_before(self.campaign, self.ledger, edit, seq)

    def settle_notices(self, decisions: dict[str, Keep]) -> None:
        for notice in [notice for notice in self.link.notices if notice.problem.id in decisions]:
            self.link.notices.remove(notice)
            if decisions[notice.problem.id] == "sheet" and notice.key in self.ledger.state.world.characters:
                # The DM may answer days later, and the rolls since then must still count.
                self.enter_before(HandEdit(target=notice.key, hp=notice.typed), notice.head + 1)

    def arrive(self, found: Found) -> str:
        """Bring in someone new, and give his key."""
        hp, traits = _hp(found), traits_of(found.values, sheet_figures=self.link.sheet_figures)
        if (found.name, "max_hp") in self.link.fill and not traits.max_hp:
            from_con = derived_max_hp(traits, self.rules) if self.rules.characters.derived else 0
            traits = replace(traits, max_hp=max(hp or 0, from_con) or None)
        typed = [Retyped(column, added=tuple(part(_text(found, column), [])[1])) for column in COLUMNS]
        arrival = Arrival(
            name=found.name, npc=found.npc, traits=traits, hp=hp, retyped=tuple(t for t in typed if t.added)
        )
        key = hand_edits.enter(self.campaign, self.ledger, arrival).outcome.changes[0].key
        seat = self.link.seats[key] = Seat(found.name, hp=None if hp is None else self.who(key).hp)
        self._note_cells(key, seat, found)
        return key

    def merge(self, key: str, found: Found) -> None:
        seat, readable = self.link.seats[key], _readable(found)
        if found.values != seat.values or readable != seat.fields or seat.keep:
            self._merge_changes(key, seat, found, readable)
        self._note_cells(key, seat, found)

    def _merge_changes(self, key: str, seat: Seat, found: Found, readable: list[str]) -> None:
        who = self.who(key)
        changed = [field for field in readable if field not in seat.fields or _changed(seat, found, field)]
        edit = self._edit(who, seat, found, changed)
        # HP above the maximum was cut down to it, so it is read again when the maximum may have risen.
        was_cut = (_hp(found) or 0) > max(seat.hp or 0, 0) and not {"max_hp", "con"}.isdisjoint(changed)
        hp_changed = "hp" in readable and ("hp" in changed or was_cut or seat.keep is not None)
        waiting = self.ledger.hp_changes(key, seat.hp_seq) if hp_changed and "hp" in seat.fields else []
        if hp_changed and (seat.keep or not (waiting or seat.disputed)):
            edit = self._with_hp(edit, who, seat, found)
        elif "max_hp" in changed and "hp" in readable and _hp(found) is None and who.hp == who.max_hp:
            edit = replace(edit, unhurt=True)
        if edit != HandEdit(target=key) or not who.on_sheet:
            self.enter(edit)
        for column in COLUMNS:
            gone = lacking(our_entries(who, column), our_entries(self.who(key), column))
            seat.entries |= {column: lacking(seat.entries[column], gone)} if column in seat.entries else {}
        if waiting and not seat.keep and not seat.disputed:
            self._typed_while_waiting(key, found, waiting, who.max_hp)
        if hp_changed:
            seat.hp = None if (hp := _hp(found)) is None else with_hp(self.who(key), hp, self.rules).hp
            seat.disputed, seat.keep = seat.disputed and not seat.keep, None

    def _edit(self, who: Character, seat: Seat, found: Found, changed: list[str]) -> HandEdit:
        """Everything but HP. It counts from now, when it is seen."""
        traits: dict[str, Any] = {}
        for field in [field for field in changed if field in TRAIT_FIELDS]:
            name, value = (
                trait_name(field, sheet_figures=self.link.sheet_figures),
                trait_value(found.values.get(field)),
            )
            if value != getattr(who.traits, name) and (value is not None or field in seat.fields):
                traits[name] = value
        retyped = [self._retyped(who, seat, found, column) for column in COLUMNS if column in changed]
        if "status" in changed and "status" not in seat.fields:
            ours = (*seat.entries.get("status", []), *our_entries(who, "status"))
            seat.entries["status"] = [word for word in words_in(_text(found, "status")) if word in ours]
        return HandEdit(
            target=who.key,
            name=found.name if found.name != who.name and "name" in changed else None,
            npc=found.npc if found.npc != who.npc and "name" not in seat.fields else None,
            traits=Traits(**traits),
            blanked=tuple(name for name, value in traits.items() if value is None),
            retyped=tuple(change for change in retyped if change.removed or change.added),
        )

    def _retyped(self, who: Character, seat: Seat, found: Found, column: Column) -> Retyped:
        ours = seat.entries.get(column, [])
        if column in seat.fields:
            were, theirs_then = part(str(seat.values.get(column, "")), ours)
            are, theirs = part(_text(found, column), ours)
        else:
            # With no earlier value, compare with our state. Unless the DM says that the sheet is
            # right, whatever of ours is missing has not been deleted, only not written yet.
            state = our_entries(who, column)
            are, theirs = part(_text(found, column), [*state, *lacking(ours, state)])
            seat.entries[column], were = are, state if seat.keep == "sheet" else []
            theirs_then = [i.text for i in who.injuries if i.typed and i.kind == KINDS.get(column)]
            theirs_then = theirs if column == "infection" else theirs_then
        removed = (*lacking(were, are), *lacking(theirs_then, theirs))
        return Retyped(column, removed, tuple(lacking(theirs, theirs_then)))

    def _with_hp(self, edit: HandEdit, who: Character, seat: Seat, found: Found) -> HandEdit:
        hp = _hp(found)
        if seat.keep == "ours" or who.hp == (who.max_hp if hp is None else hp):
            return edit
        if "hp" not in seat.fields and not seat.keep and (hp is None or who.played):
            seat.disputed = hp is not None
            return edit
        return replace(edit, hp=hp, unhurt=hp is None)

    def _typed_while_waiting(
        self, key: str, found: Found, waiting: list[tuple[int, int | None]], old_max: int
    ) -> None:
        who, hp = self.who(key), _hp(found)
        typed = who.max_hp if hp is None else hp
        # An HP formula follows a new maximum, and any likeness to the rolls is then chance.
        by_hand = not found.damage or who.max_hp == old_max
        if typed == who.hp and by_hand:
            return
        if copied := [seq for seq, passed in waiting if passed == typed and by_hand]:
            self.link.seats[key].hp_seq = copied[0]
        else:
            # A maximum that was raised along with it must not come too late to make room for it.
            raised = Traits(max_hp=who.max_hp if who.max_hp > old_max else None)
            self.enter_before(HandEdit(target=key, traits=raised, hp=hp, unhurt=hp is None), waiting[0][0])
        now, head = self.who(key).hp, self.ledger.state.head
        taken = "It looks like a copy of those rolls" if copied else "We took it as the HP before them"
        problem = Problem(
            problem_id("typed", self.ledger.campaign, key, head, typed),
            "typed_while_waiting",
            f"{who.name}'s HP was typed as {typed} while rolls were waiting to be written. {taken}, which gives {now}.",
            who.name,
            {"ours": f"{now} is right", "sheet": f"It was {typed} after those rolls"},
        )
        self.link.notices = [*self.link.notices[1 - MOST_NOTICES :], Notice(problem, key, typed, head)]

    def _note_cells(self, key: str, seat: Seat, found: Found) -> None:
        """The cells now become the cells as last synced. One that cannot be read keeps its last good value."""
        who, kept = self.who(key), [field for field in seat.fields if field in found.unreadable]
        seat.name, seat.fields = found.name, sorted((*_readable(found), *kept))
        steady = {field: seat.values[field] for field in (*kept, *found.volatile) if field in seat.values}
        seat.values = found.values | steady
        blank = [field for field in ("hp", "max_hp") if field in found.cells and field not in found.values]
        seat.fill = [field for field in blank if field in seat.fill or (found.name, field) in self.link.fill]
        seat.writable = [field for field in WRITTEN if _can_write(seat, found, field)]
        seat.writable += ["max_hp"] if "max_hp" in seat.fill else []
        if "hp" in found.values and who.hp == seat.hp:
            seat.disputed = False
        if (
            "hp" in found.cells
            and "hp" not in found.unreadable
            and who.hp == (who.max_hp if seat.hp is None else seat.hp)
        ):
            seat.hp_seq = self.ledger.state.head


def _readable(found: Found) -> list[str]:
    return sorted(field for field in found.cells if field not in found.unreadable)


def _changed(seat: Seat, found: Found, field: str) -> bool:
    return field not in found.volatile and found.values.get(field) != seat.values.get(field)


def _can_write(seat: Seat, found: Found, field: str) -> bool:
    if field not in found.cells or field in found.locked:
        return False
    if field in TEXT_FIELDS:
        return field not in found.unreadable and len(_text(found, field)) < LONGEST_TEXT
    return not seat.disputed and (field not in found.unreadable or field in seat.fill)


def _hp(found: Found) -> int | None:
    hp = found.values.get("hp")
    return hp if isinstance(hp, int) else None


def _text(found: Found, field: str) -> str:
    return str(found.values.get(field, ""))
