import math

import pytest

from code4logic.models.base import Request
from code4logic.models.confidence import confidence

ASKED = Request(prompt="Maya admires Mabel and Bo.", max_tokens=9, grammar='root ::= "Admire"')


def chance_of(*places):
    """A place is the tokens with their probabilities, the chosen one first."""
    listed = [[{"token": t, "logprob": math.log(p)} for t, p in one.items()] for one in places]
    return confidence([one[0] | {"top_logprobs": one} for one in listed], ASKED)


def test_tokens_inside_a_word_do_not_count():
    assert chance_of({"P": 0.5}, {"(": 1}, {"ma": 0.8}, {"ya": 0.01}) == pytest.approx(0.4)


def test_other_spellings_of_the_word_count_for_it():
    first = {"may": 0.1, "mya": 0.5, " Maya": 0.3}
    assert chance_of({"(": 1}, first, {"a": 1}) == pytest.approx(0.9)


@pytest.mark.parametrize("rival", ["mab", "ma", "bo", "zed", "m(", ")"])
def test_what_may_start_another_word_does_not(rival):
    assert chance_of({"may": 0.2, rival: 0.7}, {"a": 1}) == pytest.approx(0.2)


def test_a_doubt_about_a_bracket_or_a_digit_stays():
    assert chance_of({"(": 0.5, ")": 0.5}, {"1": 0.5, "12": 0.5}) == pytest.approx(0.25)


def test_no_tokens_give_no_figure():
    assert chance_of() is None
