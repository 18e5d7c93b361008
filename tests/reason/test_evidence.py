"""What each logic shows for its verdicts, and where the logics part."""

import pytest

from code4logic.logic.syntax.parser import parse
from code4logic.reason.evidence.display import evidence_lines
from tests.reason import oracles
from tests.reason.oracles import lines

CLUB = (
    "∀x (Member(x) ∧ ¬Banned(x) → Enter(x))",
    "Member(ruth)",
    "Member(ivo) ∧ Banned(ivo)",
    "∀x (Enter(x) → Badge(x))",
)


def judge(premises, claim, logic="classical", **settings):
    return oracles.theory(*premises, logic=logic, timeout=60, **settings).judge(parse(claim))


@pytest.mark.parametrize(
    ("premises", "claim", "verdicts"),
    [
        (CLUB, "Badge(ruth)", "neutral entailed neutral"),
        (["P → Q", "¬Q"], "P", "contradicted contradicted neutral"),
        (["P", "¬P", "Q"], "Q", "inconsistent inconsistent entailed"),
        (["¬P → Q", "¬Q → P", "S"], "P", "neutral unknown neutral"),
        (["¬P → Q", "¬Q → P", "S"], "S", "entailed entailed entailed"),
        (["P → Q", "Q → P"], "P", "neutral contradicted neutral"),
        (
            ["∀x (¬P(x) → Q(x))", "∀x (¬Q(x) → P(x))", "P(a)"],
            "Q(a)",
            "neutral contradicted neutral",
        ),
        (["S", "S → P ∨ Q", "¬P"], "Q", "entailed unknown neutral"),
        (["P(a)", "P(b)"], "∀x P(x)", "neutral entailed entailed"),
        (["P(a)", "P(b)"], "a = b", "neutral contradicted contradicted"),
    ],
)
def test_classical_closed_world_and_forward(premises, claim, verdicts):
    logics = ("classical", "closed-world", "forward")
    assert [judge(premises, claim, logic).verdict for logic in logics] == verdicts.split()


def test_of_two_proofs_one_is_cited_whole():
    found = judge(["A", "A → C", "B", "B → C", "C → D", "D → A ∨ B"], "D")
    assert lines(found) in ([1, 2, 5], [3, 4, 5])


def test_a_tautology_needs_no_premise_and_a_proof_does_not_hide_a_distant_conflict():
    assert lines(judge(["P"], "Q ∨ ¬Q")) == []
    found = judge(["P", "Q(a)", "∀x ¬Q(x)"], "P")
    assert (found.verdict, lines(found)) == ("inconsistent", [2, 3])


def test_a_derivation_goes_step_by_step():
    found = judge(CLUB, "Badge(ruth)", "closed-world")
    assert [" ".join(line.split()) for line in evidence_lines(found)] == [
        "1. Member(ruth) by line 2",
        "2. ¬Banned(ruth) nothing derives the opposite",
        "3. Enter(ruth) from 1, 2 by line 1",
        "4. Badge(ruth) from 3 by line 4",
    ]


def test_a_forward_conflict_derives_both_sides():
    found = judge(["S", "S → P", "S → ¬P", "Q"], "P", "forward")
    steps = [(str(step.fact), step.premise.line, step.needs) for step in found.derivation]
    assert (found.verdict, steps) == (
        "inconsistent",
        [("S", 1, ()), ("P", 2, (1,)), ("¬P", 3, (1,))],
    )


@pytest.mark.parametrize(
    ("premises", "claim"),
    [
        (CLUB, "Badge(ruth)"),
        (["∀x ∃y (Boss(y, x) ∧ y ≠ x)"], "∃y ∀x Boss(y, x) ∧ ∀x ¬Boss(x, x) ∨ Solo"),
        (["∀x (f(x) ≠ x)", "∀x (f(f(x)) ≠ x)"], "∀x (f(f(f(x))) = x)"),
        (["age(a) > 17"], "age(a) ≥ 18"),
        (["born(a) < 1990-01-01"], "born(a) < 1980-01-01"),
    ],
)
def test_neutral_comes_with_a_small_situation_each_way(premises, claim):
    found = judge(premises, claim)
    assert (found.verdict, found.warnings) == ("neutral", ())
    for situation, truth in ((found.counterexample, False), (found.example, True)):
        assert all(situation.holds(parse(premise)) for premise in premises)
        assert situation.holds(parse(claim)) == truth
        assert len(situation.individuals) <= 4


def test_a_counterexample_reads_in_the_users_names():
    found = judge(["∀x (Owl(x) → Bird(x))", "Bird(hedda)"], "Owl(hedda)")
    assert found.counterexample.describe() == [
        "individuals: hedda",
        "true: Bird(hedda)",
        "false: Owl(hedda)",
    ]


def test_a_wrong_model_is_not_believed(monkeypatch):
    monkeypatch.setattr("z3.ModelRef.sexpr", lambda _: "")
    found = oracles.theory("P ∨ Q", "¬P ∨ ¬Q", timeout=0.5).judge(parse("P"))
    assert (found.verdict, found.counterexample) == ("unknown", None)


def test_a_proof_that_needs_a_term_which_no_formula_suggests():
    group = ["∀x ∀y ∀z (f(f(x, y), z) = f(x, f(y, z)))", "∀x (f(e, x) = x)", "∀x ∃y (f(y, x) = e)"]
    assert judge(group, "∀x ∀y ∀z (f(x, y) = f(z, y) → x = z)").verdict == "entailed"


def test_unique_names():
    premises = ["∀x (King(x) ↔ x = arthur)", "Knight(kay)"]
    assert judge(premises, "King(kay)").verdict == "neutral"
    assert judge(premises, "King(kay)", unique_names=True).verdict == "contradicted"


def test_a_limit_on_things_is_no_limit_on_numbers():
    found = judge(["∀x (x = a)", "∀n (n > 5 → Big(n))"], "Big(6) ∧ Big(7.5)")
    assert (found.verdict, lines(found)) == ("entailed", [2])


@pytest.mark.parametrize("claim", ["∀x (Flown(x) → Free(x))", "¬∃x (Flown(x) ∧ Free(x))"])
def test_a_claim_about_a_case_that_cannot_occur(claim):
    found = judge(["∀x (Flown(x) → Change(x))", "∀x (Flown(x) → ¬Change(x))"], claim)
    assert found.verdict == "entailed"
    assert "∃x Flown(x) is ruled out by line 1 and line 2" in found.warnings[0]


def test_a_case_that_can_occur_has_no_warning():
    assert judge(CLUB, "∀x (Member(x) ∧ ¬Banned(x) → Badge(x))").warnings == ()
    assert judge(CLUB, "∀x (Enter(x) → Member(x))", "closed-world").warnings == ()


def test_a_case_that_nothing_derives():
    found = judge(CLUB, "∀x (Guest(x) → Enter(x))", "closed-world")
    assert found.verdict == "entailed"
    assert "nothing derives ∃x Guest(x)" in found.warnings[0]


@pytest.mark.parametrize(
    ("logic", "premise", "reason"),
    [
        ("closed-world", "P ∨ Q", "disjunction"),
        ("closed-world", "∃x Owl(x)", "unnamed"),
        ("forward", "∀x (Dog(x) → ∃y Own(y, x))", "unnamed"),
        ("forward", "∀x (Dog(x) → Dog(father(x)))", "not a named individual"),
        ("closed-world", "age(a) > 3", "no other comparison"),
        ("forward", "a = b", "no other comparison"),
    ],
)
def test_what_a_rule_logic_cannot_express_is_reported(logic, premise, reason):
    found = judge(["S", premise], "S", logic)
    assert found.verdict == "unknown"
    assert found.error.startswith("line 2 is left out") and reason in found.error
    assert judge(["S", premise, "¬S"], "S", logic).verdict == "inconsistent"


def test_a_forward_disjunction_is_said_to_derive_nothing():
    [warning] = judge(["S", "S → P ∨ Q"], "P", "forward").warnings
    assert warning.endswith("derives nothing: see line 2")
