"""Which doubts are worth another draw, and how to ask where samples would repeat the fault."""

from collections.abc import Collection

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import (
    AddedComparison,
    AddedNegation,
    OtherWords,
    OutsideVocabulary,
    TurnedBound,
)
from code4logic.english.boundaries import has_auxiliary
from code4logic.english.sentence import Sentence
from code4logic.logic.formula import Comparison, Formula
from code4logic.logic.walk import Symbol, walk
from code4logic.translate.checks.numbers import properties
from code4logic.translate.grammar import Part
from code4logic.translate.results import Context
from code4logic.translate.voting import SHORT, Candidate

_GREETING = 9
"""The most words that a greeting or a caption is taken to have."""


def is_dear(first: Candidate, context: Context) -> bool:
    """Whether only a grave doubt is worth the embedded model's time.

    A long reply, or one within a text, often has slight doubts when it is right, and its
    probability is split among names that would all do. Draws mostly repeat it, and one that has
    fewer doubts may have made a condition of a remark.
    """
    return context.in_document or bool(context.earlier) or len(first.reply) > SHORT


def must_state(sentence: Sentence, context: Context) -> bool:
    """Whether it says something, though it may set no rule. Only a document has room for remarks.

    >>> [must_state(Sentence(text), Context()) for text in ("Sales had doubled.", "Good night.")]
    [True, False]
    """
    text = sentence.text
    full = has_auxiliary(text) or bool(sentence.numbers) or len(sentence.words) > _GREETING
    return full and text.endswith(".") and not context.in_document


def excused(doubts: Collection[Doubt], thrifty: bool) -> list[Doubt]:
    """Those of a first reply that are no reason to prefer another.

    A new symbol in the place of an earlier one would raise no doubt, and would prove nothing.
    """
    slight = (d for d in doubts if not d.grave and not isinstance(d, OutsideVocabulary))
    return [doubt for doubt in slight if thrifty or isinstance(doubt, OtherWords)]


def parts_to_bar(sentence: Sentence, formula: Formula, doubts: Collection[Doubt]) -> list[Part]:
    """Both parts where the sentence needs neither, since a model denied one turns to the other."""
    kinds = set(map(type, doubts))
    if kinds.isdisjoint((AddedNegation, AddedComparison)):
        return _turned_signs(formula, doubts)
    deniable = sentence.may_negate or OtherWords in kinds  # the other words may be a denial
    barred: list[Part] = [] if deniable else ["negation"]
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
