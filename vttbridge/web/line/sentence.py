"""A whole line: [who] verb [whom] details."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from vttbridge.campaign.posting import require_players_may_post
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import listed, quoted
from vttbridge.web.line.details import read_detail, wants_object
from vttbridge.web.line.draft import Draft
from vttbridge.web.line.free_text import read_injury_words, read_newcomer, read_note
from vttbridge.web.line.gear import glossary_of
from vttbridge.web.line.people import People
from vttbridge.web.line.verbs import (
    AIMS,
    CASTS,
    CURES,
    DIES,
    EXAMPLES,
    HEALS,
    HITS,
    KILLS,
    STABS,
    TAKES,
    TIME,
    VERBS,
    Verb,
    advice,
)
from vttbridge.web.line.vocabulary import NATURAL, ROLLED, VOCABULARIES
from vttbridge.web.line.words import SMALL, Words, number_in, slip_for
from vttbridge.web.schemas import SCHEMAS

PLAIN_CURE = "cure light wounds"
_CROWDS = frozenset(("party", "everyone", "we"))
_BEFORE_A_VERB = (SMALL - {"is"}) | _CROWDS
_TO_HIT = frozenset((*ROLLED, *NATURAL, "d20", "1d20", "attack", "total", "ac", "ac_hit", "aim", "aiming"))
_AFTER_A_SUBJECT = {"and", ",", *(phrase.split()[0] for phrase in VERBS)}


@dataclass(frozen=True)
class Setting:
    """What a line is read against."""

    people: People
    rules: RuleSet
    speaker: str | None = None
    targets: Sequence[str] = ()


def read_line(text: str, setting: Setting) -> dict[str, Any]:
    """The body of the event that a line means."""
    draft = Draft(Words(text), setting.people, glossary_of(setting.rules), setting.speaker)
    subjects, verb = _opening(draft)
    if setting.people.for_player:
        require_players_may_post(verb.event)
    draft.begin(verb)
    if len(subjects) > 1 and verb.subject != "who":
        raise draft.refusal(f"That names {listed(subjects)}. Send one line for each.")
    for draft.subject in subjects:
        if verb.subject:
            draft.put(verb.subject, draft.subject)
    _details(draft)
    _fill_in(draft, setting)
    return _finished(draft, setting.rules)


def _opening(draft: Draft) -> tuple[list[str], Verb]:
    words, subjects = draft.words, list[str]()
    while words:
        start = words.at
        if name := draft.name():
            subjects.append(name)
            # Someone called Hold or Scar does not take the verb away.
            if not start and words.folded[0] in VERBS and words.peek() not in _AFTER_A_SUBJECT:
                words.at = 1
                return [], VERBS[words.folded[0]]
        elif verb := _verb(draft):
            # Otherwise "everyone takes 3" would fall on the speaker alone.
            if (
                verb.event not in ("time", "rest", "travel")
                and not subjects
                and _CROWDS & {*words.folded[:start]}
            ):
                raise Refusal("bad_line", f"Send one line for each of them. {advice(verb.event)}")
            return subjects, verb
        elif not words.skip_small(_BEFORE_A_VERB):
            subjects.append(_stranger(draft, named=bool(subjects)))
    missing = f"Say what {listed(subjects)} does." if subjects else "The line is empty."
    raise Refusal("bad_line", f'{missing} {advice("hit")}. "help" lists the rest.')


def _verb(draft: Draft) -> Verb | None:
    """Take the verb. A cure's name or a length of time is its own verb, and is left to be read."""
    words = draft.words
    if words.peek() not in SMALL and words.peek() != "heal" and draft.glossary.measure(words, ("spell",)):
        return HEALS
    if words.peek(1) in VOCABULARIES["time"].units and (
        number_in(words.peek()) or words.peek() in ("a", "an")
    ):
        return TIME
    if words.peek() == "cures":
        # So that "cures serious wounds" holds the name of a spell.
        words.folded[words.at] = "cure"
        return _verb(draft)
    verb = words.phrase(VERBS)
    if verb is STABS and _has_landed(words.folded[words.at :]):
        return HITS
    return HEALS if verb is CASTS and draft.glossary.measure(words, ("spell",)) else verb


def _has_landed(rest: list[str]) -> bool:
    """Whoever says "stabs Osric for 4" has rolled to hit already."""
    return _TO_HIT.isdisjoint(rest) and any(a == "for" and number_in(b) for a, b in pairwise(rest))


def _stranger(draft: Draft, *, named: bool) -> str:
    """The words before the verb are no plain name. Find whom they mean after all, or say what is wrong."""
    words = draft.words
    count = next((n for n, word in enumerate(words.folded[words.at :]) if word in VERBS and n), None)
    if count and (not named or words.peek(-1) in ("and", ",")):
        return draft.people.find(words.take(count)).name
    trouble = f"{quoted(words.typed(1))} is not a name or a verb."
    if near := slip_for(words.peek(), [*VERBS, *EXAMPLES, "help"]):
        raise Refusal("bad_line", f"{trouble} Did you mean {quoted(words.with_word(near))}?")
    topic = "hit" if VOCABULARIES["time"].units.keys().isdisjoint(words.folded) else "time"
    raise Refusal("bad_line", f'{trouble} {advice(topic)}. "help" lists the rest.')


def _details(draft: Draft) -> None:
    words, event = draft.words, draft.verb.event
    if event == "add":
        read_newcomer(draft)
    elif event == "note":
        read_note(draft)
    while words:
        if (event == "injury" and read_injury_words(draft)) or read_detail(draft):
            continue
        if not wants_object(draft) or not words.peek()[:1].isalpha():
            raise draft.stuck()
        count = max(words.run(draft), 1)
        try:
            draft.put(draft.verb.object or "", draft.people.find(words.typed(count)).name)
            words.take(count)
        except Refusal as nobody:
            no_name = not nobody.candidates and (words.peek() in draft or draft.likely_word())
            raise (draft.stuck() if no_name else nobody) from None


def _fill_in(draft: Draft, setting: Setting) -> None:
    """Whoever the line leaves out comes from the tabletop: the speaker acts, on the target."""
    body, verb, fields = draft.body, draft.verb, SCHEMAS[draft.verb.event].fields
    if "target" not in body and "target" in fields and fields["target"].required:
        body["target"] = _target(draft, setting)
    if not (role := verb.subject) or role in body or role == "who":
        return
    if fields[role].required:
        if not setting.speaker:
            raise draft.refusal("Say who does it.")
        body[role] = setting.people.find(setting.speaker).name
    elif (who := setting.people.only(setting.speaker or "")) and who.name != body["target"]:
        body[role] = who.name


def _target(draft: Draft, setting: Setting) -> str:
    targets = tuple(dict.fromkeys(setting.targets))
    if len(targets) > 1:
        raise Refusal("ambiguous_name", f"{listed(targets)} are all targeted. Name one in the line.", targets)
    by_speaker = draft.verb.subject == "target"
    if targets:
        target = setting.people.find(targets[0]).name
        speaker = setting.people.only(setting.speaker or "") if by_speaker else None
        # "Osric heals 5" may be what he does to the target, or what happens to him.
        either_way = draft.verb.event == "damage" or (draft.verb is HEALS and "spell" not in draft.body)
        if either_way and draft.subject not in (None, target):
            both = (draft.subject or "", target)
            raise Refusal(
                "ambiguous_name", f"Name whom it falls on after the verb: {listed(both, 'or')}.", both
            )
        if speaker and speaker.name != target:
            lines = (quoted(f"{name} {draft.words.text}") for name in (speaker.name, target))
            raise Refusal("ambiguous_name", f"Say who: {listed(lines, 'or')}.", (speaker.name, target))
        return target
    if by_speaker and setting.speaker:
        return setting.people.find(setting.speaker).name
    if draft.verb is HEALS and draft.subject and "spell" not in draft.body:
        return draft.subject
    raise draft.refusal("Say to whom it happens.")


def _finished(draft: Draft, rules: RuleSet) -> dict[str, Any]:
    body = draft.body
    if draft.verb is KILLS or draft.verb is DIES:
        if len(body) > 2:
            raise draft.refusal('For a blow, say "hits". Otherwise say only who dies.')
        body["hp"] = rules.characters.dead_at
    if draft.verb is AIMS and "aim" not in body:
        raise draft.refusal("Say where the blow is aimed.")
    if draft.verb is CURES and not body.keys() & {"spell", "amount"}:
        body["spell"] = PLAIN_CURE
    if draft.verb is TAKES and "location" not in body and "location" not in body.get("rolls", ()):
        if body.keys() & {"attacker", "weapon", "critical"}:
            raise draft.refusal('Give the place too, or say "hits", so that armour can count.')
        body["type"] = "damage"
    return body
