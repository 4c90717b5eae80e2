"""The Flask application."""

from flask import Flask, Response, request

from vttbridge.settings import Settings
from vttbridge.store.store import Store
from vttbridge.sync.worker import Worker
from vttbridge.web.access import Gate
from vttbridge.web.clients import clients
from vttbridge.web.commands import commands
from vttbridge.web.console import mount_console
from vttbridge.web.errors import handle_errors
from vttbridge.web.openapi import openapi
from vttbridge.web.service import Service
from vttbridge.web.webhook import webhook
from vttbridge.web.wire import answer

LARGEST_BODY = 256 * 1024

# Any page may call the webhook, since it takes a token and never a cookie.
_CORS = [("Access-Control-Allow-Origin", "*"), ("X-Content-Type-Options", "nosniff")]
_PREFLIGHT = [
    ("Access-Control-Allow-Headers", "authorization, content-type"),
    ("Access-Control-Allow-Methods", "GET, POST"),
    ("Access-Control-Max-Age", "7200"),
]


def create_app(settings: Settings, store: Store, worker: Worker) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.extensions["vttbridge"] = Service(settings, store, worker, Gate(store, settings.rate_limit))
    handle_errors(app)
    for routes in (webhook, commands, openapi, clients):
        app.register_blueprint(routes)
    mount_console(app)
    app.after_request(_allow_tabletops)

    @app.get("/healthz")
    def health() -> Response:
        """Whether the service and its database are up."""
        store.campaigns()
        return answer({"status": "ok"})

    return app


def _allow_tabletops(response: Response) -> Response:
    if request.path.startswith(("/v1/", "/healthz", "/openapi.json", "/clients/")):
        response.headers.extend(_CORS + _PREFLIGHT if request.method == "OPTIONS" else _CORS)
    return response
