"""Percentages that meet plain numbers, where the formula may not say what its writer meant."""

from collections.abc import Iterator

from code4logic.doubts.base import Doubt
from code4logic.doubts.drawing import AddedPercentage, BareShare
from code4logic.logic import formula as f
from code4logic.logic.terms.measures import Measures
from code4logic.logic.units import FRACTION
from code4logic.logic.walk import symbol_of, walk


def share_doubts(formula: f.Formula, measures: Measures) -> Iterator[Doubt]:
    """Only for measures that are taken to be fractions because they meet a percentage."""

    def is_fraction(term: f.Term) -> bool:
        return bool((symbol := symbol_of(term)) and measures.unit_of(symbol) == FRACTION)

    for node in walk(formula):
        match node:
            case f.Arithmetic("+" | "-", base, f.Amount(value, "%") as share) if is_fraction(base):
                yield AddedPercentage.about(share, value / 100)
            case f.Comparison(_, measure, f.Number(value)) if value > 1 and is_fraction(measure):
                yield BareShare.about(measure, value, value * 100)
