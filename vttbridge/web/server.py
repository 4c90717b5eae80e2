"""Serving the app with waitress."""

import logging
import signal
import threading

from flask import Flask
from waitress.server import create_server

from vttbridge.rules.refusal import Refusal
from vttbridge.settings import Settings
from vttbridge.web.app import LARGEST_BODY

THREADS = 16


class Server:
    def __init__(self, app: Flask, settings: Settings, host: str, port: int) -> None:
        # A queue is normal in a burst, and not worth a line each.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            # Bodies a little too large still get the app's own clear refusal.
            self._waitress = create_server(
                app,
                host=host,
                port=port,
                threads=THREADS,
                max_request_body_size=16 * LARGEST_BODY,
                ident="vttbridge",
            )
        except (OSError, ValueError) as error:
            raise Refusal(
                "no_port", f"Cannot listen on {host}:{port} ({error}). Choose another with --port."
            ) from None
        self.port = int(getattr(self._waitress, "effective_port", port))

    def start(self) -> None:
        threading.Thread(target=self._waitress.run, name="http", daemon=True).start()

    def stop(self) -> None:
        self._waitress.task_dispatcher.shutdown(cancel_pending=False)


def wait_for_signal() -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    # Windows runs a handler only between waits.
    while not stop.wait(0.5):
        pass
