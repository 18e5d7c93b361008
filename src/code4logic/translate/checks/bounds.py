"""Whether each comparison in a formula has the direction that its words give."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import LostBound, ShiftedBound, TurnedBound
from code4logic.english.bounds import Bound
from code4logic.english.cues import Cue
from code4logic.english.words import Span
from code4logic.logic.formula import (
    MIRRORED,
    OPPOSITE,
    Amount,
    Comparator,
    Comparison,
    Date,
    Number,
    TimeOfDay,
    Variable,
)
from code4logic.logic.walk import walk
from code4logic.translate.checks.alignment import Alignment

_OF_AGE = ("older", "younger")
"""Against a year these turn round: the older, the earlier."""
_OF_TIME_TAKEN = ("after", "before", "within", "maximum", "minimum")
"""These may give an exact amount, as "after 12 days" does."""


def check(aligned: Alignment) -> Iterator[Doubt]:
    comparisons = aligned.all(Comparison)
    for comparison in comparisons:
        readings = bounds_for(aligned, comparison)
        if not readings or comparison.operator == "≠":
            continue
        bound, wanted = readings[0]
        said = _with_number(aligned, bound)
        operators = {operator for _, operator in readings}
        if comparison.operator == "=":
            taken = (
                bound.words.text.lower() in _OF_TIME_TAKEN
                and bound.number
                and bound.number.value < 1000
            )
            if (
                bound.number
                and bound.exact
                and not taken
                and all(c.operator == "=" for c in comparisons)
            ):
                yield LostBound.at(said)
        elif comparison.operator in operators:
            continue
        elif OPPOSITE[comparison.operator] in operators and (
            aligned.sentence.may_negate
            or replace(comparison, operator=OPPOSITE[comparison.operator]) in comparisons
        ):
            continue  # the check of negations counts it, or it is the next tier
        elif (comparison.operator in "<≤") != (wanted in "<≤"):
            yield TurnedBound.at(said, comparison)
        elif bound.exact:
            yield ShiftedBound.at(said, comparison)


def holds_a_negation(aligned: Alignment, comparison: Comparison) -> bool:
    """Like `≤ 5` for "not over 5". True too of an inequality whose words were not found."""
    sides = (comparison.left, comparison.right)
    if comparison.operator not in "=≠":
        return all(comparison.operator != sign for _, sign in bounds_for(aligned, comparison))
    if any(isinstance(side, Number | Date) for side in sides):
        return comparison.operator == "≠" or Number(Decimal(0)) in sides
    counts = all(isinstance(side, Variable) for side in sides)  # as in "at least two"
    excepts = aligned.sentence.has(Cue.EXCEPTION)
    return excepts or (comparison.operator == "≠" and not counts)


def bounds_for(aligned: Alignment, comparison: Comparison) -> list[tuple[Bound, Comparator]]:
    """The bounds that a comparison may stand for, each with the sign that it then needs."""
    sentence = aligned.sentence
    left, right = aligned.places(comparison.left), aligned.places(comparison.right)
    sides = (comparison.left, comparison.right)
    plain = [side for side in sides if isinstance(side, Number | Date | TimeOfDay)]
    shares = [node for node in walk(comparison.right) if isinstance(node, Amount)]
    literal = next(iter([*plain, *shares]), None)
    found: list[tuple[Bound, Comparator]] = []
    for bound in (bound for bound in sentence.bounds if not bound.named):
        at, said = sentence.place(bound.words.start), bound.words.text.lower()
        if literal is None:
            forwards = any(p < at for p in left) and any(p > at for p in right - left)
            backwards = any(p < at for p in right) and any(p > at for p in left - right)
            if bound.number or forwards == backwards:
                continue
        else:
            forwards = literal is not comparison.left
            start = sentence.place(bound.number.span.start) if bound.number else -9
            reach = range(start, start + (3 if isinstance(literal, Date) else 1))
            dated = isinstance(literal, Date | TimeOfDay) or literal.value > 999
            if aligned.own_places(literal).isdisjoint(reach) or (
                dated and said.startswith(_OF_AGE)
            ):
                continue
        found.append((bound, bound.operator if forwards else MIRRORED[bound.operator]))
    return found


def _with_number(aligned: Alignment, bound: Bound) -> Span:
    spans = [bound.words, *([bound.number.span] if bound.number else [])]
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    return Span(aligned.sentence.text[start:end], start, end)
