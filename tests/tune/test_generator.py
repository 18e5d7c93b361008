"""The training pairs are reproducible, well formed and named after their own words."""

import re

import pytest

from code4logic.logic.formula import Atom, Constant, Exists, ForAll, Not
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import free_variables, walk
from code4logic.tune.generator import generate
from code4logic.tune.generator.lexicon import Noun, Verb, indefinite

PAIRS = generate(2000, seed=1)


def test_the_seed_fixes_the_pairs():
    assert generate(50, seed=1) == PAIRS[:50]
    assert generate(50, seed=2) != PAIRS[:50]


def test_no_sentence_comes_twice():
    assert len({text for text, _ in PAIRS}) == 2000


def test_formulas_are_closed_and_read_back():
    for text, formula in PAIRS:
        assert not free_variables(formula), text
        assert parse(str(formula)) == formula, text


def test_no_quantifier_is_idle_or_hides_another():
    for text, formula in PAIRS:
        for node in walk(formula):
            if isinstance(node, ForAll | Exists):
                assert node.variable in free_variables(node.body), text
                inside = [n.variable for n in walk(node.body) if isinstance(n, ForAll | Exists)]
                assert node.variable not in inside, text


def test_constants_are_the_words_of_the_sentence():
    for text, formula in PAIRS:
        letters = re.sub("[ -]", "", text).lower()
        for node in walk(formula):
            if isinstance(node, Constant):
                assert node.name.lower() in letters, text


def test_a_plain_fact_is_negated_exactly_when_its_sentence_is():
    facts = [(re.fullmatch(r"(\w+) is (not )?([a-z]+)\.", text), f) for text, f in PAIRS]
    facts = [(m, f) for m, f in facts if m and not re.match("Every|Some|No", m[1])]
    assert len(facts) > 20
    for found, formula in facts:
        atom = Atom(found[3].capitalize(), (Constant(found[1].lower()),))
        assert formula == (Not(atom) if found[2] else atom)


@pytest.mark.parametrize("words", ["an heir", "a unicorn", "an unkind owl", "a useful oar"])
def test_the_article_follows_the_sound(words):
    assert indefinite(words.split(" ", 1)[1]) == words


def test_inflection():
    assert Noun.read("spy").many == "spies"
    assert Noun.read("goose/geese").many == "geese"
    assert Verb.read("rely on") == Verb("rely on", "relies on", "relied on", "relied on")
    assert Verb.read("bite/bit/bitten") == Verb("bite", "bites", "bit", "bitten")
