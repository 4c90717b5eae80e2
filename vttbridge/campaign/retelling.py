"""Saying what an undo or a correction came to."""

from vttbridge.campaign.playing import changes_between, differs
from vttbridge.campaign.replay import Replay, affected, altered
from vttbridge.rules.card import card_of, status_of
from vttbridge.rules.character import Character, World
from vttbridge.rules.events import HandEdit, Set
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import counted, game_time, listed
from vttbridge.store.records import Affected, Entry, Outcome

# The summary is one line; the steps name every later event.
MOST_NAMED = 2


def retell(amendment: Entry, before: list[Entry], after: Replay, present: World, rules: RuleSet) -> Outcome:
    """`before` is the amended event and those that followed it, as they stood."""
    was, root, world = before[0], after.entries[0], after.world
    then, now = present.characters, world.characters
    keys = [key for key in {**then, **now} if differs(then.get(key), now.get(key))]
    changed = [now[key] for key in keys if key in now]
    later = affected(altered(before[1:], after.entries[1:]))
    verb = "Undone" if root.undone else "Corrected" if amendment.type == "correct" else "Restored"
    seqs = {entry.id: entry.seq for entry in before}
    since = [_later(event, seqs[event.id]) for event in later]
    clock = [f"The clock shows {game_time(world.clock)}."] if world.clock != present.clock else []
    told = [
        f"{verb}: {root.outcome.summary}",
        *_now(changed),
        *clock,
        *_outlived(was, root, after.entries[1:]),
    ]
    if root.void:
        told.insert(1, f"It no longer makes sense, so it is skipped: {root.void}")
    public = [
        f"{verb}: {root.outcome.public_summary}",
        *_now([who for who in changed if not who.npc]),
        *clock,
    ]
    # A skipped event's old line and the reason would be too much to read aloud.
    named = [_later(event, seqs[event.id], in_full=event.makes_sense) for event in later[:MOST_NAMED]]
    rest = f"{counted(len(later) - MOST_NAMED, 'more later event')} changed."
    return Outcome(
        summary=" ".join([*told, *named, *([rest] if len(later) > MOST_NAMED else [])]),
        public_summary=" ".join(public),
        clock=world.clock,
        steps=(*told, *since),
        public_steps=tuple(public),
        rolls={} if root.undone else root.outcome.rolls,
        characters=tuple(card_of(who, world.clock, rules) for who in changed),
        changes=changes_between(present, world, keys),
        affected=later,
    )


def _now(changed: list[Character]) -> list[str]:
    def state(who: Character) -> str:
        status = status_of(who)
        return f"{who.name} {who.hp}/{who.max_hp} HP" + (f" ({', '.join(status)})" if status else "")

    return [f"Now: {listed(map(state, changed))}."] if changed else []


def _later(event: Affected, seq: int, *, in_full: bool = True) -> str:
    verdict = f"Later, #{seq} {'is now' if event.makes_sense else 'no longer makes sense'}"
    return f"{verdict}: {event.summary}" if in_full else f"{verdict}."


def _outlived(was: Entry, root: Entry, later: list[Entry]) -> list[str]:
    hurt = {c.key: c.name for c in (*was.outcome.changes, *root.outcome.changes) if c.hp_before != c.hp_after}
    typed = {}
    for entry in later:
        if entry.standing and entry.in_force and entry.in_force.type in ("hand_edit", "set"):
            event = entry.in_force.event
            blanked = isinstance(event, HandEdit) and event.unhurt
            if (
                isinstance(event, HandEdit | Set)
                and event.target in hurt
                and (blanked or event.hp is not None)
            ):
                typed[event.target] = hurt[event.target]
    return [f"{name}'s HP was typed in afterwards, and that number stands." for name in typed.values()]
