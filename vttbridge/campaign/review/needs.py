"""What is left open at the table."""

from collections.abc import Iterator
from dataclasses import dataclass

from vttbridge.rules.card import infection_texts
from vttbridge.rules.character import Character, World
from vttbridge.rules.figures import minutes_to_live
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import duration, listed
from vttbridge.store.records import Entry


@dataclass(frozen=True, slots=True)
class Need:
    label: str
    text: str
    urgent: bool = False
    key: str | None = None
    """The character whose page shows more."""


def open_wounds(world: World, rules: RuleSet, *, public: bool) -> list[Need]:
    """The party's come first, and players get only those."""
    living = (who for who in world.characters.values() if not who.dead)
    seen = (who for who in living if not (public and (who.npc or who.hidden)))
    needs = [(who.npc, need) for who in seen for need in _needs_of(who, world, rules, public)]
    return [need for _, need in sorted(needs, key=lambda pair: (pair[0], not pair[1].urgent))]


def senseless(entry: Entry) -> Need:
    text = f"{entry.outcome.summary} This event of {entry.date} no longer makes sense. {entry.void}"
    key = next((change.key for change in entry.outcome.changes), None)
    return Need("Skipped", f"{text} Correct it, or undo it to put it away.", key=key)


def _needs_of(who: Character, world: World, rules: RuleSet, public: bool) -> Iterator[Need]:
    if who.bleeding:
        left = duration(minutes_to_live(who, world.clock, rules) or 0)
        how = "'s throat is open" if who.open_throat else " is still bleeding"
        yield Need("Bleeding", f"{who.name}{how}, with {left} to live if untended.", True, who.key)
    if who.blade:
        holder = world.characters.get(who.blade.holder)
        name = holder.name if holder and not (public and holder.hidden) else "Someone"
        yield Need("Blade", f"{name} has a blade at {who.name}'s throat.", True, who.key)
    if who.throat and not who.open_throat:
        left = duration(who.throat.knits_at - world.clock)
        yield Need("Throat", f"{who.name}'s throat must rest, with {left} to go.", key=who.key)
    if texts := infection_texts(who):
        yield Need("Infected", f"{who.name}: {listed(texts)}.", key=who.key)
