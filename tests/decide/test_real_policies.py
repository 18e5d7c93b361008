"""The four policies of docs/results/policies.md."""

import json
from pathlib import Path

import pytest

from code4logic.decide.asking.testing import run_tests

POLICIES = Path(__file__).parents[2] / "benchmarks" / "policies"

# By policy and case, the one fact that each `depends` turns on.
MISSING = {
    "airline": {9: "Insured(trip)", 10: "cabin(trip)"},
    "travel-expenses": {21: "trip(me)", 22: "ApprovedBeforeTrip(me)"},
    "on-call": {33: "stretch(me)", 34: "projectResponseTime(me)"},
    "extra-hours": {45: "Flexible(me)", 46: "compAge(me)"},
}


@pytest.mark.parametrize("name", MISSING)
def test_each_case_gets_its_answer_and_asks_only_what_is_missing(name):
    lines = (POLICIES / f"{name}.jsonl").read_text("utf-8").splitlines()
    cases = {case["source_line"]: case for case in map(json.loads, lines)}
    rows = dict(zip(cases, run_tests(POLICIES / f"{name}.fol", cases.values()).rows, strict=True))
    assert len(rows) == 12
    assert [line for line, row in rows.items() if not row["passed"]] == []
    asked = {line: row["missing_formulas"] for line, row in rows.items() if row["missing"]}
    assert asked == {line: [fact] for line, fact in MISSING[name].items()}
