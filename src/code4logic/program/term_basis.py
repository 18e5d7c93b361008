"""Four more basis functions, for the terms that the paper's 15 cannot build.

`min`, `max`, `round`, `floor` and `ceil` need none: `Function('max', [a, b])` is the maximum
wherever its arguments are numbers.

>>> from code4logic.program.basis import Predicate, Variable
>>> x = Variable("x")
>>> print(Quotient(Quantity("$90"), Count(x, Predicate("Guest", [x]))))
$90 / count(x, Guest(x))
"""

from code4logic.errors import ProgramError
from code4logic.logic import formula as tree
from code4logic.logic.formula import Formula, Term
from code4logic.logic.quantities import quantity_named
from code4logic.program.basis import End, checked_terms, checked_text, checked_variable

__all__ = ["Count", "Quantity", "Quotient", "Sum"]


def Quantity(quantity_name: str) -> Term:
    """An amount or a time: '30 kg', '$600', '30%', '6 months', '16:00' or '2024-05-14T16:00'."""
    if quantity := quantity_named(text := checked_text(quantity_name)):
        return quantity
    raise ProgramError(f"{text[:60]} is no time, and no number with a known unit")


def Quotient(term_a: Term, term_b: Term) -> Term:
    """The first term divided by the second."""
    return tree.Arithmetic("/", *checked_terms([term_a, term_b]))


def Count(variable_symbol: tree.Variable, formula: Formula) -> Term:
    """How many named individuals make the formula true."""
    return tree.Sum(checked_variable(variable_symbol), End(formula))


def Sum(variable_symbol: tree.Variable, formula: Formula, term: Term) -> Term:
    """The term's total over the named individuals that make the formula true."""
    return tree.Sum(checked_variable(variable_symbol), End(formula), *checked_terms([term]))
