from code4logic.doubts.drawing import UnsureModel
from code4logic.doubts.sentence import (
    AddedNegation,
    AlwaysTrue,
    LostNegation,
    LostWords,
    OtherWords,
)
from code4logic.logic.syntax.parser import parse
from code4logic.translate.redrawing import excused
from code4logic.translate.voting import SHORT, Candidate, vote

UNSURE = (UnsureModel(),)


def candidate(text, doubts=(), confidence=None):
    return Candidate(parse(text), None, text, tuple(doubts), confidence)


def test_equivalent_formulas_vote_together():
    outcome = vote(
        [
            candidate("∃x (A(x) ∧ ¬B(x))"),
            candidate("∀x (A(x) → ¬B(x))"),
            candidate("¬∃y (A(y) ∧ B(y))"),
        ]
    )
    assert outcome.winner.formula == parse("∀x (A(x) → ¬B(x))")
    assert outcome.rivals == (parse("∃x (A(x) ∧ ¬B(x))"),)
    assert "also read it as ∃x" in str(outcome.doubts[0])


def test_a_faultless_formula_beats_a_popular_faulty_one():
    faulty = candidate("A(a)", [LostNegation()])
    outcome = vote([faulty, faulty, candidate("¬A(a)")])
    assert (str(outcome.winner.formula), outcome.rivals) == ("¬A(a)", ())


def test_a_doubt_that_every_sample_shares_stays_a_warning():
    faulty = candidate("A(a)", [LostNegation()])
    assert vote([faulty, faulty]).doubts == (LostNegation(),)


def test_a_middling_reply_is_sure_only_if_every_draw_agrees():
    middling = candidate("A(a)", confidence=0.3)
    assert vote([middling] * 3).doubts == ()
    assert vote([middling] * 2).doubts == UNSURE
    assert vote([middling, middling, candidate("¬A(a)", [AddedNegation()], 0.2)]).doubts == UNSURE


def test_an_unlikely_reply_is_not_made_sure_by_being_repeated():
    assert vote([candidate("A(a)", confidence=0.05)] * 5).doubts == UNSURE
    assert vote([candidate("A(a)", confidence=0.99)]).doubts == ()


def test_a_date_and_a_number_in_one_place_are_two_readings():
    outcome = vote([candidate("due(a) = 2030"), candidate("due(a) = 2030-01-01")])
    assert outcome.rivals == (parse("due(a) = 2030-01-01"),)


def test_a_formula_that_says_nothing_loses_to_any_other():
    empty = candidate("A(a) → A(a)", [AlwaysTrue()], 0.9)
    faulty = candidate("B(a)", [LostNegation(), AddedNegation()], 0.01)
    assert vote([empty, empty, faulty]).winner is faulty


def test_a_long_reply_needs_less_probability():
    long = " ∧ ".join(f"Part{number}(a)" for number in range(SHORT // 4))
    assert vote([candidate(long, confidence=0.3)]).doubts == ()
    assert vote([candidate(long, confidence=0.01)]).doubts == UNSURE


def test_a_draw_does_not_win_by_making_a_condition_of_a_remark():
    first = candidate("A(a) → B(a)", [LostWords(), LostNegation()], 0.6)
    wordy = candidate("A(a) ∧ C(a) → B(a)", [LostNegation()], 0.01)
    mended = candidate("A(a) → ¬B(a)", [LostWords()], 0.01)
    slight = excused(first.doubts, thrifty=True)
    assert vote([first, wordy], slight).winner is first
    assert vote([first, wordy, mended], slight).winner is mended


def test_a_new_symbol_does_not_beat_an_earlier_one():
    first = candidate("Big(a)", [OtherWords()], 0.8)
    outcome = vote([first, candidate("Hefty(a)", [], 0.1)], excused(first.doubts, thrifty=False))
    assert outcome.winner is first


def test_a_far_less_likely_draw_does_not_win_without_a_warning():
    long = " ∧ ".join(f"Part{number}(a)" for number in range(SHORT // 2))
    first = candidate("A(a)", [LostNegation()], 0.4)
    assert vote([first, candidate(long, confidence=0.02)]).doubts == UNSURE


def test_a_plural_in_a_name_is_no_other_reading():
    outcome = vote([candidate("Visual(a)"), candidate("Visuals(a)")])
    assert (outcome.rivals, outcome.doubts) == ((), ())
