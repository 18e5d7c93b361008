import json
import re

import pytest

from code4logic.theory.file.format import digest
from tests.support.cli import run

THEORY = """code4logic theory 2

line 1: Guests sign in.
  formula: ∀x (Guest(x) → SignIn(x))
  warning: [unsure-model] the model is unsure of this formula
line 2: Staff are members.
  formula: ∀x (Staff(x) → Member(x))
  warning: [unsure-model] the model is unsure of this formula
line 3: Members borrow books.
  formula: ∀x (Member(x) → Borrow(x))
line 4: Members vote.
  formula: ∀x (Member(x) → Vote(x))
line 5: Dogs do not enter.
  formula: ∀x (Dog(x) → Enter(x))
  warning: [lost-negation] the formula loses a negation: "not"
"""


@pytest.fixture
def theory(tmp_path):
    marked = re.sub(r"  formula: (.*)", lambda m: f"{m[0]}\n  model: {digest(m[1])}", THEORY)
    (path := tmp_path / "club.fol").write_text(marked, "utf-8")
    return path


def test_the_doubt_behind_most_conclusions_comes_first(theory):
    outcome = run("check", theory, "--review", "--json")
    found = [(row["line"], row["grade"], row["verdicts"]) for row in outcome.rows]
    assert found[:3] == [(2, "check", 3), (5, "probably wrong", 1), (1, "check", 1)]
    assert (outcome.code, len(found)) == (1, 5)


def test_cases_weigh_the_statements_that_their_verdicts_use(theory, tmp_path):
    rows = [{"premises": ["Guest(al)"], "claims": ["SignIn(al)"]}] * 3
    (cases := tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    shown = run("check", theory, "--review", "--cases", cases).out
    assert shown.startswith("check, behind 3 verdicts\n  line 1   Guests sign in.")
    assert "Members vote" not in shown
    assert shown.endswith("5 statements reviewed: probably wrong 1, check 2, no doubt found 2.\n")
