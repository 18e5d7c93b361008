"""How to ask again when a reply has a part that its sentence lacks, which samples would repeat."""

from collections.abc import Collection

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import AddedComparison, AddedNegation, TurnedBound
from code4logic.english.sentence import Sentence
from code4logic.logic.formula import Comparison, Formula
from code4logic.logic.walk import Symbol, walk
from code4logic.translate.checks.numbers import properties
from code4logic.translate.grammar import Part


def parts_to_bar(sentence: Sentence, formula: Formula, doubts: Collection[Doubt]) -> list[Part]:
    """Both parts where the sentence needs neither, since a model denied one turns to the other."""
    kinds = set(map(type, doubts))
    if kinds.isdisjoint((AddedNegation, AddedComparison)):
        return _turned_signs(formula, doubts)
    barred: list[Part] = [] if sentence.may_negate else ["negation"]
    compares = any(isinstance(node, Comparison) for node in walk(formula))
    if not sentence.numbers and (AddedComparison in kinds or not compares):
        barred.append("comparison")
    return barred


def _turned_signs(formula: Formula, doubts: Collection[Doubt]) -> list[Part]:
    """The side on which the reply put a bound wrongly, unless another of its bounds needs it."""
    turned = {doubt.parts[0] for doubt in doubts if isinstance(doubt, TurnedBound)}
    comparisons = [node for node in walk(formula) if isinstance(node, Comparison)]
    sides: tuple[list[Part], ...] = (["<", "≤"], [">", "≥"])
    for side in sides:
        if (used := {c for c in comparisons if c.operator in side}) and used <= turned:
            return side
    return []


def predicates_to_offer(sentence: Sentence) -> list[Symbol]:
    """Those that a sentence needs in place of a comparison.

    >>> sentence = Sentence("Bo is not equal, but Al is equal to Cy.")
    >>> [str(symbol) for symbol in predicates_to_offer(sentence)]
    ['Equal(x)']
    """
    words = dict.fromkeys(w for w in properties(sentence) if w.isalpha() and w.islower())
    return [Symbol("predicate", word.capitalize(), 1) for word in words]
