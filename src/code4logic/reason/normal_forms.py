"""Small views of a formula that all the logics share."""

from collections.abc import Iterable

from code4logic.logic import formula as f
from code4logic.logic.walk import free_variables


def negated(formula: f.Formula) -> f.Formula:
    return formula.body if isinstance(formula, f.Not) else f.Not(formula)


def some(variables: Iterable[str], body: f.Formula) -> f.Formula:
    """The body under `∃`, for those of these variables that it uses."""
    for name in reversed(list(variables)):
        if name in free_variables(body):
            body = f.Exists(name, body)
    return body
