import pytest

from code4logic.doubts.sentence import TurnedBound
from code4logic.english.sentence import analyse
from code4logic.logic.syntax.parser import parse
from code4logic.translate.checks import find_doubts
from code4logic.translate.results import Context
from tests.support.checks import warnings

EMPTY = "the formula has a comparison that the sentence lacks"


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Mira is different.", "mira ≠ mira"),
        ("The twins are identical.", "twins = twins"),
        ("Lena is equal.", "equal(lena) = 1"),
        ("Omar isn't level, and Bo is.", "level(omar) ≠ omar ∧ Level(bo)"),
    ],
)
def test_a_comparison_of_nothing_is_doubted(text, formula):
    assert EMPTY in warnings(text, formula)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Everything is identical to itself.", "∀x (x = x)"),
        ("Venus is Venus.", "venus = venus"),
        ("Tom and Ann are different.", "tom ≠ ann"),
        ("Al is father of Bo.", "father(bo) = al"),
        ("What matters is weight, and Bo's is 70.", "weight(bo) = 70"),
    ],
)
def test_a_real_comparison_is_not(text, formula):
    assert EMPTY not in warnings(text, formula)


@pytest.mark.parametrize(
    ("text", "sign", "turned"),
    [
        ("Staff who earn the maximum salary ($191,900) are exempt.", "≥", False),
        ("Staff who reach their annual maximum of $191,900 are exempt.", "≥", False),
        ("Staff who earn only the minimum salary, $191,900, are exempt.", "≤", False),
        ("Staff who earn over the maximum salary ($191,900) are exempt.", ">", False),
        ("Staff who earn over the maximum salary ($191,900) are exempt.", "<", True),
        ("Staff who earn a maximum salary of $191,900 are exempt.", "≥", True),
        ("For exempt staff, the maximum salary is $191,900.", "≥", True),
    ],
)
def test_a_maximum_that_names_an_amount_bounds_nothing(text, sign, turned):
    formula = parse(f"∀x (Staff(x) ∧ salary(x) {sign} 191900 → Exempt(x))")
    doubts = find_doubts(analyse(text), formula, Context())
    assert any(isinstance(doubt, TurnedBound) for doubt in doubts) == turned
