"""Changing the past: wind the world back, then resolve what followed with the dice and rules that it had."""

from dataclasses import dataclass

from msgspec import structs

from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.playing import play, seeded
from vttbridge.rules.character import World
from vttbridge.rules.refusal import Refusal
from vttbridge.store.records import AMENDMENTS, Affected, Before, Entry


@dataclass(frozen=True)
class Replay:
    world: World
    entries: list[Entry]
    """Those that were given, as they now stand."""


def in_play_order(entries: list[Entry], first: tuple[int, int]) -> list[Entry]:
    """The events from a (place, seq) on."""
    events = (
        entry for entry in entries if entry.type not in AMENDMENTS and (entry.place, entry.seq) >= first
    )
    return sorted(events, key=lambda entry: (entry.place, entry.seq))


def rewind(world: World, events: list[Entry]) -> World:
    clock, characters = world.clock, dict(world.characters)
    for before in reversed([entry.before for entry in events if entry.before]):
        clock = before.clock
        for key, who in before.characters.items():
            if who:
                characters[key] = who
            else:
                characters.pop(key, None)
    return World(clock, characters)


def replay(campaign: Campaign, salt: str, world: World, events: list[Entry]) -> Replay:
    replayed = []
    for entry in events:
        outcome, before, void, secret = entry.outcome, Before(world.clock), "", entry.secret
        if not entry.undone and entry.in_force:
            event, rules = entry.in_force.event, campaign.rules(entry.rule_set)
            try:
                played = play(world, event, rules, seeded(salt, entry.id), entry.date)
                world, outcome, before = played.world, played.outcome, played.before
                secret = event.secret or not outcome.public_summary
            except Refusal as refusal:
                void = str(refusal)
        first = entry.first_outcome or (entry.outcome if outcome != entry.outcome else None)
        replayed.append(
            structs.replace(
                entry, outcome=outcome, before=before, void=void, secret=secret, first_outcome=first
            )
        )
    return Replay(world, replayed)


def altered(old: list[Entry], new: list[Entry]) -> list[tuple[Entry, Entry]]:
    return [(was, now) for was, now in zip(old, new, strict=True) if was != now]


def affected(pairs: list[tuple[Entry, Entry]]) -> tuple[Affected, ...]:
    return tuple(
        Affected(
            now.id, f"{was.outcome.summary} ({now.void})" if now.void else now.outcome.summary, not now.void
        )
        for was, now in pairs
        if not now.undone and (bool(was.void) != bool(now.void) or _came_out_differently(was, now))
    )


def _came_out_differently(was: Entry, now: Entry) -> bool:
    """Words alone are no change, since an earlier version may have chosen them."""
    alike = (was.before, was.outcome.changes) == (now.before, now.outcome.changes)
    return not alike and was.outcome.summary != now.outcome.summary
