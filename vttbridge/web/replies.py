"""What each token gets to see. Everything that reaches a player passes through here."""

import datetime
from dataclasses import replace
from typing import Any

from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.requests import Receipt
from vttbridge.rules.card import Card, card_of
from vttbridge.rules.character import Character
from vttbridge.rules.words import game_time
from vttbridge.store.records import Entry, Outcome, Role, State

Json = dict[str, Any]


def seen_by(role: Role, card: Card) -> Card:
    if role == "dm" or not card.npc:
        return card
    # CON would give away his HP, and so would how long he has.
    return replace(card, hp=None, max_hp=None, ac=None, thac0=None, abilities=None, minutes_to_live=None)


def card_for(role: Role, campaign: Campaign, state: State, who: Character) -> Card:
    return seen_by(role, card_of(who, state.world.clock, campaign.rules(state.rule_set)))


def cast_for(role: Role, state: State) -> list[Character]:
    return [who for who in state.world.characters.values() if role == "dm" or not who.hidden]


def reply(receipt: Receipt, role: Role) -> Json:
    entry = receipt.entry
    flags = {"duplicate": receipt.duplicate, "preview": receipt.preview, "secret": entry.secret}
    return {"id": entry.id, "type": entry.type} | _told(receipt.outcome, role) | flags


def history_line(entry: Entry, role: Role) -> Json:
    posting = entry.in_force
    line = {
        "id": entry.id,
        "seq": entry.seq,
        "type": posting.type if entry.correction and posting else entry.type,
        "at": datetime.datetime.fromtimestamp(entry.at, datetime.UTC).isoformat(timespec="seconds"),
        "sender": entry.sender.name,
        "secret": entry.secret,
        "undone": entry.undone,
        "corrected": entry.correction is not None,
        "skipped": bool(entry.void),
    }
    for_dm = {"event": posting.body if posting else {}, "skipped_because": entry.void} if role == "dm" else {}
    return line | _told(entry.outcome, role) | for_dm


def _told(outcome: Outcome, role: Role) -> Json:
    dm = role == "dm"
    unmet = {change.name for change in outcome.changes if change.hidden}
    rolls = {
        label: faces[0] if len(faces) == 1 else faces
        for label, faces in outcome.rolls.items()
        if dm or not (label.partition("@")[0] == "hp" or label.partition("@")[2] in unmet)
    }
    return {
        "summary": outcome.summary if dm else outcome.public_summary,
        "public_summary": outcome.public_summary,
        "steps": outcome.steps if dm else outcome.public_steps,
        "rolls": rolls,
        "characters": [seen_by(role, card) for card in outcome.characters if dm or not card.hidden],
        "affected": outcome.affected if dm else (),
        "game_time": game_time(outcome.clock),
    }
