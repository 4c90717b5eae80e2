"""Sign-in links and cookies. Each names a token by its digest, so revoking the token ends them."""

import hashlib
import hmac

from flask import g, request
from itsdangerous import BadData, TimestampSigner
from werkzeug import Response

from vttbridge.campaign import tokens
from vttbridge.campaign.campaign import Campaign
from vttbridge.rules.refusal import Refusal
from vttbridge.sync.google.addresses import is_on_this_computer
from vttbridge.web.access import Caller
from vttbridge.web.service import service

COOKIE = "vttbridge"
LINK_LASTS = 15 * 60
COOKIE_LASTS = 90 * 24 * 60 * 60
_READING = ("GET", "HEAD", "OPTIONS")


def signed_in() -> Caller:
    """Who is looking. Anyone else is refused, and lands on the sign-in page."""
    if "caller" not in g:
        digest = _digest_in(request.cookies.get(COOKIE, ""), "cookie", COOKIE_LASTS)
        if not digest:
            raise Refusal("unauthorized", "Sign in first.")
        g.caller = service().gate.admit(digest)
    caller: Caller = g.caller
    return caller


def require_sign_in() -> None:
    signed_in()
    sent = request.form.get("csrf", "")
    if request.method not in _READING and not hmac.compare_digest(sent.encode(), csrf_token().encode()):
        raise Refusal("forbidden", "This page is from an earlier sign-in. Reload it, and try again.")


def refuse_other_sites() -> None:
    """Guards the forms that come before a sign-in too. Over plain http, browsers send only Origin."""
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    ours = (
        site in ("same-origin", "none") if site else not origin or origin.partition("://")[2] == request.host
    )
    if request.method not in _READING and not ours:
        raise Refusal("forbidden", "That form was sent from another site. Open the console, and try again.")


def csrf_token() -> str:
    return hmac.new(request.cookies[COOKIE].encode(), b"csrf", "sha256").hexdigest()


def sign_in_path(campaign: Campaign, digest: str) -> str:
    return f"/in/{_sign(campaign, 'link', digest)}"


def follow_link(signed: str) -> Caller:
    # A bad link goes to the gate too, which counts the failures.
    return service().gate.admit(_digest_in(signed, "link", LINK_LASTS))


def begin(response: Response, caller: Caller) -> Response:
    cookie = _sign(caller.campaign, "cookie", caller.digest)
    response.set_cookie(COOKIE, cookie, COOKIE_LASTS, secure=is_https(), httponly=True, samesite="Lax")
    return response


def is_https() -> bool:
    """Even behind a tunnel that we were not told of: browsers send this header only to https or loopback."""
    return request.is_secure or ("Sec-Fetch-Site" in request.headers and not is_local())


def is_local() -> bool:
    return is_on_this_computer(f"http://{request.host}")


def _signer(campaign: Campaign, purpose: str) -> TimestampSigner:
    return TimestampSigner(campaign.state().salt, purpose, digest_method=hashlib.sha256)


def _sign(campaign: Campaign, purpose: str, digest: str) -> str:
    # The start of a digest picks out the token, and keeps the QR code small.
    return f"{campaign.id}.{_signer(campaign, purpose).sign(digest[:16]).decode()}"


def _digest_in(text: str, purpose: str, lasts: int) -> str:
    """Empty if the text is forged or too old, or its token is revoked."""
    number, _, signed = text.partition(".")
    try:
        campaign = Campaign(service().store, int(number[:9]))
        start = _signer(campaign, purpose).unsign(signed, max_age=lasts).decode()
    except (ValueError, BadData, Refusal):
        return ""
    return next((token.digest for token in tokens.issued(campaign) if token.digest.startswith(start)), "")
