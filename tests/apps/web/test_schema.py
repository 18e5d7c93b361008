"""Generated requests, valid and not, against the running server."""

import pytest
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance


@pytest.fixture(scope="module")
def served_schema(server):
    config = schemathesis.Config.from_dict({"base-url": server.url})
    return schemathesis.openapi.from_dict(server.ask("/openapi.json").json, config=config)


schema = schemathesis.pytest.from_fixture("served_schema")


@schema.parametrize()
@settings(max_examples=40, suppress_health_check=list(HealthCheck))
def test_no_request_is_a_server_error_and_replies_fit_the_schema(case):
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    case.call_and_validate(checks=checks, timeout=120)
