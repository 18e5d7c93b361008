from itertools import product

import pytest

from code4logic.decide.checking import check
from code4logic.decide.proving import Prover, prove
from code4logic.settings import Settings
from code4logic.theory.formula_text import is_formula
from code4logic.theory.loading import load_document
from code4logic.theory.sources import english_pieces
from code4logic.translate.results import Translation
from tests.support.recorded import Recorded

FORMULAS = {
    "Men are mortal.": "∀x (Man(x) → Mortal(x))",
    "Plato is a man.": "Man(plato)",
    "Plato is mortal.": "Mortal(plato)",
    "Plato is no man.": "¬Man(plato)",
    "Ann is a man.": "Man(ann)",
    "Ann is mortal.": "Mortal(ann)",
    "Plato is a man or a god.": "Man(plato) ∨ God(plato)",
    "Plato is mortified.": "Mortified(plato)",
    "Visitors must sign in.": "∀x (Visitor(x) → MustSignIn(x))",
    "Tom is a visitor.": "Visitor(tom)",
    "Tom must sign in.": "MustSignIn(tom)",
    "Tom may sign in.": "MaySignIn(tom)",
    "Tom signed in.": "SignIn(tom)",
    "Visitors may not smoke.": "∀x (Visitor(x) → ¬MaySmoke(x))",
    "Visitors may smoke.": "∀x (Visitor(x) → MaySmoke(x))",
    "Bookings can be changed.": "∀x (Booking(x) → CanBeChanged(x))",
    "Flown ones cannot.": "∀x (Booking(x) ∧ Flown(x) → ¬CanBeChanged(x))",
    "No booking is flown.": "∀x (Booking(x) → ¬Flown(x))",
    "Flown bookings are free.": "∀x (Booking(x) ∧ Flown(x) → Free(x))",
    "The flight is cancelled.": "Cancelled(flight)",
    "The flight is late.": "Late(flight)",
    "Tom is refunded.": "Refunded(tom)",
    "Everyone loves someone.": ["∀x ∃y Love(x, y)", "∃y ∀x Love(x, y)"],
    "Someone is loved by all.": "∃y ∀x Love(x, y)",
    "Ann loves someone.": "∃y Love(ann, y)",
    "Ann and Plato are not mortal.": [
        "¬Mortal(ann) ∧ ¬Mortal(plato)",
        "¬(Mortal(ann) ∧ Mortal(plato))",
    ],
}
SYLLOGISM = "Men are mortal. Plato is a man."


def ask(premises, claim, **settings):
    (proof,) = prove(premises, claim, Settings(**settings), translate=Recorded(FORMULAS))
    return proof


@pytest.mark.parametrize(
    ("premises", "claim", "verdict"),
    [
        (SYLLOGISM, "Plato is mortal.", "entailed"),
        (SYLLOGISM, "Plato is no man.", "contradicted"),
        (SYLLOGISM, "Mortal(plato)", "entailed"),
        (SYLLOGISM, "Plato is a man or a god.", "entailed"),
        ("Men are mortal. Ann is mortal.", "Ann is a man.", "neutral"),
        ("Plato is a man. Plato is no man.", "Ann is a man.", "inconsistent"),
        (["Men are mortal.", "Man(plato)"], "Plato is mortal.", "entailed"),
        (f"# Greeks\n\n{SYLLOGISM} Is Plato mortal?", "Plato is mortal.", "entailed"),
        ("Everyone loves someone.", "Ann loves someone.", "entailed"),
    ],
)
def test_a_right_verdict_from_clean_translations_has_no_warning(premises, claim, verdict):
    proof = ask(premises, claim)
    assert (proof.verdict, proof.warnings, proof.error) == (verdict, (), None)


def test_a_bullet_under_a_condition_is_no_fact():
    text = (
        "Tom is refunded if any of the following is true:\n"
        "- The flight is cancelled.\n- The flight is late.\n"
    )
    assert ask(text, "The flight is cancelled.").verdict == "neutral"
    assert ask(text, "Tom is refunded.").verdict == "neutral"
    proof = ask(f"{text}\nThe flight is late.", "Tom is refunded.")
    assert (proof.verdict, [p.line for p in proof.premises]) == ("entailed", [3, 5])


def test_must_implies_may_by_a_visible_axiom_but_not_does():
    text = "Visitors must sign in. Tom is a visitor."
    assert ask(text, "Tom signed in.").verdict == "neutral"
    assert ask("Tom may sign in.", "Tom must sign in.").verdict == "neutral"
    proof = ask(text, "Tom may sign in.")
    assert (proof.verdict, proof.warnings) == ("entailed", ())
    assert [str(axiom.formula) for axiom in proof.axioms] == ["∀x (MustSignIn(x) → MaySignIn(x))"]


def test_a_proof_from_a_rule_and_its_exception_says_so():
    text = "Bookings can be changed.\nFlown ones cannot."
    assert (
        "line 2 reads like an exception to line 1" in ask(text, "No booking is flown.").warnings[-1]
    )
    anything = ask(text, "Flown bookings are free.")
    assert anything.verdict == "entailed"
    assert any("cannot occur" in warning for warning in anything.warnings)


def test_a_fee_table_is_reported_by_its_causes():
    cells = enumerate(product(["Gold", "Silver", "Bronze"], ["Small", "Medium", "Large"]), 1)
    table = {
        f"A {size} {tier} box costs ${n}.": f"∀x ({tier}(x) ∧ {size}(x) → cost(x) = {n})"
        for n, (tier, size) in cells
    }
    assert {finding.fix for finding in check(list(table), translate=Recorded(table))} == {
        ("disjoint: Bronze, Gold, Silver",),
        ("disjoint: Large, Medium, Small",),
    }


def test_the_opposite_of_a_rule_is_not_quietly_neutral():
    proof = ask("Visitors may not smoke.", "Visitors may smoke.")
    assert proof.verdict == "neutral"
    assert "goes against line 1 wherever it applies" in proof.warnings[0]


def test_a_symbol_that_no_premise_has_is_named_with_the_nearest():
    (warning,) = ask(SYLLOGISM, "Plato is mortified.").warnings
    assert warning == "Mortified(x) is found nowhere in the premises; nearest: Mortal(x), Man(x)"
    assert ask(SYLLOGISM, "Immortal(plato)").warnings[0].endswith("nearest: Mortal(x)")
    assert "God(x) is found nowhere" in ask(SYLLOGISM, "Plato is a man or a god.").notes[0]


@pytest.mark.parametrize(
    ("premises", "claim", "line", "verdicts"),
    [
        ("Everyone loves someone.", "Someone is loved by all.", 1, ["neutral", "entailed"]),
        ("Plato is mortal.", "Ann and Plato are not mortal.", None, ["contradicted", "neutral"]),
    ],
)
def test_readings_that_disagree_are_ambiguous(premises, claim, line, verdicts):
    proof = ask(premises, claim)
    assert proof.verdict == "ambiguous"
    assert [(r.line, r.verdict) for r in proof.readings] == [(line, v) for v in verdicts]


@pytest.mark.parametrize(
    ("claim", "logic", "verdict"),
    [
        ("Plato is mortal.", "classical", "entailed"),
        ("Ann is mortal.", "classical", "unknown"),
        ("Plato is mortal.", "closed-world", "unknown"),
    ],
)
def test_with_a_premise_untranslated(claim, logic, verdict):
    proof = ask(f"{SYLLOGISM}\nGibberish abounds here.", claim, logic=logic)
    assert proof.verdict == verdict
    assert "line 2 was not translated: the reply is no program" in proof.warnings


def test_an_untranslated_claim_is_unknown():
    proof = ask(SYLLOGISM, "Gibberish abounds here.")
    assert (proof.verdict, proof.formula) == ("unknown", None)
    assert "not translated" in proof.error


def test_a_doubt_shows_only_on_the_verdicts_that_rest_on_it():
    def model(text, context):
        formula = Recorded(FORMULAS)(text, context).formula
        return Translation(text, formula, warnings=("shaky",) * ("Tom is" in text))

    text = f"{SYLLOGISM}\nVisitors must sign in. Tom is a visitor."
    proofs = prove(text, ["Plato is mortal.", "Tom must sign in."], translate=model)
    assert [proof.warnings for proof in proofs] == [(), ("line 2: shaky",)]


def test_the_facts_of_one_problem_do_not_reach_the_next():
    model = Recorded(FORMULAS)
    prover = Prover(load_document("Men are mortal.", Settings(), model), Settings(), model)
    problems = [
        {"premises": facts, "claims": ["Ann is mortal."]} for facts in ("Ann is a man.", [])
    ]
    assert [prover.answer(problem)[0].verdict for problem in problems] == ["entailed", "neutral"]


def test_each_statement_of_an_answer_is_judged_alone():
    def model(text, context):
        if text == "Hope this helps!":
            return Translation(text, error="it states nothing", failure="no statement")
        return Recorded(FORMULAS)(text, context)

    prover = Prover(load_document("Men are mortal.", Settings(), model), Settings(), model)
    *proofs, remark = prover.verify(
        english_pieces("Ann is a man.\nAnn is mortal. Hope this helps!")
    )
    assert [(proof.line, proof.verdict) for proof in proofs] == [(1, "neutral"), (2, "neutral")]
    assert remark.reason == "remark"


def test_formulas_never_go_to_the_model():
    model = Recorded({})
    text = "# Greeks\nall x (Man(x) -> Mortal(x))\nMan(plato)\n"
    assert prove(text, "Mortal(plato)", translate=model)[0].verdict == "entailed"
    assert model.asked == []


@pytest.mark.parametrize(
    "text", ["Section 3(a) applies.", "Tom has a 401(k).", "Age > 65.", "Ann & Bo won.", "R&D pays"]
)
def test_english_with_signs_in_it_is_no_formula(text):
    assert not is_formula(text)
