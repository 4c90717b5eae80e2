"""The parts of a line that are the DM's own words: a new name, a note, an injury."""

import re

from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import quoted
from vttbridge.web.line.details import read_detail
from vttbridge.web.line.draft import Draft
from vttbridge.web.line.vocabulary import NEGATIONS
from vttbridge.web.line.words import MARKS, is_dice, is_quoted

_ENDS_A_NAME = frozenset((",", ";", ":", "with", "in", "and", "wearing", "wielding", *NEGATIONS))
_NATURAL_WEAPONS = ("bite", "claw", "claws", "fist", "gore", "horn", "kick", "sting", "tusk", "tusks")


def read_newcomer(draft: Draft) -> None:
    """The count and name in "add 6 Raider con 12". The name runs up to the first thing that describes him."""
    words = draft.words
    if words.peek()[:1] not in "+-" and (count := words.number()) is not None:
        draft.put("count", count)
    words.accept("a", "an")
    if (name := words.quotation()) is None:
        start = words.at
        words.take()
        while words and not _describes(draft, second=words.at == start + 1):
            if words.typed(1).islower() and len(words.peek()) > 4 and draft.likely_word():
                raise Refusal(
                    "bad_line", f"{draft.stuck()} If it is part of the name, put the name in quotes."
                )
            words.take()
        count, words.at = words.at - start, start
        name = words.take(count).rstrip(".!")
    draft.put("name", name)


def _describes(draft: Draft, *, second: bool) -> bool:
    words, word = draft.words, draft.words.peek()
    if draft.glossary.is_class(word):
        # "Orc Shaman" is a name, but "Orc shaman" and "Orc Shaman 3" have a class.
        return not words.typed(1).istitle() or words.peek(1).isdigit()
    if (
        word not in MARKS
        and word not in ("the", "of")
        and draft.glossary.measure(words, draft.vocabulary.keys)
    ):
        last = words.text[slice(*words.spans[words.at - 1])]
        if not second and last.islower():
            raise draft.refusal(
                f"{quoted(last)} could belong to the name or to the gear. Put a comma after the name."
            )
        return True
    if re.fullmatch("x[0-9]+", word):
        raise draft.refusal("Put the number before the name.")
    start = words.at
    described = words.phrase(draft.vocabulary.fields) or words.phrase(draft.vocabulary.values)
    words.at = start
    number = word.isdigit() and words.peek(1) == "hp" and not words.peek(2)[:1].isdigit()
    if described or number or word in _ENDS_A_NAME or is_dice(word):
        return True
    if is_dice(words.peek(1)) and word not in _NATURAL_WEAPONS:
        raise draft.refusal(f'Put "hp" before the {words.peek(1)}, or a comma before the weapon.')
    return is_dice(words.peek(1))


def read_note(draft: Draft) -> None:
    words, start = draft.words, draft.words.at
    if ":" in words.folded:
        words.accept("on", "about", "for")
        name = words.typed(max(words.folded.index(":") - words.at, 0))
        who = draft.people.only(name)
        if who:
            draft.put("target", who.name)
        words.at = words.folded.index(":") if who else start
    words.accept(":", ",")
    draft.put("text", words.rest())


def read_injury_words(draft: Draft) -> bool:
    """Text in quotes or after a colon; and, to reword or erase, the words that pick out the injury."""
    words, action = draft.words, draft.body.get("action")
    if "target" not in draft.body and not is_quoted(words.peek()):
        return False
    picking = action in ("reword", "remove") and not draft.body.keys() & {"which", "text"}
    if words.accept(":", "as", *(["to"] if action == "reword" else [])):
        words.accept(":")
        draft.put("which" if action == "remove" else "text", words.rest())
    elif is_quoted(words.peek()):
        draft.put("which" if picking else "text", words.quotation())
    elif picking and words.peek() not in (*draft.vocabulary.values, *MARKS, "'s", "which", "text", "kind"):
        count = 1
        while words.peek(count) not in ("", "as", "to", ":", "."):
            count += 1
        draft.put("which", words.take(count))
    elif not read_detail(draft):
        if draft.verb.implies:
            return False
        draft.put("text", words.rest())
    return True
