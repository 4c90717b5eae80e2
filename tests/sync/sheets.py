"""The roster that most sync tests share, and short ways to play on it."""

import datetime

import pytest

LOG = "vttbridge log"
HEADER = ["Name", "CON", "Max HP", "HP", "Scarring", "Maiming", "Infection", "Status", "Armour", "Notes"]
ROSTER = [
    HEADER,
    ["Aelfric", 14, 12, 12, None, None, None, None, "chain mail", "owes Hild 3 sp"],
    ["Osric", 11, 9, 9, None, None, None, None, "leather"],
    ["Hild", 13, 10, 10, None, "two fingers lost, father's shop"],
]


class Killed(BaseException):
    """As kill -9: nothing in the product catches it."""


def die():
    raise Killed


def crash(table, hooks):
    """Sync, be killed at one of the fake's hooks, and start again."""
    hooks.append(die)
    with pytest.raises(Killed):
        table.sync()
    table.restart()


def hurt(table, name, amount):
    return table.play("damage", target=name, amount=amount)


def scar(table, name, text):
    return table.ok("/v1/events", {"type": "injury", "target": name, "kind": "scar", "text": text})


def dated(text):
    return f"{text} ({datetime.date.today()})"


def column(tab, letter, rows=(2, 3, 4)):
    return [tab[f"{letter}{row}"] for row in rows]


def hit_points(table):
    return {who["name"]: who["hp"] for who in table.get("/v1/characters").json["characters"]}


def kinds(standing):
    return [problem["kind"] for problem in standing["problems"]]


def in_step(standing):
    return (standing["pending"], standing["problems"]) == (0, [])


def answer(table, keep):
    """Answer the only problem, and sync."""
    (problem,) = table.get("/v1/sync").json["problems"]
    table.ok("/v1/sync/resolve", {"id": problem["id"], "keep": keep})
    return table.sync(2)


def written(tab):
    """The cells of a tab that the API has changed."""
    return [change.cell for change in tab.book.changes if (change.by, change.tab) == ("api", tab.title)]
