"""What each of Google's refusals means, and its cure."""

import re

import msgspec

from vttbridge.sync.google.key import NEW_KEY
from vttbridge.sync.workbook import WorkbookError


class _Detail(msgspec.Struct):
    reason: str = ""


class _Error(msgspec.Struct):
    message: str = ""
    status: str = ""
    details: list[_Detail] = []


class _Reply(msgspec.Struct):
    error: _Error


_MESSAGES = {
    "bad_key": "Google does not accept the key: it, or its service account, was deleted or disabled. "
    + NEW_KEY,
    "wrong_clock": "Google refused to sign in because this computer's clock is wrong. "
    "Set the date, time and time zone to automatic, then try again.",
    "api_disabled": "The Google Sheets API is switched off in the Google Cloud project of {email}. Open "
    "https://console.cloud.google.com/apis/library/sheets.googleapis.com, choose that project, "
    "press Enable and wait a few minutes.",
    "not_shared": "The spreadsheet is not shared with vttbridge. In Google Sheets, press Share "
    "and add {email} as an Editor.",
    "viewer_only": "vttbridge may not change the spreadsheet. In Google Sheets, press Share "
    "and make {email} an Editor.",
    "office_file": "This is an Excel file kept in Google Drive, which Google's API cannot open. In Google "
    "Sheets, choose File > Save as Google Sheets, then share and link the new copy.",
    "not_found": "Google has no spreadsheet at that link: it is mistyped, or the spreadsheet was deleted. "
    "Open the spreadsheet, copy the link from the address bar and link it again.",
    "no_such_tab": "A tab was renamed or deleted ({said}). If that was a slip, undo it in Google Sheets.",
    "refused": "Google refused the request ({said}). If a cell or tab is protected, let {email} edit it "
    "under Data > Protect sheets and ranges.",
    "quota": "Google's limit of requests for this minute is used up. Wait a minute. If it keeps happening, "
    "check that no other program uses the same key.",
}


def of_request(status: int, body: bytes, email: str, *, writing: bool) -> WorkbookError:
    if status >= 500 or status in (408, 409):
        return unreachable(f"Google is having trouble (error {status})")
    try:
        error = msgspec.json.decode(body, type=_Reply).error
    except (msgspec.DecodeError, UnicodeDecodeError):
        if status != 429:  # A proxy's or a hotel's page says nothing about the spreadsheet.
            return garbled()
        error = _Error()
    code = _code(status, error, writing)
    return WorkbookError(code, _MESSAGES[code].format(email=email, said=error.message[:300]))


def _code(status: int, error: _Error, writing: bool) -> str:
    reasons = {detail.reason for detail in error.details}
    if status == 429 or "RATE_LIMIT_EXCEEDED" in reasons:
        return "quota"
    if "SERVICE_DISABLED" in reasons or (status == 403 and "has not been used in project" in error.message):
        return "api_disabled"
    if status == 403 and not reasons:
        return "viewer_only" if writing else "not_shared"
    if error.status == "FAILED_PRECONDITION":
        return "office_file"
    # Only the words tell a missing tab from any other 400.
    if re.search("Unable to parse range|No (grid|sheet) with id", error.message):
        return "no_such_tab"
    return {401: "bad_key", 404: "not_found"}.get(status, "refused")


def of_sign_in(reply: object) -> WorkbookError:
    if not isinstance(reply, dict) or "error" not in reply:
        return garbled()
    # A wrong clock and a deleted key are both `invalid_grant`.
    clock = re.search(r"\biat\b|timeframe", str(reply.get("error_description")))
    code = "wrong_clock" if clock else "bad_key"
    return WorkbookError(code, _MESSAGES[code])


def no_such_tab(title: str) -> WorkbookError:
    return WorkbookError("no_such_tab", _MESSAGES["no_such_tab"].format(said=title))


def garbled() -> WorkbookError:
    return unreachable("The reply was cut short, or did not come from Google")


def unreachable(cause: str) -> WorkbookError:
    return WorkbookError(
        "unreachable", f"{cause}. This usually passes; if not, check this computer's internet connection."
    )
