import pytest
from hypothesis import given

from code4logic.english.readback.clauses import to_english
from code4logic.logic.syntax.parser import parse
from tests.support.strategies import formulas


@pytest.mark.parametrize(
    ("formula", "english"),
    [
        ("∀x (Reptile(x) → ¬Furry(x))", "No reptile is furry."),
        (
            "∀x (PartTime(x) ∧ Clerk(x) → IncurFee(x))",
            "Every clerk that is part time incurs a fee.",
        ),
        ("∃x (Swan(x) ∧ ¬White(x))", "Some swan is not white."),
        ("∀x (Athlete(x) ∧ Swim(x) → Improve(x))", "Every athlete that swims improves."),
        ("∀x (Visitor(x) → MustSignIn(x))", "Every visitor must sign in."),
        ("¬MustPay(ruth) ∧ ¬MayPark(ruth)", "Ruth need not pay and is not allowed to park."),
        ("TallerThan(jonas, mei)", "Jonas is taller than Mei."),
        ("¬LivesIn(ana, newYork)", "Ana does not live in New York."),
        ("age(ruth) ≥ 65", "The age of Ruth is at least 65."),
        ("∀x ∃y Love(x, y)", "For every x, there is some y such that x loves y."),
        ("∃y ∀x Love(x, y)", "There is some y such that everything loves y."),
        ("¬∃x Unicorn(x)", "Nothing is a unicorn."),
        ("¬∀x (Bird(x) → Fly(x))", "Not every bird flies."),
        ("¬∃x (Bird(x) ∧ ¬Fly(x))", "It is not true that (some bird does not fly)."),
        ("∃x Honest(x) → Pleased(ana)", "If something is honest, then Ana is pleased."),
        ("¬Offer(dinesh, job, ulla)", "Dinesh does not offer Job to Ulla."),
        ("Bridge(b1) ∧ RestOnArch(b1)", "B1 is a bridge and rests on an arch."),
        ("∀x (Order(x) → StoreWater(x))", "Every order stores water."),
        ("bornDate(al) < 1983-05-04", "The born date of Al is before 1983-05-04."),
        ("Knows(al, 'C++')", "Al knows C++."),
        ("Wet(hall) ∧ Dry(roof)", "Hall is wet. Roof is dry."),
        (
            "∀x (Virus(x) → ¬Cell(x) ∧ Small(x))",
            "If anything is a virus, then it is not a cell and is small.",
        ),
        (
            "∀x (Parcel(x) ∧ (Wet(x) ∨ weight(x) > 30) → Refused(x))",
            "For every parcel, if it is wet or has a weight of more than 30, then it is refused.",
        ),
        (
            "∀x ∀y (Nurse(x) ∧ Child(y) ∧ Treat(x, y) → Safe(y))",
            "For every nurse x and every child y, if x treats y, then y is safe.",
        ),
        ("∀x (Cat(x) → Wash(x, x))", "For every cat x, x washes x."),
        ("Sing(zoe) ⊕ Dance(zoe)", "Zoe either sings or dances (but not both)."),
        ("(Rich(al) ∨ Wise(al)) ∧ Old(al)", "Al is rich or wise. Al is old."),
        ("Rich(al) ∨ Wise(al) ∧ Old(al)", "Al is rich or (is wise and old)."),
    ],
)
def test_read_back(formula, english):
    assert to_english(parse(formula)) == english


@given(formulas)
def test_every_formula_has_a_read_back(formula):
    assert to_english(formula).endswith(".")
