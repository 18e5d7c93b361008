"""Terms and formulas as immutable trees. `str()` gives the Unicode notation."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import ClassVar, Literal, TypeAlias

MAX_DEPTH = 200
"""The deepest nesting that any reader accepts. Code may recurse over a tree this deep."""

Comparator: TypeAlias = Literal["=", "≠", "<", "≤", ">", "≥"]
Operator: TypeAlias = Literal["+", "-", "*", "/"]
OperationName: TypeAlias = Literal["min", "max", "round", "floor", "ceil"]

MIRRORED: dict[str, Comparator] = {"=": "=", "≠": "≠", "<": ">", ">": "<", "≤": "≥", "≥": "≤"}
"""The sign that says the same with the sides swapped."""
OPPOSITE: dict[str, Comparator] = {"=": "≠", "≠": "=", "<": "≥", "≥": "<", ">": "≤", "≤": ">"}
"""The sign that holds exactly when this one fails."""


class Printable:
    __slots__ = ()
    printer: ClassVar[Callable[..., str]]
    """The printer is built on these classes, so the package supplies it when it is imported."""

    def __str__(self) -> str:
        return Printable.printer(self)


@dataclass(frozen=True, slots=True)
class Variable(Printable):
    name: str


@dataclass(frozen=True, slots=True)
class Constant(Printable):
    name: str


@dataclass(frozen=True, slots=True)
class Number(Printable):
    """An exact real number."""

    value: Decimal
    exact: Fraction | None = field(default=None, compare=False, repr=False, kw_only=True)
    """Where `value` is rounded, as for 20 minutes in hours: the number that is calculated with."""


@dataclass(frozen=True, slots=True)
class Amount(Printable):
    """A number with its unit. `logic.terms.measures` makes it a plain number for the solver."""

    value: Decimal
    unit: str


@dataclass(frozen=True, slots=True)
class Date(Printable):
    value: datetime.date


@dataclass(frozen=True, slots=True)
class DateTime(Printable):
    value: datetime.datetime


@dataclass(frozen=True, slots=True)
class TimeOfDay(Printable):
    value: datetime.timedelta
    """Since midnight."""


@dataclass(frozen=True, slots=True)
class Function(Printable):
    """A function applied to at least one term."""

    name: str
    arguments: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Arithmetic(Printable):
    operator: Operator
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Operation(Printable):
    """What a `Function` of this name is where its arguments are numbers."""

    name: OperationName
    arguments: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Shift(Printable):
    """A date or time, moved by `count` of a unit of time. Months go by the calendar."""

    operator: Literal["+", "-"]
    start: Term
    count: Term
    unit: str


@dataclass(frozen=True, slots=True)
class Sum(Printable):
    """Of a term, over the named individuals that meet a condition. A count is a sum of ones."""

    variable: str
    condition: Formula
    term: Term = Number(Decimal(1))

    @property
    def is_count(self) -> bool:
        return self.term == Number(Decimal(1))


@dataclass(frozen=True, slots=True)
class Summand(Printable):
    """One individual's part in a `Sum`: the term if the condition holds, or else 0."""

    condition: Formula
    term: Term


@dataclass(frozen=True, slots=True)
class Truth(Printable):
    value: bool


@dataclass(frozen=True, slots=True)
class Atom(Printable):
    """A predicate applied to terms, or a proposition if there are none."""

    name: str
    arguments: tuple[Term, ...] = ()


class IsWhole(Atom):
    """That its one argument is an integer. Only a vocabulary says this: no text parses to it."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Comparison(Printable):
    operator: Comparator
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Not(Printable):
    body: Formula


@dataclass(frozen=True, slots=True)
class And(Printable):
    """Two or more conjuncts. A conjunction among them is flattened into this one."""

    parts: tuple[Formula, ...]

    def __post_init__(self) -> None:
        _flatten(self)


@dataclass(frozen=True, slots=True)
class Or(Printable):
    """Two or more disjuncts. A disjunction among them is flattened into this one."""

    parts: tuple[Formula, ...]

    def __post_init__(self) -> None:
        _flatten(self)


@dataclass(frozen=True, slots=True)
class Xor(Printable):
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class Implies(Printable):
    premise: Formula
    conclusion: Formula


@dataclass(frozen=True, slots=True)
class Iff(Printable):
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class ForAll(Printable):
    variable: str
    body: Formula


@dataclass(frozen=True, slots=True)
class Exists(Printable):
    variable: str
    body: Formula


Magnitude: TypeAlias = Number | Date | DateTime | TimeOfDay
"""A literal that the solver calculates with."""
Calculation: TypeAlias = Arithmetic | Operation | Shift
Binder: TypeAlias = ForAll | Exists | Sum
Term: TypeAlias = Variable | Constant | Function | Magnitude | Amount | Calculation | Sum | Summand
Formula: TypeAlias = (
    Truth | Atom | Comparison | Not | And | Or | Xor | Implies | Iff | ForAll | Exists
)
Node: TypeAlias = Term | Formula


def _flatten(node: And | Or) -> None:
    parts: list[Formula] = []
    for part in node.parts:
        if isinstance(part, And | Or) and type(part) is type(node):
            parts.extend(part.parts)
        else:
            parts.append(part)
    if len(parts) < 2:
        raise ValueError(f"{type(node).__name__} needs at least two parts")
    object.__setattr__(node, "parts", tuple(parts))


def conjoin(formulas: Iterable[Formula]) -> Formula:
    """The conjunction of any number of formulas."""
    parts = tuple(formulas)
    return And(parts) if len(parts) > 1 else parts[0] if parts else Truth(True)


def disjoin(formulas: Iterable[Formula]) -> Formula:
    """The disjunction of any number of formulas."""
    parts = tuple(formulas)
    return Or(parts) if len(parts) > 1 else parts[0] if parts else Truth(False)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    """The parts of a conjunction, or else the formula alone."""
    return formula.parts if isinstance(formula, And) else (formula,)
