"""Documents, with programs written down beforehand for a model that follows them."""

import pytest

import code4logic
from code4logic.logic.syntax.parser import parse
from code4logic.program.interpreter import NoStatementError, read_program
from code4logic.settings import Settings
from code4logic.theory.loading import load_document
from code4logic.theory.updating import translate_to_theory
from code4logic.translate.results import Translation
from code4logic.translate.transcript import WINDOW

FIT_OR_OLD = {"you are fit": '"x is fit"', "you are old": '"x is old"'}


class Follower:
    """The end of a list has the key ""."""

    def __init__(self, programs):
        self.programs, self.contexts = programs, {}

    def __call__(self, text, context):
        self.contexts[text] = context
        if (reply := self.programs.get("" if context.kind == "end" else text)) is None:
            return Translation(text, error="no program", failure="bad reply")
        try:
            read = read_program(f"formula = {reply}", context.phrases)
        except NoStatementError as error:
            return Translation(text, error=str(error), failure="no statement")
        return Translation(
            text, read.formula, reply=reply, entries=read.entries, required=read.required
        )


def statements(text, programs):
    return load_document(text, Settings(), Follower(programs)).statements


def test_the_model_says_how_an_unmarked_list_is_joined_and_both_readings_stand():
    lead = {"Do this if:": 'Implies(Items, "x must call")', "": "Any"}
    (rule,) = statements("Do this if:\n- you are fit\n- you are old", lead | FIT_OR_OLD)
    assert [str(formula) for formula in (rule.formula, *rule.readings)] == [
        "∀x (Fit(x) ∨ Old(x) → MustCall(x))",
        "∀x (Fit(x) ∧ Old(x) → MustCall(x))",
    ]
    assert [doubt.kind for doubt in rule.doubts] == ["unmarked-choice"]


def test_a_list_that_code_cut_up_as_duties_is_whole_where_the_model_finds_conditions():
    lead = "You can appeal with:"
    programs = {"a form": '"x has a form"', "a letter": '"x has a letter"', "": "All"}
    programs[lead] = 'Implies(Items, "x can appeal")'
    found = statements(f"{lead}\n- a form\n- a letter", programs)
    assert [str(s.formula) for s in found] == [
        "∀x (HaveForm(x) ∧ HaveLetter(x) → CanAppeal(x))"
    ] * 2


def test_code_counts_the_items():
    lead = "You pass if at most one of these holds:"
    programs = {lead: 'Implies(Items, "x passes")', "": "Any"} | FIT_OR_OLD
    (rule,) = statements(f"{lead}\n- you are fit\n- you are old", programs)
    assert rule.formula == parse("∀x (¬(Fit(x) ∧ Old(x)) → Pass(x))")


@pytest.mark.parametrize("frame", ['Requires("x wins", Items)', '"x wins"', None])
def test_code_reads_a_list_whose_lead_in_the_model_gets_wrong(frame):
    lead = "You pass if any of these hold:"
    found = statements(f"{lead}\n- you are fit\n- you are old", {lead: frame} | FIT_OR_OLD)
    assert [str(s.formula) for s in found] == ["∀x (Fit(x) → Pass(x))", "∀x (Old(x) → Pass(x))"]


POOL = {
    "Members may swim.": 'Implies("x is a member", "x may swim in the big pool")',
    "Wear a cap.": 'Requires("x may swim in the big pool", "x wears a cap")',
    "Bald people needn't bother.": 'Implies("x is bald", Excepted)',
    "We hope that you enjoy it.": "None",
    "You must not run.": "None",
}


def test_requirements_and_exemptions_are_the_models_to_mark(tmp_path):
    source, theory = tmp_path / "a.md", tmp_path / "a.fol"
    source.write_text("\n\n".join(POOL))
    translate_to_theory(source, theory, Settings(), Follower(POOL))
    cases = ["WearCap(bo)", "¬WearCap(bo) ∧ ¬Bald(bo)", "¬WearCap(bo) ∧ Bald(bo)"]
    answers = [
        code4logic.ask(theory, "MaySwimInBigPool(bo)", case=f"Member(bo) ∧ {c}") for c in cases
    ]
    assert [answer.answer for answer in answers] == ["yes", "no", "yes"]


def test_a_remark_is_set_aside_only_if_its_words_show_no_rule():
    *_, remark, rule = statements("\n\n".join(POOL), POOL)
    assert (remark.ignored, remark.error, rule.ignored, rule.failure) == (
        *(True, None),
        *(False, "no statement"),
    )


def test_a_stored_theory_goes_on_in_its_phrases_and_a_found_role_is_no_work_of_the_users(tmp_path):
    source, theory, model = tmp_path / "a.md", tmp_path / "a.fol", Follower(POOL)
    source.write_text("Members may swim.\n\nWear a cap.")
    translate_to_theory(source, theory, Settings(), model)
    assert "requirement for MaySwimInBigPool (found)" in theory.read_text()
    source.write_text("Members may swim.\n\nBald people needn't bother.")
    assert not translate_to_theory(source, theory, Settings(), model).orphans
    context = model.contexts["Bald people needn't bother."]
    assert context.in_document
    assert [turn.program for turn in context.earlier] == [POOL["Members may swim."]]


def test_a_gloss_that_a_sentence_shares_with_a_table_stays_when_nothing_changes(tmp_path):
    source, theory = tmp_path / "a.md", tmp_path / "a.fol"
    source.write_text(
        "Adults may row.\n\n| Age | Fee |\n|---|---|\n| under 18 | £1 |\n| 18+ | £2 |"
    )
    model = Follower({"Adults may row.": 'Implies("x\'s age" >= 18, "x may row")'})
    translate_to_theory(source, theory, Settings(), model)
    first = theory.read_text()
    translate_to_theory(source, theory, Settings(), model)
    assert "x's age" in first
    assert theory.read_text() == first


def test_loose_sentences_are_no_document():
    model = Follower(POOL)
    load_document(["Members may swim."], Settings(), model)
    assert not model.contexts["Members may swim."].in_document


def test_a_transcript_only_grows_until_it_starts_again_under_its_heading():
    programs = {f"Guests book room {n}.": f'"x books room {n}"' for n in range(200)}
    model = Follower(programs)
    load_document("# Rooms\n\n" + "\n\n".join(programs), Settings(), model)
    shown = [context.earlier for context in model.contexts.values()]
    starts = [n for n in range(1, 200) if shown[n][:-1] != shown[n - 1]]
    assert 3 <= len(starts) <= 8
    assert {turns[0].text for turns in shown} == {"Rooms"}
    assert max(sum(turn.size for turn in turns) for turns in shown) <= WINDOW
