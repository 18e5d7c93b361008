"""Finds comparisons that a model makes of a word, such as `bo ≠ bo` for "Bo is different"."""

import re

from code4logic.english.numbers import numbers_in
from code4logic.logic.formula import Comparison, Formula
from code4logic.logic.walk import Symbol, signature, walk

_REFLEXIVE = re.compile(r"sel(?:f|ves)\b|\b(\w+) (?:is|equals|=)\b.* \1\b", re.IGNORECASE)
_PROPERTY = re.compile(
    r"\b(?:is|are|was|were|be|being)(?:n['’]t| not)?(?: always| also)? (\w+)"
    r"(?=\s*(?:[.,;!]|$)| (?:and|or|but|if|is|are)\b)"
)


def compares_nothing(text: str, formula: Formula) -> bool:
    """Whether a thing is compared with itself, or a property is taken for a measure.

    >>> from code4logic.logic.syntax.parser import parse
    >>> compares_nothing("Bo is even.", parse("even(bo) = 1"))
    True
    >>> compares_nothing("Everything equals itself.", parse("∀x x = x"))
    False
    """
    comparisons = [node for node in walk(formula) if isinstance(node, Comparison)]
    if any(c.left == c.right for c in comparisons) and not _REFLEXIVE.search(text):
        return True
    measures = {symbol.name for symbol in signature(formula) if symbol.kind == "function"}
    return not measures.isdisjoint(_PROPERTY.findall(text)) and not numbers_in(text)


def properties(text: str) -> list[Symbol]:
    """The predicates that such a sentence needs.

    >>> [str(symbol) for symbol in properties("Bo is not equal, but Al is equal to Cy.")]
    ['Equal(x)']
    """
    found = dict.fromkeys(word for word in _PROPERTY.findall(text) if word.isalpha())
    return [Symbol("predicate", word.capitalize(), 1) for word in found if word.islower()]
