"""The two designs that we measure against, each served by waitress in a process of its own."""

import json
import os
import sqlite3
import sys
import threading
from pathlib import Path

from flask import Flask, request
from marshmallow import Schema, fields
from waitress import serve

from sheets_schema.grid import Address
from vttbridge.sync.google import Google
from vttbridge.sync.workbook import Area, Put


class Roll(Schema):
    id = fields.String(required=True)
    type = fields.String(required=True)
    target = fields.String(required=True)
    attacker = fields.String()
    amount = fields.Integer()
    rolls = fields.Dict()


ROLL = Roll()


def floor(app):
    """Flask, marshmallow and one durable commit, with no rules."""
    database = sqlite3.connect(Path(os.environ["VTTBRIDGE_HOME"]) / "floor.sqlite3", check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rolls (id TEXT UNIQUE, body TEXT)"
    )
    lock = threading.Lock()

    @app.post("/v1/events")
    def keep():
        roll = ROLL.load(request.get_json())
        with lock, database:
            database.execute("INSERT INTO rolls VALUES (?, ?)", (roll["id"], json.dumps(roll)))
        return {"id": roll["id"]}


def direct(app):
    """One read and one write before the reply: the best that the usual design can do."""
    workbook = Google(Path(os.environ["VTTBRIDGE_GOOGLE_KEY"]), os.environ["VTTBRIDGE_SHEETS_URL"]).open(
        "direct"
    )

    @app.post("/v1/events")
    def write():
        roll = ROLL.load(request.get_json())
        (tab,) = workbook.read([Area("Party")]).tabs.values()
        row = next(row for (row, _), cell in tab.cells.items() if cell.value == roll["target"])
        hp = tab.cells[row, 1].value - roll["amount"]
        workbook.write([Put(Address(tab.id, row, 1), [[hp]])], [Area("Party", first_row_only=True)])
        return {"hp": hp}


if __name__ == "__main__":
    baseline = Flask(__name__)
    {"floor": floor, "direct": direct}[sys.argv[1]](baseline)
    baseline.get("/healthz")(lambda: {})
    serve(baseline, host="127.0.0.1", port=int(sys.argv[-1]))
