import pytest

from code4logic.english.person import in_first_person
from code4logic.english.polarity import affirmed
from code4logic.errors import InputError
from code4logic.settings import Settings
from code4logic.translate.conditions import MAX_CASE, ConditionReader

read = ConditionReader(Settings()).read


@pytest.mark.model
@pytest.mark.parametrize(
    ("case", "condition", "truth"),
    [
        ("My flight to Rome was called off.", "your flight was cancelled", True),
        ("I rent a flat from the council.", "Are you a tenant", True),
        ("I rent a flat from the council.", "Do you own your home?", False),
        ("You are a contractor.", "you are a contractor", True),
        ("Tom lost the receipt.", "Tom has a receipt", False),
        ("I live in Peru.", "you live in Chile", False),
        ("I don't have a car.", "you do not own a vehicle", True),
        ("I drive my own car.", "you have no car", False),
        ("I am a student.", "you are a parent", None),
        ("I am a student.", "you are not a parent", None),
        ("I have a dog.", "you have a cat", None),
        ("Ann is a nurse. Bob has not signed in.", "Ann has signed in", None),
    ],
)
def test_a_case_states_denies_or_leaves_open(case, condition, truth):
    (found,) = read(case, [condition])
    assert found.truth is truth
    assert bool(found.words) == (truth is not None) and found.words in case


@pytest.mark.model
def test_the_words_are_those_that_show_it():
    case = "Hello there\nI joined the club last year, but I don't have a car. It is raining."
    member, car = read(case, ["you are a member", "you own a vehicle"])
    assert (member.words, car.words) == ("I joined the club last year", "I don't have a car.")


def test_nothing_is_read_from_nothing_and_too_much_is_refused():
    assert [found.truth for found in read(" \n", ["you are a member"])] == [None]
    assert [found.truth for found in read("I am here.", ["", "you are " * 200])] == [None, None]
    with pytest.raises(InputError, match="at most 20,000 characters"):
        read("a" * (MAX_CASE + 1), ["you are a member"])


@pytest.mark.parametrize(
    ("said", "own"),
    [
        ("You're sure your employer pays you.", "I'm sure my employer pays me."),
        ("The item you bought is yours.", "The item I bought is mine."),
        ("You were ill before you travel.", "I was ill before I travel."),
        ("You currently are caring for yourself.", "I currently am caring for myself."),
        ("A young doctor gave you a note.", "A young doctor gave me a note."),
    ],
)
def test_you_becomes_i(said, own):
    assert in_first_person(said) == own


@pytest.mark.parametrize(
    "statement",
    [
        "I have a child who is not in school.",
        "Some guests are not members.",
        "It is no heavier than 2 kg.",
        "I am not ill or I have a note.",
    ],
)
def test_a_denial_of_a_part_is_not_turned_round(statement):
    assert affirmed(statement) is None
