import subprocess
import sys

import pytest

from code4logic.decide.proving import Prover
from code4logic.logic.syntax.parser import parse
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from tests.support.cli import run

pytestmark = pytest.mark.model

BREATHING = "∀x (Animal(x) → Breathe(x))"


def proof(premises, claim, **options):
    """A premise or the claim is a formula, or a sentence and its formula."""

    def statement(given):
        if isinstance(given, str):
            return Statement(given, formula=parse(given), english=False)
        return Statement(given[0], formula=parse(given[1]))

    document = Document(statements=tuple(map(statement, premises)))
    (found,) = Prover(document, Settings(assume=True, **options)).verify([statement(claim)])
    return found


def assumed(found):
    return sorted(str(assumption.premise.formula) for assumption in found.assumptions)


def test_an_everyday_fact_completes_a_proof_or_a_refutation():
    for claim, verdict in (("Breathe(pip)", "entailed"), ("¬Breathe(pip)", "contradicted")):
        found = proof([BREATHING, "Beagle(pip)"], claim)
        assert (found.verdict, assumed(found)) == (verdict, ["∀x (Beagle(x) → Animal(x))"])
        assert 'assumes "Every beagle is an animal."' in found.warnings[0]


def test_two_facts_are_the_most():
    kinds = ["Beagle(pip)", "Violin(strad)", "Rose(bud)"]
    both = "Animal(pip) ∧ Instrument(strad)"
    assert len(proof([*kinds, f"{both} → Glad(ann)"], "Glad(ann)").assumptions) == 2
    assert proof([*kinds, f"{both} ∧ Flower(bud) → Glad(ann)"], "Glad(ann)").verdict == "neutral"


def test_a_fact_is_read_from_a_premise_in_the_words_of_a_rule():
    rule = ("Teams that win get a medal.", "∀x (Team(x) ∧ Win(x) → GetMedal(x))")
    fact = ("Rovers won the football league.", "Win(rovers)")
    (row,) = proof([rule, fact], "GetMedal(rovers)").to_row()["assumptions"]
    assert (row["formula"], row["source"]["text"]) == ("Team(rovers)", fact[0])


@pytest.mark.parametrize(
    ("premises", "claim"),
    [
        ([BREATHING, "Kettle(pip)"], "Breathe(pip)"),
        (["∀x (Beagle(x) → Bark(x))", "Animal(pip)"], "Bark(pip)"),
        (["Beagle(pip)"], "∀x (Beagle(x) → Animal(x))"),
        (["Beagle(pip)", "Beagle(rex)", BREATHING, "¬Breathe(rex)"], "Breathe(pip)"),
        (["∀x (Animal(x) → Wild(x))", "∀x (Beagle(x) → ¬Wild(x))"], "¬Beagle(pip)"),
    ],
    ids=["implausible", "converse", "the claim itself", "inconsistent", "leaves no beagle"],
)
def test_what_is_not_assumed(premises, claim):
    found = proof(premises, claim)
    assert (found.verdict, found.assumptions) == ("neutral", ())


def test_the_claim_itself_is_assumed_only_as_a_paraphrase_of_a_premise():
    fact = ("Ann, a nurse, bought the boat.", "Nurse(ann)")
    found = proof([fact], ("Ann purchased the boat.", "PurchaseBoat(ann)"))
    assert (found.verdict, assumed(found)) == ("entailed", ["PurchaseBoat(ann)"])
    assert proof([fact], ("Ann sold the boat.", "SellBoat(ann)")).verdict != "entailed"


def test_another_logic_says_that_it_assumes_nothing():
    found = proof([BREATHING, "Beagle(pip)"], "Breathe(pip)", logic="forward")
    assert (found.verdict, found.notes) == ("neutral", ("only classical logic makes assumptions",))


def test_the_command_lists_what_it_assumed():
    problem = ("--premise", BREATHING, "--premise", "Beagle(pip)", "--claim", "Breathe(pip)")
    printed = run("prove", "--formulas", "--assume", *problem).out
    assert "assumed Every beagle is an animal." in " ".join(printed.split())
    (row,) = run("prove", "--formulas", "--json", *problem).rows
    assert (row["verdict"], row["assumptions"]) == ("neutral", [])


def test_without_the_option_no_reader_is_loaded():
    script = f"""
import sys, code4logic
code4logic.prove([{BREATHING!r}, "Beagle(pip)"], "Breathe(pip)", code4logic.Settings(formulas=True))
print([name for name in sys.modules if "inference" in name or "onnx" in name])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (("The tower is over a century old.", "age(tower) > 100"), "entailed"),
        (("The tower has never been built.", "∀x ¬Build(x, tower)"), "contradicted"),
        (("The tower has a café.", "HaveCafe(tower)"), "neutral"),
        (("The bridge was built last year.", "New(bridge)"), "neutral"),
    ],
)
def test_a_premise_may_settle_a_whole_claim_in_other_words(claim, verdict):
    premise = ("The tower has stood on the hill for 300 years.", "standTime(tower) = 300")
    found = proof([premise], claim)
    assert found.verdict == verdict
    assert [one.source.text for one in found.assumptions] == [premise[0]] * (verdict != "neutral")
    assert all(one.warning in found.warnings for one in found.assumptions)
