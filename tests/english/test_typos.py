import pytest

from code4logic.english.typos import respelt


@pytest.mark.parametrize(
    ("slip", "word"),
    [("eather", "either"), ("unlesss", "unless"), ("somone", "someone"), ("exept", "except")],
)
def test_a_slip_in_a_logical_word_is_mended_with_a_warning(slip, word):
    assert respelt(f"A {slip} b.") == (f"A {word} b.", {slip: word})


@pytest.mark.parametrize(
    "word", ["wither", "ether", "nether", "expect", "excerpt", "noting", "sunless", "Eather", "dax"]
)
def test_other_words_and_names_stay(word):
    assert respelt(f"A {word} b.") == (f"A {word} b.", {})
