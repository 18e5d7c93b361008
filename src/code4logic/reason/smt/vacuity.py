"""The case that a conditional speaks of. Where it cannot occur, the conditional says nothing."""

from collections.abc import Iterator

from code4logic.logic import formula as f
from code4logic.logic.walk import free_variables
from code4logic.reason.normal_forms import negated, some


def cases(formula: f.Formula) -> Iterator[f.Formula]:
    """For each conditional that the formula asserts, the statement that its condition is met.

    >>> from code4logic.logic.syntax.parser import parse
    >>> print(*cases(parse("∀x (Flown(x) → Refund(x))")))
    ∃x Flown(x)
    """
    return _cases(formula, (), ())


def _cases(
    formula: f.Formula, variables: tuple[str, ...], conditions: tuple[f.Formula, ...]
) -> Iterator[f.Formula]:
    match formula:
        case f.ForAll(name, body) if not any(name in free_variables(c) for c in conditions):
            yield from _cases(body, (*variables, name), conditions)
        case f.Not(f.Exists(name, body)):
            yield from _cases(f.ForAll(name, negated(body)), variables, conditions)
        case f.Not(f.Not(body)):
            yield from _cases(body, variables, conditions)
        case f.Not(f.And(parts)) if variables:
            yield some(variables, f.conjoin((*conditions, *parts[:-1])))
        case f.Implies(premise, conclusion):
            yield from _cases(conclusion, variables, (*conditions, premise))
        case f.And(parts):
            inner = (case for part in parts for case in _cases(part, variables, conditions))
            yield from dict.fromkeys(inner)
        case _ if conditions:
            yield some(variables, f.conjoin(conditions))
