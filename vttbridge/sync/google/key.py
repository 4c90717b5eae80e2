"""Reading and checking a service-account key. No message quotes anything from it."""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from vttbridge.sync.google.addresses import may_sign_in_at
from vttbridge.sync.workbook import WorkbookError

if TYPE_CHECKING:
    from google.auth.crypt import Signer

MAX_BYTES = 64_000  # Google's are about 2,400.
NEW_KEY = (
    "In the Google Cloud console, open the service account and choose Keys > Add key > Create new key > JSON."
)
_SUPPLY_IT = "Upload the file on the console's Sheets page, or set VTTBRIDGE_GOOGLE_KEY to its path."


@dataclass(frozen=True)
class Key:
    email: str
    token_uri: str
    signer: "Signer" = field(repr=False)


def read_key(path: Path | None, sheets_url: str | None) -> Key:
    if path is None:
        raise WorkbookError("no_key", f"There is no Google key yet. {NEW_KEY} {_SUPPLY_IT}")
    # The likely reason for so long a path is that the key itself was pasted into the setting.
    place = path if len(str(path)) < 500 else "the path given"
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise WorkbookError("no_key", f"There is no Google key at {place}. {_SUPPLY_IT}") from None
    except OSError as error:
        raise WorkbookError(
            "bad_key", f"The Google key at {place} cannot be read: {error.strerror}. {_SUPPLY_IT}"
        ) from None
    return parse_key(content, sheets_url)


@lru_cache(maxsize=4)  # Loading an RSA key takes tens of milliseconds, and every request asks for it.
def parse_key(content: bytes, sheets_url: str | None) -> Key:
    from google.auth.crypt import RSASigner

    fields = _text_fields(content)
    if not re.fullmatch(r"[\w.+-]{1,100}@[\w.-]{1,200}", fields.get("client_email", "")):
        raise _bad("has no address in client_email")
    if not may_sign_in_at(fields.get("token_uri", ""), sheets_url):
        raise _bad("would sign in somewhere other than Google (its token_uri)")
    try:
        signer = RSASigner.from_service_account_info(fields)  # type: ignore[no-untyped-call]
        signer.sign(b"")  # A key of another kind loads, and fails only here.
    except Exception:  # Each crypto backend has errors of its own, and some quote the key.
        raise _bad("has a missing or damaged private_key") from None
    return Key(fields["client_email"], fields["token_uri"], signer)


def _text_fields(content: bytes) -> dict[str, str]:
    if len(content) > MAX_BYTES:
        raise _bad("is far too large to be a key")
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise _bad("is not JSON, or is cut short") from None
    if isinstance(fields, dict) and fields.keys() & {"installed", "web"}:
        raise _bad("is an OAuth client's secret, where a service account's key is needed")
    if not isinstance(fields, dict) or fields.get("type") != "service_account":
        raise _bad("is not a service account's key")
    return {name: value for name, value in fields.items() if isinstance(value, str)}


def _bad(fault: str) -> WorkbookError:
    return WorkbookError("bad_key", f"The Google key file {fault}. {NEW_KEY} Use that file unchanged.")
