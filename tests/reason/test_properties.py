"""Verdicts on seeded random problems agree with brute force and with the E prover."""

import random
import shutil

import pytest

from code4logic.logic import formula as f
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import close
from code4logic.marking.compare import compare
from code4logic.reason.evidence.results import Premise
from tests.reason.oracles import (
    e_satisfiable,
    random_atom,
    random_formula,
    rule_verdict,
    satisfiable,
    theory,
    verdict_of,
)
from tests.reason.random_rules import trials

AT_MOST_THREE = parse("∃x ∃y ∃z ∀w (w = x ∨ w = y ∨ w = z)")


def problem(seed, **shares):
    rng = random.Random(seed)
    premises = [random_formula(rng, rng.choice((1, 2, 3)), **shares) for _ in range(4)]
    return premises, [random_formula(rng, depth, **shares) for depth in (0, 2, 3)]


@pytest.mark.parametrize("seed", range(40))
def test_classical_verdicts_and_their_premises_agree_with_brute_force(seed):
    unique = seed % 4 == 0
    premises, claims = problem(seed, equality=0.15)
    premises += [AT_MOST_THREE, parse("a = a ∧ b = b")]
    compiled = theory(*premises, unique_names=unique, timeout=60)
    for claim in claims:
        found = compiled.judge(claim)
        possible = [satisfiable([*premises, c], 3, unique) for c in (claim, f.Not(claim))]
        assert found.verdict == verdict_of(*possible)
        if found.verdict != "neutral":
            goal = {"entailed": [f.Not(claim)], "contradicted": [claim]}.get(found.verdict, [])
            assert not satisfiable([*(p.formula for p in found.used), *goal], 3, unique)


@pytest.mark.parametrize("seed", range(40))
def test_a_counterexample_satisfies_the_premises_and_a_proof_needs_all_it_cites(seed):
    premises, claims = problem(seed, equality=0.1 * (seed % 2), functions=0.1)
    compiled = theory(*premises[:2], timeout=60)
    for claim in claims:
        found = compiled.judge(claim, [Premise(fact) for fact in premises[2:]])
        if found.verdict == "neutral":
            assert all(map(found.counterexample.holds, [*premises, f.Not(claim)]))
            assert all(map(found.example.holds, [*premises, claim]))
        else:
            used = [premise.formula for premise in found.used]
            assert theory(*used).judge(claim).verdict == found.verdict
            for i in range(len(used)):
                assert theory(*used[:i], *used[i + 1 :]).judge(claim).verdict != found.verdict


@pytest.mark.skipif(not shutil.which("eprover"), reason="E is not installed")
@pytest.mark.parametrize("seed", range(100, 130))
def test_classical_verdicts_agree_with_e(seed):
    premises, claims = problem(seed, equality=0.1 * (seed % 2), functions=0.15)
    compiled = theory(*premises, timeout=60)
    for claim in claims:
        possible = [e_satisfiable([*premises, c]) for c in (claim, f.Not(claim))]
        if None in possible:
            pytest.skip("E gave up")
        assert compiled.judge(claim).verdict == verdict_of(*possible)


@pytest.mark.parametrize("logic", ["closed-world", "forward"])
@pytest.mark.parametrize("seed", range(40))
def test_rule_verdicts_agree_with_a_naive_fixpoint(seed, logic):
    rng = random.Random(seed)
    negative = 0.4 if logic == "forward" else 0.06
    rules = [(None, random_atom(rng), rng.random() > negative) for _ in range(3)]
    for _ in range(4):
        body = random_formula(rng, rng.choice((1, 2)), ("x", "y"), equality=0.1)
        rules.append((body, random_atom(rng, ("x", "y")), rng.random() > negative))
    heads = [(body, atom if sign else f.Not(atom)) for body, atom, sign in rules]
    premises = [close(f.Implies(body, head) if body else head) for body, head in heads]
    compiled = theory(*premises, "Named(a, b)", logic=logic)
    for depth in (0, 0, 0, 1, 2, 3):
        claim = random_formula(rng, depth, equality=0.1 * depth)
        assert compiled.judge(claim).verdict == rule_verdict(rules, claim, logic)


@pytest.mark.parametrize("seed", range(40))
def test_a_relation_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    a, b = (f.And((AT_MOST_THREE, random_formula(rng, 2, equality=0.1))) for _ in range(2))
    only_a, only_b = satisfiable([a, f.Not(b)], 3), satisfiable([b, f.Not(a)], 3)
    found = compare(a, b)
    assert (
        found.relation == [["equivalent", "stronger"], ["weaker", "incomparable"]][only_a][only_b]
    )
    if found.differ:
        truths = found.situation.holds(a), found.situation.holds(b)
        assert truths == (found.holds == "a", found.holds == "b")


@pytest.mark.parametrize("logic", ["closed-world", "forward"])
@pytest.mark.parametrize("seed", range(25))
def test_rules_with_comparisons_functions_and_recursion_agree_with_a_fixpoint(seed, logic):
    for expected, found, valid in trials(seed, logic):
        assert (found.verdict, valid) == (expected, True)


@pytest.mark.parametrize("logic, no", [("closed-world", "contradicted"), ("forward", "neutral")])
@pytest.mark.parametrize(
    "test, holds",
    [
        ("n > 50", False),
        ("n < 50", True),
        ("n + 1 ≥ 12", False),
        ("2 < 1", False),
        ("∃m (m = n + 1 ∧ (m > 10 ∨ Q))", True),
        ("∀m (m = n * 2 → m < 20)", False),
    ],
)
def test_a_comparison_counts_in_a_recursive_rule(test, holds, logic, no):
    rule = f"∀x ∀y ∀z ∀n (Control(x, y) ∧ Share(y, z, n) ∧ {test} → Control(x, z))"
    compiled = theory("Control(a, b)", "Share(b, c, 10)", rule, logic=logic)
    assert compiled.judge(parse("Control(a, c)")).verdict == ("entailed" if holds else no)
