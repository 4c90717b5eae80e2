"""The only pages that need no sign-in: signing in, and founding the first campaign."""

import hmac
import secrets
import threading

from flask import Blueprint, Flask, current_app, make_response, redirect, render_template, request
from werkzeug import Response

from vttbridge.campaign.campaign import found_campaign
from vttbridge.campaign.house_rules import SETS, named_rules
from vttbridge.rules.refusal import Refusal
from vttbridge.store.tokens import digest_of
from vttbridge.web.console import session
from vttbridge.web.errors import status_of
from vttbridge.web.service import service

door = Blueprint("door", __name__)

_founding = threading.Lock()


def set_up_path(app: Flask) -> str:
    """A link that founds one campaign. It dies with that, or with this process."""
    secret = app.config["SET_UP_SECRET"] = secrets.token_urlsafe(24)
    return f"/set-up/{secret}"


@door.get("/sign-in")
def show_sign_in(trouble: str = "") -> str:
    return render_template("sign_in.html", trouble=trouble, founded=bool(service().store.campaigns()))


@door.post("/sign-in")
def sign_in() -> Response | tuple[str, int]:
    try:
        caller = service().gate.admit(digest_of(request.form.get("token", "").strip()))
    except Refusal as refusal:
        return show_sign_in(str(refusal)), status_of(refusal)
    return session.begin(redirect("/", 303), caller)


@door.get("/in/<signed>")
def follow_link(signed: str) -> Response | tuple[str, int]:
    try:
        caller = session.follow_link(signed)
    except Refusal as refusal:
        stale = "That link is too old, or was not copied whole. Get a new one, or paste a token."
        return show_sign_in(stale if refusal.code == "unauthorized" else str(refusal)), status_of(refusal)
    return session.begin(redirect("/", 303), caller)


@door.get("/set-up/<secret>")
def show_set_up(secret: str, trouble: str = "") -> str:
    _require_invitation(secret)
    return render_template("set_up.html", sets=SETS, trouble=trouble)


@door.post("/set-up/<secret>")
def set_up(secret: str) -> Response | tuple[str, int]:
    rules = request.form.get("rules", "")
    with _founding:
        _require_invitation(secret)
        try:
            founding = found_campaign(
                service().store,
                request.form.get("name", ""),
                named_rules(rules if rules in SETS else SETS[0]),
            )
        except Refusal as refusal:
            return show_set_up(secret, str(refusal)), status_of(refusal)
        del current_app.config["SET_UP_SECRET"]
    page = make_response(render_template("tokens.html", founding=founding))
    return session.begin(page, service().gate.admit(digest_of(founding.dm_token)))


def _require_invitation(secret: str) -> None:
    expected = current_app.config.get("SET_UP_SECRET")
    if (
        not expected
        or not hmac.compare_digest(secret.encode(), expected.encode())
        or service().store.campaigns()
    ):
        raise Refusal(
            "forbidden",
            "That set-up link is used or out of date. Start vttbridge again, and use the link it prints.",
        )
