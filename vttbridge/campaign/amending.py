"""Undoing and correcting."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from msgspec import structs

from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.names import Cast, settle
from vttbridge.campaign.playing import play, seeded
from vttbridge.campaign.replay import altered, in_play_order, replay, rewind
from vttbridge.campaign.requests import Receipt, Request, announce, blank_entry, repeat_of
from vttbridge.campaign.retelling import retell
from vttbridge.campaign.slips import refuse_slip
from vttbridge.rules.character import World
from vttbridge.rules.events import Add, Event
from vttbridge.rules.refusal import Refusal
from vttbridge.store.ledger import Ledger
from vttbridge.store.log import Log
from vttbridge.store.records import FROM_SHEET, Entry, Posting


def undo(campaign: Campaign, request: Request, entry_id: str | None = None, *, redo: bool = False) -> Receipt:
    """Take back an entry: the one named, or else the last thing done, or with `redo` the last undo."""
    _require_dm(request)
    with campaign.store.write(campaign.id) as ledger:
        if repeat := repeat_of(ledger, request):
            return repeat
        target = find_entry(ledger, entry_id) if entry_id else _latest(ledger, redo=redo)
        if not target:
            raise Refusal("nothing_to_undo", f"There is nothing to {'redo' if redo else 'undo'}.")
        return _conclude(ledger, request, take_back(campaign, ledger, request, target))


def correct(
    campaign: Campaign, request: Request, entry_id: str, event: Event, body: dict[str, Any]
) -> Receipt:
    _require_dm(request)
    with campaign.store.write(campaign.id) as ledger:
        # The event as it should have been may well carry its old id.
        request = replace(request, id=None) if request.id == entry_id else request
        if repeat := repeat_of(ledger, request):
            return repeat
        past = _Past(ledger, ledger.state.world, find_entry(ledger, entry_id))
        if past.root.undone:
            raise Refusal("undone", "That event was undone. Take back the undo first, or post a new event.")
        if past.root.type in FROM_SHEET:
            raise Refusal("from_sheet", "That was typed in the sheet. Retype the cell, or undo the edit.")
        latest = next((e for e in reversed(past.amendments) if e.type == "correct" and not e.undone), None)
        if latest and latest.fingerprint == request.fingerprint:
            return Receipt(latest, duplicate=True)
        posting = Posting.of(_rehearse(campaign, ledger, request, past, event), body)
        entry = structs.replace(blank_entry(ledger.state, request, "correct"), posting=posting)
        return _conclude(ledger, request, _amend(campaign, ledger, past, entry, past.root))


def take_back(campaign: Campaign, ledger: Ledger, request: Request, target: Entry) -> Receipt:
    past = _Past(ledger, ledger.state.world, target)
    if target.undone:
        undos = (e for e in past.amendments if e.type == "undo" and e.amends == target.seq and not e.undone)
        return Receipt(next(undos), duplicate=True)
    return _amend(campaign, ledger, past, blank_entry(ledger.state, request, "undo"), target)


def find_entry(log: Log, entry_id: str) -> Entry:
    if entry := log.entry(entry_id):
        return entry
    raise Refusal("unknown_event", f'No event has the id "{entry_id}". GET /v1/events lists them.')


def cast_for_correcting(log: Log, present: World, entry: Entry) -> Cast:
    """Whom a correction of this entry may name."""
    return _Past(log, present, entry).cast


def _latest(log: Log, *, redo: bool) -> Entry | None:
    last = log.last_standing()
    if not redo:
        return last
    undos = {entry.seq: entry for entry in log.since(last.seq if last else 0) if entry.type == "undo"}
    # A redo is logged as an undo too, and the next redo must not take it back.
    return next((e for e in reversed(undos.values()) if e.standing and e.amends not in undos), None)


class _Past:
    """The event that an entry is or amends, and all that has happened since."""

    def __init__(self, log: Log, present: World, entry: Entry) -> None:
        entries = log.since(entry.root or entry.seq)
        self.root = entries[0]
        if self.root.place % 2:
            entries = log.since(self.root.place // 2)
        self.amendments = [later for later in entries if later.root == self.root.seq]
        self.events = in_play_order(entries, (self.root.place, self.root.seq))
        self.world: World = rewind(present, self.events)
        self.cast = {**self.world.characters, **present.characters}


def _rehearse(campaign: Campaign, ledger: Ledger, request: Request, past: _Past, event: Event) -> Event:
    """Settle the corrected event, and refuse it as it would have been refused at the time."""
    root, cast = past.root, past.world.characters if isinstance(event, Add) else past.cast
    was = root.in_force.event if root.in_force else Event()
    event = settle(event, cast)
    event = event if "secret" in request.body else replace(event, secret=was.secret)
    rules, chance = campaign.rules(root.rule_set), seeded(ledger.state.salt, root.id)
    outcome = None
    # Real dice that the correction does not mention stand, unless it has made them impossible.
    with suppress(Refusal):
        keeping = replace(event, rolls=was.rolls | event.rolls)
        event, outcome = keeping, play(past.world, keeping, rules, chance, root.date).outcome
    outcome = outcome or play(past.world, event, rules, chance, root.date).outcome
    refuse_slip(request, past.world, event, outcome, rules, chance)
    return event


def _amend(campaign: Campaign, ledger: Ledger, past: _Past, entry: Entry, target: Entry) -> Receipt:
    state, root = ledger.state, past.root
    entry = structs.replace(entry, amends=target.seq, root=root.seq)
    # Newest first: an entry stands unless an undo that itself stands names it.
    undone: set[int | None] = set()
    for amendment in reversed([*past.amendments, entry]):
        if amendment.type == "undo" and amendment.seq not in undone:
            undone.add(amendment.amends)
    corrections = [e.posting for e in (*past.amendments, entry) if e.posting and e.seq not in undone]
    root = structs.replace(
        root, undone=root.seq in undone, correction=corrections[-1] if corrections else None
    )
    result = replay(campaign, state.salt, past.world, [root, *past.events[1:]])
    secret = past.root.secret or result.entries[0].secret
    amendments = [structs.replace(e, undone=e.seq in undone) for e in past.amendments]
    ledger.rewrite(altered([*past.events, *past.amendments], [*result.entries, *amendments]))
    outcome = retell(entry, past.events, result, state.world, campaign.rules(state.rule_set))
    entry = structs.replace(entry, outcome=outcome, secret=secret)
    ledger.append(entry, result.world)
    return Receipt(entry)


def _conclude(ledger: Ledger, request: Request, receipt: Receipt) -> Receipt:
    if request.preview or receipt.duplicate:
        return replace(receipt, preview=request.preview)
    ledger.commit()
    announce(ledger.state, receipt.entry)
    return receipt


def _require_dm(request: Request) -> None:
    if request.sender.role == "player":
        raise Refusal("forbidden", "Only the DM can undo or correct an event. Ask the DM.")
