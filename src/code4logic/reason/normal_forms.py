"""Small views of a formula that all the logics share."""

import datetime
from collections.abc import Iterable
from fractions import Fraction

from code4logic.logic import formula as f
from code4logic.logic.walk import free_variables

EPOCH = datetime.date(2000, 1, 1)
"""Day 0. A solver likes small numbers, and these should be days on the calendar."""


def negated(formula: f.Formula) -> f.Formula:
    return formula.body if isinstance(formula, f.Not) else f.Not(formula)


def some(variables: Iterable[str], body: f.Formula) -> f.Formula:
    """The body under `∃`, for those of these variables that it uses."""
    for name in reversed(list(variables)):
        if name in free_variables(body):
            body = f.Exists(name, body)
    return body


def magnitude(literal: f.Number | f.Date) -> Fraction:
    """A number's exact value, or a date's count of days."""
    if isinstance(literal, f.Date):
        return Fraction((literal.value - EPOCH).days)
    return Fraction(literal.value)
