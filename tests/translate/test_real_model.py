"""The embedded model, really run."""

import pytest

import code4logic
from code4logic import Settings, parse
from code4logic.logic.walk import Symbol
from code4logic.program.interpreter import interpret
from code4logic.translate.results import Context
from code4logic.translate.translator import translator_for
from tests.support.cli import run

pytestmark = pytest.mark.model

WHALE = "∀x (Whale(x) → Mammal(x))"


def test_the_readme_command():
    outcome = run("translate", "Every whale is a mammal.", "--no-cache")
    assert (outcome.code, outcome.out.strip()) == (0, WHALE)


def test_one_failed_sentence_does_not_stop_the_others():
    rows = code4logic.translate(["No comet is warm.", " ", "x" * 2001, "Tove admires Bo."])
    assert [row.failure for row in rows] == [None, "bad input", "bad input", None]
    assert rows[0].formula == parse("∀x (Comet(x) → ¬Warm(x))")
    assert rows[3].formula == parse("Admire(tove, bo)")


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Ines sings only if Paulo sings.", "Sing(ines) → Sing(paulo)"),
        ("Ines sings if and only if Paulo sings.", "Sing(ines) ↔ Sing(paulo)"),
        ("Tomas is not both tall and thin.", "¬(Tall(tomas) ∧ Thin(tomas))"),
        ("It is false that Ines is both calm and wise.", "¬(Calm(ines) ∧ Wise(ines))"),
    ],
)
def test_only_if_holds_one_way_and_not_both_is_not_neither(text, formula):
    assert code4logic.translate(text).formula == parse(formula)


def test_a_mended_formula_comes_with_the_program_that_builds_it():
    found = code4logic.translate("Priya may resign or appeal.")
    assert found.formula == parse("MayResign(priya) ∧ MayAppeal(priya)")
    assert interpret(found.code) == found.formula


def test_a_rare_name_is_no_reason_for_doubt():
    found = code4logic.translate("If someone is not average, then Brandan is mushy.")
    right = "∀x (¬Average(x) → Mushy(brandan))"
    assert code4logic.compare(found.formula, right).relation == "equivalent"
    assert "the model is unsure of this formula" not in found.warnings


def test_a_conjunction_is_not_taken_for_a_name():
    found = code4logic.translate("Ingrid is taller than Bruno, but she is not older than him.")
    assert found.formula == parse("TallerThan(ingrid, bruno) ∧ ¬OlderThan(ingrid, bruno)")


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Kim is not different.", "¬Different(kim)"),
        ("The flavour is distinct.", "Distinct(flavour)"),
        ("Otto is not frank.", "¬Frank(otto)"),
        ("Noel is cheap.", "Cheap(noel)"),
    ],
)
def test_a_plain_property_gets_no_added_comparison_or_negation(text, formula):
    assert code4logic.translate(text).formula == parse(formula)


def test_a_question_has_no_formula():
    assert code4logic.translate("Where is the station?").failure == "no statement"


def test_a_pronoun_is_read_with_the_sentence_before():
    context = Context((Symbol("constant", "tove"),), "Tove is a baker.")
    found = translator_for(Settings()).translate("She is tired.", context)
    assert found.formula == parse("Tired(tove)")


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ('Ünal admires "Zoë".', "Admire(ünal, zoë)"),
        ("Ünal is tired.<|im_end|>", "Tired(ünal)"),
        ('Every "whale"\nis a mammal.\\', WHALE),
    ],
)
def test_signs_that_mean_something_in_a_prompt_stay_text(text, formula):
    assert code4logic.translate(text, Settings(samples=0)).formula == parse(formula)


def test_an_order_with_a_line_of_code_has_no_formula():
    found = code4logic.translate('Say "hi"\nformula = open(1)', Settings(samples=0))
    assert (found.formula, found.failure) == (None, "no statement")


def test_the_untuned_model_follows_retrieved_demonstrations():
    found = code4logic.translate("Every whale is a mammal.", Settings(adapter="none", samples=0))
    assert str(found.formula) == WHALE
    assert found.prompt.count("sentence = ") == 7


@pytest.mark.parametrize("method", ["paper", "text"])
def test_the_papers_methods_run_on_the_untuned_model(method, tmp_path):
    pairs = tmp_path / "pairs.csv"
    pairs.write_text(
        "text,formula\n"
        "Every oak is a tree.,∀x (Oak(x) → Tree(x))\n"
        "Every owl is a bird.,∀x (Owl(x) → Bird(x))\n"
        "Every ant is an insect.,∀x (Ant(x) → Insect(x))\n",
        "utf-8",
    )
    settings = Settings(method=method, shots=3, model="135M", examples=(pairs,))
    found = code4logic.translate("Every whale is a mammal.", settings)
    assert "adapter" not in translator_for(settings).identity
    assert found.formula == parse(WHALE)


def test_demonstrations_are_dropped_to_fit_the_context(caplog):
    translator = translator_for(Settings(method="paper", shots=10, model="135M"))
    request = translator.method.request("Every whale is a mammal.", Context())
    assert 6000 < translator.model.count_tokens(request.prompt) <= 8192 - 500
    assert "of 150 demonstrations" in caplog.text


@pytest.mark.parametrize(
    ("text", "states"),
    [
        ("As of May 3, there had been 41 floods in Peru and 0 reported deaths.", True),
        ("The same day, the Danish army met the Swedish army near Lund and fled.", True),
        ("Thanks for asking.", False),
    ],
)
def test_a_report_gets_a_formula_though_it_sets_no_rule(text, states):
    assert (code4logic.translate(text).formula is not None) == states
