"""An event as far as it has been read."""

from dataclasses import dataclass, field
from typing import Any

from vttbridge.rules.body import LOCATION_WORDS
from vttbridge.rules.cup import DIE_NAMES
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import quoted
from vttbridge.web.line.gear import Glossary
from vttbridge.web.line.people import People
from vttbridge.web.line.verbs import Verb, advice
from vttbridge.web.line.vocabulary import RESERVED, ROLLED, VOCABULARIES, Vocabulary
from vttbridge.web.line.words import Words, slip_for

LISTS = ("who", "conditions", "aliases")


@dataclass
class Draft:
    words: Words
    people: People
    glossary: Glossary
    speaker: str | None
    verb: Verb = field(init=False)
    vocabulary: Vocabulary = field(init=False)
    subject: str | None = None
    body: dict[str, Any] = field(default_factory=dict)

    def __contains__(self, word: object) -> bool:
        """Whether a word means something in a line, and so is not short for a name."""
        return word in RESERVED or word in self.glossary.words

    def begin(self, verb: Verb) -> None:
        self.verb, self.vocabulary = verb, VOCABULARIES[verb.event]
        self.body = {"type": verb.event, **verb.implies}

    def put(self, key: str, value: Any) -> None:
        earlier = self.body.get(key)
        if key in LISTS:
            self.body[key] = [*(earlier or ()), *(value if isinstance(value, list) else [value])]
        elif earlier in (None, value) and (earlier is None or key in self.verb.implies or value is True):
            self.body[key] = value
        else:
            both = f"{quoted(str(earlier))} and {quoted(str(value))}"
            raise self.refusal(f'The line gives "{key}" twice: {both}. Send one event at a time.')

    def roll(self, die: str, face: int | str) -> None:
        rolls = self.body.setdefault("rolls", {})
        earlier = rolls.get(die, [])
        rolls[die] = [*(earlier if isinstance(earlier, list) else [earlier]), face] if die in rolls else face

    def name(self) -> str | None:
        """Take the name that starts here, if one does."""
        if who := self.people.take(self.words, self):
            return who.name
        me = self.speaker if self.words.peek() in ("i", "me", "myself") else None
        own = self.subject if self.words.peek() in ("himself", "herself", "themselves", "itself") else None
        self.words.at += bool(me or own)
        return self.people.find(me).name if me else own

    def likely_word(self) -> str | None:
        """The word that the next one looks like a slip for."""
        known = {*self.vocabulary.words, *LOCATION_WORDS, *DIE_NAMES, *ROLLED, *self.glossary.words}
        return slip_for(self.words.peek(), known | self.glossary.classes)

    def stuck(self) -> Refusal:
        word, typed = self.words.peek(), quoted(self.words.typed(1))
        if word in ("+", "-"):
            return self.refusal(f"The {typed} has no number after it.")
        if who := self.people.only(word) if word.isalpha() and word not in self else None:
            return self.refusal(f"That names {who.name} as well. Send one line for each.")
        if likely := self.likely_word():
            line = quoted(self.words.with_word(likely))
            return Refusal("bad_line", f"{typed} has no place in that line. Did you mean {line}?")
        return self.refusal(f"{typed} has no place in that line.")

    def refusal(self, trouble: str) -> Refusal:
        return Refusal("bad_line", f"{trouble} {advice(self.verb.event)}")
