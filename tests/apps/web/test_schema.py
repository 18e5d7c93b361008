"""Generated requests, valid and not, against the running server."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def schema(server):
    return schemathesis.openapi.from_url(f"{server.url}openapi.json")


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize("route", ["translate", "prove", "check", "compare", "ask", "test", "diff"])
def test_no_request_is_a_server_error_and_replies_fit_the_schema(schema, route, mode):
    @given(schema[f"/api/{route}"]["POST"].as_strategy(generation_mode=mode))
    @settings(max_examples=30, suppress_health_check=list(HealthCheck))
    def ask(case):
        case.call_and_validate(checks=CHECKS, timeout=120)

    ask()


def test_health_fits_the_schema(schema):
    schema["/api/health"]["GET"].Case().call_and_validate(checks=CHECKS, timeout=120)
