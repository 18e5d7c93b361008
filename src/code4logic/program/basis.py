"""The 15 basis functions of the CODE4LOGIC paper, with its names and argument order.

The paper's versions join strings, which loses brackets. These build trees.

>>> x = Variable("x")
>>> rule = Implication(Predicate("Whale", [x]), Predicate("Mammal", [x]))
>>> print(End(UniversalQuantification(rule, x)))
∀x (Whale(x) → Mammal(x))
"""

from collections.abc import Sequence
from typing import Any

from code4logic.errors import ProgramError
from code4logic.logic import formula as tree
from code4logic.logic.formula import Formula, Term
from code4logic.logic.names import is_literal, literal

__all__ = [  # noqa: RUF022 (the paper's order)
    "Constant",
    "Variable",
    "Function",
    "Predicate",
    "Equal",
    "NonEqual",
    "Negation",
    "Conjunction",
    "Disjunction",
    "Implication",
    "Equivalence",
    "Nonequivalence",
    "ExistentialQuantification",
    "UniversalQuantification",
    "End",
]

_COMPARATORS: dict[str, Any] = {sign: sign for sign in "=≠<≤>≥"} | {
    "==": "=",
    "!=": "≠",
    "<=": "≤",
    ">=": "≥",
}
_OPERATORS: dict[str, Any] = {sign: sign for sign in "+-*"}


def Constant(constant_name: str) -> Term:
    """A named thing. Also a number, `Constant('65')`, or a date, `Constant('1983-01-01')`."""
    if is_literal(text := checked_text(constant_name)):
        try:
            return literal(text)
        except ValueError as error:
            raise ProgramError(str(error)) from None
    return tree.Constant(_name(text))


def Variable(variable_name: str) -> tree.Variable:
    """A variable, for a quantifier to bind."""
    return tree.Variable(_name(checked_text(variable_name).removeprefix("$")))


def Function(function_name: str, terms: Sequence[Term]) -> Term:
    """The thing or number that belongs to some terms, as in father(x). Also +, - and *."""
    text, arguments = checked_text(function_name), checked_terms(terms)
    if text in _OPERATORS:
        return tree.Arithmetic(_OPERATORS[text], *_two(text, arguments))
    return tree.Function(_name(text), arguments) if arguments else Constant(text)


def Predicate(predicate_name: str, terms: Sequence[Term]) -> Formula:
    """The claim that a property or relation holds of some terms. Also <, <=, > and >=."""
    text, arguments = checked_text(predicate_name), checked_terms(terms)
    if text in _COMPARATORS:
        return tree.Comparison(_COMPARATORS[text], *_two(text, arguments))
    if text in ("True", "False") and not arguments:
        return tree.Truth(text == "True")
    return tree.Atom(_name(text), arguments)


def Equal(term_a: Term, term_b: Term) -> Formula:
    """The two terms are the same thing."""
    return Predicate("=", [term_a, term_b])


def NonEqual(term_a: Term, term_b: Term) -> Formula:
    """The two terms are different things."""
    return Predicate("≠", [term_a, term_b])


def Negation(formula: Formula) -> Formula:
    """The formula is false."""
    return tree.Not(End(formula))


def Conjunction(formula_a: Formula, formula_b: Formula) -> Formula:
    """Both formulas are true."""
    return tree.And((End(formula_a), End(formula_b)))


def Disjunction(formula_a: Formula, formula_b: Formula) -> Formula:
    """At least one of the formulas is true."""
    return tree.Or((End(formula_a), End(formula_b)))


def Implication(antecedent_formula: Formula, consequent_formula: Formula) -> Formula:
    """If the first formula is true, so is the second."""
    return tree.Implies(End(antecedent_formula), End(consequent_formula))


def Equivalence(formula_a: Formula, formula_b: Formula) -> Formula:
    """The formulas are both true or both false."""
    return tree.Iff(End(formula_a), End(formula_b))


def Nonequivalence(formula_a: Formula, formula_b: Formula) -> Formula:
    """Exactly one of the formulas is true."""
    return tree.Xor(End(formula_a), End(formula_b))


def ExistentialQuantification(formula: Formula, variable_symbol: tree.Variable) -> Formula:
    """The formula is true for some value of the variable."""
    return tree.Exists(checked_variable(variable_symbol), End(formula))


def UniversalQuantification(formula: Formula, variable_symbol: tree.Variable) -> Formula:
    """The formula is true for every value of the variable."""
    return tree.ForAll(checked_variable(variable_symbol), End(formula))


def End(formula: Formula) -> Formula:
    """Marks the finished formula."""
    if not isinstance(formula, Formula):
        raise ProgramError(f"expected a formula, not {_describe(formula)}")
    return formula


def spell(name: str) -> str:
    """The argument that gives this name: in double quotes, if it would be misread."""
    special = name in (*_COMPARATORS, *_OPERATORS, "True", "False") or is_literal(name)
    return f'"{name}"' if special or name != name.strip() or name[0] in '"$' else name


def checked_text(name: object) -> str:
    if not isinstance(name, str):
        raise ProgramError(f"expected a name in quotes, not {_describe(name)}")
    return name.strip()


def _name(text: str) -> str:
    name = text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text
    if not name:
        raise ProgramError("a name cannot be empty")
    return name


def checked_terms(terms: object) -> tuple[Term, ...]:
    if not isinstance(terms, list | tuple):
        raise ProgramError(f"expected a list of terms, not {_describe(terms)}")
    for term in terms:
        if not isinstance(term, Term):
            raise ProgramError(f"expected a term, not {_describe(term)}")
    return tuple(terms)


def _two(sign: str, terms: tuple[Term, ...]) -> tuple[Term, Term]:
    if len(terms) != 2:
        raise ProgramError(f"{sign} takes two terms, not {len(terms)}")
    return terms[0], terms[1]


def checked_variable(term: object) -> str:
    if not isinstance(term, tree.Variable):
        raise ProgramError(f"only a variable can be quantified, not {_describe(term)}")
    return term.name


def _describe(value: object) -> str:
    kind = "formula" if isinstance(value, Formula) else type(value).__name__.lower()
    return f"a {kind}" if isinstance(value, list | tuple) else f"the {kind} {str(value)[:60]}"
