"""`prove` and `check` on rules that give way to one another."""

import itertools
import random

import pytest

from code4logic.apps.cli.proofs import proof_lines
from code4logic.decide.checking import check
from code4logic.decide.checking.overall import overall_warnings
from code4logic.decide.proving import Prover
from code4logic.decide.review import review
from code4logic.errors import InputError
from code4logic.logic.syntax.parser import parse
from code4logic.settings import Settings
from code4logic.theory.document import Document, Links, Statement
from tests.support.rules import theory

GRANT = "∀x (Member(x) → Borrow(x))"
BLOCK = "∀x (Member(x) ∧ Fined(x) → ¬Borrow(x))"
CHAIN = (GRANT, f"{BLOCK}; overrides: 1", "∀x (Staff(x) → Borrow(x)); overrides: 2")
EXEMPTED = (GRANT, f"{BLOCK}; overrides: 1", "Child(x); exempts: 2")


def proof(document, facts, claim, **settings):
    return Prover(document, Settings(**settings)).prove([claim], facts.split())[0]


@pytest.mark.parametrize(
    ("rules", "facts", "verdict", "pairs"),
    [
        (CHAIN, "Member(a) Fined(a) ¬Staff(a)", "contradicted", ["12"]),
        (CHAIN, "Member(a) Fined(a) Staff(a)", "entailed", ["13", "23"]),
        (CHAIN, "Member(a) ¬Fined(a) ¬Staff(a) Member(b) Fined(b)", "entailed", []),
        (CHAIN, "Staff(a)", "entailed", []),
        (CHAIN, "Member(a)", "neutral", []),
        (EXEMPTED, "Member(a) Fined(a) Child(a)", "entailed", ["23"]),
        ((GRANT, "Guest(x); exempts: 1"), "Member(a) Guest(a)", "neutral", ["12"]),
        ((GRANT, "∀x ¬Borrow(x); otherwise"), "Member(a)", "entailed", ["21"]),
    ],
)
def test_a_proof_says_which_rule_gave_way(rules, facts, verdict, pairs):
    found = proof(theory(*rules), facts, "Borrow(a)")
    row = found.to_row()
    assert (found.verdict, found.warnings) == (verdict, ())
    assert [pair["rule"]["rule"] + pair["to"]["rule"] for pair in row["gave_way"]] == pairs
    shown = "\n".join(proof_lines(row))
    assert all(f"rule {lower} gave way to rule {upper}" in shown for lower, upper in pairs)


def test_a_rule_that_gave_way_on_the_way_to_the_claim_is_named():
    rules = (*CHAIN[:2], "∀x (¬Borrow(x) → Sad(x))")
    (pair,) = proof(theory(*rules), "Member(a) Fined(a)", "Sad(a)").gave_way
    assert (pair.rule.rule, pair.to.rule) == ("1", "2")


def test_in_a_closed_world_an_exception_that_is_not_stated_does_not_apply():
    verdicts = [
        proof(theory(*EXEMPTED), facts, "Borrow(a)", logic="closed-world").verdict
        for facts in ("Member(a)", "Member(a) Fined(a)", "Member(a) Fined(a) Child(a)")
    ]
    assert verdicts == ["entailed", "contradicted", "entailed"]


@pytest.mark.parametrize("links", [Links(overrides=(1,)), Links(exempts=(1,))])
def test_another_reading_of_an_exception_changes_the_rule_below(links):
    other = (parse("∀x (Late(x) → ¬Borrow(x))"),)
    exception = Statement("Not if late.", 2, parse(BLOCK), readings=other, links=links)
    document = Document((Statement("Members borrow.", 1, parse(GRANT)), exception), settled=True)
    found = proof(document, "Member(a) ¬Fined(a) Late(a)", "Borrow(a)")
    assert found.verdict == "ambiguous"
    assert found.readings[1].verdict == ("neutral" if links.exempts else "contradicted")


@pytest.mark.parametrize(
    ("rules", "add", "under"),
    [
        ((GRANT, BLOCK), "overrides: 1", 2),
        ((BLOCK, GRANT), "overrides: 2", 1),
        ((GRANT, "∀y (Guest(y) → ¬Borrow(y))", "∀x (Guest(x) → Member(x))"), "overrides: 1", 2),
        (("∀x (age(x) > 0 → fee(x) = 9)", "∀x (age(x) > 65 → fee(x) = 3)"), "overrides: 1", 2),
        ((GRANT, BLOCK, "Child(x); exempts: 1"), "overrides: 1", 2),
    ],
)
def test_check_offers_an_override_that_settles_the_conflict(rules, add, under):
    (finding,) = check(theory(*rules))
    (fix,) = finding.to_row()["overrides"]
    assert (finding.kind, fix["add"], fix["under"]["rule"]) == ("conflict", add, str(under))
    mended = [f"{rule}; {add}" if n == under else rule for n, rule in enumerate(rules, 1)]
    assert check(theory(*mended)) == []


@pytest.mark.parametrize("other", ["∀x (Member(x) → ¬Borrow(x))", "∀x (A(x) ∧ B(x) → ¬Borrow(x))"])
def test_check_offers_no_override_where_neither_rule_is_the_more_specific(other):
    findings = check(theory(GRANT, other))
    assert findings
    assert not any(finding.overrides for finding in findings)


@pytest.mark.parametrize("upper", [GRANT, "∀x Borrow(x)"])
def test_a_rule_that_always_gives_way_never_fires(upper):
    (finding,) = check(theory(BLOCK, f"{upper}; overrides: 1"))
    assert (finding.kind, finding.statements[0].rule) == ("never-fires", "1")
    assert "gives way to rule 2" in finding.message


def test_check_warns_of_a_link_that_has_no_effect():
    document = theory(f"{GRANT}; ignore", "Child(x); exempts: 1")
    assert list(overall_warnings(document, [])) == [
        "rule 2: `exempts` names rule 1, which is ignored"
    ]


def test_a_review_lists_an_exemption():
    items = review(Prover(theory(*EXEMPTED), Settings()), None)
    assert {item.statement.rule: item.verdicts for item in items} == {"1": 1, "2": 1, "3": 1}


class Policy:
    """Random rules about one individual, and the contract read directly."""

    CONDITIONS, OUTCOMES = "ABCD", "PQ"

    def __init__(self, draw):
        self.rules = []
        for n in range(draw.randint(2, 6)):
            given = draw.sample(self.CONDITIONS, draw.randint(n == 0, 2))
            rule = {"if": [(name, draw.random() < 0.7) for name in given]}
            rule["then"] = (draw.choice(self.OUTCOMES), draw.random() < 0.5)
            for key, chance in (("overrides", 0.6), ("exempts", 0.2), ("otherwise", 0.25)):
                if n and draw.random() < chance:
                    rule[key] = draw.sample(range(n), min(n, draw.randint(1, 2)))
            alike = [
                i
                for i, other in enumerate(self.rules)
                if other["then"][0] == rule["then"][0] and "exempts" not in other
            ]
            if "otherwise" in rule and alike and draw.random() < 0.6:
                rule |= {"otherwise": alike, "bare": True}
            self.rules.append(rule)

    def texts(self):
        for rule in self.rules:
            given = " ∧ ".join(literal(*pair, "x") for pair in rule["if"]) or "⊤"
            text = f"∀x ({given} → {literal(*rule['then'], 'x')})"
            for key in ("overrides", "exempts", "otherwise"):
                if key == "otherwise" and "bare" in rule:
                    text += "; otherwise"
                elif key in rule:
                    text += f"; {key}: {', '.join(str(i + 1) for i in rule[key])}"
            yield text

    def naming(self, key, i):
        return [j for j, rule in enumerate(self.rules) if i in rule.get(key, ())]

    def above(self, i):
        return {k for j in self.naming("overrides", i) for k in (j, *self.above(j))}

    def met(self, i, world, path=()):
        if i in path:
            raise RecursionError
        rule, path = self.rules[i], (*path, i)
        group = {k for j in rule.get("otherwise", ()) for k in (j, *self.above(j))} - {i}
        against = [self.applies(j, world, path) for j in self.naming("exempts", i)]
        against += [self.met(j, world, path) for j in group]
        return all(world[name] == sign for name, sign in rule["if"]) and not any(against)

    def applies(self, i, world, path=()):
        beaten = [self.met(j, world, path) for j in self.above(i)]
        return self.met(i, world, path) and not any(beaten)

    def worlds(self):
        names = self.CONDITIONS + self.OUTCOMES
        for values in itertools.product([False, True], repeat=len(names)):
            world = dict(zip(names, values, strict=True))
            applied = [r for i, r in enumerate(self.rules) if self.applies(i, world)]
            if all(world[r["then"][0]] == r["then"][1] for r in applied if "exempts" not in r):
                yield world


def literal(name, sign, term):
    return f"{'' if sign else '¬'}{name}({term})"


def test_prove_agrees_with_the_contract_on_random_theories():
    seen = set()
    for seed in range(150):
        draw = random.Random(seed)
        policy = Policy(draw)
        try:
            worlds = list(policy.worlds())
        except RecursionError:
            seen.add("cycle")
            with pytest.raises(InputError, match="cycle"):
                Prover(theory(*policy.texts()), Settings())
            continue
        prover = Prover(theory(*policy.texts()), Settings())
        for _ in range(2):
            facts = {n: draw.random() < 0.6 for n in policy.CONDITIONS if draw.random() < 0.8}
            asked = draw.choice(policy.OUTCOMES)
            values = {w[asked] for w in worlds if facts.items() <= w.items()}
            verdicts = ["inconsistent", "contradicted", "entailed", "neutral"]
            expected = verdicts[(False in values) + 2 * (True in values)]
            given = [literal(name, sign, "a") for name, sign in facts.items()]
            (found,) = prover.prove([f"{asked}(a)"], given)
            assert found.verdict == expected, (seed, list(policy.texts()), given, asked)
            seen.add(expected)
    assert len(seen) == 5
