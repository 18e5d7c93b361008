import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from code4logic.errors import CallError
from code4logic.models.decoding.matching import GrammarPlace


def accepts(grammar, *pieces):
    place = GrammarPlace.start(grammar)
    for piece in (*pieces, b""):
        place = place and place.after(piece)
    return place is not None


def grouped(pair, form):
    return form.format(pair[0]), form.format(pair[1])


ATOMS = [('"a"', "a"), ('"ab"', "ab"), ('""', ""), ('"é"', "é"), (".", "."), ("[a-b€]", "[a-b€]")]
EXPRESSIONS = st.recursive(
    st.sampled_from([*ATOMS, ("[^aé]", "[^aé]")]),
    lambda inner: (
        st.builds(lambda a, b: (f"{a[0]} {b[0]}", a[1] + b[1]), inner, inner)
        | st.builds(lambda a, b: (f"({a[0]} | {b[0]})", f"({a[1]}|{b[1]})"), inner, inner)
        | st.builds(
            grouped, inner, st.sampled_from(["({})*", "({})+", "({})?", "({}){{2}}", "({}){{1,3}}"])
        )
    ),
    max_leaves=5,
)


@given(EXPRESSIONS, st.lists(st.text("abé€", max_size=4), min_size=8, max_size=8))
def test_a_grammar_accepts_what_its_regular_expression_does_however_the_text_is_cut(pair, texts):
    for text in texts:
        expected, spelt = bool(re.fullmatch(pair[1], text)), text.encode()
        assert accepts(f"root ::= {pair[0]}", *filter(None, [spelt])) == expected
        assert accepts(f"root ::= {pair[0]}", *(bytes([byte]) for byte in spelt)) == expected


NESTED = r"""
# brackets, and "quotes"
root ::= item "\n"
item ::= "(" item ")" |
    quoted-text  # a rule may go on in the next line
quoted-text ::= "\"" [^"\\\]\u00e0-\u00ff]{1,} "\x22" | "#\\"
"""


@pytest.mark.parametrize("text", ['(("a b"))\n', '"#"\n', "(#\\)\n"])
def test_nesting_escapes_and_comments(text):
    assert accepts(NESTED, text.encode())


@pytest.mark.parametrize("text", ['("a"))\n', '("a"\n', '"a"', '""\n', '"é"\n', '"]"\n'])
def test_what_the_grammar_does_not_allow(text):
    assert not accepts(NESTED, text.encode())


def test_part_of_a_character_is_allowed_only_where_it_can_be_finished():
    place = GrammarPlace.start('root ::= "é" | [a-z]')
    assert place.after(b"\xc3").after(b"") is None
    assert place.after(b"\xe2") is None
    assert place.after(b"\xa9") is None


def test_forced_text_ends_at_the_first_choice():
    place = GrammarPlace.start('root ::= "For" ("All(x" | "All(y") ")"')
    assert place.forced() == "ForAll("
    assert place.after(b"ForAll(x").forced() == ")"


def test_a_missing_rule_is_named():
    with pytest.raises(CallError, match="no rule word"):
        GrammarPlace.start('root ::= "a" word')
