"""What `ask` answers where the case and the question need no model."""

from pathlib import Path

import pytest

import code4logic
from code4logic import Settings
from code4logic.logic.syntax.parser import parse_term
from tests.support.hard import CROWDED
from tests.support.recorded import Recorded

GYM = Path(__file__).parents[2] / "examples/gym/gym.fol"
ADULT = "Member(me) ∧ age(me) = 30 ∧ ¬Coach(me)"


def ask(question, case="", policy=GYM, **options):
    return code4logic.ask(policy, question, case, **options)


def test_an_exception_that_the_case_leaves_open_is_missing():
    answer = ask("MaySwim(me)", f"{ADULT} ∧ PassedTest(me)")
    assert (answer.answer, answer.missing) == ("depends", ("Are you behind with payments?",))


def test_the_fact_that_can_settle_it_alone_comes_first():
    rules = ["∀x ((Rich(x) ∨ Lucky(x) ∨ Clever(x)) ∧ Invited(x) → Enter(x))"]
    assert ask("Enter(me)", policy=rules).missing[0] == "Are you invited?"


def test_a_no_for_want_of_a_grant_says_so_and_open_does_not_give_it():
    case = "¬Member(me) ∧ ¬Coach(me)"
    closed = ask("MaySwim(me)", case)
    assert closed.answer == "no"
    assert "whole policy on MaySwim" in closed.warnings[0]
    assert ask("MaySwim(me)", case, open=True).answer == "depends"
    blocked = ask("MaySwim(me)", "InArrears(me) ∧ ¬Coach(me)")
    assert (blocked.answer, blocked.warnings) == ("no", ())


def test_an_outcome_that_is_only_ever_blocked_says_so():
    answer = ask("Park(me)", "¬Tall(me)", ["∀x (Tall(x) → ¬Park(x))"])
    assert (answer.answer, "only ever forbid Park" in answer.warnings[1]) == ("no", True)


def test_english_that_only_forbids_lets_the_others():
    model = Recorded(
        {
            "Tall vans may not park.": "∀x (Tall(x) → ¬MayPark(x))",
            "No van is a bus.": "∀x (Van(x) → ¬Bus(x))",
        }
    )
    text = "Tall vans may not park. No van is a bus."
    asked = [("MayPark(v)", "Tall(v)"), ("MayPark(v)", "¬Tall(v)"), ("MayPark(v)", "")]
    answers = [ask(*pair, text, translate=model).answer for pair in (*asked, ("Bus(v)", "¬Van(v)"))]
    assert answers == ["no", "yes", "depends", "no"]


def test_what_is_not_asked_about_stays_open():
    rules = ["∀x (Apprentice(x) → Member(x))", "∀x (Member(x) → Vote(x))"]
    assert ask("Vote(me)", "¬Apprentice(me)", rules).missing == ("Are you a member?",)


def test_the_answer_says_which_rule_gave_way():
    row = ask("MaySwim(me)", "Coach(me) ∧ InArrears(me) ∧ PassedTest(me)").to_row()
    assert row["answer"] == "yes"
    assert [(pair["rule"]["rule"], pair["to"]["rule"]) for pair in row["gave_way"]] == [("2", "3")]


@pytest.mark.parametrize(
    ("case", "value", "extent"),
    [
        ("age(me) = 9", 10, None),
        ("age(me) = 40 ∧ plan(me) = full ∧ income(me) = £2,225", 44.5, None),
        ("age(me) = 40 ∧ plan(me) = full ∧ income(me) > 5000", 60, None),
        ("age(me) = 40", None, [25, 60]),
    ],
)
def test_a_value_or_its_range(case, value, extent):
    answer = ask("fee(me)", case)
    assert (answer.value, answer.range, answer.unit) == (value, extent, "GBP")


def test_a_value_may_be_a_name_or_a_date():
    assert ask("plan(me)", "plan(me) ≠ full").value == "offPeak"
    rules = ["∀x (due(x) = bought(x) + 1 month)"]
    assert ask("due(van)", "bought(van) = 2023-01-31", rules).value == "2023-02-28"


def test_answered_questions_are_read_with_no_model():
    lines, answer = [], ask("How much do I pay?", translate=Recorded({}))
    replies = {"age": "I am forty.", "plan": "Full", "earn": "£2,000"}
    while answer.missing:
        question = answer.missing[0]
        lines.append(f"{question} {next(v for k, v in replies.items() if k in question)}")
        answer = ask("How much do I pay?", lines, translate=Recorded({}))
    assert (answer.value, len(lines)) == (40, 3)
    assert [fact.words for fact in answer.readings] == lines


def test_a_question_about_something_unnamed_can_be_answered():
    rules = ["∀x (∃y (Card(y) ∧ Hold(x, y)) → Enter(x))"]
    (question,) = ask("Enter(me)", policy=rules).missing
    assert ask("Enter(me)", f"{question} No.", rules).answer == "no"
    assert ask("Enter(me)", "Card(c) ∧ Hold(me, c)", rules).answer == "yes"


def test_an_inconsistent_case_names_the_facts_that_clash():
    answer = ask("fee(me)", "Member(me) ∧ age(me) = 9 ∧ fee(me) = 12")
    assert answer.answer == "inconsistent"
    clashing = [str(fact.formula) for fact in answer.readings if fact.used]
    assert clashing == ["age(me) = 9", "fee(me) = 12"]
    assert [premise.rule for premise in answer.premises] == ["5"]


@pytest.mark.parametrize(
    ("question", "case", "error"),
    [
        ("MaySwimm(me) ∧ Member(me)", "", "nearest among its outcomes: MaySwim(x)"),
        ("Where is the sauna?", "", "nearest among its outcomes"),
        ("fee(me) / income(me)", "income(me) = 0", "division by zero: income(me) is 0"),
        ("fee(me)", "income(me) = 3 kg", "convert"),
        ("fee(me)", "What is your age, in years? blue", "not understood"),
        ("fee(me)", "age(me) = 2020-01-01", "date"),
        ("fee(me)", "Are you a member? Blue.", "takes yes or no"),
        (" ? ", "", "empty"),
        ("fee(me)", "P ∧ " * 30_000, "limit"),
    ],
    ids=range(9),
)
def test_what_cannot_be_answered_is_unknown_and_says_why(question, case, error):
    answer = ask(question, case)
    assert answer.answer == "unknown"
    assert error in answer.error


@pytest.mark.parametrize(
    ("case", "start"),
    [
        ("Membr(me)", "the case speaks of Membr(x), and the theory does not; nearest: Member(x)"),
        ("Member(mee)", "the question is about me, and the case about mee"),
        ("age(me) = forty", "forty is no amount"),
    ],
)
def test_a_misspelt_fact_gets_a_warning(case, start):
    (warning,) = ask("MaySwim(me)", case).warnings
    assert warning.startswith(start)


@pytest.mark.parametrize(
    ("question", "value"),
    [("sum(x, Member(x), fee(x))", 20), ("count(x, Member(x))", 2), ("max(age(a), age(b))", 14)],
)
def test_any_term_may_be_the_question(question, value):
    assert ask(question, "Member(a) ∧ Member(b) ∧ age(a) = 3 ∧ age(b) = 14").value == value


@pytest.mark.parametrize(
    ("rule", "case", "value"),
    [
        ("∀x (pay(x) = $15 per hour * shift(x))", "shift(a) = 90 minutes", 22.5),
        ("∀x (pay(x) = £2 per kg * load(x))", "load(a) = 1500 g", 3),
        ("∀x (pay(x) = min(price(x), cap(x)))", "price(a) = 2 kg ∧ cap(a) = 500 g", 0.5),
        ("∀x (pay(x) = round(price(x)))", "price(a) = 2.5", 3),
        ("∀x (pay(x) = start(x) + 90 minutes)", "start(a) = 23:00", "00:30 + 1 day"),
    ],
)
def test_what_only_the_case_shows_to_be_an_amount_is_calculated(rule, case, value):
    assert ask("pay(a)", case, [rule]).value == value


def test_months_from_a_date_that_is_missing():
    rules = ["∀x (due(x) = joined(x) + 6 months)", "∀x (today ≥ due(x) → Vote(x))"]
    assert ask("due(a)", "", rules).ruling.missing == (parse_term("joined(a)"),)
    assert ask("Vote(a)", "today = 2024-02-29 ∧ joined(a) ≤ 2023-08-31", rules).answer == "yes"
    assert ask("Vote(a)", "today = 2024-02-28 ∧ joined(a) ≥ 2023-08-29", rules).answer == "no"
    assert ask("joined(a)", "due(a) = 2024-07-15", rules).value == "2024-01-15"


def test_a_constant_that_is_only_denied_a_value_is_no_name():
    rules = ["tier ≠ gold → PayFee"]
    assert [ask("PayFee", case, rules).answer for case in ("", "tier = gold")] == ["depends", "no"]


@pytest.mark.parametrize(
    ("rule", "question", "case", "warning"),
    [
        ("total = sum(x, Item(x), price(x))", "total", "", "none is named"),
        ("score > 50% → Pass", "Pass", "score = 40", "write 40% if that is meant"),
        ("price = base + 10%", "price", "base = 0.5", "added as the number 0.1"),
        ("price > £5 → Dear", "Dear", "price = 50p", "50p was read as a name"),
    ],
)
def test_a_reading_that_may_surprise_gets_a_warning(rule, question, case, warning):
    answer = code4logic.ask([rule], question, case, Settings(formulas=True))
    assert any(warning in text for text in answer.warnings)


@pytest.mark.parametrize("reply", ["No idea", "I have no idea.", "Yes and no", "Yes, maybe"])
def test_a_hedge_is_neither_yes_nor_no(reply):
    assert ask("MaySwim(me)", f"Are you a coach? {reply}").readings == ()


@pytest.mark.parametrize("reply", ["2k", "2,5", "over 100"])
def test_an_amount_that_is_not_plain_is_refused(reply):
    assert "not understood" in ask("fee(me)", f"What do you earn in a month? {reply}").error


def test_names_are_those_that_the_question_and_the_vocabulary_have():
    assert ask("fee(me)", "age(i) = 20 ∧ plan(i) = off peak").value == 25
    assert ask("How much does Bob pay?", "age(al) = 10").answer == "depends"


def test_business_days_are_not_taken_for_calendar_days():
    rules = ["∀x (due(x) = asked(x) + 5 business days)"]
    answer = ask("due(a)", "asked(a) = 2024-05-14", rules)
    assert (answer.answer, "business days" in answer.error) == ("unknown", True)


def test_a_block_that_applies_is_the_evidence_where_nothing_grants_either():
    answer = ask("Remove(t)", "Booked(t)", ["∀x (Booked(x) → ¬Remove(x))"])
    assert (answer.answer, len(answer.premises), answer.warnings) == ("no", 1, ())


def test_rules_about_many_others_are_cut_short_with_a_warning():
    rules = [f"Desk(d{n})" for n in range(40)]
    rules += ["∀x ∀y ∀z (Desk(x) ∧ Desk(y) ∧ Desk(z) → Near(x, y) ∨ Near(y, z) ∨ Far(x, z))"]
    answer = ask("Tidy(mine)", "Desk(mine)", [*rules, "∀x (Desk(x) → Tidy(x))"])
    assert answer.answer == "yes"
    assert "a contradiction may have been missed" in answer.warnings[0]


def test_a_solver_that_gave_up_is_not_depends():
    settings = Settings(timeout=0.3, formulas=True)
    answer = code4logic.ask([CROWDED, "Rain → Wet"], "Wet", "", settings)
    assert (answer.answer, answer.missing) == ("unknown", ())
    assert "gave up" in answer.error
