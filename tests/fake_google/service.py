"""The fake's front door: sign-in, access, quota, faults and the record of requests."""

import base64
import json
import re
import threading
import time
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from urllib.parse import parse_qs, urlsplit

import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.fake_google.book import FakeBook
from tests.fake_google.reading import Refusal, masked, parse_mask, spreadsheet
from tests.fake_google.transport import NoReply, intercepted, listening
from tests.fake_google.writing import apply_batch

EMAIL = "bridge@practice-project.example"
TOKEN = "fake-access-token"
WRONG_CLOCK = (
    "Invalid JWT: Token must be a short-lived token (60 minutes) and in a reasonable timeframe. "
    "Check your iat and exp values in the JWT claim."
)


@cache
def private_key():
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(pem, pkcs8, serialization.NoEncryption()).decode()


@dataclass
class Request:
    time: float
    kind: str  # "read", "write" or "token"
    book: str | None
    query: dict
    body: dict | None  # For a token, the claims that were signed.
    status: int | None = None  # None if there was no reply.


class Stall:
    """A write that Google has received and not yet applied. Its sender never gets a reply."""

    def __init__(self, lock):
        self.arrived, self.ended = threading.Event(), threading.Event()
        self._lock, self.write = lock, None

    def land(self):
        """Applies it to the book as it is now, and says whether Google took it."""
        assert self.arrived.is_set() and not self.ended.is_set(), "no write is stalled"
        with self._lock:
            self.ended.set()
            with suppress(Refusal):
                self.write()
                return True
        return False


class FakeGoogle:
    def __init__(self, delay=0.0, quota=None, clock=time.monotonic):
        """`delay` is the loopback server's round trip. `quota` is reads, and writes, a minute by `clock`."""
        self.delay, self.quota, self.clock = delay, quota, clock
        self.lock = threading.RLock()
        self.books, self.requests = {}, []
        self.url = self._token_uri = self.outage = None
        self.api_enabled, self.clock_is_wrong, self.key_is_deleted = True, False, False
        self.before_read, self.after_read, self.before_write, self.after_write = [], [], [], []
        self.faults = {"read": deque(), "write": deque()}
        self._counted = {"read": deque(), "write": deque()}

    def add_book(self, book_id, tabs, title="Campaign"):
        book = self.books[book_id] = FakeBook(title, self.lock)
        for name, rows in tabs.items():
            book.add_tab(name, rows)
        return book

    @contextmanager
    def mocked(self):
        """Answers for Google's own addresses inside this process; `url` stays None."""
        with intercepted(self._answer), self._at(None, "https://oauth2.googleapis.com/token"):
            yield self

    @contextmanager
    def serving(self):
        """`url` is for VTTBRIDGE_SHEETS_URL."""
        with listening(self._answer, lambda: self.delay) as url, self._at(url, f"{url}/token"):
            yield self

    def write_key(self, path, **changes):
        assert self._token_uri, "write the key inside mocked() or serving(), so that it signs in at the fake"
        key = {
            "type": "service_account",
            "project_id": "practice-project",
            "private_key_id": "0",
            "private_key": private_key(),
            "client_email": EMAIL,
            "token_uri": self._token_uri,
            "universe_domain": "googleapis.com",
        }
        path.write_text(json.dumps(key | changes))
        return path

    def fail_next(self, kind, fault, landed=False):
        """`fault` is a status or "timeout", which the loopback server acts out by hanging up. They queue."""
        self.faults[kind].append((fault, landed))

    def stall_next_write(self):
        stall = Stall(self.lock)
        self.fail_next("write", stall)
        return stall

    def count(self, kind):
        return sum(request.kind == kind for request in self.requests)

    @contextmanager
    def _at(self, url, token_uri):
        self.url, self._token_uri = url, token_uri
        try:
            yield
        finally:
            self.url = self._token_uri = None

    def _answer(self, method, url, headers, body):
        request = self._parse(method, urlsplit(url), body)
        with self.lock:
            self.requests.append(request)
            try:
                if self.outage:
                    _fail(self.outage)
                if request.kind == "token":
                    request.status, reply = self._sign_in()
                else:
                    request.status, reply = 200, self._sheets(request, headers)
            except Refusal as refusal:
                request.status, reply = refusal.code, refusal.json()
        return request.status, msgspec.json.encode(reply)

    def _parse(self, method, url, body):
        if url.path == "/token":
            claims = parse_qs(body.decode())["assertion"][0].split(".")[1]
            return Request(
                self.clock(), "token", None, {}, json.loads(base64.urlsafe_b64decode(claims + "=="))
            )
        kind, ending = ("read", "") if method == "GET" else ("write", ":batchUpdate")
        found = re.fullmatch(rf"/v4/spreadsheets/([^/:]+){ending}", url.path)
        assert found, f"the fake does not answer {method} {url.path}"
        return Request(self.clock(), kind, found[1], parse_qs(url.query), json.loads(body) if body else None)

    def _sign_in(self):
        if self.clock_is_wrong or self.key_is_deleted:
            why = WRONG_CLOCK if self.clock_is_wrong else "Invalid JWT Signature."
            return 400, {"error": "invalid_grant", "error_description": why}
        return 200, {"access_token": TOKEN, "expires_in": 3599, "token_type": "Bearer"}

    def _sheets(self, request, headers):
        if headers.get("Authorization") != f"Bearer {TOKEN}" or self.key_is_deleted:
            raise Refusal(401, "Request had invalid authentication credentials.")
        if not self.api_enabled:
            message = "Google Sheets API has not been used in project 1 before or it is disabled."
            raise Refusal(403, message, reason="SERVICE_DISABLED")
        self._spend(request)
        apply = self._read if request.kind == "read" else self._write
        if not self.faults[request.kind]:
            return apply(request)
        fault, landed = self.faults[request.kind].popleft()
        if isinstance(fault, Stall):
            fault.write = lambda: self._land(request)
            fault.arrived.set()
            raise NoReply(until=fault.ended)
        if landed:
            with suppress(Refusal):
                apply(request)
        return _fail(fault)

    def _spend(self, request):
        counted = self._counted[request.kind]
        while counted and counted[0] <= request.time - 60:
            counted.popleft()
        if self.quota is not None and len(counted) >= self.quota:
            _fail(429)
        counted.append(request.time)

    def _open(self, request):
        book = self.books.get(request.book)
        if book is None:
            raise Refusal(404, "Requested entity was not found.")
        if book.access == "none" or (book.access == "viewer" and request.kind == "write"):
            raise Refusal(403, "The caller does not have permission")
        if book.access == "office":
            raise Refusal(400, "This operation is not supported for this document", "FAILED_PRECONDITION")
        return book

    def _read(self, request):
        _run(self.before_read)
        mask = _mask(request)
        with_cells = bool(mask) or request.query.get("includeGridData") == ["true"]
        reply = masked(spreadsheet(self._open(request), request.query.get("ranges", ()), with_cells), mask)
        _run(self.after_read)
        return reply

    def _land(self, request):
        _run(self.before_write)
        book = self._open(request)
        apply_batch(book, request.body.get("requests"))
        _run(self.after_write)
        return book

    def _write(self, request):
        """Google promises neither way, so both cases are the harder one: an `after_write` edit shows in the
        read-back, and a read-back range that is gone gives a 400 although the batch has landed."""
        book, mask, body = self._land(request), _mask(request), request.body
        reply = {"spreadsheetId": request.book, "replies": [{} for _ in body["requests"]]}
        if body.get("includeSpreadsheetInResponse"):
            with_cells = bool(mask) or body.get("responseIncludeGridData")
            reply["updatedSpreadsheet"] = spreadsheet(book, body.get("responseRanges", ()), with_cells)
        return masked(reply, mask)


def _mask(request):
    return parse_mask(request.query.get("fields", [""])[0])


def _run(hooks):
    due, hooks[:] = hooks[:], []
    for hook in due:
        hook()


def _fail(fault):
    if fault == "timeout":
        raise NoReply
    if fault == 429:
        raise Refusal(429, "Quota exceeded for quota metric 'Requests'.", reason="RATE_LIMIT_EXCEEDED")
    raise Refusal(fault, "The service is currently unavailable." if fault >= 500 else "The request failed.")
