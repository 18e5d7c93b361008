"""What to rule out when a reply has a negation or a comparison that its sentence lacks."""

from collections.abc import Collection

from code4logic.english import cues
from code4logic.english.numbers import numbers_in
from code4logic.logic.formula import Comparison, Formula
from code4logic.logic.walk import walk
from code4logic.translate.checks.checking import ADDED_COMPARISON, ADDED_NEGATION
from code4logic.translate.grammar import Part


def parts_to_bar(text: str, formula: Formula, doubts: Collection[str]) -> list[Part]:
    """Both parts where the sentence needs neither, since a model denied one turns to the other.

    >>> from code4logic.logic.syntax.parser import parse
    >>> parts_to_bar("Bo is kind.", parse("¬Kind(bo)"), [ADDED_NEGATION])
    ['negation', 'comparison']
    >>> parts_to_bar("Bo is not different.", parse("bo ≠ bo"), [ADDED_COMPARISON])
    ['comparison']
    """
    if ADDED_NEGATION not in doubts and ADDED_COMPARISON not in doubts:
        return []
    barred: list[Part] = []
    if not cues.NEGATION.search(text) and not cues.IMPLIED_NEGATION.search(text):
        barred.append("negation")
    compares = any(isinstance(node, Comparison) for node in walk(formula))
    if not numbers_in(text) and (ADDED_COMPARISON in doubts or not compares):
        barred.append("comparison")
    return barred
