"""Holds on a whole workbook, and on cells that we may have hit by mistake."""

from sheets_schema.grid import Book, Value
from vttbridge.sync.link import Keep, Link, Problem, Stray, problem_id


def check_marks(link: Link, spreadsheet: str, marks: set[int] | None, decisions: dict[str, Keep]) -> None:
    """Hold the workbook if it and the database have not lived through the same batches."""
    newest = max(marks) if marks else link.confirmed_mark
    if newest in (batch.mark for batch in link.sent):
        # A late batch can bring back a deleted log tab, with only its own old mark in it.
        link.confirmed_mark = min(link.confirmed_mark, newest)
    if link.hold and (keep := decisions.get(link.hold.id)):
        link.hold, link.sent, link.strays, link.log = None, [], [], None
        link.last_mark, link.confirmed_mark = max(link.last_mark, newest), newest
        for seat in link.seats.values():
            seat.fields, seat.keep = [], keep
    elif link.confirmed_mark <= newest <= link.last_mark:
        link.hold = link.hold if not marks else None
    else:
        ahead = newest > link.last_mark
        cause = (
            "is newer than this database, as after restoring a backup"
            if ahead
            else "has gone back to an earlier version"
        )
        link.hold = Problem(
            problem_id("workbook", spreadsheet, link.confirmed_mark),
            "ahead" if ahead else "behind",
            f"{link.title} {cause}. Nothing is read or written until you say which is right.",
            choices={"sheet": "Take HP and injuries from the sheet", "ours": "Write ours to the sheet"},
        )


def settle_strays(link: Link, decisions: dict[str, Keep]) -> None:
    for stray in [stray for stray in link.strays if stray.id in decisions]:
        if decisions[stray.id] == "ours" and not stray.formula:
            stray.sure = True
        else:
            link.strays.remove(stray)


def stray_problem(stray: Stray, book: Book) -> Problem:
    cause = f"Rows or columns moved just as we wrote {_shown(stray.wrote)}, and it"
    if stray.formula:
        cure = "Type it in again, checking its references, or use File > Version history."
        return Problem(
            stray.id,
            "formula_hit",
            f"{cause} replaced the formula at {book.a1(stray.at)}: {stray.formula} {cure}",
        )
    return Problem(
        stray.id,
        "cell_hit",
        f"{cause} may have landed in {book.a1(stray.at)}, which held {_shown(stray.was)} when we last looked.",
        choices={"ours": f"Put back {_shown(stray.was)}", "sheet": "Leave the cell as it is"},
    )


def _shown(value: Value) -> str:
    return "a blank" if value is None else f'"{value}"' if isinstance(value, str) else str(value)
