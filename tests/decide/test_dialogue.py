"""Answered questions that are not in the theory's own words, read by the real inference model."""

import pytest

import code4logic
from tests.support.taught import taught

pytestmark = pytest.mark.model

BURSARY = taught("""
> You can get the bursary if:
    Implies(Items, "x can get the bursary")
- you are 21 or older
    "x's age" >= 21
- you are a carer and claim Travel Credit
    "x is a carer" and "x claims Travel Credit"
- you live in Kent, Essex or Surrey
    "x lives in Kent, Essex or Surrey"
- you are disabled or retired
    "x is disabled" or "x is retired"
- you enrolled before 6 October 2020
    "the date that x enrolled" < '2020-10-06'
- you are not able to get a loan elsewhere
    not "x is able to get a loan elsewhere"
= any
""")


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("Are you aged 21 or older? No.", {"age(i) < 21"}),
        ("Are you a carer who claims Travel Credit? No.", {"¬(ClaimTravelCredit(i) ∧ Carer(i))"}),
        ("Are you disabled or retired? Yes.", {"Disabled(i) ∨ Retired(i)"}),
        ("Are you disabled or retired No.", {"¬Disabled(i)", "¬Retired(i)"}),
        ("Do you live in Essex? Yes.", {"LiveInKentEssexOrSurrey(i)"}),
        ("Do you live in Essex? No.", set()),
        (
            "Do you live in Essex? No.\nDo you live in Kent or Surrey? No.",
            {"¬LiveInKentEssexOrSurrey(i)"},
        ),
        ("Did you enrol before 6 October 2020? Yes.", {"dateEnrolled(i) < 2020-10-06"}),
        ("Are you unable to get a loan elsewhere? No.", {"AbleToGetLoanElsewhere(i)"}),
        ("Is your brother retired? No.", set()),
    ],
)
def test_each_line_gives_what_it_says_and_no_more(lines, facts):
    answer = code4logic.ask(BURSARY, "Can I get the bursary?", lines)
    assert {str(fact.formula) for fact in answer.readings} == facts
    assert all(fact.inferred for fact in answer.readings)
