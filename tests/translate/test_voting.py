from code4logic.doubts.drawing import UnsureModel
from code4logic.doubts.sentence import AddedNegation, AlwaysTrue, LostNegation
from code4logic.logic.syntax.parser import parse
from code4logic.translate.voting import Candidate, vote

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
