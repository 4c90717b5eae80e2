"""Two ways to reach the fake: through `responses`, with no socket, or on a loopback port."""

import re
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import requests
import responses


class NoReply(Exception):
    def __init__(self, until=None):
        self.until = until  # An Event: a real connection hangs until it is set. Otherwise it drops at once.


@contextmanager
def intercepted(answer):
    def callback(request):
        try:
            status, body = answer(request.method, request.url, request.headers, request.body or b"")
        except NoReply:
            raise requests.ReadTimeout("The fake gave no reply.") from None
        return status, {}, body

    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        for method in ("GET", "POST"):
            google = re.compile(r"https://(sheets|oauth2)\.googleapis\.com/")
            mock.add_callback(method, google, callback, content_type="application/json")
        yield mock


@contextmanager
def listening(answer, delay):
    closing = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            body = self.rfile.read(length := int(self.headers.get("Content-Length", 0)))
            if len(body) < length:
                raise ConnectionResetError
            time.sleep(delay() / 2)
            try:
                if closing.is_set():  # A kept-alive connection outlives the listening socket.
                    raise NoReply
                status, reply = answer(self.command, self.path, self.headers, body)
            except NoReply as silence:
                while silence.until and not silence.until.wait(0.05) and not closing.is_set():
                    pass
                self.close_connection = True
                return
            time.sleep(delay() / 2)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        do_POST = do_GET

        def handle(self):
            with suppress(ConnectionError):  # Tests kill the client on purpose.
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            closing.set()
            server.shutdown()
