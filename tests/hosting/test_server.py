import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

import pytest
from flask import Flask, request

from tests.hosting.serving import eventually
from vttbridge.rules.refusal import Refusal
from vttbridge.settings import SettingError, Settings
from vttbridge.web import server
from vttbridge.web.server import Server


@pytest.fixture
def app():
    app = Flask(__name__)
    app.waiting, app.go = threading.Semaphore(0), threading.Event()

    @app.route("/", methods=["GET", "POST"])
    def echo():
        return [request.remote_addr, request.scheme, request.host, request.get_data(as_text=True)]

    @app.get("/slow")
    def slow():
        app.waiting.release()
        app.go.wait(30)
        return "x" * 1_000_000

    return app


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(app, stack):
    def start(**settings):
        running = Server(app, Settings(Path(), **settings), "127.0.0.1", 0)
        running.start()
        stack.callback(running.stop)
        return running

    return start


@pytest.fixture
def connect(stack):
    def send(running, data=b""):
        line = stack.enter_context(socket.create_connection(("127.0.0.1", running.port), timeout=30))
        line.sendall(data)
        return line

    return send


def reply_on(line):
    with HTTPResponse(line) as reply:
        reply.begin()
        return reply.status, reply.read()


def get(running, headers):
    client = HTTPConnection("127.0.0.1", running.port, timeout=30)
    client.request("GET", "/", headers={"Host": "table.example", "Connection": "close"} | headers)
    with client.getresponse() as reply:
        return json.load(reply)


def is_refused(running):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", running.port)):
        return False
    return True


def test_stopping_answers_requests_that_are_running_queued_or_half_sent(app, serve, connect, monkeypatch):
    monkeypatch.setattr(server, "MOST_THREADS", 2)
    monkeypatch.setattr(server, "GRACE", 60)
    running = serve()
    half_sent = connect(
        running, b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 4\r\nExpect: 100-continue\r\n\r\n"
    )
    assert half_sent.recv(100).startswith(b"HTTP/1.1 100")
    idle, *slow = (connect(running, b"GET / HTTP/1.1\r\nHost: x\r\n\r\n") for _ in range(5))
    assert [reply_on(line)[0] for line in (idle, *slow)] == [200] * 5
    for line in slow:
        line.sendall(b"GET /slow HTTP/1.1\r\nHost: x\r\n\r\n")
    assert app.waiting.acquire(timeout=30) and app.waiting.acquire(timeout=30)
    with ThreadPoolExecutor(1) as pool:
        stopped = pool.submit(running.stop)
        assert idle.recv(1) == b""
        assert is_refused(running)
        half_sent.sendall(b"roll")
        app.go.set()
        assert [len(reply_on(line)[1]) for line in slow] == [1_000_000] * 4
        assert json.loads(reply_on(half_sent)[1])[3] == "roll"
        stopped.result(30)


def test_slow_requests_hold_up_no_other(app, serve, connect):
    running = serve()
    slow = [connect(running, b"GET /slow HTTP/1.1\r\nHost: x\r\n\r\n") for _ in range(6)]
    assert all(app.waiting.acquire(timeout=20) for _ in slow)
    assert get(running, {})[0] == "127.0.0.1"
    app.go.set()
    assert [len(reply_on(line)[1]) for line in slow] == [1_000_000] * 6


def test_a_request_that_never_ends_does_not_prevent_stopping(serve, connect, monkeypatch):
    monkeypatch.setattr(server, "GRACE", 0.1)
    running = serve()
    stuck = connect(
        running, b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 4\r\nExpect: 100-continue\r\n\r\n"
    )
    stuck.recv(100)
    running.stop()
    assert stuck.recv(1) == b""


def test_a_request_that_trickles_in_is_dropped(serve, connect, monkeypatch):
    monkeypatch.setattr(server, "PATIENCE", 0.2)
    line = connect(serve(), b"GET / HTTP/1.1\r\nHost: x\r\nSlow: ")
    with pytest.raises(ConnectionError):
        eventually(lambda: line.sendall(b"z"))


def test_idle_connections_make_way_when_there_are_too_many(serve, connect, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 10)
    monkeypatch.setattr(server, "PATIENCE_IN_A_CROWD", 0.2)
    running = serve()
    for _ in range(12):
        connect(running)
    assert get(running, {})[0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        (
            b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 1000000000\r\n\r\n",
            413,
            "request_entity_too_large",
        ),
        (
            b"GET / HTTP/1.1\r\nHost: x\r\nLong: ".ljust(64 * 1024, b"z"),
            431,
            "request_header_fields_too_large",
        ),
        (b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: many\r\n\r\n", 400, "bad_request"),
    ],
    ids=["body", "headers", "nonsense"],
)
def test_an_unreadable_request_is_refused_without_waiting_for_the_rest(serve, connect, sent, status, code):
    found, body = reply_on(connect(serve(), sent))
    assert (found, json.loads(body)["error"]["code"]) == (status, code)


@pytest.mark.parametrize(
    ("proxy", "seen"),
    [
        (None, ["127.0.0.1", "http"]),
        ("192.0.2.1", ["127.0.0.1", "http"]),
        ("127.0.0.1", ["198.51.100.7", "https"]),
        ("*", ["198.51.100.7", "https"]),
    ],
)
def test_forwarded_headers_are_believed_only_from_the_proxy_and_only_for_its_own_hop(serve, proxy, seen):
    forwarded = {
        "X-Forwarded-For": "203.0.113.9, 198.51.100.7",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "forged.example",
    }
    assert get(serve(trusted_proxy=proxy), forwarded)[:3] == [*seen, "table.example"]


def test_a_port_in_use_is_refused_with_the_cure(app, serve):
    with pytest.raises(Refusal, match="--port"):
        Server(app, Settings(Path()), "127.0.0.1", serve().port)


@pytest.mark.parametrize(("name", "value"), [("TRUSTED_PROXY", "caddy"), ("RATE_LIMIT", "lots")])
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"VTTBRIDGE_{name}", value)
    with pytest.raises(SettingError, match=f'VTTBRIDGE_{name} must be .* not "{value}"'):
        Settings.from_environment()
