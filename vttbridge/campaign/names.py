"""From what someone typed to the one character it means."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rapidfuzz import fuzz, process

from vttbridge.rules.character import Character
from vttbridge.rules.events import ROLES, Add, Event, Rest, Travel
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import fold, listed

Cast = Mapping[str, Character]


def find(cast: Cast, name: str, *, for_player: bool = False) -> Character:
    """By name, then alias, then first words, then prefix. Several matches, or a mere likeness, are refused."""
    wanted = fold(name)
    if (who := cast.get(wanted)) and fold(who.name) == wanted and not (for_player and who.hidden):
        return who
    everyone = [who for who in cast.values() if not (for_player and who.hidden)]
    fitting = matches(everyone, wanted)
    if len(fitting) == 1:
        return fitting[0]
    if names := tuple(who.name for who in fitting):
        raise Refusal("ambiguous_name", f'"{name}" fits {listed(names)}. Say which.', names)
    alike = process.extract(
        wanted, {who.name: fold(who.name) for who in everyone}, scorer=fuzz.ratio, score_cutoff=60
    )
    names = tuple(match[2] for match in alike)
    in_play = (
        f"In play: {listed(who.name for who in everyone)}." if everyone else "Link a sheet, or add someone."
    )
    advice = f"Did you mean {listed(names, 'or')}?" if names else in_play
    raise Refusal("unknown_name", f'Nobody is called "{name}". {advice}', names)


def matches(everyone: Iterable[Character], wanted: str) -> list[Character]:
    """Those whom a folded name fits best."""
    ranked: list[list[Character]] = [[], [], [], []]
    for who in everyone if wanted else ():
        names = [fold(name) for name in (who.name, *who.aliases)]
        if wanted in names:
            ranked[names[0] != wanted].append(who)
        elif rests := [name[len(wanted) :] for name in names if name.startswith(wanted)]:
            if any(rest[0] == " " for rest in rests):
                ranked[2].append(who)
            # "Raider 1" is not short for "Raider 12".
            elif not (wanted[-1].isdigit() and all(rest[0].isdigit() for rest in rests)):
                ranked[3].append(who)
    return next((rank for rank in ranked if rank), [])


def settle(event: Event, cast: Cast, *, for_player: bool = False) -> Event:
    """The event with keys for names, so that it means the same people whenever it is resolved again."""

    def key(name: str) -> str:
        return find(cast, name, for_player=for_player).key

    settled: dict[str, Any] = {role: key(name) for role in ROLES if (name := getattr(event, role, None))}
    if any("@" in die for die in event.rolls) and not isinstance(event, Add):
        parts = ((*die.partition("@"), faces) for die, faces in event.rolls.items())
        settled["rolls"] = {f"{die}@{key(name)}" if at else die: faces for die, at, name, faces in parts}
    if isinstance(event, Rest | Travel):
        settled["who"] = tuple(map(key, event.who))
    if isinstance(event, Add):
        settled |= {"rolls": {fold(die): faces for die, faces in event.rolls.items()}}
        settled |= {"first_number": _next_number(event.name, cast)} if event.count else {}
    return replace(event, **settled)


def _next_number(name: str, cast: Cast) -> int:
    """Reinforcements carry on from the last of their kind."""
    numbered = re.compile(rf"{re.escape(fold(name))} ([0-9]+)")
    return 1 + max(
        (int(match[1]) for who in cast.values() if (match := numbered.fullmatch(fold(who.name)))), default=0
    )
