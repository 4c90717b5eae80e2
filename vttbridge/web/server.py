"""Serving the app with waitress, in a loop of our own: its loop neither drains nor drops a trickling request."""

import logging
import signal
import socket
import threading
import time
from typing import Any, cast

import msgspec
from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from vttbridge.rules.refusal import Refusal
from vttbridge.settings import Settings
from vttbridge.web.app import LARGEST_BODY

# Few threads answer a quarter faster than many: they stay warm, and seldom fight for the interpreter.
THREADS = 2
MOST_THREADS = 16
# Seconds after which a request, such as one that waits for Google, is given a thread of its own.
SLOW = 0.1
LARGEST_HEADERS = 64 * 1024
# macOS allows a process 256 open files.
MOST_CONNECTIONS = 200
# Seconds that a connection may lie idle, or take over one request or reply.
PATIENCE = 60.0
PATIENCE_IN_A_CROWD = 2.0
# Seconds for the requests in hand to finish when we stop.
GRACE = 5.0


class _Unreadable(ErrorTask):
    """What waitress refuses before the app sees it, in the shape of the app's errors."""

    request: Any

    def execute(self) -> None:
        error = self.request.error
        limits = f"Headers may take {LARGEST_HEADERS // 1024} KB, and the body {LARGEST_BODY // 1024} KB."
        message = f"The request is too large. {limits}" if error.code in (413, 431) else error.body
        body = msgspec.json.encode(
            {"error": {"code": error.reason.lower().replace(" ", "_"), "message": message}}
        )
        self.status, self.content_length, self.close_on_finish = (
            f"{error.code} {error.reason}",
            len(body),
            True,
        )
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _Unreadable
    request_began = 0.0

    def received(self, data: bytes) -> bool:
        if self.request is None:
            self.request_began = time.time()
        return super().received(data)

    def writable(self) -> bool:
        """A request's thread sends its own reply. Offering to help, the loop would spin and starve it."""
        own_thread = self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        return not own_thread and super().writable()

    @property
    def waited_for_since(self) -> float:
        return self.request_began if self.request else self.last_activity


class Server:
    def __init__(self, app: Flask, settings: Settings, host: str, port: int) -> None:
        # A queue is normal in a burst, and not worth a line each.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._sockets: dict[int, Any] = {}
        waitress = create_server(
            app,
            map=self._sockets,
            sockets=[_listen(host, port)],
            threads=THREADS,
            connection_limit=MOST_CONNECTIONS,
            max_request_header_size=LARGEST_HEADERS,
            # A body a little too large is read, so that its sender gets to see the refusal.
            max_request_body_size=16 * LARGEST_BODY,
            ident="vttbridge",
            **_believing(settings.trusted_proxy),
        )
        self._waitress = cast(Any, waitress)
        self._waitress.channel_class = _Channel
        self.port = int(self._waitress.effective_port)
        self._stopping = False
        self._thread = threading.Thread(target=self._serve, name="http", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Take no more connections, and answer the requests that have begun to arrive."""
        self._stopping = True
        self._waitress.pull_trigger()
        self._thread.join()

    def _serve(self) -> None:
        next_sweep = 0.0
        while not self._stopping:
            busy = any(channel.requests for channel in self._channels())
            wasyncore.poll(SLOW if busy else 1, self._sockets)
            if (now := time.time()) >= next_sweep:
                self._drop_dawdlers(now)
                self._make_room_beside_the_slow(now)
                next_sweep = now + SLOW / 2
        self._drain()
        self._waitress.task_dispatcher.shutdown(timeout=0.5)
        wasyncore.close_all(self._sockets)

    def _drop_dawdlers(self, now: float) -> None:
        crowded = len(self._sockets) >= MOST_CONNECTIONS
        cutoff = now - (PATIENCE_IN_A_CROWD if crowded else PATIENCE)
        for channel in self._channels():
            if not channel.requests and channel.waited_for_since < cutoff:
                channel.handle_close()

    def _make_room_beside_the_slow(self, now: float) -> None:
        slow = sum(
            1 for channel in self._channels() if channel.requests and channel.request_began < now - SLOW
        )
        self._waitress.task_dispatcher.set_thread_count(min(THREADS + slow, MOST_THREADS))

    def _drain(self) -> None:
        self._waitress.task_dispatcher.set_thread_count(MOST_THREADS)
        deadline = time.monotonic() + GRACE
        wasyncore.poll(0, self._sockets)
        # The server's own `close` would also shut the pipe by which finished requests wake this loop.
        wasyncore.dispatcher.close(self._waitress)
        while self._channels() and time.monotonic() < deadline:
            wasyncore.poll(0.02, self._sockets)
            for channel in self._channels():
                if not (channel.request or channel.requests or channel.total_outbufs_len):
                    channel.handle_close()

    def _channels(self) -> list[_Channel]:
        return list(self._waitress.active_channels.values())


def _listen(host: str, port: int) -> socket.socket:
    # Left to bind by itself, waitress would let two servers share a port on Windows.
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise Refusal(
            "no_port", f"Cannot listen on {host}:{port} ({error}). Choose another with --port."
        ) from None


def _believing(proxy: str | None) -> dict[str, Any]:
    """Waitress strips the forwarded headers from everyone else's requests."""
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": proxy, "trusted_proxy_headers": headers} if proxy else {}


def wait_for_signal() -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    # Windows runs a handler only between waits.
    while not stop.wait(0.5):
        pass
