"""The DM's console: pages behind a cookie, which the webhook never accepts."""

from flask import Blueprint, Flask, request

from vttbridge.web.console import connect, door, entering, frame, session, sheets, table
from vttbridge.web.console.review.pages import review

console = Blueprint("console", __name__, template_folder="templates", static_folder="static")
frame.dress(console)
for pages in (door.door, table.table, entering.entering, review, sheets.sheets, connect.connect):
    console.register_blueprint(pages)


@console.before_request
def guard() -> None:
    """Every route is closed, except the door's."""
    session.refuse_other_sites()
    if request.blueprint != "console.door" and request.endpoint != "console.static":
        session.require_sign_in()


def mount_console(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.register_blueprint(console)
