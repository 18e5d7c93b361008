"""A formula in a program for a whole document, where a free variable means "for all"."""

import ast
import re
from decimal import Decimal
from itertools import combinations, pairwise
from math import comb
from typing import Any

from code4logic.errors import ProgramError
from code4logic.logic import formula as f
from code4logic.logic.quantities import SIGN, quantity_named
from code4logic.logic.terms.operations import with_evident_operations
from code4logic.logic.walk import close, free_variables, walk
from code4logic.program import basis
from code4logic.program.interpreter import Interpreter, Role
from code4logic.program.writer import to_compact

MAX_CHOICES = 300
"""Ways to choose the conditions of one `AtLeast` or `Exactly`."""

_VARIABLE = re.compile(r"[u-z]\d?")
_AMOUNT = re.compile(rf"-?(?:{SIGN} ?\d|\d[\d,.]*(?: |[kmKM]?$))")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")


class Expressions(Interpreter):
    """Reads the arguments of one call. It adds `in`, `AtLeast` and `Exactly` to the dialect."""

    def __init__(self, call: ast.Call, source: str, english: bool = True) -> None:
        """Only in English does a comma in a number surely mark its thousands."""
        super().__init__()
        self.english = english
        names = (node.id for node in ast.walk(call) if isinstance(node, ast.Name))
        self.source, self.bound = source, list(dict.fromkeys(filter(_VARIABLE.fullmatch, names)))

    def formula(self, node: ast.expr) -> f.Formula:
        """With its free variables still free."""
        formula = basis.End(self.value(node, "formula"))
        self.measure(formula)
        return with_evident_operations(formula)

    def value(self, node: ast.expr, role: Role) -> Any:
        match node:
            case ast.Constant(str(text)) if role == "term":
                return self.quoted(self.ungrouped(text))
            case ast.Call(ast.Name("min" | "max"), parts) if parts[2:] and _has_split(parts):
                raise ProgramError("write each number in plain digits, with no comma")
            case ast.Compare(left, [ast.In() | ast.NotIn() as sign], [ast.List() as listed]):
                term, options = self.operand(left), map(self.operand, listed.elts)
                among = f.disjoin(basis.Equal(term, option) for option in options)
                return among if isinstance(sign, ast.In) else f.Not(among)
            case ast.Call(ast.Name("AtLeast" | "Exactly" as name), [first, *rest], []):
                count = self.value(first, "term")
                if isinstance(count, f.Number):
                    return _counted(name, count.value, [self.formula(part) for part in rest])
        return super().value(node, role)

    def operand(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(str(text)):
                term = quantity_named(self.ungrouped(text)) or self.value(node, "term")
                if isinstance(term, f.Constant) and _AMOUNT.match(term.name):
                    raise _no_amount(text)
                return term
        return super().operand(node)

    def quoted(self, text: str) -> f.Term:
        """A dollar sign marks a variable only before one of the variables' names."""
        if text.startswith("$") and text[1:] not in self.bound and not quantity_named(text):
            raise _no_amount(text)
        return super().quoted(text)

    def ungrouped(self, text: str) -> str:
        text = text.strip()
        return _GROUPED.sub(lambda n: n[0].replace(",", ""), text) if self.english else text


def _no_amount(text: str) -> ProgramError:
    return ProgramError(f"{text[:60]!r} is no amount in plain digits and a known unit")


def _has_split(arguments: list[ast.expr]) -> bool:
    """Python reads `1,500` as two numbers."""
    return any(
        isinstance(one, ast.Constant)
        and isinstance(other, ast.Constant)
        and not isinstance(other.value, str)
        and other.col_offset - 1 == one.end_col_offset
        for one, other in pairwise(arguments)
    )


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
    """Refuses a slip that would otherwise pass for a formula with another meaning."""
    free = free_variables(formula)
    for node in walk(formula):
        if isinstance(node, f.Exists) and node.variable in free:
            raise ProgramError(f"{node.variable} is used outside the Exists that binds it")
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
