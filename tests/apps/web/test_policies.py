"""`ask`, `test` and `diff` over HTTP, and what one request may spend on them."""

import json
from pathlib import Path

import pytest

from code4logic.apps.web import policies
from code4logic.apps.web.policies import PolicyRequest
from code4logic.apps.web.schema import CaseToRun
from code4logic.settings import Settings
from tests.apps.web.serving import POLICY
from tests.support.cli import run
from tests.support.hard import CROWDED

FILE = Path(__file__).parents[3] / "examples/exceptions/library.fol"
THEORY = FILE.read_text(encoding="utf-8")
ASKED = {"policy": THEORY, "question": "CanBorrow(me)"}
CASE = {"case": "Student(me)", "question": "fee(me)", "answer": 5}
HARD = f"{CROWDED} → Q"


def test_ask_gives_the_commands_row_and_takes_the_answers_back(server):
    row = server.rows("/api/ask", ASKED | {"case": "Member(me)"})
    assert [row] == run("ask", FILE, "CanBorrow(me)", "--case", "Member(me)", "--json").rows
    assert row["answer"] == "depends"
    case = ["Member(me)", *(f"{question} Yes." for question in row["missing"])]
    assert server.rows("/api/ask", ASKED | {"case": case})["answer"] == "yes"


def test_open_assumes_nothing(server):
    asked = ASKED | {"case": "¬Member(me)"}
    assert server.rows("/api/ask", asked)["answer"] == "no"
    assert server.rows("/api/ask", asked | {"open": True})["answer"] == "depends"


def test_policies_and_questions_may_be_english(server):
    old, new = [*POLICY][:1], [*POLICY][:2]
    asked = {"question": "Ana gets a voucher.", "case": "Ana is a gold member."}
    assert server.rows("/api/ask", asked | {"policy": old[0]})["answer"] == "yes"
    (row,) = server.rows("/api/diff", {"old": old, "new": " ".join(new)})
    assert (row["outcome"], row["before"]) == ("GetVoucher", "yes")


def test_test_gives_the_commands_rows_and_the_idle_rules(server, tmp_path):
    cases = [CASE | {"id": 7}, CASE | {"answer": 10}, CASE | {"case": "Student(me) ∧"}]
    reply = server.rows("/api/test", {"policy": THEORY, "cases": cases})
    assert [row["passed"] for row in reply["rows"]] == [True, False, False]
    assert {"1", "2", "3"} <= {quote["rule"] for quote in reply["unexercised"]}
    assert "4" not in {quote["rule"] for quote in reply["unexercised"]}
    (path := tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    assert reply["rows"] == run("test", FILE, path, "--json").rows


def test_generated_rows_are_the_commands_and_pass(server):
    reply = server.rows("/api/test", {"policy": THEORY, "generate": True})
    assert reply == {"rows": run("test", FILE, "--generate").rows, "warnings": []}
    tested = server.rows("/api/test", {"policy": THEORY, "cases": reply["rows"]})
    assert all(row["passed"] for row in tested["rows"]) and not tested["unexercised"]


def test_diff_gives_the_commands_rows(server):
    new = THEORY.replace("fee(x) = 5", "fee(x) = 6")
    rows = server.rows("/api/diff", {"old": THEORY, "new": new})
    assert [(row["outcome"], row["before"], row["after"]) for row in rows] == [("fee", 5, 6)]
    assert rows == run("diff", FILE, "-", "--json", stdin=new).rows
    assert server.rows("/api/diff", {"old": THEORY, "new": THEORY}) == []


ENGLISH = {"policy": "Box 1 is red."}


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        ("ask", ASKED | {"policy": ""}, 422, "policy: the document has no statements"),
        ("ask", ASKED | {"policy": "code4logic theory 2\n"}, 422, "no statements"),
        ("ask", ASKED | {"policy": "Rex barks.\n\n" * 1001}, 413, "1,001 statements"),
        ("ask", ASKED | ENGLISH | {"case": ["a" * 5000] * 2}, 422, "case: it has 10,001"),
        ("ask", ENGLISH | {"question": "a" * 10_001}, 422, "question: "),
        ("ask", ASKED | {"logic": "forward"}, 422, "logic: "),
        ("ask", ASKED | {"timeout": 11}, 422, "at most 10 seconds"),
        ("test", ENGLISH, 422, "either `cases`"),
        ("test", ENGLISH | {"cases": [CASE], "generate": True}, 422, "either `cases`"),
        ("test", ENGLISH | {"cases": [CASE] * 1001}, 422, "at most 1000"),
        ("test", ENGLISH | {"cases": [CASE, {"question": "P"}]}, 422, "cases[1].answer: "),
        ("test", ENGLISH | {"cases": [CASE | {"answer": "a" * 10_001}]}, 422, "10,001"),
        ("test", ENGLISH | {"cases": [CASE | {"id": float("nan")}]}, 422, "cases[0]"),
        ("diff", {"old": "Box 1 is red.", "new": "a" * 200_001}, 413, "200,001 characters"),
        ("diff", {"old": "P", "new": "P &", "formulas": True}, 422, "new: "),
    ],
)
def test_a_bad_request_is_refused_before_the_model(server, model, route, body, status, message):
    calls, answer = model.count, server.ask(f"/api/{route}", body)
    assert (answer.status, model.count) == (status, calls)
    assert message in answer.json["error"]


def request(server_timeout):
    """One whose own timeout is never reached, so that only its allowance can stop it."""
    return PolicyRequest(Settings(timeout=3600), Settings(timeout=server_timeout))


def test_solving_stops_at_the_requests_limit_and_says_so():
    said = "limit of 0.25 s of solving"
    row = request(0.05).ask(HARD, "Q", None, False)
    assert row["answer"] == "unknown" and said in row["error"]
    cases = [CaseToRun(question=question, answer="unknown") for question in ("Q", "R")]
    rows = request(0.05).test([HARD, "R"], cases)["rows"]
    assert [(row["passed"], said in row["error"]) for row in rows] == [(False, True)] * 2
    assert said in request(0.05).generate(HARD)["warnings"][0]
    (row,) = request(0.05).diff(HARD, "P ∧ ¬P → Q")
    assert said in row["error"]


def test_generated_rows_stop_at_the_limit_and_say_so(monkeypatch):
    monkeypatch.setattr(policies, "MAX_CASES", 3)
    reply = request(3600).generate(THEORY)
    assert len(reply["rows"]) == 3 and "first 3 cases" in reply["warnings"][0]


def test_the_model_reads_only_so_many_sentences(model, monkeypatch):
    monkeypatch.setattr(policies, "MAX_SENTENCES", 2)
    settings = Settings(timeout=3600, base_url=model.url, cache=False)
    cases = [
        CaseToRun(case=f"Box {n} is red.", question=f"Hot(box{n})", answer="yes") for n in range(4)
    ]
    rows = PolicyRequest(settings, settings).test(["∀x (Red(x) → Hot(x))"], cases)["rows"]
    assert [row["passed"] for row in rows] == [True, True, False, False]
    assert "limit of 2 sentences" in rows[3]["error"]


REPLY = {"premises": THEORY, "claims": ["fee(me) = 5", "fee(me) = 10"]}


def test_prove_checks_a_reply_for_a_case(server):
    rows = server.rows("/api/prove/reply", REPLY | {"case": ["Student(me)"]})
    assert [row["verdict"] for row in rows] == ["entailed", "contradicted"]
    assert [fact["fact"] for fact in rows[0]["facts"]] == ["Student(me)"]
    assert server.ask("/api/prove/reply", REPLY | {"case": "a" * 10_001}).status == 422


def test_to_prove_a_case_is_only_a_label(server):
    rows = server.rows("/api/prove", REPLY | {"case": "Student(me)"})
    assert [(row["verdict"], row["case"]) for row in rows] == [("neutral", "Student(me)")] * 2


def test_the_sentences_of_a_reply_stop_at_the_allowance():
    rows = request(0.05).prove([HARD], ["¬Q", "¬¬Q"], [])
    assert [(row["claim"], "reached its limit" in row["error"]) for row in rows] == [
        ("¬Q", True),
        ("¬¬Q", True),
    ]


@pytest.mark.model
def test_prove_assumes_only_on_request(server):
    premises = ["∀x (Animal(x) → Breathe(x))", "Beagle(pip)"]
    problem = {"premises": premises, "claims": ["Breathe(pip)"], "formulas": True}
    rows = [server.rows("/api/prove", problem | {"assume": on})[0] for on in (False, True)]
    assert [(r["verdict"], len(r["assumptions"])) for r in rows] == [
        ("neutral", 0),
        ("entailed", 1),
    ]
