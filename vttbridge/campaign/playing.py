"""Resolving one event into what the log keeps of it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from vttbridge.rules.card import card_of, infection_texts
from vttbridge.rules.character import Character, World
from vttbridge.rules.cup import Chance
from vttbridge.rules.events import Event
from vttbridge.rules.resolve import resolve
from vttbridge.rules.ruleset import RuleSet
from vttbridge.store.records import Before, Change, Outcome


@dataclass(frozen=True)
class Played:
    world: World
    outcome: Outcome
    before: Before


def seeded(salt: str, entry_id: str) -> Chance:
    """The service's dice follow from the event's id, so each die stands however often it is resolved."""

    def chance(label: str, sides: int) -> int:
        digest = hashlib.blake2b(f"{entry_id}\n{label}".encode(), key=salt.encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1

    return chance


def play(world: World, event: Event, rules: RuleSet, chance: Chance, date: str) -> Played:
    result = resolve(world, event, rules, chance, date)
    then, now = world.characters, result.world.characters
    altered = {key: then.get(key) for key in result.involved if then.get(key) is not now.get(key)}
    changed = [now[key] for key, was in altered.items() if key in now and differs(was, now[key])]

    def die_name(label: str) -> str:
        die, at, key = label.partition("@")
        return f"{die}@{now[key].name}" if at else die

    outcome = Outcome(
        " ".join(result.summary.for_dm),
        " ".join(result.summary.for_players),
        result.world.clock,
        tuple(result.steps.for_dm),
        tuple(result.steps.for_players),
        {die_name(label): faces for label, faces in result.rolls.items()},
        tuple(card_of(who, result.world.clock, rules) for who in changed),
        changes_between(world, result.world, result.involved),
    )
    return Played(result.world, outcome, Before(world.clock, altered))


def changes_between(then: World, now: World, keys: Iterable[str]) -> tuple[Change, ...]:
    return tuple(_change(then.characters.get(key), now.characters.get(key)) for key in keys)


def differs(was: Character | None, who: Character | None) -> bool:
    """Whether there is a change to see: taking part is not one."""
    if not who or not was:
        return who is not was
    return who != (was if was.played == who.played else replace(was, played=who.played, hidden=who.hidden))


def _change(was: Character | None, now: Character | None) -> Change:
    who = now or was
    assert who
    return Change(
        who.key,
        who.name,
        was.hp if was else None,
        now.hp if now else None,
        who.max_hp,
        who.npc,
        who.hidden,
        died=bool(was and who.dead and not was.dead),
        gained=_gained(was, now) if was and now else (),
    )


def _gained(was: Character, now: Character) -> tuple[str, ...]:
    new, old = ([*(injury.text for injury in who.injuries), *infection_texts(who)] for who in (now, was))
    for text in old:
        if text in new:
            new.remove(text)
    return tuple(new)
