"""Entering in the log what people did in the sheet."""

from msgspec import structs

from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.posting import next_entry
from vttbridge.campaign.replay import altered, in_play_order, replay, rewind
from vttbridge.campaign.requests import Request, blank_entry
from vttbridge.rules.events import Event
from vttbridge.store.ledger import Ledger
from vttbridge.store.records import Entry, Posting, Sender

SHEET = Sender("the sheet", "sheet")


def enter(campaign: Campaign, ledger: Ledger, event: Event) -> Entry:
    entry, world = next_entry(campaign, ledger, Request(SHEET), event, {})
    ledger.append(entry, world)
    return entry


def enter_before(campaign: Campaign, ledger: Ledger, event: Event, seq: int) -> Entry:
    """Enter an edit ahead of the event `seq`, and resolve that and the later ones again."""
    state, posting = ledger.state, Posting.of(event, {})
    entry = structs.replace(
        blank_entry(state, Request(SHEET), posting.type), place=2 * seq - 1, posting=posting
    )
    later = in_play_order(ledger.since(seq), (entry.place, entry.seq))
    result = replay(campaign, state.salt, rewind(state.world, later), [entry, *later])
    ledger.rewrite(altered(later, result.entries[1:]))
    entry = structs.replace(result.entries[0], first_outcome=None)
    ledger.append(entry, result.world)
    return entry
