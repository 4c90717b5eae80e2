"""The routes. A page reads a bounded part of the log; an export reads the whole night."""

import io

from flask import Blueprint, Response, abort, render_template, request, send_file

from vttbridge.campaign.review import Review, day_of, review_of
from vttbridge.campaign.review.stories import stories_of, turns_of
from vttbridge.rules.card import infection_texts
from vttbridge.rules.character import Character
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import fold
from vttbridge.store.nights import Nights
from vttbridge.web import replies
from vttbridge.web.console.live import live
from vttbridge.web.console.review import chart, exports
from vttbridge.web.console.review.sheets import sheet_needs
from vttbridge.web.console.session import signed_in

review = Blueprint("review", __name__)

MOST_EVENTS = 800
HISTORY_PAGE = 50
_FILES = {"md": ("text/markdown", exports.as_markdown), "csv": ("text/csv", exports.as_csv)}

for word in (day_of, exports.course, exports.when, chart.axis_of, chart.chart_of):
    review.add_app_template_global(word)


@review.get("/review")
@review.get("/review/<int:number>")
def night(number: int | None = None) -> str:
    who = signed_in()
    found = _review(number, MOST_EVENTS)
    if not found:
        return render_template("review/empty.html")
    party = [one for one in replies.cast_for(who.role, who.campaign.state()) if not one.npc]
    return render_template("review/night.html", review=found, in_play=party)


@review.get("/review/<int:number>.<any(md, csv):suffix>")
def export(number: int, suffix: str) -> Response:
    found, (mimetype, write) = _review(number, None), _FILES[suffix]
    assert found
    file = io.BytesIO(write(found).encode())
    return send_file(file, mimetype, as_attachment=True, download_name=f"night-{number}.{suffix}")


@review.get("/characters/<path:key>")
@live
def character(key: str) -> str:
    who, before = signed_in(), request.args.get("before", type=int)
    key, state, public = fold(key), who.campaign.state(), who.role != "dm"
    if before is not None and not 0 < before <= state.head:
        abort(404, "His history has no such page. Open it again from the review.")
    with who.campaign.store.read(who.campaign.id) as log:
        name, last_seen = _last_seen(Nights(log, public=False), key, state.world.characters.get(key), public)
        page = Nights(log, public=public).history(key, HISTORY_PAGE, before)
    entries = sorted(page.entries, key=lambda entry: (entry.place, entry.seq), reverse=True)
    stories = stories_of(turn for entry in entries for turn in turns_of(entry, public=public, key=key))
    return render_template(
        "review/character.html",
        name=name,
        card=last_seen and replies.card_for(who.role, who.campaign, state, last_seen),
        infections=infection_texts(last_seen) if last_seen else [],
        gone=key not in state.world.characters,
        story=stories[-1] if stories else None,
        history=[replies.history_line(entry, who.role) for entry in entries],
        earlier=page.earlier,
        paged=before is not None,
    )


def _review(number: int | None, most: int | None) -> Review | None:
    who = signed_in()
    public = who.role != "dm"
    needs = [] if public else sheet_needs(who.campaign)
    try:
        return review_of(who.campaign, number, public=public, most=most, from_sheets=needs)
    except Refusal as refusal:
        abort(404, str(refusal))


def _last_seen(nights: Nights, key: str, who: Character | None, public: bool) -> tuple[str, Character | None]:
    """His name, and how he is or was when he left. Someone whose joining was undone has only a name."""
    name, hidden = (who.name, who.hidden) if who else ("", True)
    for entry in () if who or not key.isprintable() else nights.history(key, 1).entries:
        change = next(change for change in entry.outcome.changes if change.key == key)
        name, hidden = change.name, change.hidden
        who = entry.before.characters.get(key) if entry.before else None
    if not name or (public and hidden):
        abort(404, "Nobody by that name has been in play. The review links to everyone who has.")
    return name, who
