"""The link that a DM pastes, and where a key or a token may be sent."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from vttbridge.sync.workbook import WorkbookError

GOOGLE_SHEETS = "https://sheets.googleapis.com"
GOOGLE_SIGN_IN = ("https://oauth2.googleapis.com/token", "https://accounts.google.com/o/oauth2/token")

_ID = r"([A-Za-z0-9_-]{1,200})"
_DOCS = r"(?:https?://)?docs\.google\.com/(?:a/[^/]+/)?(?:u/\d+/)?spreadsheets/(?:u/\d+/)?d/"
_DRIVE = r"(?:https?://)?drive\.google\.com/(?:u/\d+/)?"
_COPY_THE_LINK = "Open the spreadsheet in Google Sheets and copy the link from the browser's address bar."


def spreadsheet_id(url_or_id: str) -> str:
    text = url_or_id.strip().strip("<>\"'")
    if re.match(f"{_DOCS}e/|2PACX-", text):
        raise WorkbookError(
            "bad_link", f"That is a 'Publish to web' link, which cannot be written to. {_COPY_THE_LINK}"
        )
    if re.match(f"{_DRIVE}file/", text):
        raise WorkbookError(
            "bad_link",
            "That link is to a file kept in Google Drive, such as an .xlsx. Open it with Google Sheets, "
            "choose File > Save as Google Sheets, and use the link of the new copy.",
        )
    for pattern in (_ID, rf"{_DOCS}{_ID}(?:[/?#].*)?", rf"{_DRIVE}open\?id={_ID}(?:[&#].*)?"):
        if found := re.fullmatch(pattern, text):
            return found[1]
    raise WorkbookError("bad_link", f"That is not a link to a Google spreadsheet. {_COPY_THE_LINK}")


def sheets_address(sheets_url: str | None) -> str:
    if not sheets_url:
        return GOOGLE_SHEETS
    if _safe_host(sheets_url) is None:
        raise WorkbookError(
            "bad_address",
            "VTTBRIDGE_SHEETS_URL must be a plain https:// address, or one on this computer such as "
            "http://127.0.0.1:8000. Remove the setting to use Google itself.",
        )
    return sheets_url.rstrip("/")


def may_sign_in_at(token_uri: str, sheets_url: str | None) -> bool:
    """An uploaded key must not be able to make the service post to an address of its choosing."""
    if token_uri in GOOGLE_SIGN_IN:
        return True
    host = _safe_host(token_uri)
    if not sheets_url or host is None:
        return False
    return _is_loopback(host) or host == _safe_host(sheets_url)


def is_on_this_computer(url: str) -> bool:
    return _is_loopback(_safe_host(url) or "")


def _safe_host(url: str) -> str | None:
    """The host of an https or loopback address."""
    # Parsers disagree about the host of an address with a user name or a backslash.
    if re.search(r"[@\\?#\s]", url):
        return None
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port  # Reading the port checks it.
    except ValueError:
        return None
    if host and (parts.scheme == "https" or (parts.scheme == "http" and _is_loopback(host))):
        return host
    return None


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
