"""Asking first, when a slip of the finger would kill one of the party."""

from dataclasses import replace

from vttbridge.campaign.requests import Request
from vttbridge.rules.character import World
from vttbridge.rules.cup import Chance
from vttbridge.rules.events import Attack, Damage, Event, Fall, Hit, Set, Time
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.resolve import resolve
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import duration, listed
from vttbridge.store.records import Outcome


def refuse_slip(
    request: Request, world: World, event: Event, outcome: Outcome, rules: RuleSet, chance: Chance
) -> None:
    killed = [change for change in outcome.changes if change.died and not change.npc]
    if not killed or request.confirm or request.preview:
        return
    advice = 'If you mean it, send it again with "confirm".'
    if isinstance(event, Time) and event.minutes > 1:
        names = listed(change.name for change in killed)
        raise Refusal("confirm", f"{names} would die in those {duration(event.minutes)}. {advice}")
    if request.typed and (number := _typed_number(event)) is not None:
        victim = world.characters[killed[0].key]
        unhurt = replace(
            world, characters={**world.characters, victim.key: replace(victim, hp=victim.max_hp)}
        )
        if resolve(unhurt, event, rules, chance, "").world.characters[victim.key].dead:
            raise Refusal("confirm", f"{number} would kill {victim.name} outright, even unhurt. {advice}")


def _typed_number(event: Event) -> str | None:
    if isinstance(event, Attack | Hit | Damage):
        return event.amount
    if isinstance(event, Fall) and event.feet is not None:
        return f"{event.feet} feet"
    return f"{event.hp} HP" if isinstance(event, Set) and event.hp is not None else None
