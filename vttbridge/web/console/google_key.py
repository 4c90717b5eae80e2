"""The service's one Google key, as a DM may see and change it."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from vttbridge.rules.refusal import Refusal
from vttbridge.sync.google import Google
from vttbridge.sync.workbook import WorkbookError
from vttbridge.web.service import service


@dataclass(frozen=True)
class KeyStanding:
    email: str = ""
    trouble: str = ""
    fixed_because: str = ""


def key_standing() -> KeyStanding:
    try:
        return KeyStanding(_google().email(), "", _fixed_because())
    except WorkbookError as error:
        return KeyStanding("", "" if error.code == "no_key" else str(error), _fixed_because())


def save_key(content: bytes) -> None:
    if reason := _fixed_because():
        raise Refusal("forbidden", reason)
    text, path = content.decode("utf-8-sig", "replace"), service().settings.key_file
    _google().check_key(text)
    try:
        # A temporary file is its owner's alone from the start, and the sync never reads half a key.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(text.encode())
        Path(file.name).replace(path)
    except OSError as error:
        advice = "Make that folder writable, or set VTTBRIDGE_GOOGLE_KEY to the file's path."
        raise Refusal("bad_file", f"The key cannot be saved as {path}: {error.strerror}. {advice}") from None


def _google() -> Google:
    settings = service().settings
    return Google(settings.key_file, settings.sheets_url)


def _fixed_because() -> str:
    settings = service().settings
    if not settings.key_file.exists():
        return ""
    if len(service().store.campaigns()) > 1:
        return "Other campaigns here use this key, so only whoever runs vttbridge can replace its file."
    if settings.google_key:
        return "This key is the file that VTTBRIDGE_GOOGLE_KEY names. To change the key, replace that file."
    return ""
