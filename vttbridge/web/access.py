"""Who is calling, and whether they are calling too often."""

from dataclasses import dataclass

from flask import request
from limits import RateLimitItemPerMinute, storage, strategies

from vttbridge.campaign.campaign import Campaign
from vttbridge.rules.refusal import Refusal
from vttbridge.store.records import Role, Sender
from vttbridge.store.store import Store
from vttbridge.store.tokens import digest_of, find_token

FAILURES_A_MINUTE = 30


@dataclass(frozen=True)
class Caller:
    campaign: Campaign
    sender: Sender
    digest: str

    @property
    def role(self) -> Role:
        return self.sender.role

    def require_dm(self) -> None:
        if self.role != "dm":
            raise Refusal("forbidden", "Only the DM can do that. Use the DM's token.")


class Gate:
    def __init__(self, store: Store, rate_limit: int) -> None:
        self._store = store
        self._limiter = strategies.FixedWindowRateLimiter(storage.MemoryStorage())
        self._rate = RateLimitItemPerMinute(rate_limit) if rate_limit else None
        self._failures = RateLimitItemPerMinute(FAILURES_A_MINUTE)

    def bearer(self) -> Caller:
        scheme, _, secret = request.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer" or not secret:
            advice = 'Send the header "Authorization: Bearer TOKEN", with a token from `vttbridge init`.'
            raise Refusal("unauthorized", f"A token is needed. {advice}")
        return self.admit(digest_of(secret.strip()))

    def admit(self, digest: str) -> Caller:
        with self._store.connect() as connection:
            token = find_token(connection, digest)
        # A right token always gets in: behind a tunnel, a stranger's failures share the table's address.
        if not token and not self._limiter.hit(self._failures, request.remote_addr or ""):
            raise Refusal("too_fast", "Too many wrong tokens from this address. Wait a minute.")
        if not token:
            raise Refusal(
                "unauthorized", "That token is wrong or revoked. `vttbridge token add` makes a new one."
            )
        if self._rate and not self._limiter.hit(self._rate, digest):
            raise Refusal(
                "too_fast", f"This token has sent {self._rate.amount} requests in a minute. Slow down."
            )
        return Caller(Campaign(self._store, token.campaign), token.sender, digest)
