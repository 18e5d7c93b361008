import random
from itertools import combinations, product

import pytest

from code4logic.decide.checking import check
from code4logic.decide.checking.stages import Stages
from code4logic.doubts.base import Remark
from code4logic.logic.syntax.parser import parse
from code4logic.reason.smt.satisfy import satisfy
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from code4logic.theory.preparing import prepare


def statement(text, line, english=False, **fields):
    """Formulas with an x are closed over it, to keep the tables below short."""
    source = f"∀x ({text})" if "(x" in text and "∀x" not in text and "∃x" not in text else text
    return Statement(text, line, parse(source), english=english, **fields)


def document(texts, english=False, **fields):
    texts = texts.split(";") if isinstance(texts, str) else texts
    statements = (statement(t.strip(), n, english) for n, t in enumerate(texts, 1))
    return Document(tuple(statements), **fields)


def summary(findings):
    return [(finding.kind, *finding.lines) for finding in findings]


FEES = [
    f"{tier}(x) ∧ {size}(x) → fee(x) = {fee}"
    for fee, (tier, size) in enumerate(
        product(["Gold", "Silver", "Bronze"], ["Small", "Medium", "Large"]), 1
    )
]
FAMILIES = (("Gold", "Silver", "Bronze"), ("Small", "Medium", "Large"))


@pytest.mark.parametrize(
    "texts",
    [
        "Owl(x) → Bird(x); Bird(x) → Fly(x); Owl(otto)",
        "age(x) < 18 → ¬Vote(x); age(x) ≥ 18 → Vote(x)",
        "Bird(x) ∧ ¬Penguin(x) → Fly(x); Penguin(x) → Bird(x) ∧ ¬Fly(x)",
        "Dog(x) → Bark(x); Cat(x) → ¬Bark(x); Dog(x) → ¬Cat(x)",
        "Dog(x) → Bark(x); Cat(x) → ¬Bark(x); ¬∃x (Dog(x) ∧ Cat(x)); Tabby(x) → Cat(x)",
        "Pug(x) → Dog(x); Tabby(x) → Cat(x); Dog(x) → ¬Cat(x); Cat(x) → Purr(x);"
        "Pug(x) → Snore(x); Tabby(x) → ¬Snore(x)",
        "Minor(x) ↔ age(x) < 18; Minor(x) → ¬Vote(x); age(x) > 20 → Vote(x)",
        "Minor(x) → age(x) < 18; Adult(x) → age(x) ≥ 18; Minor(x) → ¬Vote(x); Adult(x) → Vote(x)",
        "Pug(x) → Asleep(x); Asleep(x) → ¬Awake(x); Pug(x) → Snore(x); Awake(x) → ¬Snore(x)",
        "Guard(x) → Enter(x, hall); Guest(x) → ¬Enter(x, vault)",
        "Gold(x) → fee(x) ≤ 10; Pupil(x) → fee(x) ≥ 10",
        "tier(x) = gold → fee(x) = 1; tier(x) = silver → fee(x) = 2",
        "start(x) < 2020-01-01 → Old(x); start(x) > 2019-12-31 ∧ start(x) ≥ 2020-01-01 → ¬Old(x)",
        "Pupil(x) → Ride(x); ¬Ride(bob)",
        "A(x) → P(x) ∨ Q(x); B(x) → ¬P(x)",
        "Open(x) ↔ Lit(x) ∧ (Warm(x) ∨ Dry(x))",
    ],
)
def test_a_sound_document_has_no_findings(texts):
    assert summary(check(document(texts))) == []


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("Owl(x) → Fly(x); Sing(bo); Owl(otto); ¬Fly(otto)", [("contradiction", 1, 3, 4)]),
        ("P; Q; ¬P; ¬Q", [("contradiction", 1, 3), ("contradiction", 2, 4)]),
        (
            "Owl(x) → Fly(x); Owl(a) ∧ ¬Fly(a); Owl(b) ∧ ¬Fly(b)",
            [("contradiction", 1, 2), ("contradiction", 1, 3)],
        ),
        ("A(x) → P(x); B(x) → ¬P(x); A(al) ∧ B(al)", [("contradiction", 1, 2, 3)]),
        ("w(x) > 5 → P(x); w(x) ≤ 5 → P(x); ¬P(x)", [("contradiction", 1, 2, 3)]),
        ("Booking(x) → Change(x); Booking(x) ∧ Flown(x) → ¬Change(x)", [("conflict", 1, 2)]),
        ("age(x) > 60 → Free(x); age(x) < 65 → ¬Free(x)", [("conflict", 1, 2)]),
        ("w(x) ≤ 2 → fee(x) = 5; w(x) ≥ 2 → fee(x) = 9", [("conflict", 1, 2)]),
        (
            "Penguin(x) → Bird(x); Bird(x) → Fly(x); Penguin(x) → ¬Fly(x); Penguin(x) → Swim(x)",
            [("conflict", 1, 2, 3)],
        ),
        (
            "A(x) → B(x); A(x) → C(x); B(x) → P(x); C(x) → ¬P(x)",
            [("conflict", 1, 2, 3, 4)],
        ),
        ("A(x) → P(x) ∨ Q(x); A(x) → ¬P(x); A(x) → ¬Q(x)", [("conflict", 1, 2, 3)]),
        ("A(x) → P(x) ∨ Q(x); B(x) → ¬P(x) ∧ ¬Q(x)", [("overlap", 1, 2)]),
        ("A(x) → ∃y Own(x, y); A(x) ∧ B(x) → ¬∃y Own(x, y)", [("conflict", 1, 2)]),
        ("∀x ∀y (Boss(x) ∧ Room(y) → In(x, y)); Ill(x) → ¬In(x, lab)", [("conflict", 1, 2)]),
        ("Adult(x) ↔ age(x) ≥ 18; Wed(x) → Adult(x)", [("conflict", 1, 2)]),
        ("Alarm → Open; Night → ¬Open", [("overlap", 1, 2)]),
        ("Dog(x) → Bark(x); Cat(x) → ¬Bark(x)", [("overlap", 1, 2)]),
        (
            "Dog(x) → Bark(x); Cat(x) → ¬Bark(x); Cat(x) → Purr(x); Dog(x) → ¬Purr(x)",
            [("overlap", 3, 4)],
        ),
        ("age(x) > 65 ∧ age(x) < 18 → Free(x)", [("never-fires", 1)]),
        ("Dog(x) → ¬Cat(x); Dog(x) ∧ Cat(x) → Odd(x)", [("never-fires", 1, 2)]),
        ("Kid(x) → age(x) < 12; Kid(x) ∧ age(x) > 40 → Odd(x)", [("never-fires", 1, 2)]),
        ("Rain → Wet; ¬Wet", [("never-fires", 1, 2)]),
        ("A(x) → B(x); B(x) → C(x); A(x) → C(x)", [("redundant", 1, 2, 3)]),
        ("age(x) > 70 → Free(x); age(x) > 65 → Free(x)", [("redundant", 1, 2)]),
        ("A(x) → B(x); ¬B(x) → ¬A(x)", [("redundant", 1, 2)]),
        ("A(x) ∧ B(x) → A(x)", [("redundant", 1)]),
        ("age(al) > 3; Tall(age(al)) ∧ age(al) = bo ∧ Tall(bo) ∧ bo > 2", []),
    ],
)
def test_findings(texts, expected):
    assert summary(check(document(texts))) == expected


def test_a_conflict_tells_its_case_in_words():
    texts = "Member(x) ∧ age(x) > 60 → Free(x); age(x) > 18 ∧ age(x) < 65 → ¬Free(x)"
    (finding,) = check(document(texts))
    assert finding.failing
    assert finding.case == (
        "x is a member, the age of x is less than 65 and the age of x is more than 60"
    )


def test_must_conflicts_with_must_not():
    texts = "Visitor(x) → MustSignIn(x); Visitor(x) ∧ Escorted(x) → ¬MaySignIn(x)"
    (finding,) = check(document(texts, english=True))
    assert (finding.kind, finding.lines) == ("conflict", [1, 2])
    assert [quote.line for quote in finding.statements] == [1, 2, None]


def test_a_fee_table_is_one_finding_for_each_missing_disjointness():
    findings = check(document(FEES, english=True))
    assert sorted(finding.fix for finding in findings) == [
        ("disjoint: Bronze, Gold, Silver",),
        ("disjoint: Large, Medium, Small",),
    ]
    assert check(document(FEES, english=True, disjoint=FAMILIES)) == []


def test_the_suggested_formulas_settle_an_overlap():
    for texts in (FEES, ["In(x, north) → fee(x) = 1", "In(x, south) → fee(x) = 2"]):
        fixes = [line for finding in check(document(texts)) for line in finding.fix]
        assert fixes
        assert check(document([*texts, *fixes])) == []


@pytest.mark.parametrize("disjoint", [(), FAMILIES])
def test_a_real_conflict_in_a_fee_table_shows_separately(disjoint):
    table = [*FEES, "Gold(x) ∧ Small(x) ∧ Fragile(x) → fee(x) = 20"]
    findings = check(document(table, english=True, disjoint=disjoint))
    assert [f.lines for f in findings if f.kind == "conflict"] == [[1, 10]]
    assert len(findings) == (1 if disjoint else 3)


def test_one_rule_against_a_whole_table_is_one_finding():
    findings = check(document([*FEES, "age(x) < 5 → fee(x) = 0"], disjoint=FAMILIES))
    assert summary(findings) == [("conflict", *range(1, 11)), ("gap", *range(1, 11))]


def test_classes_that_never_clash_are_not_called_disjoint():
    findings = check(document("A(x) → P(x); B(x) → P(x); C(x) → ¬P(x)", english=True))
    assert [finding.fix for finding in findings] == [("disjoint: A, C",), ("disjoint: B, C",)]


def test_rules_that_put_one_thing_in_disjoint_classes_conflict():
    texts = "spend(x) > 900 → Gold(x); spend(x) > 500 → Silver(x)"
    assert summary(check(document(texts, disjoint=FAMILIES))) == [("conflict", 1, 2)]
    texts = "spend(x) > 900 → Gold(x); spend(x) > 500 ∧ spend(x) ≤ 900 → Silver(x)"
    assert check(document(texts, disjoint=FAMILIES)) == []


def test_a_mass_of_overlaps_is_one_finding():
    texts = [f"A{i}(x) → P(x)" for i in range(40)] + [f"B{i}(x) → ¬P(x)" for i in range(40)]
    assert [finding.kind for finding in check(document(texts))] == ["overlap"]


def test_findings_survive_a_predicate_that_every_rule_shares():
    filler = [f"Staff(x) ∧ Job{i}(x) → Perk{i}(x)" for i in range(30)]
    planted = [
        "Staff(x) → Badge(x)",
        "Temp(x) → Staff(x)",
        "Temp(x) ∧ Badge(x) → Key(x)",
        "Temp(x) → ¬Key(x)",
        "Staff(x) ∧ Job3(x) ∧ Old(x) → Perk3(x)",
    ]
    assert summary(check(document(filler + planted))) == [
        ("conflict", 31, 32, 33, 34),
        ("redundant", 4, 35),
    ]


def test_findings_far_apart_in_a_long_chain():
    chain = [f"P{i}(x) → P{i + 1}(x)" for i in range(80)]
    planted = ["P70(x) ∧ ¬P73(x) → Odd(x)", "P5(x) → P8(x)", "P78(x) ∧ Old(x) → ¬P80(x)"]
    assert summary(check(document(chain + planted))) == [
        ("conflict", 79, 80, 83),
        ("never-fires", 71, 72, 73, 81),
        ("redundant", 6, 7, 8, 82),
    ]


@pytest.mark.parametrize("step", [1, -1])
def test_a_situation_found_for_one_rule_serves_those_further_down_a_chain(step):
    def calls(links):
        texts = [f"Stage{n}(x) → Stage{n + 1}(x)" for n in range(links)]
        for n in range(0, links, 4):
            texts += [f"Stage{n}(x) ∧ amount(x) > 10 → Paid{n}(x)"]
            texts += [f"Stage{n}(x) ∧ amount(x) < 20 → ¬Paid{n}(x)"]
        stages = Stages(prepare(document(texts[::step]), Settings()), Settings())
        assert [finding.kind for finding in stages.findings()] == ["conflict"] * (links // 4)
        return stages.solver.calls

    assert calls(8) == calls(32)


def test_ids_survive_reordering_and_accept_a_finding():
    texts = [*FEES, "Gold(x) ∧ Small(x) → fee(x) = 20", "P(a)", "¬P(a)", "Q(x) ∧ ¬Q(x) → R(x)"]
    ids = {finding.id for finding in check(document(texts))}
    assert len(ids) == 5
    for seed in range(3):
        moved = random.Random(seed).sample([*texts, "Sing(bo)"], len(texts) + 1)
        findings = check(document(moved, accepted=tuple(ids)))
        assert {finding.id for finding in findings} == ids
        assert not any(finding.failing for finding in findings)


def test_a_finding_carries_the_doubts_and_merges_that_it_rests_on():
    statements = (
        statement(
            "Doctor(x) → Paid(x)", 1, True, doubts=(Remark.about("the word night was dropped"),)
        ),
        statement("Physician(x) → ¬Paid(x)", 2, True),
        statement("Nurse(al)", 3, True, doubts=(Remark.about("unrelated"),)),
    )
    (finding,) = check(Document(statements))
    assert finding.warnings == (
        "line 1: the word night was dropped",
        "Physician is taken to mean Doctor",
    )
    assert [merge.into for merge in finding.merges] == ["Doctor"]


def test_an_untranslated_statement_fails_unless_it_is_ignored():
    lost = Statement("Gibberish.", 4, None, error="the reply is no program")
    (finding,) = check(Document((lost,)))
    assert (finding.kind, finding.lines, finding.failing) == ("untranslated", [4], True)
    assert "the reply is no program" in finding.message
    assert check(Document((Statement("Gibberish.", 4, ignored=True), statement("P", 5)))) == []


def test_a_timeout_fails():
    endless = "∀x ∃y L(x, y); ∀x ¬L(x, x); ∀x ∀y ∀z (L(x, y) ∧ L(y, z) → L(x, z))"
    findings = check(document(endless), Settings(timeout=0.1))
    assert {finding.failing for finding in findings if finding.kind == "timeout"} == {True}


def test_the_logic_decides_what_contradicts_and_what_is_redundant():
    unproved = document("Bird(x) ∧ ¬Heavy(x) → Fly(x); Bird(bo); ¬Fly(bo)")
    assert check(unproved) == []
    assert summary(check(unproved, Settings(logic="closed-world"))) == [("contradiction", 1, 2, 3)]
    forward = Settings(logic="forward")
    assert check(document("A(x) → B(x); ¬B(x) → ¬A(x)"), forward) == []
    chain = document("A(x) → B(x); B(x) → C(x); A(x) → C(x)")
    assert summary(check(chain, forward)) == [("redundant", 1, 2, 3)]


@pytest.mark.parametrize("seed", range(25))
def test_the_index_agrees_with_the_solver_on_random_theories(seed):
    chance = random.Random(seed)

    def literal(term):
        if chance.random() < 0.25:
            return f"n({term}) {chance.choice('<≥=')} {chance.randint(1, 2)}"
        return f"{chance.choice(['', '', '¬'])}{chance.choice('ABCD')}({term})"

    def rule():
        return " ∧ ".join(literal("x") for _ in range(chance.randint(1, 2))) + " → " + literal("x")

    source = document([*(rule() for _ in range(5)), literal("a"), literal("a")])
    formulas = {s.line: s.formula for s in source.statements}
    findings = check(source)
    contradictions = [f for f in findings if f.kind == "contradiction"]
    assert bool(contradictions) == (satisfy(formulas.values(), 10) == "unsatisfiable")
    for finding in contradictions:
        used = [formulas[line] for line in finding.lines]
        assert satisfy(used, 10) == "unsatisfiable"
        assert all(satisfy(s, 10) != "unsatisfiable" for s in combinations(used, len(used) - 1))
    for finding in findings:
        if finding.kind == "redundant":
            rule, *rest = (quote.formula for quote in finding.statements)
            assert satisfy([parse(f"¬({rule})"), *rest], 10) == "unsatisfiable"


def test_a_rule_is_checked_against_the_tiers_that_it_rests_on():
    tiers = ["∀x (age(x) < 18 → fee(x) = 5)", "∀x (age(x) ≥ 18 → fee(x) = 9)"]
    rules = ["∀x (fee(x) = 5 → Young(x))", "∀x (age(x) < 10 ∧ ¬Young(x) → Odd(x))"]
    (finding,) = check([*tiers, *rules])
    assert finding.kind == "never-fires"
