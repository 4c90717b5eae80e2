"""`status` and `help`: lines that ask, and change nothing."""

from vttbridge.rules.card import Card, card_of, infection_name
from vttbridge.rules.character import World
from vttbridge.rules.gear import is_nothing
from vttbridge.rules.words import duration, fold, game_time
from vttbridge.store.records import Outcome
from vttbridge.web.line.sentence import Setting
from vttbridge.web.line.verbs import EXAMPLES, TAKES, VERBS, advice
from vttbridge.web.replies import seen_by

MOST_NPCS = 30
_COMMON = ("attack", "hit", "damage", "heal", "bind", "slit", "aid", "time", "rest", "add", "undo", "status")


def status(name: str, world: World, setting: Setting) -> Outcome:
    """One character in full, or the party and the NPCs who still stand."""
    people = setting.people
    if name:
        shown = [people.find(name)]
    else:
        shown = [who for who in world.characters.values() if not (who.npc and who.dead)]
        shown = sorted((who for who in shown if not (who.hidden and people.for_player)), key=lambda w: w.npc)
    cards = [card_of(who, world.clock, setting.rules) for who in shown]
    public = [seen_by("player", card) for card in cards if not card.hidden]
    if name:
        told = ["".join(map(_in_full, seen)) for seen in (cards, public)]
    else:
        told = [f"It is {game_time(world.clock)}. {_roll_call(seen)}" for seen in (cards, public)]
    return Outcome(told[0], told[1], world.clock, characters=tuple(cards))


def help_on(topic: str, world: World) -> Outcome:
    topic = fold(topic)
    if verb := VERBS.get(topic):
        topic = "damage" if verb is TAKES else verb.event
    if topic in EXAMPLES:
        text = advice(topic)
    else:
        text = (
            f"Try: {' · '.join(EXAMPLES[common][0] for common in _COMMON)}. Real dice go by name, as in "
            '"d20 17" or "infection 16". Start a line with "preview", "secret" or "confirm" if need be. '
            f'For more, type "help" and one of: {", ".join(EXAMPLES)}.'
        )
    return Outcome(text, text, world.clock)


def _roll_call(cards: list[Card]) -> str:
    most = MOST_NPCS + sum(not card.npc for card in cards)
    more = [f"{len(cards) - most} more"] if len(cards) > most else []
    return "; ".join([*map(_in_brief, cards[:most]), *more] or ["Nobody is in play"]) + "."


def _in_brief(card: Card) -> str:
    parts = [card.name if card.hp is None else f"{card.name} {card.hp}/{card.max_hp} HP", *card.status]
    if card.minutes_to_live:
        parts.append(f"{duration(card.minutes_to_live)} to live")
    if card.infection:
        parts.append(infection_name(card.infection))
    return ", ".join([*parts, *card.ailments])


def _in_full(card: Card) -> str:
    figures = [] if card.ac is None else [f"AC {card.ac}", f"THAC0 {card.thac0}"]
    gear = [item for item in (card.armour, card.shield, card.helmet, card.weapon) if not is_nothing(item)]
    parts = (", ".join(figures), ", ".join(filter(None, gear)), "; ".join([*card.scars, *card.maimings]))
    labelled = (
        f"{label}{part}" for label, part in zip(("", "Gear: ", "Injuries: "), parts, strict=True) if part
    )
    return ". ".join([_in_brief(card), *labelled]) + "."
