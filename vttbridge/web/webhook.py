"""The routes under /v1."""

from dataclasses import replace

from flask import Blueprint, Response, g, request
from marshmallow import Schema

from vttbridge.campaign import amending, names, posting
from vttbridge.campaign.requests import Receipt
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import game_time
from vttbridge.store.records import Role
from vttbridge.sync import report
from vttbridge.web import replies
from vttbridge.web.access import Caller
from vttbridge.web.errors import failure
from vttbridge.web.fields import Choice, Number, Text
from vttbridge.web.reading import load, read_event, request_of
from vttbridge.web.schemas import Sending
from vttbridge.web.service import service
from vttbridge.web.wire import answer, body

webhook = Blueprint("webhook", __name__, url_prefix="/v1")


class Paging(Schema):
    limit = Number("How many events.", 1, 500, load_default=50)
    before = Number("Only those with a lower `seq`: the `next` of the last page.", 1, 999_999_999)
    character = Text("Only this character's.", 160)


class Resolving(Schema):
    id = Text("The problem's id.", 200, required=True)
    keep = Choice("Which side is right.", "sheet", "ours", required=True)


SENDING, PAGING, RESOLVING = Sending(), Paging(), Resolving()


def caller() -> Caller:
    found: Caller = g.caller
    return found


@webhook.before_request
def admit() -> None:
    # A browser's preflight carries no token.
    if request.method != "OPTIONS":
        g.caller = service().gate.bearer()


def _reply(receipt: Receipt, role: Role) -> Response:
    reply = replies.reply(receipt, role)
    return answer(reply, reply["summary"])


@webhook.post("/events")
def post_event() -> Response:
    """Resolve one event."""
    who = caller()
    asked, event = read_event(body(), who.sender)
    return _reply(posting.post(who.campaign, asked, event, asked.body), who.role)


@webhook.post("/events/<path:event_id>/undo")
def undo_event(event_id: str) -> Response:
    """Take an event back, as if it had never happened. An undo can be undone too."""
    who = caller()
    who.require_dm()
    asked = request_of(load(SENDING, body(), "an undo"), {"undo": event_id}, who.sender)
    return _reply(amending.undo(who.campaign, asked, event_id), who.role)


@webhook.post("/events/<path:event_id>/correct")
def correct_event(event_id: str) -> Response:
    """Replace an event with the body: the event as it should have been."""
    who = caller()
    who.require_dm()
    asked, event = read_event(body(), who.sender)
    aimed = replace(asked, body=asked.body | {"corrects": event_id})
    return _reply(amending.correct(who.campaign, aimed, event_id, event, asked.body), who.role)


@webhook.get("/events")
def list_events() -> Response:
    """The history, newest first."""
    who, paging = caller(), load(PAGING, request.args.to_dict(), "the query")
    public, key = who.role != "dm", None
    if "character" in paging:
        key = names.find(who.campaign.state().world.characters, paging["character"], for_player=public).key
    with who.campaign.store.read(who.campaign.id) as log:
        page = log.page(paging["limit"], before=paging.get("before"), key=key, public=public)
    more = page[-1].seq if len(page) == paging["limit"] else None
    return answer({"events": [replies.history_line(entry, who.role) for entry in page], "next": more})


@webhook.get("/characters")
def list_characters() -> Response:
    """Everyone in play."""
    who = caller()
    state = who.campaign.state()
    cards = [
        replies.card_for(who.role, who.campaign, state, one) for one in replies.cast_for(who.role, state)
    ]
    return answer({"characters": cards, "game_time": game_time(state.world.clock)})


@webhook.get("/characters/<path:name>")
def show_character(name: str) -> Response:
    """One character."""
    who = caller()
    state = who.campaign.state()
    try:
        found = names.find(state.world.characters, name[:160], for_player=who.role != "dm")
    except Refusal as refusal:
        return failure(404, refusal.code, str(refusal), refusal.candidates)
    return answer(replies.card_for(who.role, who.campaign, state, found))


@webhook.get("/sync")
def show_sync() -> Response:
    """How many characters wait to be written, and what needs the DM."""
    who = caller()
    service().worker.watch(who.campaign.id)
    standing = report.standing(who.campaign)
    # A problem may quote an NPC's cells.
    return answer(standing if who.role == "dm" else replace(standing, problems=(), workbooks=()))


@webhook.post("/sync/resolve")
def resolve_problem() -> Response:
    """End a hold, by saying which side is right."""
    who = caller()
    who.require_dm()
    asked = load(RESOLVING, body(), "a resolution")
    report.decide(who.campaign, asked["id"], asked["keep"])
    return answer({"id": asked["id"], "keep": asked["keep"]})
