"""A chatbot's reply, checked against a policy."""

import json
from pathlib import Path

import pytest

import code4logic
from code4logic import Settings
from tests.support.cli import run
from tests.support.endpoint import Server

GYM = Path(__file__).parents[2] / "examples/gym/gym.fol"


def checked(tmp_path, policy, reply, *options):
    (tmp_path / "reply.txt").write_text(reply, "utf-8")
    return run("prove", policy, "--answer", tmp_path / "reply.txt", "--json", *options)


def test_a_general_statement_against_a_rule_is_contradicted_in_a_reply_only(tmp_path):
    (policy := tmp_path / "bags.txt").write_text("∀x (Bag(x) → cost(x) = 50)", "utf-8")
    wrong, open_one = "∀x (Bag(x) → cost(x) = 30)", "∀x (Box(x) → cost(x) = 30)"
    rows = checked(tmp_path, policy, f"{wrong}\n{open_one}").rows
    assert [(row["verdict"], len(row["premises"])) for row in rows] == [
        ("contradicted", 1),
        ("neutral", 0),
    ]
    assert run("prove", policy, "--claim", wrong, "--json").rows[0]["verdict"] == "neutral"


@pytest.mark.model
def test_the_you_of_a_reply_is_the_person_of_the_case(tmp_path):
    reply = "Good news! You may use the pool. Your fee is £10. Your fee is £35."
    outcome = checked(tmp_path, GYM, reply, "--case", "I am 9 years old, and I am not a coach.")
    assert [row["verdict"] for row in outcome.rows] == ["contradicted", "entailed", "contradicted"]
    assert [(x["fact"], x["inferred"]) for x in outcome.rows[1]["facts"]] == [("age(i) = 9", True)]
    assert "is a remark: Good news!" in outcome.err


@pytest.mark.model
def test_a_sentence_that_is_open_or_about_something_else_is_not_accused():
    sentences = ["You may use the pool.", "The sauna is being repainted."]
    open_one, other = code4logic.prove(GYM, sentences, case="I am a member.")
    assert (open_one.verdict, other.verdict) == ("neutral", "neutral")
    assert "it depends on: Are you a coach?" in open_one.notes
    assert "was not checked" in other.warnings[0]


def test_a_large_model_reads_a_whole_reply_in_one_call_and_supposes_a_general_case():
    general = {"claim": "fee(someone) = £10", "suppose": ["age(someone) = 12"]}
    reading = {
        "facts": [["age(me) = 9", "neun"]],
        "texts": [[{"claim": "fee(me) = £12"}], [general], []],
    }
    with Server(lambda prompt: json.dumps(reading)) as server:
        settings = Settings(base_url=server.url, model="scripted", cache=False)
        sentences = ["Sie zahlen £12.", "Kinder zahlen £10.", "Danke!"]
        proofs = code4logic.prove(GYM, sentences, settings, case="Ich bin neun.")
        assert len(server.requests) == 1
    assert [proof.verdict for proof in proofs] == ["contradicted", "entailed", "neutral"]


def test_a_case_needs_a_reply():
    outcome = run("prove", GYM, "--claim", "MaySwim(me)", "--case", "Member(me)")
    assert (outcome.code, "--case goes with --answer" in outcome.err) == (2, True)


def test_a_text_and_its_claims_go_to_a_large_model_together():
    program = """```python
let(Dog(x), "x is a dog")
let(Bark(x), "x barks")
rule(s1, Implies(Dog(x), Bark(x)))
rule(s2, Dog(rex))
rule(c1, Bark(rex))
```"""
    with Server(lambda prompt: program) as server:
        premises = ["--premise", "Hunde bellen.", "--premise", "Rex ist ein Hund."]
        options = ["--base-url", server.url, "--model", "scripted", "--no-cache", "--whole"]
        outcome = run("prove", *premises, "--claim", "Rex bellt.", "--json", *options)
        assert (outcome.rows[0]["verdict"], len(server.requests)) == ("entailed", 1)
