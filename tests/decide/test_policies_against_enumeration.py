"""`ask`, `diff` and generated cases against plain enumeration, on a few random policies."""

from collections import Counter

import pytest

from code4logic import ask, diff
from tests.support.policies import agreement

HEADER = "code4logic theory 2\noutcome: Board, Lounge\n"


@pytest.mark.parametrize(
    ("compare", "seeds"),
    [
        (agreement.asked, range(30)),
        (agreement.diffed, range(24)),
        (agreement.asked_of_two, range(4)),
    ],
)
def test_the_product_agrees_with_enumeration(compare, seeds):
    counts = Counter()
    assert [fault for seed in seeds for fault in compare(seed, counts)] == []
    assert len(counts) >= 3


def test_generated_cases_pass_on_their_theory_and_catch_changes_to_it():
    counts = Counter()
    assert [fault for seed in range(2) for fault in agreement.mutated(seed, counts)] == []
    assert {key[1] for key in counts if isinstance(key, tuple)} == {True}


@pytest.mark.parametrize("required", ["Adult(x) ∨ ¬Alone(x)", "¬(Alone(x) ∧ ¬Adult(x))"])
def test_what_a_requirement_asks_for_is_no_condition_of_its_override(required):
    theory = f"""{HEADER}
rule 1:
  formula: ∀x (Crew(x) → Board(x) ∧ Lounge(x))
rule 2:
  formula: ∀x (Late(x) → ¬Board(x))
rule 3:
  formula: ∀x (Board(x) ∧ Crew(x) → {required})
  overrides: 2
"""
    assert ask(theory, "Board(bo)", "Crew(bo) ∧ Late(bo) ∧ ¬Alone(bo)").answer == "yes"


def test_a_difference_may_need_a_case_that_states_an_outcome():
    theory = f"""{HEADER}
rule 1:
  formula: ∀x (Crew(x) → Board(x))
rule 2:
  formula: ∀x (Board(x) ∧ ¬Crew(x) ∧ age(x) > 17 → Lounge(x))
"""
    (change,) = diff(theory, theory.replace(">", "≥"))
    assert set(change.case.split(" ∧ ")) == {"Board(a)", "¬Crew(a)", "age(a) = 17"}


@pytest.mark.parametrize(("bound", "answer"), [("≥", "inconsistent"), (">", "yes")])
def test_tiers_that_overlap_rule_a_case_out_whatever_is_asked(bound, answer):
    tiers = ["∀x (age(x) ≤ 17 → fee(x) = 5)", f"∀x (age(x) {bound} 17 → fee(x) = 9)"]
    theory = [*tiers, "∀x (Crew(x) → Board(x))"]
    assert ask(theory, "Board(bo)", "Crew(bo) ∧ age(bo) = 17").answer == answer
