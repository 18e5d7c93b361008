import json

import pytest

from tests.apps.web.serving import POLICY
from tests.support.cli import run

RULES = ["forall x (Dog(x) -> Bark(x))", "forall x (Pet(x) -> ~Bark(x))", "Dog(rex)"]
THEORY = """code4logic theory 1
line 4: Dogs bark.
  formula: ∀x (Dog(x) → Bark(x))
line 9: Rex is a dog.
  formula: Dog(rex)
"""


def test_translate_gives_the_commands_rows(server, model):
    sentences = ["Ana is a gold member.", "Colourless ideas sleep.", ""]
    rows = server.rows("/api/translate", {"sentences": sentences})
    assert [row["formula"] for row in rows] == ["GoldMember(ana)", None, None]
    assert (
        rows == run("translate", *sentences, "--json", "--no-cache", "--base-url", model.url).rows
    )


def test_prove_gives_the_commands_rows(server, model, tmp_path):
    problem = {
        "id": 7,
        "premises": " ".join(POLICY),
        "claims": ["Ana gets a voucher.", "Vertigo is rated.", "SilverMember(ana)", "Dog("],
    }
    rows = server.rows("/api/prove", problem)
    verdicts = ["entailed", "entailed", "contradicted", "unknown"]
    assert [(row["id"], row["verdict"]) for row in rows] == [(7, verdict) for verdict in verdicts]
    (path := tmp_path / "problems.jsonl").write_text(json.dumps(problem))
    assert (
        rows == run("prove", "--input", path, "--json", "--no-cache", "--base-url", model.url).rows
    )


def test_check_gives_the_commands_rows(server):
    rows = server.rows("/api/check", {"premises": RULES, "formulas": True})
    assert [(row["kind"], row["lines"]) for row in rows] == [("overlap", [1, 2])]
    assert rows == run("check", "-", "--formulas", "--json", stdin="\n".join(RULES)).rows


def test_compare_gives_the_commands_row(server):
    row = server.rows("/api/compare", {"a": "P -> Q", "b": "Q -> P"})
    assert row["mistake"] == "converse"
    assert [row] == run("compare", "P -> Q", "Q -> P", "--json").rows


def test_a_theory_file_is_premises_and_needs_no_model(server, model):
    calls = model.count
    (row,) = server.rows("/api/prove", {"premises": THEORY, "claims": ["Bark(rex)"]})
    assert (row["verdict"], [premise["line"] for premise in row["premises"]]) == (
        "entailed",
        [4, 9],
    )
    assert server.rows("/api/check", {"premises": THEORY}) == []
    assert model.count == calls


def test_a_request_chooses_its_logic(server):
    problem = {"premises": ["Dog(rex)"], "claims": ["Cat(rex)"], "formulas": True}
    assert server.rows("/api/prove", problem)[0]["verdict"] == "neutral"
    closed = server.rows("/api/prove", problem | {"logic": "closed-world"})
    assert closed[0]["verdict"] == "contradicted"


def test_a_problem_may_have_no_premises(server):
    rows = server.rows("/api/prove", {"premises": [], "claims": ["P | ~P"], "formulas": True})
    assert [row["verdict"] for row in rows] == ["entailed"]


def test_a_problem_that_fails_has_a_row_for_each_claim(server):
    rows = server.rows("/api/prove", {"premises": ["P &"], "claims": ["P", "Q"], "formulas": True})
    assert [row["verdict"] for row in rows] == ["unknown", "unknown"]
    assert rows[0]["error"].startswith("premise 1: ")


def test_premises_that_name_a_file_are_only_text(server, tmp_path):
    (path := tmp_path / "rules.fol").write_text(THEORY)
    (row,) = server.rows("/api/prove", {"premises": str(path), "claims": ["Bark(rex)"]})
    assert row["verdict"] == "unknown"


PROBLEM = {"premises": "P", "claims": ["P"], "formulas": True}


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        ("prove", b'{"premises": ', 422, "the body is not JSON"),
        ("prove", b"[" * 100_000, 400, "parsing the body"),
        ("prove", b'{"id": %b}' % (b"9" * 5000), 400, "too many digits"),
        ("prove", [], 422, "the body: "),
        ("prove", {"premises": "P"}, 422, "claims: field required"),
        ("prove", PROBLEM | {"premises": [1]}, 422, "premises: "),
        ("prove", PROBLEM | {"logic": "fuzzy"}, 422, "'closed-world'"),
        ("prove", PROBLEM | {"id": float("nan")}, 422, "id: "),
        ("prove", PROBLEM | {"model": "other"}, 422, "model is chosen when the server starts"),
        ("translate", {"sentences": [], "base_url": ""}, 422, "base_url: extra inputs"),
        ("compare", {"a": "(P", "b": "P"}, 422, "never closed"),
        ("check", {"premises": " "}, 422, "no statements"),
        ("check", {"premises": "code4logic theory 99"}, 422, "upgrade"),
        ("prove", PROBLEM | {"timeout": 11}, 422, "at most 10 seconds"),
        ("prove", PROBLEM | {"claims": ["P"] * 101}, 422, "at most 100 items"),
        ("translate", {"sentences": ["Hi."] * 1001}, 422, "at most 1000 items"),
        ("prove", PROBLEM | {"premises": "P\n" * 1001}, 413, "1,001 statements"),
        ("check", {"premises": "Rex barks.\n\n" * 1001}, 413, "1,001 statements"),
        ("check", {"premises": THEORY + "assume: P\n" * 999}, 413, "1,001 statements"),
        ("check", {"premises": "a" * 200_001}, 413, "200,001 characters"),
        ("check", {"premises": "a" * 2_000_000}, 413, "2,000,000 bytes"),
        ("nowhere", {}, 404, "Not Found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_refused_with_its_cause(server, model, route, body, status, message):
    calls = model.count
    answer = server.ask(f"/api/{route}", body)
    assert (answer.status, model.count) == (status, calls)
    assert message in answer.json["error"]


def test_half_a_surrogate_pair_does_not_break_the_reply(server):
    for body in (PROBLEM | {"claims": ["P\ud800"]}, PROBLEM | {"id": "\ud800"}):
        answer = server.ask("/api/prove", body)
        assert answer.status in (200, 422) and answer.json


def test_the_schema_has_only_the_supported_routes(server):
    names = ["translate", "prove", "prove/reply", "check", "compare", "ask", "test", "diff"]
    names += ["revise", "health"]
    assert list(server.ask("/openapi.json").json["paths"]) == [f"/api/{name}" for name in names]


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("n = " + "9" * 5000, "at most 1,000 digits"),
        ("n = " + " * ".join(["9" * 900] * 6), "at most 4,000 digits"),
        ("dog(rex) ^ bark(rex)", "--notation nltk"),
    ],
    ids=["number", "product", "notation"],
)
def test_every_route_says_what_is_amiss_with_a_formula(server, formula, said):
    premises = {"premises": [formula, "m = n * 2"], "formulas": True}
    asked = {
        "prove": premises | {"claims": ["n = 3"]},
        "check": premises,
        "compare": {"a": formula, "b": "n = 3"},
    }
    for route, body in asked.items():
        reply = server.ask(f"/api/{route}", body)
        assert reply.status in (200, 422)
        assert said in str(reply.json), route


def test_the_workbench_keeps_a_vocabulary_through_every_step(server):
    section = "vocabulary: fixed\n  Dog(x): x is a hound\n  Bark(x): x bays\n  rex: Old Rex\n"
    opened = server.rows("/page/open", {"theory": THEORY.replace("1\n", f"2\n{section}", 1)})
    assert [row["reads"] for row in opened["rows"]] == ["Every hound bays.", "Old Rex is a hound."]
    change = {"statement": 1, "formula": "Cat(rex)", "declare": ["Bark(rex)"]}
    edited = server.rows("/page/edit", {"theory": opened["theory"], **change})
    assert edited["rows"][1]["warnings"] == ["the vocabulary has no symbol for Cat(x)"]
    text = {"text": "Dogs bark.", "formulas": False}
    read = server.rows("/page/read", {"theory": edited["theory"], **text})
    assert all(section in sheet["theory"] for sheet in (opened, edited, read))


def test_the_workbench_keeps_links_and_handwritten_rules(server):
    theory = (
        "code4logic theory 2\noutcome: Bark\nline 1: Dogs bark.\n  formula: ∀x (Dog(x) → Bark(x))\n"
        "rule 2: Old dogs do not.\n  formula: ∀x (Old(x) → ¬Bark(x))\n  overrides: line 1\n"
    )
    opened = server.rows("/page/open", {"theory": theory})
    assert opened["text"] == "Dogs bark.\n"
    change = {"statement": 1, "formula": "∀x (Ill(x) → ¬Bark(x))"}
    edited = server.rows("/page/edit", {"theory": opened["theory"], **change})
    text = {"text": "\n\nDogs bark.", "formulas": False}
    read = server.rows("/page/read", {"theory": edited["theory"], **text})
    assert [(row["line"], row["rule"]) for row in read["rows"]] == [(3, None), (None, "2")]
    for kept in ("outcome: Bark", "rule 2: Old dogs do not.", "Ill(x)", "overrides: line 3"):
        assert kept in read["theory"]
