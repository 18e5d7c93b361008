"""Short ways to build formulas in the naming convention."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeAlias

from code4logic.logic.formula import (
    Atom,
    Constant,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Term,
    Variable,
    conjoin,
    disjoin,
)

Example: TypeAlias = tuple[str, Formula]
Sense: TypeAlias = Callable[[Term], Formula]
"""What a phrase says of its subject."""

X, Y, Z = Variable("x"), Variable("y"), Variable("z")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def camel(words: str) -> str:
    return "".join(capital(word) for word in re.split("[ -]", words))


def lower_camel(words: str) -> str:
    name = camel(words)
    return name[0].lower() + name[1:]


def constant(words: str) -> Constant:
    return Constant(lower_camel(words))


def atom(words: str, *arguments: Term) -> Atom:
    return Atom(camel(words), arguments)


def holds(words: str, *others: Term) -> Sense:
    return lambda subject: atom(words, subject, *others)


def fails(sense: Sense) -> Sense:
    return lambda subject: Not(sense(subject))


def both(*parts: Formula | None) -> Formula:
    """The conjunction of the parts that are there."""
    return conjoin(part for part in parts if part is not None)


def either(*parts: Formula) -> Formula:
    return disjoin(parts)


def every(condition: Formula | None, result: Formula, variable: Variable = X) -> Formula:
    return ForAll(variable.name, result if condition is None else Implies(condition, result))


def some(condition: Formula | None, result: Formula, variable: Variable = X) -> Formula:
    return Exists(variable.name, both(condition, result))


def inner(subject: Term) -> Variable:
    """The variable for a quantifier inside a phrase about `subject`."""
    return Z if subject == Y else Y if subject == X else X
