"""The examples, from their stored theories, and from their English with the embedded model."""

from pathlib import Path

import pytest

from code4logic.settings import Settings
from code4logic.theory.loading import load_document
from tests.support.cli import run

EXAMPLES = Path(__file__).parents[2] / "examples"
POLICY = ["policy/policy.fol", pytest.param("policy/policy.md", marks=pytest.mark.model)]


def rows(*arguments):
    return run(*arguments, "--json", cwd=EXAMPLES).rows


@pytest.mark.parametrize("path", POLICY)
def test_the_planted_conflict_is_the_only_failure(path):
    (finding,) = (row for row in rows("check", path) if row["failing"])
    assert {22, 24} <= set(finding["lines"])


def test_the_cases():
    found = rows("prove", "policy/policy.fol", "--input", "policy/cases.jsonl")
    assert [row["verdict"] for row in found] == ["entailed", "contradicted", "neutral", "entailed"]


@pytest.mark.model
def test_the_chatbots_answer():
    found = rows("prove", "policy/policy.fol", "--answer", "policy/answer.txt")
    assert [row["verdict"] for row in found] == ["entailed", "entailed", "contradicted", "neutral"]
    assert [premise["line"] for premise in found[2]["premises"]] == [13]


@pytest.mark.parametrize(
    ("path", "claim"),
    [
        ("puzzle/puzzle.fol", "Guilty({})"),
        pytest.param("puzzle/puzzle.txt", "{} is guilty.", marks=pytest.mark.model),
    ],
)
def test_the_puzzle(path, claim):
    claims = [f"--claim={claim.format(name)}" for name in ("Ada", "Ben", "Cleo")]
    verdicts = [row["verdict"] for row in rows("prove", path, *claims)]
    assert verdicts == ["contradicted", "entailed", "contradicted"]


def test_the_class():
    found = rows("compare", "--input", "class/answers.csv", "--key", "class/key.csv")
    marks = [row["mark"] for row in found]
    assert marks[:4] + marks[5:] == ["correct", "wrong", "wrong", "unparsable", "blank"]


@pytest.mark.parametrize("path", ["policy/policy.fol", "puzzle/puzzle.fol"])
def test_a_stored_theory_is_up_to_date(path):
    assert load_document(EXAMPLES / path, Settings()).warnings == ()
