"""/openapi.json and docs/api.md tell the truth."""

import re
from pathlib import Path

import jsonschema_rs
import pytest
import schemathesis

from tests.fake_google import FakeGoogle
from tests.table import Table
from vttbridge.campaign.posting import PLAYERS_MAY_POST
from vttbridge.web.schemas import SCHEMAS, EventSchema

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


@pytest.fixture
def spec(table):
    return table.client.get("/openapi.json").json


def fits(spec, schema, value):
    return jsonschema_rs.Draft202012Validator(schema | {"components": spec["components"]}).is_valid(value)


def check(spec, method, path, response):
    content = spec["paths"][path][method]["responses"][str(response.status_code)]["content"]
    assert fits(spec, content["application/json"]["schema"], response.json), response.text
    return response.status_code


def test_it_is_valid_openapi_and_lists_every_route(table, spec):
    schemathesis.openapi.from_dict(spec).validate()
    served = {
        (re.sub(r"<\w+:(\w+)>", r"{\1}", rule.rule), method.lower())
        for rule in table.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith(("/v1/", "/healthz"))
    }
    assert {(path, method) for path, methods in spec["paths"].items() for method in methods} == served


@pytest.mark.parametrize(("role", "amending"), [("dm", 200), ("player", 403)])
def test_real_replies_fit_it(party, spec, role, amending):
    token, blow = getattr(party, role), {"type": "hit", "target": "Verid", "amount": "1d4", "id": "a"}
    party.play("hit", target="Wulfstan", amount=10)
    party.play("bind", target="Wulfstan", rolls={"infection": 16})
    posts = [
        ("/v1/events", blow, 200),
        ("/v1/events", blow | {"amount": 1}, 409),
        ("/v1/commands", {"text": "Verid takes 1"}, 200),
        ("/v1/commands", {"text": "status"}, 200),
        ("/v1/commands", {"text": "Vrid takes 1"}, 422),
        ("/v1/events/{event_id}/correct", blow | {"amount": 9}, amending),
        ("/v1/events/{event_id}/undo", {}, amending),
        ("/v1/events", [], 400),
    ]
    for path, body, status in posts:
        assert check(spec, "post", path, party.post(path.format(event_id="a"), body, token)) == status
    for path in ("/v1/events", "/v1/characters", "/v1/characters/{name}", "/v1/sync", "/healthz"):
        assert check(spec, "get", path, party.get(path.format(name="Verid"), token)) == 200
    assert check(spec, "get", "/v1/sync", party.get("/v1/sync", "wrong")) == 401


def test_a_problem_and_its_resolution_fit_it(tmp_path):
    with FakeGoogle().mocked() as fake, Table(tmp_path, google_key=fake.write_key(tmp_path / "key")) as table:
        sheet = fake.add_book("party", {"Party": [["Name", "CON", "HP"], ["Hild", 13, 7]]})["Party"]
        table.link("party")
        table.play("damage", target="Hild", amount=1)
        sheet["C2"] = "3"
        problem, spec = table.sync()["problems"][0], table.client.get("/openapi.json").json
        assert check(spec, "get", "/v1/sync", table.get("/v1/sync")) == 200
        resolved = table.post("/v1/sync/resolve", {"id": problem["id"], "keep": "ours"})
        assert check(spec, "post", "/v1/sync/resolve", resolved) == 200


@pytest.mark.parametrize(
    "fields",
    [
        {"hp": "3", "armor": "hide", "shield": True, "mounted": "yes", "con": None, "conditions": "prone"},
        {"hp": 10_000},
        {"hp": "lots"},
        {"hand": "third"},
        {"hp": 3, "colour": "red"},
        {"hp": 3, "rolls": {"luck": 1}},
    ],
)
def test_it_agrees_with_the_service_about_a_request(party, spec, fields):
    body = {"type": "set", "target": "Osric", **fields}
    accepted = party.post("/v1/events", body).status_code == 200
    assert fits(spec, {"$ref": "#/components/schemas/Event"}, body) == accepted == ("armor" in fields)


def test_the_manual_has_every_event_with_exactly_its_fields():
    sections = dict(re.findall(r"^### `(\w+)`\n(.*?)(?=^#|\Z)", MANUAL, re.MULTILINE | re.DOTALL))
    assert sections.keys() == SCHEMAS.keys()
    for event, section in sections.items():
        rows = sections["add"] + section if event == "set" else section
        listed = dict(re.findall(r"^\| `(\w+)`( \*)? \|", rows, re.MULTILINE))
        if event == "set":
            listed = {key: star for key, star in listed.items() if key not in ("name", "count", "creature")}
        own = {
            name: field for name, field in SCHEMAS[event].fields.items() if name not in EventSchema().fields
        }
        assert listed == {field.data_key or name: " *" * field.required for name, field in own.items()}
        assert ("DM only" in section) == (event not in PLAYERS_MAY_POST)
