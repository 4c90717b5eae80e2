"""The DM's console: pages behind a cookie, which the webhook never accepts."""

from flask import Blueprint, Flask

from vttbridge.web.console import frame, session
from vttbridge.web.console.review import review

console = Blueprint("console", __name__, template_folder="templates", static_folder="static")
console.before_request(session.refuse_other_sites)
frame.dress(console)

# Whatever is registered here needs a sign-in.
for pages in (review,):
    pages.before_request(session.require_sign_in)
    console.register_blueprint(pages)


def mount_console(app: Flask) -> None:
    app.jinja_options = {**app.jinja_options, "trim_blocks": True, "lstrip_blocks": True}
    app.register_blueprint(console)
