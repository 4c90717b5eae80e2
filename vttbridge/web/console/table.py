"""The Table and the Timeline."""

from typing import Any

from flask import Blueprint, render_template, request

from vttbridge.rules.words import game_time
from vttbridge.sync import report
from vttbridge.web import replies
from vttbridge.web.console.line_up import line_up
from vttbridge.web.console.live import live
from vttbridge.web.console.session import signed_in
from vttbridge.web.fields import whole

table = Blueprint("table", __name__)

LATEST = 6
PAGE = 50


@table.get("/")
@live
def show_table() -> str:
    caller = signed_in()
    state = caller.campaign.state()
    return render_template(
        "table.html",
        table=line_up(caller, state),
        clock=game_time(state.world.clock),
        lines=_history(LATEST),
        standing=report.standing(caller.campaign) if caller.role == "dm" else None,
    )


@table.get("/timeline")
@live
def show_timeline() -> str:
    before = whole(request.args.get("before"))
    lines = _history(PAGE + 1, before)
    return render_template("timeline.html", lines=lines[:PAGE], more=len(lines) > PAGE, before=before)


def _history(limit: int, before: int | None = None) -> list[dict[str, Any]]:
    caller = signed_in()
    with caller.campaign.store.read(caller.campaign.id) as log:
        page = log.page(limit, before=before, public=caller.role != "dm")
    return [replies.history_line(entry, caller.role) for entry in page]
