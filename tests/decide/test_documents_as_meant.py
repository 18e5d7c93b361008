"""What `ask` makes of a document whose conditions are phrases, beyond its bare formulas."""

import pytest

import code4logic
from tests.support.taught import taught

HIRE = taught("""
Hire costs £12.
    "x's hire fee" == 12
Students pay only £5.
    Implies("x is a student", "x's hire fee" == 5)
A late kayak costs £3 a day.
    "x's fine" == 3 * "the number of days that x is late"
Bags must not weigh over 8 kg.
    "x's allowed weight" <= 8
In a race they must not weigh over 2 kg.
    Implies("x is in a race", "x's allowed weight" <= 2)
Instructors are not entitled to the discount.
    Implies("x is an instructor", not "x is entitled to the discount")
""")
CLUB = taught("""
Members may bring up to 3 guests.
    Implies("x is a member" and "the number of guests that x brings" <= 3, "x may bring guests")
Members who own a boat may use the slipway.
    Implies("x is a member" and "x owns a boat", "x may use the slipway")
""")


def said(policy, question, case=""):
    answer = code4logic.ask(policy, question, case)
    return answer.value if answer.answer == "value" else answer.answer


@pytest.mark.parametrize(
    ("question", "case", "expected"),
    [
        ("hireFee(me)", "Student(me)", 5),
        ("hireFee(me)", "¬Student(me)", 12),
        ("hireFee(me)", "", "depends"),
        ("allowedWeight(me)", "InRace(me)", 2),
        ("allowedWeight(me)", "¬InRace(me)", 8),
        ("EntitledToDiscount(me)", "Instructor(me)", "no"),
        ("EntitledToDiscount(me)", "¬Instructor(me)", "yes"),
        ("EntitledToDiscount(me)", "", "depends"),
    ],
)
def test_special_amounts_caps_and_outcomes_that_are_only_denied(question, case, expected):
    assert said(HIRE, question, case) == expected


def test_the_general_amount_is_shown_to_give_way_and_check_still_reports_it():
    ((general, special),) = code4logic.ask(HIRE, "hireFee(me)", "Student(me)").ruling.gave_way
    assert (general.text, special.text) == ("Hire costs £12.", "Students pay only £5.")
    assert any(finding.overrides for finding in code4logic.check(HIRE))


def test_items_that_end_one_phrase_are_alternatives_whatever_the_model_says():
    rules = taught("""
> You can park here if you are:
    Implies(Items, "x can park here")
- a resident
    "x is a resident"
- a visitor
    "x is a visitor"
= all
""")
    assert said(rules, "CanParkHere(me)", "Resident(me) ∧ ¬Visitor(me)") == "yes"


def test_a_translated_grant_does_not_need_its_own_outcome():
    rules = taught(
        'Banned goods include furs.\n    Implies("x is banned" and "x is a fur", "x is banned")'
    )
    assert said(rules, "Banned(it)", "Fur(it)") == "yes"


def test_formulas_that_a_user_wrote_have_no_special_cases():
    rules = ["∀x (fee(x) = 12)", "∀x (Student(x) → fee(x) = 5)"]
    assert said(rules, "fee(me)", "Student(me)") == "inconsistent"


@pytest.mark.model
def test_a_rate_gives_its_unit_and_a_count_of_days_takes_weeks():
    answer = code4logic.ask(HIRE, "How much is my fine, in pounds?", "I am two weeks late.")
    assert (answer.value, answer.unit) == (42, "GBP")


@pytest.mark.model
def test_how_many_is_answered_by_the_limit_in_a_condition():
    answer = code4logic.ask(CLUB, "How many guests can I bring?")
    assert (answer.value, "Are you a member?" in answer.warnings[1]) == (3, True)
    assert said(CLUB, "How many guests can I bring?", "Are you a member? No.") == "no"


@pytest.mark.model
def test_the_one_to_whom_the_rules_speak_is_presumed_unless_that_is_refused():
    question, case = "Can I use the slipway?", "I own a boat."
    answer = code4logic.ask(CLUB, question, case)
    assert (answer.answer, "presumed" in answer.warnings[-1]) == ("yes", True)
    assert said(CLUB, question, [case, "Are you a member? I don't know"]) == "depends"
    assert said(CLUB, question, f"{case} I am not a member.") == "no"
    assert said(CLUB, question, "OwnBoat(i)") == "depends"
    assert said(HIRE, "What is my hire fee?", "I have a red hat.") == "depends"
