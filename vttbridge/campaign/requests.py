"""What comes with an event, and how a repeat of it is known."""

import datetime
import hashlib
import logging
import secrets
import time
from dataclasses import dataclass, field
from typing import Any

import msgspec

from vttbridge.rules.refusal import Refusal
from vttbridge.store.log import Log
from vttbridge.store.records import Entry, Outcome, Sender, State

logger = logging.getLogger("vttbridge")


@dataclass(frozen=True)
class Request:
    sender: Sender
    body: dict[str, Any] = field(default_factory=dict)
    """What was sent, less the three fields below. A repeat must send the same."""
    id: str | None = None
    preview: bool = False
    confirm: bool = False
    typed: bool = False
    """A person typed its numbers, so they may hold a slip."""

    @property
    def fingerprint(self) -> str:
        return hashlib.blake2b(msgspec.json.encode(self.body, order="sorted"), digest_size=12).hexdigest()


@dataclass(frozen=True)
class Receipt:
    entry: Entry
    duplicate: bool = False
    preview: bool = False

    @property
    def outcome(self) -> Outcome:
        """A repeat gets the first reply, whatever has been undone since."""
        return self.entry.first_outcome or self.entry.outcome


def repeat_of(log: Log, request: Request) -> Receipt | None:
    earlier = log.entry(request.id) if request.id else None
    if not earlier:
        return None
    not_theirs = earlier.secret and request.sender.role == "player" and earlier.sender != request.sender
    if earlier.fingerprint != request.fingerprint or not_theirs:
        advice = "Give each new roll a new id; to change an old one, correct it."
        raise Refusal("id_reused", f'The id "{request.id}" was already used for a different event. {advice}')
    return Receipt(earlier, duplicate=True)


def blank_entry(state: State, request: Request, kind: str) -> Entry:
    """The next line of the log, waiting for its outcome."""
    now, seq = time.time(), state.head + 1
    return Entry(
        seq=seq,
        place=2 * seq,
        id=request.id or secrets.token_hex(8),
        type=kind,
        fingerprint=request.fingerprint,
        at=now,
        date=datetime.date.fromtimestamp(now).isoformat(),
        sender=request.sender,
        rule_set=state.rule_set,
        outcome=Outcome("", "", state.world.clock),
    )


def announce(state: State, entry: Entry) -> None:
    logger.info("%s #%d from %s: %s", state.name, entry.seq, entry.sender.name, entry.outcome.summary)
