"""The real parts behind the routes, chosen once."""

from dataclasses import dataclass
from typing import cast

from flask import current_app

from vttbridge.settings import Settings
from vttbridge.store.store import Store
from vttbridge.sync.worker import Worker
from vttbridge.web.access import Gate


@dataclass(frozen=True)
class Service:
    settings: Settings
    store: Store
    worker: Worker
    gate: Gate


def service() -> Service:
    return cast(Service, current_app.extensions["vttbridge"])
