import pytest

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
