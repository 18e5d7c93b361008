"""One thing said in two ways is still one thing, and nothing more follows."""

import pytest

from code4logic.document.proving import prove
from code4logic.settings import Settings
from tests.support.recorded import Recorded


def ask(premise, claim):
    recorded = Recorded({"It is so.": premise, "So is this.": claim})
    (proof,) = prove(["It is so."], "So is this.", Settings(), translate=recorded)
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
        ("Paint(una, shed)", "Painting(shed)"),
        ("Paint(una, shed)", "Painter(shed)"),
    ],
)
def test_nothing_more_follows(premise, claim):
    assert ask(premise, claim).verdict == "neutral"
