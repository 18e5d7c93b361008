import pytest
from hypothesis import given

from code4logic.logic.english import to_english
from code4logic.logic.parser import parse
from tests.support.strategies import formulas


@pytest.mark.parametrize(
    ("formula", "english"),
    [
        ("∀x (Reptile(x) → ¬Furry(x))", "No reptile is furry."),
        ("∃x (Swan(x) ∧ ¬White(x))", "Some swan is not white."),
        ("∀x (Athlete(x) ∧ Train(x) → Improve(x))", "Every athlete that trains improves."),
        ("∀x (Visitor(x) → MustSignIn(x))", "Every visitor must sign in."),
        ("¬MustPay(ruth) ∧ ¬MayPark(ruth)", "Ruth need not pay and Ruth may not park."),
        ("TallerThan(jonas, mei)", "Jonas is taller than Mei."),
        ("¬LivesIn(ana, newYork)", "Ana does not live in New York."),
        ("age(ruth) ≥ 65", "The age of Ruth is at least 65."),
        ("∀x ∃y Love(x, y)", "For every x, there is some y such that x loves y."),
        ("Sing(zoe) ⊕ Dance(zoe)", "Either Zoe sings or Zoe dances, but not both."),
        ("(Rich(al) ∨ Wise(al)) ∧ Old(al)", "(Al is rich or Al is wise) and Al is old."),
        ("Rich(al) ∨ Wise(al) ∧ Old(al)", "Al is rich or (Al is wise and Al is old)."),
    ],
)
def test_read_back(formula, english):
    assert to_english(parse(formula)) == english


@given(formulas)
def test_every_formula_has_a_read_back(formula):
    assert to_english(formula).endswith(".")
