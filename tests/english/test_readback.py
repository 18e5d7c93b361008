import pytest
from hypothesis import given

from code4logic.english.readback.clauses import to_english
from code4logic.english.readback.glosses import default_gloss
from code4logic.logic.syntax.parser import parse
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import signature
from tests.support.keys import vocabulary
from tests.support.strategies import formulas


@pytest.mark.parametrize(
    ("formula", "english"),
    [
        ("∀x (Reptile(x) → ¬Furry(x))", "No reptile is furry."),
        (
            "∀x (PartTime(x) ∧ Clerk(x) → IncurFee(x))",
            "Every clerk that is part time incurs a fee.",
        ),
        ("∀x (Ostrich(x) → ¬CanFly(x))", "No ostrich can fly."),
        ("∀x (Paramedic(x) → Civilian(x))", "Every paramedic is a civilian."),
        ("∃x (Starfish(x) ∧ Orange(x))", "Some starfish is orange."),
        ("∀x (Guppy(x) → Breakable(x))", "Every guppy is breakable."),
        ("Invalid(k) ∧ Childproof(k) ∧ Yellow(k)", "K is invalid, childproof and yellow."),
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
        ("Open(una, gate) ∧ Present(una)", "Una opens Gate and is present."),
        ("∀x (Tailor(x) → EatShellfish(x))", "Every tailor eats shellfish."),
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


@pytest.mark.parametrize(
    ("formula", "english"),
    [
        ("∀x (S(x) → T(x, h))", "Every spy trusts Hofthor."),
        ("¬T(h, q) ∧ ¬S(h)", "Hofthor does not trust the queen and is not a spy."),
        ("R → ¬R", "If it is raining, then it is not raining."),
        ("∀x (S(x) → F(h, x))", "Every spy follows Hofthor."),
        ("∀x (S(x) → F(x, h))", "For every spy x, Hofthor follows x."),
        ("¬W(h, q)", "It is not true that (Hofthor and the queen are twins)."),
        ("¬M(h)", "Hofthor's mother is not alive."),
        ("¬N(h)", "It is not true that Hofthor does not smoke."),
        ("∀x (S(x) → N(x))", "If anyone is a spy, then that person does not smoke."),
        ("¬V(h) ∧ ¬C(h)", "Hofthor has not visited Rome and does not have a car."),
        ("¬L(h) ∧ ¬B(h)", "Hofthor does not live in Oslo and did not buy a ticket."),
        ("∀x O(x)", "For every x, x owns x's house."),
        ("∀x (L(x) → C(x))", "Everyone who lives in Oslo has a car."),
        ("∃x L(x) ∧ ¬∃x C(x)", "Someone lives in Oslo. No one has a car."),
        ("∀x (L(x) → ¬S(x))", "No one who lives in Oslo is a spy."),
        ("∃n (n > 5)", "Something is more than 5."),
        ("earnings(ruth) > 150", "What Ruth earns in a week is more than 150 GBP."),
        ("9 < 2 * earnings(h)", "9 GBP is less than (2 times what Hofthor earns in a week)."),
        ("Weighs(h, 80)", "Hofthor weighs 80 kg."),
        ("born(h) < born(al)", "The day of Hofthor's birth is before the day of Al's birth."),
        ("cabin(h) ≠ basic", "The cabin that Hofthor flies in is not basic."),
    ],
)
def test_read_back_with_glosses(formula, english):
    assert to_english(parse(formula), vocabulary()) == english


def test_a_domain_names_its_members_and_a_unit_needs_no_gloss():
    key = vocabulary("domain: animals\nF(x): x flies\nweight(x): the weight of x [kg]")
    said = to_english(parse("∀x (weight(x) > 30 → ¬F(x))"), key)
    assert said == "No animal that has a weight of more than 30 kg flies."


@given(formulas)
def test_default_glosses_change_nothing(formula):
    named = [(s, tuple(f"x{i}" for i in range(s.arity))) for s in signature(formula)]
    entries = tuple(Entry(s, parameters, default_gloss(s, parameters)) for s, parameters in named)
    assert to_english(formula, Vocabulary(entries)) == to_english(formula)
