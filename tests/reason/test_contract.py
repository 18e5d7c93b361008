"""What holds in every logic."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from code4logic.logic import formula as f
from code4logic.logic.syntax.parser import parse
from code4logic.reason.evidence.results import Premise
from tests.reason import oracles
from tests.reason.oracles import lines

ZOO = (
    "∀x (Owl(x) → Bird(x))",
    "Fish(nemo)",
    "Owl(hedda)",
    "∀x (Bird(x) → Animal(x))",
    "∀x (Fish(x) → ¬Bird(x))",
    "∀x (Owl(x) ∧ Bird(x) → Bird(x))",
)
HOSTILE = [
    *("not", "and", "assert", "true", "Real", "s0", "v0", "a0", "T", "r0", "V0", "thing", "#1"),
    *("a) (assert false", 'x". #show. %', "|", "\\", "@note", "_", "1", "-", "two\nlines", "犬"),
]


@pytest.fixture(params=["classical", "closed-world", "forward"])
def logic(request):
    return request.param


@pytest.fixture
def theory(logic):
    return partial(oracles.theory, logic=logic, timeout=60)


def test_a_proof_cites_what_it_needs_and_has_no_warning(theory):
    found = theory(*ZOO).judge(parse("Animal(hedda)"))
    assert (found.verdict, lines(found)) == ("entailed", [1, 3, 4])
    assert (found.minimal, found.warnings, found.error) == (True, (), None)


def test_negating_a_claim_turns_its_verdict(theory):
    zoo = theory(*ZOO)
    assert zoo.judge(parse("¬Animal(hedda)")).verdict == "contradicted"
    assert zoo.judge(parse("Bird(nemo)")).verdict == "contradicted"
    assert zoo.judge(parse("¬Bird(nemo)")).verdict == "entailed"


def test_what_nothing_settles_is_false_only_in_a_closed_world(theory, logic):
    expected = "contradicted" if logic == "closed-world" else "neutral"
    for claim in ("Animal(nemo)", "Owl(stranger)", "Unheard"):
        assert theory(*ZOO).judge(parse(claim)).verdict == expected


def test_a_contradiction_is_never_a_proof(theory):
    zoo = theory(*ZOO, "Fish(hedda)")
    for found in (zoo.judge(parse("Bird(hedda)")), zoo.consistency()):
        assert (found.verdict, lines(found)) == ("inconsistent", [1, 3, 5, 7])
    assert theory(*ZOO).consistency().verdict == "neutral"


@pytest.mark.parametrize(
    ("premises", "claim"),
    [
        (["Owl(a)", "Fish(b)"], "∃x Owl(x) ∧ (Fish(b) ∨ Fish(a))"),
        (["∀x (Owl(x) ↔ Hoot(x))", "Hoot(a)"], "Owl(a)"),
        (["∀x (∃y Own(x, y) ∨ Rich(x) → Taxed(x))", "Own(a, b)"], "Taxed(a)"),
        (["∀x Mortal(x)"], "Mortal(stranger)"),
        (["Owl($x) → Bird($x)", "Owl(a)"], "Bird(a)"),
        (["P(a)", "∀x (P(x) → P(x, x))"], "P(a, a)"),
        (["boss(a) = b", "∀x ∀y (boss(x) = y → Lead(y))"], "Lead(b)"),
        (["Tall(father(a))"], "∃x Tall(x)"),
        (["age(a) = 65.0", "∀x (age(x) ≥ 65 → Senior(x))"], "Senior(a)"),
        (["Aged(a, 70)", "∀x ∀n (Aged(x, n) ∧ n > 65 → Senior(x))"], "Senior(a)"),
        (["net(a) = 0.1", "tax(a) = 0.2"], "net(a) + tax(a) = 0.3"),
        (["net(a) = 4", "∀x (gross(x) = net(x) * 1.25 - 6)"], "gross(a) = -1"),
        (["born(a) = 1982-12-31", "∀x (born(x) < 1983-01-01 → Old(x))"], "Old(a)"),
        (["due = 2024-02-28"], "due + 2 = 2024-03-01"),
    ],
)
def test_what_every_logic_can_prove(theory, premises, claim):
    found = theory(*premises).judge(parse(claim))
    assert (found.verdict, found.error) == ("entailed", None)


def test_facts_count_for_one_claim_only(theory):
    zoo, claim, fact = theory(*ZOO), parse("Animal(ozzie)"), Premise(parse("Owl(ozzie)"))
    before = zoo.judge(claim).verdict
    assert zoo.judge(claim, [fact]).used[-1] == fact
    assert zoo.judge(claim).verdict == before != "entailed"


def test_threads_can_share_a_theory(theory):
    claims = [parse(c) for c in ("Animal(hedda)", "Bird(nemo)", "Owl(nemo)", "Animal(bo)")] * 3
    zoo = theory(*ZOO)
    with ThreadPoolExecutor(4) as pool:
        together = [found.verdict for found in pool.map(zoo.judge, claims)]
    assert together == [zoo.judge(claim).verdict for claim in claims]


@pytest.mark.parametrize("name", HOSTILE)
def test_any_name_stays_a_name(theory, name):
    thing, other, x = f.Constant(name), f.Constant(name + "2"), f.Variable(name)
    rule = f.ForAll(name, f.Implies(f.Atom(name, (x,)), f.Atom("Seen", (x,))))
    compiled = theory(rule, f.Atom(name, (thing,)), f.Atom("Other", (other,)))
    found = compiled.judge(f.Atom("Seen", (thing,)))
    assert (found.verdict, lines(found)) == ("entailed", [1, 2])
    assert compiled.judge(f.Atom("Seen", (other,))).verdict in ("neutral", "contradicted")


def test_giving_up_is_unknown(theory, logic):
    """Each needs infinitely many things or numbers."""
    endless = ["∀x ∃y R(x, y)", "∀x ¬R(x, x)", "∀x ∀y ∀z (R(x, y) ∧ R(y, z) → R(x, z))"]
    counting = ["N(0)", "∀n (N(n) → N(n + 1))"]
    compiled = theory(*(endless if logic == "classical" else counting), timeout=0.3)
    for _ in range(2):
        found = compiled.judge(parse("Rain"))
        assert (found.verdict, found.used, found.counterexample) == ("unknown", (), None)
        assert "gave up after 0.3 s" in found.warnings[0]


def test_a_sort_clash_names_its_symbol(theory):
    premises = ("born(a) = 1990-05-01", "born(b) = 7", "P")
    for found in (
        theory(premises[0]).judge(parse(premises[1])),
        theory(*premises).judge(parse("Q")),
        theory(*premises, formulas=True).judge(parse("P")),
    ):
        assert found.verdict == "unknown"
        assert "born is used both with a number and with a date" in found.error
