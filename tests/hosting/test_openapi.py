"""A short, seeded run of Schemathesis, with requests that fit /openapi.json and requests that do not."""

import schemathesis
from hypothesis import HealthCheck, given, settings, strategies
from schemathesis import GenerationMode, checks

from tests.store.databases import on_sqlite

PROMISES = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


@on_sqlite
def test_no_request_gets_a_5xx_or_a_reply_outside_the_description(party):
    checks.load_all_checks()
    promises, statuses = checks.CHECKS.get_by_names(PROMISES), set()
    for operation in schemathesis.openapi.from_wsgi("/openapi.json", party.app).get_all_operations():

        @settings(
            max_examples=6,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(
            strategies.one_of([operation.ok().as_strategy(generation_mode=mode) for mode in GenerationMode])
        )
        def send(case):
            reply = case.call_and_validate(headers={"Authorization": f"Bearer {party.dm}"}, checks=promises)
            statuses.add(reply.status_code)

        send()
    assert statuses >= {200, 404, 422}
