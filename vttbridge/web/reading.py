"""From a request's body to an event, or to a refusal that names the field."""

from functools import cache
from typing import Any

from marshmallow import Schema, ValidationError

from vttbridge.campaign.posting import require_players_may_post
from vttbridge.campaign.requests import Request
from vttbridge.rules.events import Event
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import fold, hint, listed
from vttbridge.store.records import Sender
from vttbridge.web.schemas import SCHEMAS

Json = dict[str, Any]

SPELLINGS = {"armor": "armour", "in_armor": "in_armour", "specialized": "specialised", "alias": "aliases"}
_ENVELOPE = ("id", "preview", "confirm")


def read_event(body: Json, sender: Sender) -> tuple[Request, Event]:
    kind = fold(body["type"][:80]) if isinstance(body.get("type"), str) else ""
    if kind not in SCHEMAS:
        trouble = f'There is no event "{kind}".' if kind else 'The event needs a "type".'
        raise Refusal("unknown_type", f"{trouble} {hint(kind, SCHEMAS)}")
    if sender.role == "player":
        require_players_may_post(kind)
    given = load(SCHEMAS[kind], _respelled(body), kind)
    request = request_of(given, body, sender)
    del given["type"]
    try:
        return request, SCHEMAS[kind].build(given)
    except ValidationError as error:
        raise Refusal("invalid", _explain(error.messages)) from None


def request_of(given: Json, body: Json, sender: Sender) -> Request:
    """Takes the id, preview and confirm out of what was loaded."""
    return Request(
        sender,
        {name: value for name, value in body.items() if name not in _ENVELOPE},
        given.pop("id", None),
        given.pop("preview", False),
        given.pop("confirm", False),
    )


def load(schema: Schema, body: Json, what: str) -> Json:
    known = _field_names(schema)
    for name in body:
        if name not in known:
            raise Refusal("unknown_field", f'"{name[:80]}" is not a field of {what}. {hint(name, known)}')
    try:
        given: Json = schema.load(
            {name: value for name, value in body.items() if value is not None and value != ""}
        )
    except ValidationError as error:
        raise Refusal("invalid", _explain(error.messages)) from None
    return given


@cache
def _field_names(schema: Schema) -> dict[str, None]:
    return dict.fromkeys(field.data_key or name for name, field in schema.fields.items())


def _respelled(body: Json) -> Json:
    respelled = {SPELLINGS.get(name, name): value for name, value in body.items()}
    if len(respelled) < len(body):
        raise Refusal(
            "invalid", f"Give just one spelling of {listed(SPELLINGS[n] for n in body if n in SPELLINGS)}."
        )
    # A tick box, or a list, in place of words.
    for name in ("shield", "helmet", "armour"):
        if isinstance(respelled.get(name), bool):
            respelled[name] = name if respelled[name] else "none"
    if isinstance(respelled.get("victim"), bool):
        respelled["victim"] = "unaware" if respelled["victim"] else None
    skills = respelled.get("proficiencies")
    if isinstance(skills, list) and all(isinstance(skill, str) for skill in skills):
        respelled["proficiencies"] = ", ".join(skills) or "none"
    return respelled


def _explain(messages: Any) -> str:
    if isinstance(messages, dict):
        return " ".join(
            f'"{name}" {_explain(inner)}' if isinstance(name, str) else _explain(inner)
            for name, inner in list(messages.items())[:5]
        )
    return " ".join(messages)
