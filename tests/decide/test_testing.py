"""`test`: files of cases, and cases that the solver writes."""

from pathlib import Path

import pytest

import code4logic
from tests.support.cli import run

GYM = Path(__file__).parents[2] / "examples/gym/gym.fol"


def test_a_failing_case_fails_the_command_and_idle_rules_are_named():
    outcome = run("test", GYM.with_name("revised.fol"), GYM.with_name("cases.csv"), "--json")
    assert ([row["passed"] for row in outcome.rows], outcome.code) == ([True, False, True], 1)
    assert "rule 5" in outcome.err.partition("no case exercises")[2]
    assert "rule 7" not in outcome.err


@pytest.mark.parametrize(
    ("expected", "passed"),
    [
        (10, True),
        ("10.0", True),
        ("£10", True),
        ("value", True),
        (11, False),
        ("$10", False),
        (10**400, False),
    ],
    ids=range(7),
)
def test_an_expected_value_may_be_typed_in_several_ways(expected, passed):
    case = {"case": "age(me) = 9", "question": "fee(me)", "answer": expected}
    assert code4logic.run_tests(GYM, [case]).passed is passed


@pytest.mark.parametrize("name", ["cases.jsonl", "cases.csv", "cases.xlsx"])
def test_generated_cases_run_with_no_flag_and_no_model(tmp_path, name):
    assert run("test", GYM, "--generate", "--output", tmp_path / name).code == 0
    no_model = {"CODE4LOGIC_CACHE_DIR": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    kept = ("--output", tmp_path / "results.jsonl") * (name == "cases.csv")
    outcome = run("test", GYM, tmp_path / name, *kept, env=no_model)
    assert (outcome.code, "no case exercises" in outcome.out) == (0, False)


def test_generated_cases_meet_each_bound_from_both_sides():
    english = [row["english"] for row in code4logic.generate_tests(GYM)]
    for age in (12, 13, 15, 16):
        assert any(f"The age of A is {age} years." in text for text in english)
