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


_WORDS = ("s1", "x", "A(x)", "when=", "'a'", "not ", *"[](),=2\n")
_PIECES = [*(f"{name}(" for name in USAGE), *_WORDS]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(_PIECES), max_size=9))
def test_any_reply_is_read_with_a_reason_for_each_fault(pieces):
    program = read_program("".join(pieces) + ")")
    assert all((line.formula is None) == bool(line.error) for line in program.rules)
