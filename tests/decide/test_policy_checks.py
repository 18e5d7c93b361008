"""What `check` finds in a theory that is a policy."""

from pathlib import Path

import pytest

import code4logic
from code4logic import Settings
from code4logic.theory.file.reading import loads

GYM = Path(__file__).parents[2] / "examples/gym/gym.fol"


def ask(question, case="", policy=GYM, **options):
    return code4logic.ask(policy, question, case, **options)


def test_a_default_that_kills_its_exception_is_offered_the_override():
    theory = "code4logic theory 2\nrule 1:\n formula: fee = 10\nrule 2:\n formula: Kid → fee = 5"
    (finding,) = code4logic.check(loads(theory))
    assert [fix.add for fix in finding.overrides] == ["overrides: 1"]


def test_min_is_no_symbol_outside_a_fixed_vocabulary():
    theory = (
        "code4logic theory 2\nvocabulary: fixed\n  cost(x): the cost of x [GBP]\n"
        "  cap(x): the cap on x [GBP]\n  paid(x): what is paid for x [GBP]\n\n"
        "rule 1:\n  formula: ∀x (paid(x) = min(cost(x), cap(x)))\n"
    )
    answer = ask("paid(a)", "cost(a) = 90 ∧ cap(a) = 80", theory)
    assert (answer.value, answer.warnings) == (80, ())


def test_a_rule_against_what_is_required_is_no_conflict(tmp_path):
    (theory := tmp_path / "pay.fol").write_text(
        "code4logic theory 2\nrule 1:\n  formula: ∀x (Intern(x) → ¬Eligible(x))\n"
        "rule 2:\n  formula: ∀x (Paid(x) → Eligible(x))\n  role: requirement for Paid\n",
        "utf-8",
    )
    assert code4logic.check(theory) == []


@pytest.mark.parametrize(
    ("tiers", "kinds", "case"),
    [
        (("w(x) < 5", "w(x) > 5"), ["gap"], "is 5"),
        (("w(x) ≤ 5", "w(x) > 5 ∧ w(x) ≤ 9"), ["gap"], "is 10"),
        (("w(x) > 0 ∧ w(x) ≤ 5", "w(x) > 5"), [], None),
        (("w(x) ≤ 5", "w(x) ≥ 5"), ["conflict"], "5"),
    ],
)
def test_check_finds_tiers_that_give_no_value_or_two(tiers, kinds, case):
    rules = [f"∀x (Parcel(x) ∧ {tier} → fee(x) = {n})" for n, tier in enumerate(tiers)]
    findings = code4logic.check(rules, Settings(formulas=True))
    assert [finding.kind for finding in findings] == kinds
    assert all(case in finding.case for finding in findings)
