"""Bringing in phones and tabletops, and signing out."""

import segno
from flask import Blueprint, redirect, render_template, request
from markupsafe import Markup
from werkzeug import Response

from vttbridge.campaign.tokens import issued
from vttbridge.web.console import session

connect = Blueprint("connect", __name__)


@connect.get("/connect")
def show_connect() -> str:
    caller = session.signed_in()
    address = f"{'https' if session.is_https() else 'http'}://{request.host}"
    tokens = issued(caller.campaign) if caller.role == "dm" else []
    return render_template(
        "connect.html",
        address=address,
        local=session.is_local(),
        links=[
            (token, address + session.sign_in_path(caller.campaign, token.digest))
            for token in sorted(tokens, key=lambda token: token.role == "dm")
            if token.role == "player" or token.digest == caller.digest
        ],
        minutes=session.LINK_LASTS // 60,
        qr_code=_qr_code,
    )


@connect.post("/sign-out")
def sign_out() -> Response:
    response = redirect("/sign-in", 303)
    response.delete_cookie(session.COOKIE)
    return response


def _qr_code(link: str) -> Markup:
    # Choosing the best of eight masks takes most of the time, and any of them scans.
    return Markup(segno.make_qr(link, mask=2).svg_inline(omitsize=True, light="#fff", title="QR code"))
