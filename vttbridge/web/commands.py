"""POST /v1/commands: one typed line."""

import re
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response
from msgspec import structs

from vttbridge.campaign import amending, posting
from vttbridge.campaign.campaign import Campaign
from vttbridge.campaign.requests import Receipt, Request, blank_entry, repeat_of
from vttbridge.rules.events import Event
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import quoted
from vttbridge.store.log import Log
from vttbridge.store.records import Entry, State
from vttbridge.web import replies
from vttbridge.web.access import Caller
from vttbridge.web.fields import Flag, Several, Text
from vttbridge.web.line import answers
from vttbridge.web.line.modes import refuse_placeholder, split_modes
from vttbridge.web.line.people import People
from vttbridge.web.line.sentence import Setting, read_line
from vttbridge.web.line.verbs import VERBS, advice
from vttbridge.web.line.words import Words, unwrapped
from vttbridge.web.reading import load, read_event
from vttbridge.web.schemas import Sending
from vttbridge.web.webhook import admit, caller
from vttbridge.web.wire import answer, body

Json = dict[str, Any]

LONGEST_LINE = 2000
_ORDER = re.compile(r"(undo|redo|correct|status|help)(?:[ ,:.!?…]+|$)(.*)", re.IGNORECASE)
_STOPS = " .!?…"

commands = Blueprint("commands", __name__, url_prefix="/v1")
commands.before_request(admit)


class Command(Sending):
    text = Text('One line, such as "Verid hits Aelfric 7 chest".', LONGEST_LINE, required=True)
    speaker = Text("Who acts, if the line does not say.", 160)
    targets = Several("To whom it happens, if the line does not say.", Text("A name.", 160), 500)
    secret = Flag("Keep it from the players and the log tab.")


COMMAND = Command()


@commands.post("/commands")
def post_command() -> Response:
    """Play one typed line."""
    reply = run_line(caller(), body())
    return answer(reply, reply["summary"])


def run_line(caller: Caller, body: Json) -> Json:
    given = load(COMMAND, body, "a command")
    line, modes = split_modes(unwrapped(given["text"]))
    modes |= {mode for mode in ("confirm", "preview", "secret") if given.get(mode)}
    sent = {"text": line} | {name: given[name] for name in ("speaker", "targets") if given.get(name)}
    sent |= {"secret": True} if "secret" in modes else {}
    request = Request(
        caller.sender, sent, given.get("id"), "preview" in modes, "confirm" in modes, typed=True
    )
    return replies.reply(_obey(caller, request, line), caller.role)


def _obey(caller: Caller, request: Request, line: str) -> Receipt:
    campaign, state = caller.campaign, caller.campaign.state()
    people = People(state.world.characters, for_player=caller.role != "dm")
    sent = request.body
    setting = Setting(people, campaign.rules(state.rule_set), sent.get("speaker"), sent.get("targets", ()))
    order, rest = (match[1].lower(), match[2]) if (match := _ORDER.fullmatch(line)) else ("", "")
    if order in ("status", "help"):
        return _tell(order, rest.rstrip(_STOPS), request, state, setting)
    if order:
        caller.require_dm()
        return (
            _correct(campaign, request, rest, setting)
            if order == "correct"
            else _undo(campaign, request, order, rest)
        )
    try:
        event, event_body = _event(line, request, setting)
    except Refusal:
        # The first time may have been before someone was renamed or removed.
        with campaign.store.read(campaign.id) as log:
            if repeat := repeat_of(log, request):
                return repeat
        raise
    return posting.post(campaign, request, event, event_body)


def _event(line: str, request: Request, setting: Setting) -> tuple[Event, Json]:
    refuse_placeholder(line)
    event_body = read_line(line, setting)
    if "secret" in request.body:
        event_body["secret"] = True
    try:
        return read_event(event_body, request.sender)[1], event_body
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal} {advice(event_body['type'])}") from None


def _tell(order: str, about: str, request: Request, state: State, setting: Setting) -> Receipt:
    world = state.world
    outcome = answers.status(about, world, setting) if order == "status" else answers.help_on(about, world)
    secret = "secret" in request.body or not outcome.public_summary
    return Receipt(structs.replace(blank_entry(state, request, order), outcome=outcome, secret=secret))


def _undo(campaign: Campaign, request: Request, order: str, which: str) -> Receipt:
    if which.rstrip(_STOPS).lower() in ("", "last", "that", "it"):
        return amending.undo(campaign, request, redo=order == "redo")
    if order == "redo":
        raise Refusal(
            "bad_line", '"redo" takes back the last undo. For an older one, type "undo" and its id.'
        )
    with campaign.store.read(campaign.id) as log:
        entry = _entry(log, which)
    if not entry:
        ways = '"undo" takes back the last event, and "undo #12" the one with that number.'
        raise Refusal("unknown_event", f"{quoted(which)} is not an event. {ways}")
    return amending.undo(campaign, request, entry.id)


def _correct(campaign: Campaign, request: Request, rest: str, setting: Setting) -> Receipt:
    first, _, after = rest.partition(" ")
    present = campaign.state().world
    with campaign.store.read(campaign.id) as log:
        if repeat := repeat_of(log, request):
            return repeat
        named = _entry(log, first)
        if not (entry := named or log.last_standing()):
            raise Refusal("nothing_to_undo", "There is nothing to correct.")
        cast = amending.cast_for_correcting(log, present, entry)
    setting = replace(setting, people=People(cast, for_player=False))
    if named and _reads(rest, setting):
        raise Refusal(
            "bad_line", f'"{first}" is an id and could start the line too. Write "#{named.seq}" for the id.'
        )
    if not named and not _reads(rest, setting) and _reads(after, setting):
        raise Refusal("unknown_event", f'"{first[:80]}" is neither an event\'s id nor a name in play.')
    line, modes = split_modes(after if named else rest)
    if VERBS.keys().isdisjoint(Words(line).folded) and not _reads(line, setting):
        raise Refusal("bad_line", f"Give the whole line as it should have been. {advice('correct')}")
    if modes:
        raise Refusal("bad_line", f'Put "{min(modes)}" before "correct".')
    return amending.correct(campaign, request, entry.id, *_event(line, request, setting))


def _reads(line: str, setting: Setting) -> bool:
    try:
        return bool(read_line(line, setting))
    except Refusal:
        return False


def _entry(log: Log, which: str) -> Entry | None:
    """By its id, or by its number in the history, as in "#12"."""
    bare = which.rstrip(_STOPS + ":,")
    if number := re.fullmatch(r"#([0-9]{1,9})", bare):
        return next(iter(log.page(1, before=int(number[1]) + 1, after=int(number[1]) - 1)), None)
    return log.entry(which) or log.entry(bare)
