import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from code4logic.logic.syntax.parser import parse
from code4logic.program.whole import USAGE, read_program


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Implies(A(x), Exists(y, B(x, y)))", "∀x (A(x) → ∃y B(x, y))"),
        ("not ForAll(x, A(x))", "¬∀x A(x)"),
        ("plan(ann) in [gold, silver]", "plan(ann) = gold ∨ plan(ann) = silver"),
        ("plan(ann) not in [gold]", "¬(plan(ann) = gold)"),
        ("AtLeast(2, A, B, C)", "A ∧ B ∨ A ∧ C ∨ B ∧ C"),
        ("Exactly(1, A, B)", "A ∧ ¬B ∨ ¬A ∧ B"),
        ("joined(x) + '6 months' <= '2024-05-14'", "∀x (joined(x) + 6 months ≤ 2024-05-14)"),
        ("fee(x) == min(cost(x), '$80')", "∀x (fee(x) = min(cost(x), $80))"),
        ("load(x) == max(weight(x), '2 kg')", "∀x (load(x) = max(weight(x), 2 kg))"),
        ("fee(x) == min(cost(x), '$1,500.50')", "∀x (fee(x) = min(cost(x), $1500.5))"),
        ("load(x) > '2,000 kg' + '1,000'", "∀x (load(x) > 2000 kg + 1000)"),
        ("seat(ann) == '12A'", "seat(ann) = 12A"),
        ("class(ann) == first", "class(ann) = first"),
        ("Implies(\n    A(x),\n    B(x),\n)", "∀x (A(x) → B(x))"),
    ],
)
def test_a_rule_means_what_it_says(written, meant):
    (line,) = read_program(
        f"Here it is:\n```python\nrule(s1, {written})\n```\nDone (I hope)."
    ).rules
    assert str(line.formula) == str(parse(meant))


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("rule(s2, Implies(A(x), B(x))", "not valid Python"),
        ("rule(s2, __import__('os').system('true'))", "not a basis function"),
        ("rule(s2, Implies(Exists(y, A(y)), B(y)))", "outside the Exists"),
        ("rule(s2, score(x) > '5 points')", "no amount in plain digits and a known unit"),
        ("rule(s2, gross(x) > '$5 million')", "no amount in plain digits"),
        ("rule(s2, fee(x) == min(cost(x), '$2k'))", "no amount in plain digits"),
        ("rule(s2, fee(x) == max(cost(x), '€1.500,00'))", "no amount in plain digits"),
        ("rule(s2, Paid(x, '$1,5'))", "no amount in plain digits"),
        ("rule(s2, fee(x) == min(cost(x), 1,500))", "with no comma"),
        ("rule(s2, fee(x) == max(2,000, cost(x)))", "with no comma"),
        ("block(s2, Implies(A(x), not B(x)))", "not allowed"),
        ("language('German')\nrule(s2, load(x) > '1,500 kg')", "no amount in plain digits"),
        ("rule(s2, A(x), beats=[s1])", "no option beats"),
        ("require(s2, A(x))", "write require"),
        ("rule(s2, AtLeast(3, A, B))", "at least that many"),
        (f"rule(s2, {'not ' * 5000}A)", ""),
    ],
)
def test_a_broken_line_loses_no_other(line, why):
    first, broken, last = read_program(f"rule(s1, P)\n{line}\nrule(s3, Q)").rules
    assert (str(first.formula), str(last.formula)) == ("P", "Q")
    assert (broken.id, broken.formula) == ("s2", None)
    assert why in broken.error


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        (
            "```python\nrule(s1, A)\nrule(s2, B)\n```\nNo, wait:\n```\nrule(s2, C)\n```",
            "s1 A, s2 C",
        ),
        ("```\nrule(s1a, A)\nrule(s1b, B)\n```\n```\nrule(s1b, C)\n```", "s1a A, s1b C"),
        ("```\nrule(s1a, A)\nrule(s1b, B)\n```\n```\nrule(s1, C)\n```", "s1 C"),
        ("```\nrule(s1, A)\nrule(s2, B)\n```\n```\nskip(s2)\n```", "s1 A"),
        ("```\nrule(s1, A)\n```\nrule(s1, ...) says that A holds.", "s1 A"),
        ("rule(s1, A)\nrule(s1, A)\nrule (S1, B)\n```", "s1 A, s1 B"),
    ],
)
def test_a_later_block_changes_an_earlier_one_and_prose_changes_nothing(reply, meant):
    assert ", ".join(f"{line.id} {line.formula}" for line in read_program(reply).rules) == meant


def test_a_piece_whose_rules_were_cut_off_is_not_taken_for_whole():
    lines = read_program("rule(s1, A)\nrule(s2a, B)\nru", cut_short=True).rules
    assert [(line.id, "cut off" in str(line.error)) for line in lines[1:]] == [
        ("s2a", False),
        ("s2", True),
    ]


_WORDS = ("s1", "x", "A(x)", "when=", "'a'", "not ", *"[](),=2\n")
_PIECES = [*(f"{name}(" for name in USAGE), *_WORDS]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(_PIECES), max_size=9))
def test_any_reply_is_read_with_a_reason_for_each_fault(pieces):
    program = read_program("".join(pieces) + ")")
    assert all((line.formula is None) == bool(line.error) for line in program.rules)
