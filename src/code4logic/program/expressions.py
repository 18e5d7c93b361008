"""A formula in a program for a whole document, where a free variable means "for all"."""

import ast
import re
from decimal import Decimal
from itertools import combinations
from math import comb
from typing import Any

from code4logic.errors import ProgramError
from code4logic.logic import formula as f
from code4logic.logic.terms.operations import with_evident_operations
from code4logic.logic.walk import children, close, free_variables, walk
from code4logic.program import basis
from code4logic.program.interpreter import Interpreter, Role
from code4logic.program.writer import to_compact

MAX_CHOICES = 300
"""Ways to choose the conditions of one `AtLeast` or `Exactly`."""

_VARIABLE = re.compile(r"[u-z]\d?")
_AMOUNT = re.compile(r"[£€]?\d[\d,.]*(?: |[kmKM]?$)")


class Expressions(Interpreter):
    """Reads the arguments of one call. It adds `in`, `AtLeast` and `Exactly` to the dialect."""

    def __init__(self, call: ast.Call, source: str) -> None:
        super().__init__()
        names = (node.id for node in ast.walk(call) if isinstance(node, ast.Name))
        self.source, self.bound = source, list(dict.fromkeys(filter(_VARIABLE.fullmatch, names)))

    def formula(self, node: ast.expr) -> f.Formula:
        """With its free variables still free."""
        formula = basis.End(self.value(node, "formula"))
        self.measure(formula)
        return with_evident_operations(formula)

    def value(self, node: ast.expr, role: Role) -> Any:
        match node:
            case ast.Compare(left, [ast.In() | ast.NotIn() as sign], [ast.List() as listed]):
                term, options = self.operand(left), map(self.operand, listed.elts)
                among = f.disjoin(basis.Equal(term, option) for option in options)
                return among if isinstance(sign, ast.In) else f.Not(among)
            case ast.Call(ast.Name("AtLeast" | "Exactly" as name), [first, *rest], []):
                count = self.value(first, "term")
                if isinstance(count, f.Number):
                    return _counted(name, count.value, [self.formula(part) for part in rest])
        return super().value(node, role)


def _counted(name: str, count: Decimal, parts: list[f.Formula]) -> f.Formula:
    if count not in range(1, len(parts) + 1) or comb(len(parts), int(count)) > MAX_CHOICES:
        raise ProgramError(f"{name} takes a small count, and at least that many formulas")
    places = range(len(parts))
    return f.disjoin(
        f.conjoin(
            parts[i] if i in chosen else f.Not(parts[i])
            for i in places
            if i in chosen or name == "Exactly"
        )
        for chosen in combinations(places, int(count))
    )


def closed(formula: f.Formula) -> f.Formula:
    """Refuses two slips that would otherwise pass for a formula with another meaning."""
    free = free_variables(formula)
    for node in walk(formula):
        if isinstance(node, f.Exists) and node.variable in free:
            raise ProgramError(f"{node.variable} is used outside the Exists that binds it")
        for side in children(node) if isinstance(node, f.Comparison | f.Arithmetic) else ():
            if isinstance(side, f.Constant | f.Variable) and _AMOUNT.match(side.name):
                raise ProgramError(f"{side.name!r} is no amount in plain digits and a known unit")
    return close(formula)


def expression(formula: f.Formula) -> str:
    """The text that `Expressions` reads as this formula.

    >>> from code4logic.logic.syntax.parser import parse
    >>> expression(parse("∀x (Owl(x) → ∃y Hunt(x, y))"))
    'Implies(Owl(x), Exists(y, Hunt(x, y)))'
    """
    bound = set()
    while isinstance(formula, f.ForAll) and _VARIABLE.fullmatch(formula.variable):
        bound.add(formula.variable)
        formula = formula.body
    return to_compact(formula, frozenset(bound))
