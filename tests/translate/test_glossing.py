"""Translating into a vocabulary: with the real model, and at an endpoint."""

import pytest

import code4logic
from code4logic import Settings, parse
from tests.support.cli import run
from tests.support.endpoint import Server

KEY = """domain: people
S(x): x is a spy
T(x, y): x trusts y
P(x, y): x is paid by y
h: Hofthor
i: Ingmar
R: It is raining
weight(x): the weight of x [kg]
"""


@pytest.fixture
def key(tmp_path):
    (path := tmp_path / "key.txt").write_text(KEY, "utf-8")
    return path


@pytest.mark.model
@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Every spy trusts Hofthor.", "∀x (S(x) → T(x, h))"),
        ("Every person trusts Ingmar.", "∀x T(x, i)"),
        ("Hofthor pays Ingmar.", "P(i, h)"),
        ("It is not raining.", "¬R"),
        ("Ingmar weighs 70000 g.", "weight(i) = 70"),
    ],
)
def test_a_sentence_gets_the_symbols_and_units_of_the_key(key, text, formula):
    assert code4logic.translate(text, Settings(vocabulary=key)).formula == parse(formula)


@pytest.mark.model
def test_a_sentence_that_needs_another_symbol_gets_no_formula(key):
    (row,) = run("translate", "Every spy owns a violin.", "--vocabulary", key, "--json").rows
    assert row["formula"] is None
    assert "violin" in row["error"]


@pytest.mark.model
def test_a_case_is_translated_into_the_theory_s_own_symbols(tmp_path):
    (theory := tmp_path / "grant.fol").write_text(
        "code4logic theory 2\nvocabulary:\n  earnings(x): what x earns in a week [GBP]\n\n"
        "line 1: Whoever earns under £150 a week gets a grant.\n"
        "  formula: ∀x (earnings(x) < 150 → GetGrant(x))\n",
        "utf-8",
    )
    asked = ("--premise", "Ruth earns £120.", "--claim", "Ruth gets a grant.", "--json")
    (row,) = run("prove", theory, *asked).rows
    assert row["verdict"] == "entailed"
    assert "earnings(ruth) = 120" in [premise["formula"] for premise in row["premises"]]


def test_a_chat_model_is_shown_the_key_and_held_to_it(key):
    replies = {"Hofthor is a spy": "S(h)", "Hofthor hums": "Hum(h)"}

    def reply(prompt):
        return next(code for text, code in replies.items() if f'"{text}."' in prompt)

    with Server(reply) as server:
        settings = Settings(base_url=server.url, model="large", vocabulary=key, cache=False)
        inside, outside = code4logic.translate([f"{text}." for text in replies], settings)
    assert "T(x, y): x trusts y" in server.prompts[0]
    assert (inside.formula, inside.warnings) == (parse("S(h)"), ())
    assert (outside.formula, outside.error) == (None, "the vocabulary has no symbol for Hum(x)")
