"""Cases and questions in English, read by the real inference model or by a scripted large one."""

import datetime
import json
from pathlib import Path

import pytest

import code4logic
from code4logic import Settings
from code4logic.english.stated import amounts
from tests.support.cli import run
from tests.support.endpoint import Server

GYM = Path(__file__).parents[2] / "examples/gym/gym.fol"
SHOP = """code4logic theory 2
outcome: Refund, postage

vocabulary:
  domain: orders
  Refund(x): x can be refunded
  Opened(x): x has been opened
  since(x): the time since x was delivered [days]
  weight(x): the weight of x [kg]
  service(x): the kind of delivery for x [standard, express, overnight express]
  postage(x): the postage for x [GBP]

rule 1: Unopened orders can be refunded for 30 days.
  formula: ∀x (¬Opened(x) ∧ since(x) ≤ 30 → Refund(x))
rule 2: Standard postage is £2 a kilo.
  formula: ∀x (service(x) = standard → postage(x) = 2 * weight(x))
rule 3: Express postage is £9.
  formula: ∀x (service(x) = express → postage(x) = 9)
rule 4: Overnight express is £15.
  formula: ∀x (service(x) = overnightExpress → postage(x) = 15)
"""
CARDS = """code4logic theory 2
vocabulary:
  domain: people
  Renew(x): x can renew the card
  issued(x): the date on which x's card was issued [date]
rule 1:
  formula: ∀x (issued(x) ≥ {} → Renew(x))
"""
DEPOT = """code4logic theory 2
vocabulary:
  Enter(x): x may enter the depot
  height(x): x's height [m]
  Night(x): x works at night
  supplement(x): x's night supplement [GBP]
rule 1:
  formula: ∀x (height(x) ≤ 2.1 → Enter(x))
rule 2:
  formula: ∀x (Night(x) → supplement(x) = 20)
"""
VOTING = """code4logic theory 2
vocabulary:
  domain: people
  Vote(x): x can vote
  age(x): the age of x [years]
rule 1:
  formula: ∀x (age(x) ≥ 18 → Vote(x))
"""


def said(answer):
    return answer.value if answer.answer == "value" else answer.answer


def test_a_case_in_the_theorys_own_words_needs_no_model(tmp_path):
    no_model = {"CODE4LOGIC_CACHE_DIR": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    case = "I am a coach. I have passed the swimming test."
    outcome = run("ask", GYM, "May I use the pool?", "--case", case, "--json", env=no_model)
    row = outcome.rows[0]
    assert (row["answer"], row["warnings"]) == ("yes", [])
    assert [fact["inferred"] for fact in row["readings"]] == [False, False]


@pytest.mark.model
@pytest.mark.parametrize(
    ("case", "question", "expected"),
    [
        ("It arrived three weeks ago, and I haven't opened it.", "Can I get a refund?", "yes"),
        ("It was delivered two months ago.", "Can I get my money back?", "no"),
        ("It was delivered yesterday, and I opened it at once.", "Can I get a refund?", "no"),
        ("It was delivered last week.", "Can I get a refund?", "depends"),
        ("The parcel weighs 2,500 g and goes by standard post.", "What is the postage?", 5),
        ("I chose overnight express.", "How much is the postage?", 15),
        ("I chose express delivery.", "Is the postage more than £10?", "no"),
        ("I chose express delivery.", "Do penguins fly?", "unknown"),
    ],
)
def test_everyday_words_and_amounts(case, question, expected):
    assert said(code4logic.ask(SHOP, question, case)) == expected


@pytest.mark.model
@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("I turned 19 last week.", "yes"),
        ("I am 17 today.", "no"),
        ("I moved here three years ago.", "depends"),
        ("I was born 30 years ago.", "yes"),
    ],
)
def test_when_something_happened_is_no_age(case, expected):
    assert said(code4logic.ask(VOTING, "Can I vote?", case)) == expected


@pytest.mark.model
@pytest.mark.parametrize(
    ("case", "question", "expected"),
    [
        ("My van is 3.4 metres high.", "Can I enter the depot?", "no"),
        ("I live 12 miles away.", "Can I enter the depot?", "depends"),
        ("I work at night.", "Do I get any night supplement?", "yes"),
    ],
)
def test_a_measure_is_known_by_its_unit_and_may_be_received(case, question, expected):
    assert said(code4logic.ask(DEPOT, question, case)) == expected


@pytest.mark.model
def test_only_what_the_answer_turns_on_is_read_and_it_is_marked():
    case = "The parcel weighs 3 kg. It was delivered two months ago."
    answer = code4logic.ask(SHOP, "Can I get a refund?", case)
    assert {str(fact.formula) for fact in answer.readings} >= {"since(order) ≥ 56"}
    assert not any("weight" in str(fact.formula) for fact in answer.readings)
    assert all(fact.inferred and fact.words in case for fact in answer.readings)
    assert any("inferred" in warning for warning in answer.warnings)


@pytest.mark.model
def test_a_date_is_read_as_given_or_counted_from_today():
    rules = CARDS.format("2020-06-01")
    question = "Can I renew my card?"
    assert said(code4logic.ask(rules, question, "My card was issued on 3 May 2020.")) == "no"
    recent = CARDS.format(datetime.date.today() - datetime.timedelta(30))
    assert said(code4logic.ask(recent, question, "My card was issued two weeks ago.")) == "yes"


@pytest.mark.model
@pytest.mark.parametrize(
    ("case", "expected"),
    [("I come on Sunday.", "yes"), ("I come on Tuesday.", "no"), ("I come by bus.", "depends")],
)
def test_one_day_of_the_week_is_not_another(case, expected):
    rules = ["∀x (ComeOnSunday(x) → ParkFree(x))"]
    assert said(code4logic.ask(rules, "ParkFree(me)", case)) == expected


@pytest.mark.model
def test_an_amount_goes_to_the_one_asked_about_and_keeps_its_period():
    answer = code4logic.ask(GYM, "How much does my daughter pay?", "I'm 45. My daughter is 10.")
    assert (answer.value, answer.readings[0].english) == (
        10,
        "the age of your daughter is 10 years",
    )
    weekly = code4logic.ask(GYM, "fee(me)", "I am 40, on the full plan, and I earn £600 a week.")
    assert weekly.missing == ("What do you earn in a month, in GBP?",)


@pytest.mark.model
def test_a_question_that_the_theory_did_not_put_is_read_with_its_answer():
    assert code4logic.ask(GYM, "fee(me)", "Are you over 15? No.").value == 10


@pytest.mark.model
def test_a_reading_can_be_replaced_refused_or_confirmed(tmp_path):
    case, question = "It was delivered yesterday, and I opened it at once.", "Can I get a refund?"
    readings = code4logic.ask(SHOP, question, case).readings
    (asked,) = next(fact.questions for fact in readings if "Opened" in str(fact.formula))
    assert said(code4logic.ask(SHOP, question, [case, f"{asked} No."])) == "yes"
    assert code4logic.ask(SHOP, question, [case, f"{asked} I don't know"]).missing == (asked,)
    (tmp_path / "shop.fol").write_text(SHOP, "utf-8")
    command = ("ask", tmp_path / "shop.fol", question, "--case", case, "--confirm", "--json")
    confirmed = run(*command, stdin="y\n" * 5).rows[0]
    assert confirmed["answer"] == "no"
    assert not any(fact["inferred"] for fact in confirmed["readings"])
    assert run(*command, stdin="n\n" * 5).rows[0]["answer"] == "depends"


@pytest.mark.parametrize("text", ["We run 24/7.", "We run 24x7.", "No one came on 3 May."])
def test_what_only_looks_like_an_amount(text):
    assert list(amounts(text)) == []


def read_by_large(reply, case="Es kam gestern an.", question="Geld zurück?"):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    with Server(lambda prompt: text) as server:
        settings = Settings(base_url=server.url, model="scripted", cache=False)
        answer = code4logic.ask(SHOP, question, case, settings)
        return answer, server.requests


def test_a_large_model_reads_case_and_question_in_one_call():
    facts = [["since(me) = 24 hours", "gestern"], ["¬Opened(me)", "words that are not there"]]
    answer, calls = read_by_large({"facts": facts, "texts": [[{"claim": "Refund(me)"}]]})
    assert (answer.answer, len(calls)) == ("yes", 1)
    assert [(fact.words, fact.inferred) for fact in answer.readings] == [
        ("gestern", True),
        ("", True),
    ]


def test_a_large_model_cannot_give_the_answer_as_a_fact_or_coin_a_symbol():
    facts = [["Refund(me)", "gestern"], ["Nice(me)", "gestern"], ["__import__('os')", ""]]
    answer, _ = read_by_large({"facts": facts, "texts": [[{"claim": "Refund(me)"}]]})
    assert (answer.answer, answer.readings) == ("depends", ())
    assert sum("no formula of this theory" in warning for warning in answer.warnings) == 2


READING = '{"facts": [["Opened(me)", "gestern"]], "texts": [[{"claim": "Refund(me)"}]]}'


@pytest.mark.parametrize(
    "reply",
    [
        f"Here is {{the}} reading:\n```json\n{READING}\n```\nI hope {{that}} helps.",
        f'<think>{{"texts": [[]]}}</think>{READING}',
        READING.replace("[[{", "[{").replace("}]]", "}]"),
        READING.replace("Refund(me)", "Refund(x)"),
    ],
)
def test_a_reading_is_taken_as_models_really_write_it(reply):
    answer, calls = read_by_large(reply)
    assert (answer.answer, len(calls)) == (read_by_large(READING)[0].answer, 1) == ("no", 1)


def test_a_reply_that_is_no_reading_is_asked_for_once_more():
    replies = [READING, READING[:-9]]
    with Server(lambda prompt: replies.pop()) as server:
        settings = Settings(base_url=server.url, cache=False)
        answer = code4logic.ask(SHOP, "Geld zurück?", "Es kam gestern an.", settings)
    assert (answer.answer, server.count) == ("no", 2)


def test_an_inferred_fact_gives_way_to_one_that_was_typed():
    reply = {"facts": [["Opened(me)", "gestern"]], "texts": [[{"claim": "Refund(me)"}]]}
    answer, _ = read_by_large(reply, ["¬Opened(me)", "Es kam gestern an."])
    assert answer.answer == "depends"
    assert any("clashes" in warning for warning in answer.warnings)


def test_an_inferred_value_that_the_theory_rules_out_is_left_out():
    rules = ["rate ≥ 5 ∧ rate ≤ 9", "∀x (Member(x) → fee(x) = 2 * rate)"]
    reply = {"facts": [["rate = 2", "zwei"], ["Member(me)", ""]], "texts": [[{"claim": "fee(me)"}]]}
    with Server(lambda prompt: json.dumps(reply)) as server:
        settings = Settings(base_url=server.url, model="scripted", cache=False)
        answer = code4logic.ask(rules, "Was zahle ich?", "Es sind zwei.", settings)
    assert (answer.answer, "clashes" in answer.warnings[-1]) == ("depends", True)


@pytest.mark.parametrize("reply", ["Yes, you can.", '{"texts": []}', '{"texts": [[7]]}'])
def test_a_reply_that_is_no_reading_decides_nothing(reply):
    answer, _ = read_by_large(reply)
    assert (answer.answer, "reading" in answer.error) == ("unknown", True)
