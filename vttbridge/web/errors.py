"""Every failure in one shape, with the next step."""

import logging

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from vttbridge.rules.refusal import Refusal
from vttbridge.store.database import StoreError
from vttbridge.web.wire import answer

logger = logging.getLogger("vttbridge")

_STATUS = {
    "bad_json": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "unknown_event": 404,
    "unknown_problem": 404,
    "no_campaign": 404,
    "id_reused": 409,
    "confirm": 409,
    "undone": 409,
    "too_fast": 429,
}
_ADVICE = {
    404: "There is nothing at this address. Events go to POST /v1/events, and typed lines to POST /v1/commands.",
    405: "This address does not take that method. /openapi.json lists what it takes.",
    413: "The body is too large. Send one event at a time.",
}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, 422)


def failure(status: int, code: str, message: str, candidates: tuple[str, ...] = ()) -> Response:
    error = {"code": code, "message": message} | ({"candidates": candidates} if candidates else {})
    response = answer({"error": error}, message, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        response.headers["Retry-After"] = "5"
    return response


def handle_errors(app: Flask) -> None:
    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        return failure(status_of(refusal), refusal.code, str(refusal), refusal.candidates)

    @app.errorhandler(StoreError)
    def unavailable(error: StoreError) -> Response:
        logger.error("%s", error)
        return failure(
            503, "unavailable", "The database cannot be used just now. Send it again with the same id."
        )

    @app.errorhandler(HTTPException)
    def plain(error: HTTPException) -> Response:
        status = error.code or 500
        if status == 500:
            return failure(500, "fault", "vttbridge has a fault. Its log says what; please report it.")
        response = failure(
            status, error.name.lower().replace(" ", "_"), _ADVICE.get(status, str(error.description))
        )
        if status == 405:
            response.headers["Allow"] = error.get_response(request.environ).headers.get("Allow", "")
        return response
