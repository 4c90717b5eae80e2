"""GET /openapi.json: the API, described from the schemas that check its requests."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import msgspec
from flask import Blueprint, Response
from marshmallow import Schema, fields

from vttbridge.campaign.posting import PLAYERS_MAY_POST
from vttbridge.rules.card import Card
from vttbridge.rules.cup import DIE_NAMES
from vttbridge.rules.events import Face
from vttbridge.store.records import Affected
from vttbridge.sync.link import Keep
from vttbridge.sync.report import Standing
from vttbridge.web import commands, webhook
from vttbridge.web.fields import Amount, Choice, Flag, Number, Rolls, Several, Text
from vttbridge.web.reading import SPELLINGS
from vttbridge.web.schemas import SCHEMAS
from vttbridge.web.wire import answer

if TYPE_CHECKING:
    from apispec import APISpec

Json = dict[str, Any]

openapi = Blueprint("openapi", __name__)


class Shape(msgspec.Struct, forbid_unknown_fields=True):
    pass


class Told(Shape):
    id: str
    type: str
    summary: str
    public_summary: str
    steps: list[str]
    rolls: dict[str, Face | list[Face]]
    characters: list[Card]
    affected: list[Affected]
    game_time: str
    secret: bool


class Reply(Told):
    """What happened. Only `public_summary` is fit for chat."""

    duplicate: bool
    preview: bool


class PastEvent(Told):
    """A line of the history. Only the DM gets `event` and `skipped_because`."""

    seq: int
    at: str
    sender: str
    undone: bool
    corrected: bool
    skipped: bool
    event: Json | msgspec.UnsetType = msgspec.UNSET
    skipped_because: str | msgspec.UnsetType = msgspec.UNSET


class History(Shape):
    events: list[PastEvent]
    next: int | None


class Everyone(Shape):
    characters: list[Card]
    game_time: str


class Resolved(Shape):
    id: str
    keep: Keep


class Health(Shape):
    status: str


class Trouble(Shape):
    code: str
    message: str
    candidates: list[str] | msgspec.UnsetType = msgspec.UNSET


class Failure(Shape):
    """Nothing has changed, and the message says what to do next."""

    error: Trouble


@dataclass(frozen=True)
class Route:
    path: str
    view: Any
    reply: type
    failures: tuple[int, ...] = ()
    body: str | None = None
    query: Schema | None = None


_REPLIES = (Reply, History, Everyone, Card, Standing, Resolved, Health, Failure)
_BODIES = {"Command": commands.COMMAND, "Undo": webhook.SENDING, "Resolution": webhook.RESOLVING}
_ROUTES = (
    Route("/v1/events", webhook.post_event, Reply, (409,), "Event"),
    Route("/v1/commands", commands.post_command, Reply, (404, 409), "Command"),
    Route("/v1/events/{event_id}/undo", webhook.undo_event, Reply, (404, 409), "Undo"),
    Route("/v1/events/{event_id}/correct", webhook.correct_event, Reply, (404, 409), "Event"),
    Route("/v1/events", webhook.list_events, History, (422,), query=webhook.PAGING),
    Route("/v1/characters", webhook.list_characters, Everyone),
    Route("/v1/characters/{name}", webhook.show_character, Card, (404,)),
    Route("/v1/sync", webhook.show_sync, Standing),
    Route("/v1/sync/resolve", webhook.resolve_problem, Resolved, (404,), "Resolution"),
)
_FAILURES = {
    400: "The body is not a JSON object.",
    401: "The token is missing, wrong or revoked.",
    403: "Only the DM can do that.",
    404: "There is no such event, character or problem.",
    409: "It needs `confirm`, the id was used for something else, or the event was undone.",
    413: "The body is too large.",
    422: "It cannot be done as asked.",
    429: "Too many requests in a minute.",
    503: "The database cannot be used just now. Send it again with the same id.",
}
_ABOUT = (
    "Resolves AD&D 2e rolls, and writes the wounds to your own Google Sheets. A body may also be a form, or "
    "JSON under any content type. Numbers may be strings, and a null or empty field counts as left out."
)
_FORMAT = {
    "name": "format",
    "in": "query",
    "schema": {"type": "string"},
    "description": "`text`: the summary alone.",
}
_AMENDMENTS = {
    name: {"operationId": name, "parameters": {"event_id": "$response.body#/id"}}
    for name in (webhook.undo_event.__name__, webhook.correct_event.__name__)
}
_TEXT = {"text/plain": {"schema": {"type": "string"}}}
_NUMERAL = r"^\s*([-+]? ?[0-9]+(\.0*)?\s*)?$"
# A tick box or a list, where a sheet would have words.
_ALSO = {"armour": "boolean", "shield": "boolean", "helmet": "boolean", "proficiencies": "array"}


@openapi.get("/openapi.json")
def show_description() -> Response:
    return answer(description())


@cache
def description() -> Json:
    # Importing apispec would slow every start, for a page that few ask for.
    from apispec import APISpec
    from apispec.ext.marshmallow import MarshmallowPlugin

    plugin = MarshmallowPlugin()
    spec = APISpec("vttbridge", version("vttbridge"), "3.1.0", [plugin], info={"description": _ABOUT})
    assert plugin.converter
    plugin.converter.add_attribute_function(_as_accepted)  # type: ignore[no-untyped-call]
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    _add_schemas(spec)
    for route in _ROUTES:
        spec.path(route.path, operations={"post" if route.body else "get": _operation(route)})
    health = {"summary": "Whether the service and its database are up.", "operationId": "health"}
    spec.path("/healthz", operations={"get": health | {"responses": _responses(Health, (503,))}})
    return spec.to_dict()


def _add_schemas(spec: "APISpec") -> None:
    replies = msgspec.json.schema_components(_REPLIES, ref_template=_ref("{name}")["$ref"])[1]
    for name, shape in replies.items():
        spec.components.schema(name, shape)
    for name, schema in _BODIES.items():
        spec.components.schema(name, schema=schema)
    for kind, schema in SCHEMAS.items():
        who = "" if kind in PLAYERS_MAY_POST else " For the DM only."
        spec.components.schema(kind, {"description": f"{schema.__doc__}{who}"}, schema=schema)
        known = spec.components.schemas[kind]["properties"]
        known["type"] = {"type": "string", "const": kind}
        known |= {other: known[usual] for other, usual in SPELLINGS.items() if usual in known}
    one_of = {"oneOf": [_ref(kind) for kind in SCHEMAS], "discriminator": {"propertyName": "type"}}
    spec.components.schema("Event", one_of)


def _as_accepted(self: object, field: fields.Field[Any], ret: Json, **_: Any) -> Json:
    """Widen a field to all that it really takes, since macros send what they can."""
    blank = [] if field.required or isinstance(field.parent, Several) else [None, ""]
    if isinstance(field, Flag):
        words = sorted(word for word in field.truthy | field.falsy if isinstance(word, str))
        ret.pop("type")
        return {"enum": [True, False, 1, 0, *words, *blank]}
    if isinstance(field, Choice):
        ret.pop("type")
        ticks = [True, False] if field.name == "victim" else []
        return {"enum": [*field.choices, *field.also, *ticks, *blank]}
    also = [_ALSO[field.name]] if field.name in _ALSO else []
    types = [*also, *(["null"] if blank else [])]
    if isinstance(field, Number):
        return {"type": ["integer", "string", *types], "pattern": _NUMERAL}
    if isinstance(field, Rolls):
        dice = {"pattern": f"^({'|'.join(DIE_NAMES)})(@.*)?$"}
        faces = {
            "type": ["integer", "string", "array", "null"],
            "items": {"type": ["integer", "string", "null"]},
        }
        return {
            "type": ["object", "string", *types],
            "maxLength": 0,
            "propertyNames": dice,
            "additionalProperties": faces,
        }
    if isinstance(field, Text):
        number = "integer" if isinstance(field, Amount) else "number"
        return {"type": ["string", number, *types], "minLength": 0 if blank else 1}
    return {"type": ["array", "string", *types]}


def _operation(route: Route) -> Json:
    failures = (*route.failures, 401, 429, 503, *((400, 403, 413, 422) if route.body else ()))
    parameters: list[Json] = [
        {"name": part[1:-1], "in": "path", "schema": {"type": "string", "minLength": 1}}
        for part in route.path.split("/")
        if part.startswith("{")
    ]
    parameters += [{"in": "query", "schema": route.query}] if route.query else []
    operation = {
        "operationId": route.view.__name__,
        "summary": route.view.__doc__,
        "security": [{"token": []}],
        "parameters": parameters + ([_FORMAT] if route.reply is Reply else []),
        "responses": _responses(route.reply, failures),
    }
    if route.reply is Reply:
        operation["responses"]["200"]["links"] = _AMENDMENTS
    if route.body:
        content = {"application/json": {"schema": _ref(route.body)}}
        operation["requestBody"] = {"required": route.body != "Undo", "content": content}
    return operation


def _responses(reply: type, failures: tuple[int, ...]) -> Json:
    def response(description: str, shape: type) -> Json:
        content = {"application/json": {"schema": _ref(shape.__name__)}}
        return {"description": description, "content": content | (_TEXT if shape in (Reply, Failure) else {})}

    return {"200": response("Done.", reply)} | {
        str(status): response(_FAILURES[status], Failure) for status in sorted(failures)
    }


def _ref(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}
