"""How to ask again when a reply has a part that its sentence lacks, which samples would repeat."""

from collections.abc import Collection

from code4logic.doubts import AddedComparison, AddedNegation, Doubt
from code4logic.english.sentence import Sentence
from code4logic.logic.formula import Comparison, Formula
from code4logic.logic.walk import Symbol, walk
from code4logic.translate.checks.numbers import properties
from code4logic.translate.grammar import Part


def parts_to_bar(sentence: Sentence, formula: Formula, doubts: Collection[Doubt]) -> list[Part]:
    """Both parts where the sentence needs neither, since a model denied one turns to the other."""
    kinds = set(map(type, doubts))
    if kinds.isdisjoint((AddedNegation, AddedComparison)):
        return []
    barred: list[Part] = [] if sentence.may_negate else ["negation"]
    compares = any(isinstance(node, Comparison) for node in walk(formula))
    if not sentence.numbers and (AddedComparison in kinds or not compares):
        barred.append("comparison")
    return barred


def predicates_to_offer(sentence: Sentence) -> list[Symbol]:
    """Those that a sentence needs in place of a comparison.

    >>> sentence = Sentence("Bo is not equal, but Al is equal to Cy.")
    >>> [str(symbol) for symbol in predicates_to_offer(sentence)]
    ['Equal(x)']
    """
    words = dict.fromkeys(w for w in properties(sentence) if w.isalpha() and w.islower())
    return [Symbol("predicate", word.capitalize(), 1) for word in words]
