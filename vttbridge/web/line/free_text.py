"""The parts of a line that are the DM's own words: a new name, a note, an injury."""

import re

from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import quoted
from vttbridge.web.line.details import read_detail
from vttbridge.web.line.draft import Draft
from vttbridge.web.line.verbs import advice
from vttbridge.web.line.vocabulary import NEGATIONS, VOCABULARIES
from vttbridge.web.line.words import MARKS, SMALL, is_dice, is_quoted

_ENDS_A_NAME = frozenset((",", ";", ":", "with", "in", "and", "wearing", "wielding", *NEGATIONS))
# As in "add 3 hp to Osric" and "add Troll HD 6 AC4".
_NO_NAME = re.compile(r"to|hd|(?:hd|hp|ac|thac0|con|str|dex)[0-9]+")
_PLURALS = (
    (re.compile(r"(?<=[lr])ves$"), "f"),
    (re.compile(r"(?:(?<=[cs]h)|(?<=ss)|(?<=x))es$|(?<=[^\W\dsui])s$"), ""),
)
_NATURAL_WEAPONS = ("bite", "claw", "claws", "fist", "gore", "horn", "kick", "sting", "tusk", "tusks")


def read_newcomer(draft: Draft) -> None:
    """The count and name in "add 6 Raider con 12". The name runs up to the first thing that describes him."""
    words = draft.words
    if words.peek()[:1] not in "+-" and (count := words.number()) is not None:
        draft.put("count", count)
        words.accept("x", "more")
    elif words.accept("another"):
        draft.put("count", 1)
    words.accept("a", "an")
    if (name := words.quotation()) is None:
        name = _plain_name(draft)
        name = _singular(name) if draft.body.get("count", 1) > 1 else name
    draft.put("name", name)


def _plain_name(draft: Draft) -> str:
    words, start = draft.words, draft.words.at
    if is_dice(words.peek()):
        raise draft.refusal("Roll how many there are, and give the number.")
    if "count" in draft.body and words.peek() in VOCABULARIES["time"].units:
        raise Refusal("bad_line", f'"add" is for characters. {advice("time")}')
    while words and (words.at == start or not _describes(draft, second=words.at == start + 1)):
        slip = words.at > start and words.typed(1).islower() and len(words.peek()) > 4 and draft.likely_word()
        if slip or _NO_NAME.fullmatch(words.peek()):
            raise Refusal("bad_line", f"{draft.stuck()} If it is part of the name, put the name in quotes.")
        words.take()
    # The "the" of "Bob the fighter" goes with his class.
    count, words.at = words.at - start - (words.peek(-1) == "the"), start
    return words.take(count).rstrip(".!")


def _singular(name: str) -> str:
    """So that "add 6 raiders" makes a raider 3, and not a raiders 3."""
    if SMALL.isdisjoint(name.split()):
        for plural, singular in _PLURALS:
            if plural.search(name):
                return plural.sub(singular, name)
    return name


def _describes(draft: Draft, *, second: bool) -> bool:
    words, word = draft.words, draft.words.peek()
    if words.peek(-1) == "the" and words.typed(1).istitle():
        return False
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
