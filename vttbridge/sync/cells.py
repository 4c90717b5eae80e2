"""What a character's cells should hold, and the writes that would make them so."""

from sheets_schema import Found
from sheets_schema.grid import Book
from vttbridge.rules.card import infection_texts, status_of
from vttbridge.rules.character import Character
from vttbridge.rules.words import fold
from vttbridge.sync.entries import lacking, rewritten, words_in
from vttbridge.sync.link import Seat, Write

KINDS = {"scarring": "scar", "maiming": "maiming"}
TEXT_FIELDS = ("scarring", "maiming", "infection", "status")
# Google counts in UTF-16, where a character may take two of its 50,000.
LONGEST_TEXT = 25_000


def our_entries(who: Character, field: str) -> list[str]:
    if field in KINDS:
        return [injury.text for injury in who.injuries if injury.kind == KINDS[field] and not injury.typed]
    return infection_texts(who) if field == "infection" else status_of(who)


def waiting(seat: Seat, who: Character) -> list[str]:
    """The fields whose cells are behind."""
    return [field for field in seat.writable if field in seat.fill or _is_behind(seat, who, field)]


def writes_for(seat: Seat, who: Character, found: Found, book: Book) -> list[Write]:
    writes = []
    for field in waiting(seat, who):
        at = found.target(field)
        old = book.cell(at).value
        if field == "hp":
            both = who.max_hp if found.cells.get("max_hp") == at else None
            new = found.hp_literal(who.hp, who.max_hp)
            writes.append(Write(at, old, new, who.key, field, who.hp, max_hp=both))
        elif field == "max_hp":
            writes.append(Write(at, old, who.max_hp, who.key, field, who.max_hp))
        else:
            text, wanted = str(seat.values.get(field, "")), _wanted(seat, who, field)
            new = rewritten(text, seat.entries.get(field, []), wanted, is_status=field == "status")
            if new == text:
                seat.entries[field] = wanted
            else:
                writes.append(Write(at, old, new or None, who.key, field, new or None, wanted))
    return writes


def confirm(seat: Seat, write: Write, head: int) -> None:
    """The write has reached its cell."""
    seat.values.pop(write.field, None)
    seat.values |= {} if write.value is None else {write.field: write.value}
    seat.fill = [field for field in seat.fill if field != write.field]
    if write.field == "hp" and isinstance(write.value, int):
        seat.hp, seat.hp_seq = write.value, head
        seat.values |= {"max_hp": write.max_hp} if write.max_hp else {}
    elif write.field in TEXT_FIELDS:
        seat.entries[write.field] = write.entries


def _is_behind(seat: Seat, who: Character, field: str) -> bool:
    if field not in TEXT_FIELDS:
        return field == "hp" and who.hp != (who.max_hp if seat.hp is None else seat.hp)
    wanted, written = _wanted(seat, who, field), seat.entries.get(field, [])
    return wanted != written and bool(lacking(wanted, written) or lacking(written, wanted))


def _wanted(seat: Seat, who: Character, field: str) -> list[str]:
    entries = our_entries(who, field)
    if field != "status" or not entries:
        return entries
    # Someone may have typed "dead" already.
    theirs = lacking(words_in(str(seat.values.get(field, ""))), seat.entries.get(field, []))
    return [word for word in entries if word not in map(fold, theirs)]
