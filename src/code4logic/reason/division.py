"""Where a formula may divide by zero. Such a quotient is some number, and nothing says which."""

from collections.abc import Iterator
from decimal import Decimal

from code4logic.logic import formula as f
from code4logic.logic.syntax.printer import to_unicode
from code4logic.logic.walk import children, free_variables, signature, walk
from code4logic.reason.normal_forms import negated, some


def is_risky(node: f.Node) -> bool:
    """Whether it is a quotient whose divisor may be zero."""
    if not isinstance(node, f.Arithmetic) or node.operator != "/":
        return False
    return not (isinstance(node.right, f.Number) and node.right.value)


def divides_by_zero(quotient: f.Term) -> str:
    return (
        f"{to_unicode(quotient, free_variables(quotient))} divides by zero, which decides nothing"
    )


def zero_divisions(
    node: f.Node, variables: tuple[str, ...] = (), guards: tuple[f.Formula, ...] = ()
) -> Iterator[tuple[f.Arithmetic, f.Formula]]:
    """Each quotient, with the statement that its divisor is zero in a case where it counts.

    >>> from code4logic.logic.syntax.parser import parse
    >>> print(*next(zero_divisions(parse("∀x (Party(x) → share(x) = 90 / guests(x))"))), sep="; ")
    90 / guests($x); ∃x (Party(x) ∧ guests(x) = 0)
    """
    if isinstance(node, f.Binder):
        variables = (*variables, node.variable)
    if isinstance(node, f.Arithmetic) and is_risky(node):
        zero = f.Comparison("=", node.right, f.Number(Decimal(0)))
        yield node, some(variables, f.conjoin([*guards, zero]))
    parts = children(node)
    risky = [any(map(is_risky, walk(part))) for part in parts]
    for i, part in enumerate(parts):
        if risky[i]:
            safe = [other for other, divides in zip(parts, risky, strict=True) if not divides]
            yield from zero_divisions(part, variables, (*guards, *_guards(node, i, safe)))


def _guards(node: f.Node, place: int, safe: list[f.Node]) -> list[f.Formula]:
    """What must hold for one part of a node to count."""
    match node:
        case f.Implies(condition) | f.Summand(condition) | f.Sum(_, condition) if place:
            return [condition]
        case f.And(parts) | f.Or(parts):
            about = _subjects(parts[place])
            related = [part for part in parts if part in safe and about & _subjects(part)]
            return related if isinstance(node, f.And) else [*map(negated, related)]
    return []


def _subjects(formula: f.Formula) -> set[object]:
    return {*signature(formula), *free_variables(formula)}
