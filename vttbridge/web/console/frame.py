"""What every page shares: its headers, its error page and the names that templates use."""

import datetime
import logging

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from vttbridge.campaign.review import day_of
from vttbridge.rules.card import infection_name
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import counted, duration, listed
from vttbridge.store.database import StoreError
from vttbridge.sync.workbook import WorkbookError
from vttbridge.web.console import session
from vttbridge.web.errors import status_of

logger = logging.getLogger("vttbridge")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def dress(console: Blueprint) -> None:
    console.after_request(_add_headers)
    for kind in (Refusal, WorkbookError, StoreError, HTTPException):
        console.register_error_handler(kind, _explain)
    for word in (counted, duration, infection_name, listed, session.csrf_token):
        console.add_app_template_global(word)
    console.add_app_template_filter(day)
    console.add_app_template_filter(time_of_day)


def day(iso: str) -> str:
    return day_of(datetime.datetime.fromisoformat(iso).timestamp())


def time_of_day(iso: str) -> str:
    return f"{datetime.datetime.fromisoformat(iso).astimezone():%H:%M}"


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _explain(error: Exception) -> Response | tuple[str, int]:
    status, code, message = 422, "", str(error)
    if isinstance(error, Refusal):
        # A button takes the place of the advice to a macro.
        status, code, message = status_of(error), error.code, message.partition(" If you mean it,")[0]
    elif isinstance(error, StoreError):
        logger.error("%s", error)
        status, message = 503, "The database cannot be used just now. Try again in a moment."
    elif isinstance(error, HTTPException):
        status, message = error.code or 500, str(error.description)
    # console.js marks its requests, and wants only the message.
    if "X-Console" in request.headers:
        return render_template("refused.html", code=code, message=message, error=error), status
    if status == 401:
        return redirect("/sign-in", 303)
    return render_template("error.html", message=message), status
