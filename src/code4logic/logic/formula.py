"""Terms and formulas as immutable trees. `str()` gives the Unicode notation."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar, Literal, TypeAlias

MAX_DEPTH = 200
"""The deepest nesting that any reader accepts. Code may recurse over a tree this deep."""

Comparator: TypeAlias = Literal["=", "≠", "<", "≤", ">", "≥"]
Operator: TypeAlias = Literal["+", "-", "*"]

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


@dataclass(frozen=True, slots=True)
class Date(Printable):
    value: datetime.date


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


Term: TypeAlias = Variable | Constant | Number | Date | Function | Arithmetic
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
