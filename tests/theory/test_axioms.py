"""One thing said in two ways is still one thing, and nothing more follows."""

import pytest

from code4logic.decide.proving import prove
from code4logic.settings import Settings
from tests.support.recorded import Recorded


def ask(premise, claim, text="It is so."):
    recorded = Recorded({text: premise, "So is this.": claim})
    (proof,) = prove([text], "So is this.", Settings(), translate=recorded)
    return proof


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("Build(una, shed)", "BuiltBy(shed, una)"),
        ("WrittenBy(memo, una)", "Write(una, memo)"),
        ("MustBeSignedBy(memo, una)", "MustSign(una, memo)"),
        ("MustBeSignedBy(memo, una)", "MustBeSigned(memo)"),
        ("¬MayBeCopied(memo)", "¬MayCopy(una, memo)"),
        ("Own(una, pip) ∧ Donkey(pip)", "OwnDonkey(una)"),
        ("Sign(una, memo) ∧ Notary(una)", "SignedByNotary(memo)"),
        ("∀x (Room(x) → Warm(x))", "Warm(room12)"),
        ("Safe(planB)", "∃x (Plan(x) ∧ Safe(x))"),
        ("Falling(price)", "Fall(price)"),
    ],
)
def test_another_wording_is_entailed(premise, claim):
    proof = ask(premise, claim)
    assert (proof.verdict, proof.warnings) == ("entailed", ())


def test_a_state_is_the_result_of_an_act_only_with_a_warning():
    proof = ask("Lock(una, gate)", "Locked(gate)")
    assert proof.verdict == "entailed"
    assert "Locked is taken to be the result of Lock" in proof.warnings[0]


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("Build(una, shed)", "BuiltBy(una, shed)"),
        ("Lock(una, gate)", "Locked(una)"),
        ("Locked(gate)", "Lock(una, gate)"),
        ("MustBeSignedBy(memo, una)", "Sign(una, memo)"),
        ("MaySign(una, memo)", "MustBeSigned(memo)"),
        ("Sign(una, memo) ∧ Notary(ivo)", "SignedByNotary(memo)"),
        ("∀x (Room(x) → Warm(x))", "Warm(ballRoom)"),
        ("Paint(una, shed)", "Painting(shed)"),
        ("Paint(una, shed)", "Painter(shed)"),
    ],
)
def test_nothing_more_follows(premise, claim):
    assert ask(premise, claim).verdict == "neutral"


@pytest.mark.parametrize(
    ("text", "premise", "claim", "verdict"),
    [
        ("The fire door is red.", "Red(fireDoor)", "FireDoor(fireDoor)", "entailed"),
        ("The fire door is red.", "Red(fireDoor)", "Fire(fireDoor)", "neutral"),
        ("The baker is tall.", "Tall(baker)", "Baker(baker)", "entailed"),
        ("Mr Baker is tall.", "Tall(baker)", "Baker(baker)", "neutral"),
        ("This parcel is late.", "Late(parcel)", "Parcel(parcel)", "entailed"),
        ("The order is late.", "Late(order)", "Order(order)", "entailed"),
        ("The old crow sings.", "Sing(oldCrow)", "Old(oldCrow) ∧ Crow(oldCrow)", "entailed"),
        ("The former pilot sings.", "Sing(formerPilot)", "Pilot(formerPilot)", "neutral"),
        ("The toy car rolls.", "Roll(toyCar)", "Car(toyCar)", "neutral"),
        ("Bo's van is red.", "Red(van(bo))", "∃x (Van(x) ∧ Red(x))", "entailed"),
        ("Bo's premium is $9.", "premium(bo) = 9", "∃x Premium(x)", "neutral"),
        ("The light is on.", "On(light)", "Light(light)", "neutral"),
    ],
)
def test_a_description_tells_a_kind_and_a_name_does_not(text, premise, claim, verdict):
    assert ask(premise, claim, text).verdict == verdict


def test_an_amount_is_a_cost_with_a_warning():
    proof = ask("cost(desk) = 700", "amount(desk) > 500")
    assert (proof.verdict, len(proof.warnings)) == ("entailed", 1)
