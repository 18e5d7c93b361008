"""What a vocabulary's declarations mean to the solver, and how its glosses word the evidence."""

import operator
import pickle
import random
from dataclasses import replace
from itertools import product

import pytest
import z3

from code4logic import Settings, check, compare, convert, prove
from code4logic.logic.syntax.parser import parse
from code4logic.marking.marks import mark
from code4logic.theory.axioms.declared import misuses
from code4logic.theory.document import Document, Statement
from tests.support.keys import KEY, vocabulary

LOGICS = ["classical", "closed-world", "forward"]
WHOLE = "bags(x) is declared a whole number."
ONE_OF = "cabin(x) is declared one of basic, economy, business."
DIFFER = "The values of cabin(x) all differ."


def document(*formulas, key=KEY):
    statements = (Statement(f, n, parse(f), english=False) for n, f in enumerate(formulas, 1))
    return Document(tuple(statements), vocabulary=vocabulary(key))


def proof(premises, claim, logic="classical", key=KEY):
    return prove(document(*premises, key=key), claim, Settings(formulas=True, logic=logic))[0]


@pytest.mark.parametrize(
    ("premises", "claim", "verdict", "axioms"),
    [
        (["bags(a) > 1 ∧ bags(a) < 3"], "bags(a) = 2", "entailed", [WHOLE]),
        (["∀x (S(x) → Bags(x) > 1)"], "∀x (S(x) → bags(x) ≥ 2)", "entailed", [WHOLE]),
        (["S(a)"], "∃x 2 * bags(x) = 1", "contradicted", [WHOLE]),
        (["bags(a) > 2"], "bags(a) > 1", "entailed", []),
        (["earnings(a) > 1 ∧ earnings(a) < 3"], "earnings(a) = 2", "neutral", []),
        (["cabin(a) = basic"], "cabin(a) = economy", "contradicted", [DIFFER]),
        (["cabin(a) ≠ basic", "cabin(a) ≠ economy"], "cabin(a) = business", "entailed", [ONE_OF]),
        (["S(a)"], "basic = economy", "contradicted", [DIFFER]),
    ],
)
def test_a_proof_shows_the_declarations_that_it_uses(premises, claim, verdict, axioms):
    found = proof(premises, claim)
    assert (found.verdict, [axiom.text for axiom in found.axioms]) == (verdict, axioms)


def test_listed_numbers_and_constants_with_values():
    key = "floor(x): the floor of x [1, 2, 4]\nday: the day [monday, friday]\nn: the count [whole]"
    assert proof(["floor(a) > 2"], "floor(a) = 4", key=key).verdict == "entailed"
    assert proof(["day ≠ monday"], "day = friday", key=key).verdict == "entailed"
    assert proof(["n > 0"], "n ≥ 1", key=key).verdict == "entailed"
    assert [f.kind for f in check(document("n > 0", "n < 1", key=key))] == ["contradiction"]


def test_a_users_own_predicate_whole_is_an_ordinary_one():
    found = proof(["whole(a)", "bags(a) > 0"], "whole(b) ∧ bags(a) ≥ 1")
    assert found.verdict == "neutral"


@pytest.mark.parametrize("logic", LOGICS)
def test_every_logic_keeps_values_apart_and_amounts_whole(logic):
    premises = ["cabin(a) = basic", "bags(a) = 2", "∀x (cabin(x) = economy → S(x))"]
    found = proof(premises, "cabin(a) ≠ economy ∧ bags(a) > 1", logic)
    assert (found.verdict, found.warnings) == ("entailed", ())
    (finding,) = check(document("bags(a) = 1.5"), Settings(logic=logic))
    assert (finding.kind, finding.statements[-1].text) == ("contradiction", WHOLE)


def test_a_closed_world_has_no_room_for_an_unlisted_value():
    found = proof(["cabin(a) = first"], "S(a)", "closed-world")
    assert (found.verdict, [axiom.text for axiom in found.axioms]) == ("inconsistent", [ONE_OF])


@pytest.mark.parametrize(
    ("formulas", "kind", "axiom"),
    [
        (["bags(a) > 1", "bags(a) < 2"], "contradiction", WHOLE),
        (["∀x (S(x) → bags(x) > 1)", "∀x (S(x) → bags(x) < 2)"], "conflict", WHOLE),
        (["∀x (S(x) → bags(x) > 1)", "∀x (C(x) → bags(x) < 2)"], "overlap", WHOLE),
        (["∀x (bags(x) > 1 ∧ bags(x) < 2 → S(x))"], "never-fires", WHOLE),
        (["cabin(a) = basic", "cabin(a) = economy"], "contradiction", DIFFER),
        (["∀x (cabin(x) = basic ∧ cabin(x) = economy → S(x))"], "never-fires", DIFFER),
        (["cabin(a) ≠ basic ∧ cabin(a) ≠ economy ∧ cabin(a) ≠ business"], "contradiction", ONE_OF),
    ],
)
def test_check_uses_the_declarations(formulas, kind, axiom):
    (finding,) = check(document(*formulas))
    assert (finding.kind, [q.text for q in finding.statements]) == (kind, [*formulas, axiom])
    assert not check(document(*formulas, key=""))


def test_a_conflict_is_told_in_the_glosses():
    (finding,) = check(document("∀x (S(x) → C(x))", "∀x (S(x) ∧ earnings(x) < 9 → ¬C(x))"))
    assert finding.case == "x is a spy and what x earns in a week is less than 9 GBP"


@pytest.mark.parametrize(
    ("formula", "doubt"),
    [
        ("cabin(a) = first", "first is not among the values of cabin(x): basic, economy, business"),
        ("born(a) > 1990", "born(x) is declared a date, and is used as a number"),
        ("bags(a) = 2024-01-01", "bags(x) is declared a number, and is used as a date"),
        ("S(earnings(a))", "x in S(x) is declared a thing, and is used as a number"),
        ("cabin(a) > 1", "cabin(x) is declared a thing, and is used as a number"),
        ("Weighs(a, h)", "h is declared a thing, and is used as a number"),
        ("T(h)", "the formula has T(x), and the vocabulary has T(x, y)"),
        ("born(a) < born(h) + 30 ∧ cabin(a) = basic ∧ ∃n (Weighs(h, n) ∧ n > 5)", None),
    ],
)
def test_a_use_against_a_declaration_is_doubted(formula, doubt):
    assert list(map(str, misuses(parse(formula), vocabulary()))) == [doubt] * bool(doubt)
    assert not doubt or f"the claim: {doubt}" in proof(["S(a)"], formula).warnings


def test_a_counterexample_is_told_in_the_glosses_and_listed_as_formulas():
    premises = ["S(h) ∧ ¬R", "earnings(h) = 150", "bags(h) > 1 ∧ bags(h) < 3", "cabin(h) = basic"]
    found = pickle.loads(pickle.dumps(proof(premises, "T(h, h)")))
    row = found.to_row()["counterexample"]
    assert row["description"] == ["Hofthor does not trust Hofthor"]
    whole = replace(found.evidence.counterexample, conditions=None)
    assert whole.worded(vocabulary(), [*map(parse, premises)]).describe() == [
        "individuals: Hofthor",
        "true: Hofthor is a spy; what Hofthor earns in a week is 150 GBP; the number of "
        "Hofthor's free bags is 2; the cabin that Hofthor flies in is basic",
        "false: Hofthor trusts Hofthor; it is raining",
    ]
    assert {"S(h)", "bags(h) = 2", "cabin(h) = basic"} <= set(row["true"])


def test_the_axiom_for_whole_keeps_its_meaning_when_exported():
    (axiom,) = proof(["bags(a) > 1"], "bags(a) ≥ 2").axioms
    solver = z3.Solver()
    solver.from_string(
        convert(axiom.formula, "smtlib") + "(assert (exists ((x Thing)) (= (bags x) 0.5)))"
    )
    assert solver.check() == z3.unsat
    assert "$is_int(bags(X))" in convert(axiom.formula, "tptp")
    assert "whole(bags(x))" in convert(axiom.formula, "nltk")


def test_compare_and_mark_use_a_key(tmp_path):
    (tmp_path / "symbols.txt").write_text(KEY, "utf-8")
    settings = Settings(vocabulary=tmp_path / "symbols.txt")
    assert compare("bags(h) > 1", "bags(h) ≥ 2", settings).relation == "equivalent"
    assert compare("cabin(h) = basic", "cabin(h) ≠ economy", settings).relation == "stronger"
    (tmp_path / "key.csv").write_text("question,formula\n1,S(h)\n", "utf-8")
    (tmp_path / "answers.csv").write_text("question,answer\n1,Spy(h)\n1,s(h) & R\n", "utf-8")
    outside, wrong = (
        m.to_row() for m in mark(tmp_path / "answers.csv", tmp_path / "key.csv", settings)
    )
    assert outside["warnings"] == ["Spy(x) is not in the vocabulary"]
    assert wrong["counterexample"]["description"][1:] == [
        "true: Hofthor is a spy",
        "false: it is raining",
    ]


SIGNS = {"<": operator.lt, "≤": operator.le, "=": operator.eq, "≠": operator.ne, ">": operator.gt}
CABINS = ["basic", "economy", "business"]


def random_formula(rng, depth):
    """Its text, and its truth given the bags of a and of b and the cabin of a."""
    if depth:
        (left, p), (right, q) = (random_formula(rng, depth - 1) for _ in range(2))
        sign, join = rng.choice([("∧", operator.and_), ("∨", operator.or_), ("→", operator.le)])
        return f"({left} {sign} {right})", lambda *world: join(p(*world), q(*world))
    if rng.random() < 0.3:
        sign, cabin = rng.choice("=≠"), rng.choice(CABINS)
        return f"cabin(a) {sign} {cabin}", lambda a, b, c: SIGNS[sign](c, cabin)
    sign, times, bound = rng.choice(list(SIGNS)), rng.randint(0, 2), rng.randint(0, 8) / 2
    text = f"bags(a) + {times} * bags(b) {sign} {bound}"
    return text, lambda a, b, c: SIGNS[sign](a + times * b, bound)


def test_verdicts_agree_with_brute_force():
    rng, verdicts = random.Random(0), set()
    for _ in range(40):
        (premise, given), (claim, claimed) = random_formula(rng, 2), random_formula(rng, 1)
        worlds = [w for w in product(range(3), range(3), CABINS) if given(*w)]
        truths = tuple(sorted({claimed(*world) for world in worlds}))
        expected = {(): "inconsistent", (True,): "entailed", (False,): "contradicted"}
        found = proof(["∀x (bags(x) > -1 ∧ bags(x) < 3)", premise], claim)
        assert found.verdict == expected.get(truths, "neutral"), (premise, claim)
        verdicts.add(found.verdict)
        if found.verdict == "neutral":
            situation = found.evidence.counterexample
            assert situation.holds(parse("∀x (bags(x) = 0 ∨ bags(x) = 1 ∨ bags(x) = 2)"))
            assert situation.holds(parse(f"{premise} ∧ ¬{claim}"))
    assert verdicts >= {"entailed", "contradicted", "neutral"}
