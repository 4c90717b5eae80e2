"""Entering, undoing and correcting events, through the same use cases as the webhook."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from flask import Blueprint, abort, render_template, request

from vttbridge.campaign import amending, names, posting
from vttbridge.campaign.requests import Receipt, Request
from vttbridge.rules.character import Character
from vttbridge.rules.refusal import Refusal
from vttbridge.store.records import FROM_SHEET, Entry
from vttbridge.web import replies
from vttbridge.web.commands import run_line
from vttbridge.web.console import forms, wording
from vttbridge.web.console.session import signed_in
from vttbridge.web.reading import read_event
from vttbridge.web.schemas import SCHEMAS

entering = Blueprint("entering", __name__)


@entering.app_template_global()
def new_id() -> str:
    """A form keeps its id until it is accepted, so a retry counts once and a preview's dice stand."""
    return f"console-{secrets.token_hex(6)}"


@entering.app_template_global()
def title_of(kind: str) -> str:
    return wording.TITLES.get(kind, kind.capitalize())


@entering.get("/enter")
def show_menu() -> str:
    """Every event, or those that make sense for one character."""
    caller, who = signed_in(), None
    everyone = caller.campaign.state().world.characters
    kinds = list(SCHEMAS if caller.role == "dm" else posting.PLAYERS_MAY_POST)
    if name := request.args.get("target"):
        who = names.find(everyone, name[:160], for_player=caller.role != "dm")
    prefilled = {
        kind: {role: who.name for role in ("target", "character") if who and role in SCHEMAS[kind].fields}
        for kind in kinds
    }
    offered = {
        kind: given
        for kind, given in prefilled.items()
        if not who or (given and _befits(kind, who, everyone))
    }
    return render_template("menu.html", who=who, offered=offered)


@entering.get("/enter/<kind>")
def show_form(kind: str) -> str:
    if kind not in SCHEMAS:
        abort(404)
    if signed_in().role != "dm":
        posting.require_players_may_post(kind)
    return _form(kind, request.args.to_dict())


@entering.post("/enter")
def post_event() -> str:
    caller = signed_in()
    asked, event = read_event(forms.body_of(request.form), caller.sender)
    return _told(posting.post(caller.campaign, replace(asked, typed=True), event, asked.body))


@entering.post("/line")
def post_line() -> str:
    reply = run_line(signed_in(), forms.body_of(request.form))
    asking = reply["preview"] or reply["type"] in ("status", "help")
    return render_template("aside.html" if asking else "told.html", reply=reply)


@entering.post("/undo")
def undo_event() -> str:
    caller, entry = signed_in(), _to_amend(request.form["event"])
    return _told(amending.undo(caller.campaign, Request(caller.sender, {"undo": entry.id}), entry.id))


@entering.get("/correct")
def show_correction() -> str:
    campaign, entry = signed_in().campaign, _to_amend(request.args["event"])
    if entry.root:
        with campaign.store.read(campaign.id) as log:
            (entry,) = log.page(1, before=entry.root + 1)
    if not entry.in_force or entry.type in FROM_SHEET:
        raise Refusal("from_sheet", "That was typed in the sheet. Retype the cell, or undo the edit.")
    kind = request.args.get("as", "")
    values = forms.values_of(entry, campaign.state().world.characters)
    return _form(kind if kind in SCHEMAS else entry.in_force.type, values, entry)


@entering.post("/correct")
def correct_event() -> str:
    caller, entry = signed_in(), _to_amend(request.args["event"])
    # An empty tick box is not sent, and a correction that says nothing stays secret.
    asked, event = read_event({"secret": False} | forms.body_of(request.form), caller.sender)
    aimed = replace(asked, body=asked.body | {"corrects": entry.id}, typed=True)
    return _told(amending.correct(caller.campaign, aimed, entry.id, event, asked.body))


def _befits(kind: str, who: Character, everyone: names.Cast) -> bool:
    must_keep_still = who.throat or any(o.throat and o.throat.helper == who.key for o in everyone.values())
    only_if = {
        "act": must_keep_still,
        "cast": must_keep_still,
        "bind": who.bleeds_at is not None,
        "aid": who.open_throat,
        "release": who.blade,
        "mend": who.armour_torn or who.shield_broken,
        "remove": not who.on_sheet,
    }
    return bool(only_if.get(kind, not who.dead or kind in ("set", "injury", "note")))


def _to_amend(entry_id: str) -> Entry:
    caller = signed_in()
    caller.require_dm()
    with caller.campaign.store.read(caller.campaign.id) as log:
        return amending.find_entry(log, entry_id)


def _form(kind: str, values: forms.Values, corrected: Entry | None = None) -> str:
    caller = signed_in()
    state = caller.campaign.state()
    cast = replies.cast_for(caller.role, state)
    siblings: Sequence[str] = next((kinds for kinds in wording.SIBLINGS if kind in kinds), ())
    return render_template(
        "form.html",
        kind=kind,
        about=wording.ABOUT.get(kind, SCHEMAS[kind].__doc__),
        form=forms.form_for(kind, values, cast, caller.campaign.rules(state.rule_set)),
        subject=None if corrected else values.get("target"),
        siblings=siblings,
        previewed=kind in wording.PREVIEWED,
        corrected=corrected,
    )


def _told(receipt: Receipt) -> str:
    reply = replies.reply(receipt, signed_in().role)
    return render_template("preview.html" if receipt.preview else "told.html", reply=reply)
