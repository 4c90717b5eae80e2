"""The Sheets page: the key, linking, each workbook's state and problems, and the demo's workbook."""

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug import Response

from sheets_schema.grid import Address
from vttbridge.rules.refusal import Refusal
from vttbridge.store.links import find_link
from vttbridge.sync import linking, log_tab, report
from vttbridge.sync.google import spreadsheet_id
from vttbridge.sync.link import decode_link
from vttbridge.sync.practice import PracticeWorkbook
from vttbridge.sync.workbook import WorkbookError
from vttbridge.web.console import google_key, grids
from vttbridge.web.console.live import live
from vttbridge.web.console.session import signed_in
from vttbridge.web.errors import status_of
from vttbridge.web.fields import whole
from vttbridge.web.service import service

sheets = Blueprint("sheets", __name__, url_prefix="/sheets")

PRACTICE = "practice"
LONGEST_CELL = 50_000


@sheets.before_request
def require_dm() -> None:
    signed_in().require_dm()


@sheets.get("")
@live
def show_sheets() -> str:
    return _page()


@sheets.post("/key")
def upload_key() -> Response:
    google_key.save_key(request.files["key"].read())
    return redirect("/sheets", 303)


@sheets.get("/preview")
def preview() -> str | tuple[str, int]:
    campaign = signed_in().campaign
    try:
        spreadsheet = _to_link(request.args.get("link", ""))
        # This comes before the read: it refuses another campaign's workbook.
        mapping = linking.mapping_of(campaign, spreadsheet)
        book = service().worker.open_workbook(spreadsheet).read([])
    except (Refusal, WorkbookError) as error:
        return _page(str(error)), status_of(error) if isinstance(error, Refusal) else 422
    seen = linking.preview(book, campaign.rules(campaign.state().rule_set), mapping)
    with campaign.store.connect() as connection:
        row = find_link(connection, spreadsheet)
    linked = decode_link(row.state) if row else None
    uses = grids.uses_of(seen)
    return render_template(
        "mapping.html",
        seen=seen,
        uses=uses.values(),
        grids=grids.mapping_grids(seen.book, uses),
        spreadsheet=spreadsheet,
        linked=linked,
    )


@sheets.post("/link")
def link() -> Response:
    spreadsheet = _to_link(request.form["link"])
    workbook = service().worker.open_workbook(spreadsheet)
    linking.link(signed_in().campaign, spreadsheet, workbook, sheet_figures="sheet_figures" in request.form)
    return redirect("/sheets?linked", 303)


@sheets.post("/unlink")
def unlink() -> str:
    if "confirm" not in request.form:
        raise Refusal(
            "confirm", "Rolls will stop reaching this sheet. It stays as it is, and its characters play on."
        )
    title = linking.unlink(signed_in().campaign, request.form["spreadsheet"])
    return _told(f"{title} is unlinked, and was left as it is.")


@sheets.post("/decide")
def decide() -> str:
    keep = request.form["keep"]
    if keep not in ("sheet", "ours"):
        abort(400)
    report.decide(signed_in().campaign, request.form["problem"], "sheet" if keep == "sheet" else "ours")
    return _told("Noted. The sync will act on it in a moment.")


@sheets.get("/cell")
def show_cell() -> str:
    workbook, at = _practice_cell()
    book = workbook.book()
    return render_template("cell.html", name=book.a1(at), cell=book.cell(at))


@sheets.post("/cell")
def type_in_cell() -> str:
    workbook, at = _practice_cell()
    if len(text := request.form["text"].replace("\r\n", "\n")) > LONGEST_CELL:
        raise Refusal("invalid", f"A cell holds at most {LONGEST_CELL:,} characters. Shorten it.")
    workbook.type(at, text)
    return _told(f"{workbook.book().a1(at)} is changed. The sync reads it within a few seconds.")


def _page(link_trouble: str = "") -> str:
    practice = _practice()
    return render_template(
        "sheets.html",
        standing=report.standing(signed_in().campaign),
        key=google_key.key_standing(),
        practice=grids.practice_grids(practice.book()) if practice else None,
        log_tab=log_tab.TAB,
        link_trouble=link_trouble,
    )


def _told(summary: str) -> str:
    return render_template("told.html", reply={"summary": summary})


def _to_link(link: str) -> str:
    if _practice():
        raise Refusal("demo", "The demo has only its practice workbook. For your own, run: vttbridge serve")
    return spreadsheet_id(link)


def _practice() -> PracticeWorkbook | None:
    workbook = service().worker.open_workbook(PRACTICE)
    return workbook if isinstance(workbook, PracticeWorkbook) else None


def _practice_cell() -> tuple[PracticeWorkbook, Address]:
    workbook = _practice()
    tab, row, column = (whole(request.args.get(part)) for part in Address._fields)
    if not workbook or tab is None or row is None or column is None:
        abort(404)
    if tab not in log_tab.without_log(workbook.book()).tabs or min(row, column) < 0:
        abort(404)
    return workbook, Address(tab, row, column)
