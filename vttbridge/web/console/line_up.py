"""Who is at the table, in the order that the DM needs them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from vttbridge.rules.body import extremity_of
from vttbridge.rules.card import Card
from vttbridge.rules.character import Character
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.wounds import lowest_hp
from vttbridge.store.records import State
from vttbridge.web import replies
from vttbridge.web.access import Caller

# Past this many, people get a mob's small tiles, so that the page stays quick to make and to scroll.
MOST_CARDS = 30
_NUMBERED = re.compile(r"(.+) ([0-9]+)")


@dataclass(frozen=True)
class Person:
    """Holds nothing that its reader may not see."""

    key: str
    card: Card
    lowest_hp: int
    marks: dict[str, list[str]]
    """Place on the body -> lost, maimed, infected, wounded or scarred."""
    weakened: bool
    blade_holder: str
    helper: str
    aid_dice: str
    """What the helper rolls as this round ends. Nothing in the round of the cut, which costs no blood."""


@dataclass
class LineUp:
    urgent: list[Person] = field(default_factory=list)
    party: list[Person] = field(default_factory=list)
    npcs: list[Person] = field(default_factory=list)
    mobs: dict[str, list[tuple[str, Person]]] = field(default_factory=lambda: defaultdict(list))
    """Each member has a short name, such as his number."""
    names: list[str] = field(default_factory=list)


def line_up(caller: Caller, state: State) -> LineUp:
    table, rules = LineUp(), caller.campaign.rules(state.rule_set)
    for who in sorted(
        replies.cast_for(caller.role, state), key=lambda who: (who.npc, who.dead and not who.npc)
    ):
        person, numbered = _person(caller, state, rules, who), who.npc and _NUMBERED.fullmatch(who.name)
        table.names.append(who.name)
        if numbered:
            table.mobs[numbered[1]].append((numbered[2], person))
        elif len(table.party) + len(table.npcs) >= MOST_CARDS:
            table.mobs["Everyone else"].append((who.name, person))
        else:
            (table.npcs if who.npc else table.party).append(person)
        # A mob's fallen would crowd out the party's.
        if who.blade or who.open_throat or (who.bleeding and not numbered):
            table.urgent.append(person)
    table.urgent.sort(key=lambda person: (person.card.npc, person.card.minutes_to_live or 0))
    return table


def _person(caller: Caller, state: State, rules: RuleSet, who: Character) -> Person:
    card, dm = replies.card_for(caller.role, caller.campaign, state, who), caller.role == "dm"

    def name(key: str | None) -> str:
        """He may have come in secret, so players learn of him only from the timeline."""
        other = state.world.characters.get(key or "")
        return other.name if other and dm else ""

    throat = who.open_throat
    helper = name(throat.helper if throat else None)
    return Person(
        who.key,
        card,
        lowest_hp(who, rules),
        _marks(who, dm=dm),
        card.hp is not None and card.hp < 0 and not who.dead,
        name(who.blade.holder if who.blade else None),
        helper,
        rules.throats.aid if helper and throat and throat.cut_at < state.world.clock else "",
    )


def _marks(who: Character, *, dm: bool) -> dict[str, list[str]]:
    found = [(injury.place, "scarred" if injury.kind == "scar" else "maimed") for injury in who.injuries]
    for injury in who.injuries:
        found += [(injury.place, "lost"), (extremity_of(injury.place), "lost")] if injury.severs else []
    # A card does not say where these are, and they may come from a secret blow.
    found += [(who.last_wound, "wounded")] if dm and who.hp < who.max_hp else []
    found += [(who.infection.place, "infected")] if dm and who.infection else []
    marks = defaultdict(list)
    for place, mark in dict.fromkeys(found):
        if place:
            marks["chest" if place == "full body" else place].append(mark)
    return dict(marks)
