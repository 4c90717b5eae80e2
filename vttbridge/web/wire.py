"""Bodies in and replies out, in the forms that tabletops can manage."""

from typing import Any

import msgspec
from flask import Response, request

from vttbridge.rules.refusal import Refusal

Json = dict[str, Any]


def body() -> Json:
    """JSON under any content type, since few tabletops let a macro choose; or else a form."""
    raw = request.get_data().removeprefix(b"\xef\xbb\xbf").strip()
    if request.mimetype.endswith(("form-urlencoded", "form-data")) and not raw.startswith((b"{", b"[")):
        return _form()
    return _decode(raw)


def _decode(raw: bytes) -> Json:
    try:
        sent = msgspec.json.decode(raw or b"{}")
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal("bad_json", f"The body is not JSON ({error}). Check its quotes and commas.") from None
    if not isinstance(sent, dict):
        raise Refusal("bad_json", 'The body must be one JSON object, such as {"type": "damage", ...}.')
    return sent


def _form() -> Json:
    sent: Json = {}
    for name, values in request.form.lists():
        value = values[0] if len(values) == 1 else values
        if name == "rolls" and values[0].lstrip().startswith("{"):
            sent[name] = _decode(values[0].encode())
        elif name.startswith(("rolls.", "rolls[")) and "rolls" not in request.form:
            sent.setdefault("rolls", {})[name[len("rolls.") :].removesuffix("]")] = value
        else:
            sent[name] = value
    return sent


def answer(data: object, text: str | None = None, status: int = 200) -> Response:
    """JSON, or just `text` for a client that asks for plain text."""
    if text is not None and _wants_text():
        return Response(text, status, mimetype="text/plain")
    return Response(msgspec.json.encode(data), status, content_type="application/json")


def _wants_text() -> bool:
    if request.query_string and request.args.get("format") == "text":
        return True
    accepted = request.environ.get("HTTP_ACCEPT", "")
    return "text/plain" in accepted and "json" not in accepted
