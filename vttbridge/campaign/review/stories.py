"""What a run of entries did to each character."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from vttbridge.rules.card import Card
from vttbridge.rules.character import GRADES, Character
from vttbridge.store.records import AMENDMENTS, Change, Entry

# Their summary has a sentence for each of any number of characters.
_PASSING = ("time", "rest", "travel")
_REWORDING = ("injury", "hand_edit")
_NAME_END = re.compile(r"[ ']")


@dataclass(frozen=True, slots=True)
class Mark:
    kind: Literal["scar", "maiming", "infection"]
    text: str


@dataclass(frozen=True, slots=True)
class Line:
    """An event, in the reader's words."""

    place: int
    seq: int
    at: float
    clock: int
    text: str


@dataclass(frozen=True, slots=True)
class Turn:
    """What one event did to one character. HP is None while he is out of play, and if the reader may not know it."""

    line: Line
    key: str
    name: str
    npc: bool
    before: int | None
    after: int | None
    max_hp: int | None
    joined: bool
    left: bool
    died: bool
    lives: bool
    gained: tuple[Mark, ...]
    dropped: tuple[str, ...]

    @property
    def change(self) -> int:
        return 0 if self.before is None or self.after is None else self.after - self.before


@dataclass(slots=True)
class Story:
    turns: list[Turn] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    died: bool = False

    @property
    def last(self) -> Turn:
        return self.turns[-1]

    @property
    def points(self) -> list[int]:
        """Every HP that he had, in order."""
        return [hp for turn in self.turns for hp in (turn.before, turn.after) if hp is not None]

    @property
    def eventful(self) -> bool:
        return len(self.turns) > 1 or not self.last.joined

    def add(self, turn: Turn) -> None:
        self.turns.append(turn)
        self.died = (self.died or turn.died) and not turn.lives
        reworded = len(turn.dropped) == len(turn.gained) == 1
        new = [] if reworded else list(turn.gained)
        for text in turn.dropped:
            if mark := next((mark for mark in self.marks if mark.text == text), None):
                self.marks.remove(mark)
                new = list(turn.gained)
        self.marks += new


def line_of(entry: Entry, *, public: bool, text: str | None = None) -> Line:
    outcome = entry.outcome
    told = text or (outcome.public_summary if public else outcome.summary)
    return Line(entry.place, entry.seq, entry.at, outcome.clock, told)


def kind_of(entry: Entry) -> str:
    return entry.correction.type if entry.correction else entry.type


def turns_of(entry: Entry, *, public: bool, key: str | None = None) -> Iterator[Turn]:
    """An undo or a correction has none: the events that it changed are rewritten."""
    if not entry.standing or entry.type in AMENDMENTS or not entry.before:
        return
    kind, line = kind_of(entry), line_of(entry, public=public)
    cards = {card.name: card for card in entry.outcome.characters}
    own = _own_sentences(entry, public) if kind in _PASSING else None
    for change in entry.outcome.changes:
        card, veiled = cards.get(change.name), public and change.npc
        if (key and change.key != key) or (public and change.hidden):
            continue
        if not card and change.hp_after is not None:
            continue
        if own is not None:
            if change.name not in own and (veiled or change.hp_before == change.hp_after):
                continue
            line = line_of(entry, public=public, text=own.get(change.name) or own[""])
        yield _turn(line, change, entry.before.characters.get(change.key), card, kind, veiled)


def stories_of(turns: Iterable[Turn]) -> list[Story]:
    stories, current = list[Story](), dict[str, Story]()
    for turn in sorted(turns, key=lambda turn: (turn.line.place, turn.line.seq)):
        # A newcomer may take the name, and so the key, of someone who has left.
        if turn.joined or turn.key not in current:
            stories.append(Story())
            current[turn.key] = stories[-1]
        current[turn.key].add(turn)
    return stories


def _turn(
    line: Line, change: Change, was: Character | None, card: Card | None, kind: str, veiled: bool
) -> Turn:
    before, after, max_hp = (None,) * 3 if veiled else (change.hp_before, change.hp_after, change.max_hp)
    gained = _marks(change, was, card) if was and card else ()
    dropped = _dropped(was, card) if was and card and kind in _REWORDING else ()
    joined, left = change.hp_before is None, change.hp_after is None
    lives = bool(card and "dead" not in card.status)
    return Turn(
        line, change.key, change.name, change.npc, before, after, max_hp,
        joined, left, change.died, lives, gained, dropped,
    )  # fmt: skip


def _marks(change: Change, was: Character, card: Card) -> tuple[Mark, ...]:
    eased = (
        was.infection and card.infection and GRADES.index(card.infection) < GRADES.index(was.infection.grade)
    )
    marks = (
        Mark("scar" if text in card.scars else "maiming" if text in card.maimings else "infection", text)
        for text in change.gained
    )
    return tuple(mark for mark in marks if not (eased and mark.kind == "infection"))


def _dropped(was: Character, card: Card) -> tuple[str, ...]:
    return tuple(
        (Counter(injury.text for injury in was.injuries) - Counter(card.scars + card.maimings)).elements()
    )


def _own_sentences(entry: Entry, public: bool) -> dict[str, str]:
    """By name: how the time passed, and then only what is said of him. Under "" is the opening alone."""
    outcome = entry.outcome
    summary, steps = (
        (outcome.public_summary, outcome.public_steps) if public else (outcome.summary, outcome.steps)
    )
    said, read = list[str](), 0
    for step in steps:
        if summary.startswith(step, read):
            said.append(step)
            read += len(step) + 1
    opening = said[0] if said else summary
    names, own = {change.name for change in outcome.changes}, {"": opening}
    for sentence in said[1:]:
        starts = (sentence[: end.start()] for end in _NAME_END.finditer(sentence))
        if name := max((start for start in starts if start in names), key=len, default=None):
            own[name] = f"{own.get(name, opening)} {sentence}"
    return own
