"""What a `neutral` verdict says that the claim turns on."""

import random

import pytest

from code4logic import Settings, prove
from code4logic.logic.formula import Not
from code4logic.logic.syntax.parser import parse
from code4logic.reason.evidence.display import evidence_lines
from code4logic.reason.smt.satisfy import satisfy
from code4logic.theory.document import Document, Statement
from code4logic.theory.file.reading import loads
from tests.support.keys import vocabulary

FORMULAS = Settings(formulas=True, timeout=60)
CLUB = """∀x (Senior(x) ↔ age(x) > 65 years); ∀x (Senior(x) ∧ Member(x) → GetDiscount(x));
    ∀x (Banned(x) → ¬GetDiscount(x)); ∀x (Founder(x) → Member(x)); Founder(ann)"""
WORK = """∀x ∀y (WorkAt(x, y) ∧ distance(x, y) > 50 → Remote(x)); WorkAt(tom, office);
    ∀x (Remote(x) → fee(x) = 20); ∀x (¬Remote(x) → fee(x) = 50)"""


def neutral(premises, claim):
    (proof,) = prove([text.strip() for text in premises.split(";")], claim, FORMULAS)
    assert proof.verdict == "neutral"
    return proof.to_row()


@pytest.mark.parametrize(
    ("premises", "claim", "true", "false"),
    [
        (CLUB, "GetDiscount(ann)", ["age(ann) > 65"], ["Banned(ann)"]),
        (CLUB, "GetDiscount(tom)", ["age(tom) > 65", "Member(tom)"], ["Banned(tom)"]),
        (CLUB, "Senior(tom)", ["age(tom) > 65"], ["age(tom) ≤ 65"]),
        (CLUB, "∃x GetDiscount(x)", ["∃x (age(x) > 65 ∧ Member(x))"], None),
        (CLUB, "Founder(tom)", None, ["¬Member(tom)"]),
        (CLUB, "Member(ann) ∧ Tall(ann)", ["Tall(ann)"], ["¬Tall(ann)"]),
        (WORK, "fee(tom) > 30", ["¬Remote(tom)"], ["distance(tom, office) > 50"]),
        (WORK, "Remote(bo)", ["∃x (WorkAt(bo, x) ∧ distance(bo, x) > 50)"], ["fee(bo) ≠ 20"]),
        ("A ∨ B; A ∧ C → G; B ∧ C → G", "G", ["C"], None),
        ("A → G; B ∧ C → G; A → D; ¬D", "G", ["B", "C"], None),
        ("count(x, Bag(x)) > 1 → Fee; Bag(a); Box(b)", "Fee", ["count(x, Bag(x)) > 1"], None),
        ("A → B; B → A", "A", ["B"], ["¬B"]),
        ("∀x ∀y ∀z (R(x, y) ∧ R(y, z) → R(x, z)); R(a, c)", "R(a, b)", ["R(c, b)"], None),
        ("∀x (Emu(x) → Bird(x) ∧ ¬Fly(x))", "∀x (Bird(x) → Fly(x))", None, ["∃x Emu(x)"]),
    ],
)
def test_only_the_facts_that_the_claim_turns_on(premises, claim, true, false):
    row = neutral(premises, claim)
    sides = (row["example"], row["counterexample"])
    assert [None if side["restated"] else side["conditions"] for side in sides] == [true, false]


def test_the_lines_give_bounds_with_units_and_say_where_no_rule_helps():
    assert evidence_lines(neutral(CLUB, "GetDiscount(ann)")) == [
        "true if: the age of Ann is more than 65 years",
        "false if: Ann is banned",
    ]
    assert evidence_lines(neutral("∀x (Owl(x) → Bird(x))", "Bird(otto)")) == [
        "true if: Otto is an owl",
        "false if: Otto is not a bird (no rule was found that leads to this)",
    ]


def test_the_words_are_the_glosses():
    rule = "∀x (C(x) ∧ earnings(x) > 150 → S(x))"
    statements = (Statement(rule, 1, parse(rule), english=False),)
    (proof,) = prove(Document(statements, vocabulary=vocabulary()), "S(h)", FORMULAS)
    assert proof.evidence.example.describe() == [
        "Hofthor has a car and what Hofthor earns in a week is more than 150 GBP"
    ]


def test_an_exception_that_is_open_is_among_the_facts():
    theory = loads(
        """code4logic theory 2
rule 1:
  formula: ∀x (Member(x) → CanBorrow(x))
rule 2:
  formula: ∀x (Banned(x) → ¬CanBorrow(x))
  overrides: 1
"""
    )
    (proof,) = prove(theory, "CanBorrow(tom)", FORMULAS)
    assert evidence_lines(proof.to_row()) == [
        "true if: Tom is a member and Tom is not banned",
        "false if: Tom is banned",
    ]


def test_a_stored_row_without_conditions_is_still_shown():
    row = {"counterexample": {"description": ["false: P"]}}
    assert evidence_lines(row) == ["the claim is false where:", "  false: P"]


@pytest.mark.parametrize("seed", range(15))
def test_the_facts_settle_the_claim_and_none_can_be_left_out(seed):
    rng = random.Random(seed)

    def literal(name):
        if rng.random() < 0.2:
            return f"age({name}) {rng.choice('<>=')} {rng.choice([10, 20])}"
        return f"{'¬' * (rng.random() < 0.25)}P{rng.randrange(7)}({name})"

    def rule():
        conditions = rng.choice([" ∧ ", " ∧ ", " ∨ "]).join(literal("x") for _ in range(2))
        return f"∀x (({conditions}) {rng.choice('→→→↔')} {literal('x')})"

    proofs = []
    while not proofs:
        texts = [*(rule() for _ in range(4)), literal("ann")]
        claims = [literal("ann"), f"{literal('ann')} {rng.choice('∧∨→')} {literal('bo')}"]
        proofs = [p for p in prove(texts, claims, FORMULAS) if p.verdict == "neutral"]
    premises = [*map(parse, texts)]
    for proof in proofs:
        sides = {proof.formula: proof.evidence.example}
        sides[Not(proof.formula)] = proof.evidence.counterexample
        for goal, situation in sides.items():
            facts = situation.conditions.formulas
            assert all(map(situation.holds, [*premises, *facts, goal]))
            assert satisfy([*premises, *facts, Not(goal)], 60) == "unsatisfiable"
            for fact in facts:
                rest = [other for other in facts if other != fact]
                assert satisfy([*premises, *rest, Not(goal)], 60) != "unsatisfiable"
