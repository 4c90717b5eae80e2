"""Posting an event."""

from typing import Any

from msgspec import structs

from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.names import settle
from vttbridge.campaign.playing import play, seeded
from vttbridge.campaign.requests import Receipt, Request, announce, blank_entry, repeat_of
from vttbridge.campaign.slips import refuse_slip
from vttbridge.rules.character import World
from vttbridge.rules.events import Event
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.resolve import TYPE_NAMES
from vttbridge.rules.words import listed
from vttbridge.store.ledger import Ledger
from vttbridge.store.records import Entry, Posting

PLAYERS_MAY_POST = (
    "attack", "hit", "damage", "heal", "fall", "bind", "aid", "act", "cast", "hold", "slit", "release", "note",
)  # fmt: skip


def post(campaign: Campaign, request: Request, event: Event, body: dict[str, Any]) -> Receipt:
    """Resolve an event that names people as they were typed. `body` is its JSON, kept for correcting it."""
    for_player = request.sender.role == "player"
    if for_player:
        require_players_may_post(TYPE_NAMES[type(event)])
    with campaign.store.write(campaign.id) as ledger:
        if repeat := repeat_of(ledger, request):
            return repeat
        event = settle(event, ledger.state.world.characters, for_player=for_player)
        entry, world = next_entry(campaign, ledger, request, event, body)
        if request.preview:
            if for_player and any(change.npc for change in entry.outcome.changes):
                raise Refusal(
                    "forbidden", "Only the DM can preview what happens to an NPC. Send it without preview."
                )
            return Receipt(entry, preview=True)
        ledger.append(entry, world)
        ledger.commit()
    announce(ledger.state, entry)
    return Receipt(entry)


def require_players_may_post(kind: str) -> None:
    if kind not in PLAYERS_MAY_POST:
        raise Refusal(
            "forbidden", f"Only the DM can send {kind}. Players can send {listed(PLAYERS_MAY_POST, most=20)}."
        )


def next_entry(
    campaign: Campaign, ledger: Ledger, request: Request, event: Event, body: dict[str, Any]
) -> tuple[Entry, World]:
    """Resolve a settled event against the present."""
    state, posting = ledger.state, Posting.of(event, body)
    entry, rules = blank_entry(state, request, posting.type), campaign.rules(state.rule_set)
    chance = seeded(state.salt, entry.id)
    played = play(state.world, event, rules, chance, entry.date)
    refuse_slip(request, state.world, event, played.outcome, rules, chance)
    secret = event.secret or not played.outcome.public_summary
    entry = structs.replace(
        entry, outcome=played.outcome, before=played.before, posting=posting, secret=secret
    )
    return entry, played.world
