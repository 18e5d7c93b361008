"""TPTP: `fof`, or the typed `tff` where there are numbers, which `fof` has no meaning for."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import get_args

from code4logic.errors import InputError
from code4logic.logic.export.naming import Names, escape
from code4logic.logic.export.numbers import has_arithmetic, real_texts, refuse_sums
from code4logic.logic.formula import (
    And,
    Arithmetic,
    Atom,
    Calculation,
    Comparison,
    Date,
    DateTime,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    IsWhole,
    Node,
    Not,
    Number,
    Operation,
    Or,
    Shift,
    TimeOfDay,
    Truth,
    Variable,
    Xor,
)
from code4logic.logic.sorts import Sort, infer_sorts
from code4logic.logic.terms.arithmetic import as_step, magnitude, number_of
from code4logic.logic.terms.measures import in_plain_numbers
from code4logic.logic.walk import Symbol, children, close, signature, symbol_of, walk

_CONNECTIVES = {And: " & ", Or: " | ", Xor: " <~> ", Implies: " => ", Iff: " <=> "}
_DEFINED = {"<": "$less", "≤": "$lesseq", ">": "$greater", "≥": "$greatereq"} | {
    "+": "$sum",
    "-": "$difference",
    "*": "$product",
    "/": "$quotient",
    "floor": "$floor",
    "ceil": "$ceiling",
}
_PICKED = "[X: $real, Y: $real] : (($less(X, Y) => @(X, Y) = {}) & (~ $less(X, Y) => @(X, Y) = {}))"
_LACKING = {  # TPTP has no minimum or maximum, and its $round takes a half to the even number
    "min": _PICKED.format("X", "Y"),
    "max": _PICKED.format("Y", "X"),
    "round": "[X: $real] : (($less(X, 0.0) => @(X) = $ceiling($difference(X, 0.5))) "
    "& (~ $less(X, 0.0) => @(X) = $floor($sum(X, 0.5))))",
}
_TYPES = dict.fromkeys(get_args(Sort), "$real") | {"thing": "$i"}


def to_tptp(formula: Formula) -> str:
    """The formula as an axiom.

    >>> from code4logic.logic.syntax.parser import parse
    >>> print(to_tptp(parse("∀x (Dog(x) → Like(x, rex))")))
    fof(formula, axiom, ! [X] : ('Dog'(X) => 'Like'(X, rex))).
    """
    return "\n".join(_lines([("formula, axiom", formula)]))


def to_tptp_problem(premises: Sequence[Formula], conjecture: Formula | None) -> str:
    """A whole problem file."""
    entries = [(f"premise_{i}, axiom", premise) for i, premise in enumerate(premises, 1)]
    if conjecture is not None:
        entries.append(("claim, conjecture", conjecture))
    return "".join(line + "\n" for line in _lines(entries))


def _lines(entries: list[tuple[str, Formula]]) -> Iterator[str]:
    refuse_sums([formula for _, formula in entries], "TPTP")
    formulas = in_plain_numbers([close(formula) for _, formula in entries])
    labels = [label for label, _ in entries]
    labels += [f"amount_{i}, axiom" for i in range(1, len(formulas) - len(entries) + 1)]
    writer = _TptpWriter(formulas)
    for number, symbol in enumerate(signature(*formulas) if writer.typed else (), 1):
        yield f"tff(symbol_{number}, type, {writer.declaration(symbol)})."
    used = {n.name for formula in formulas for n in walk(formula) if isinstance(n, Operation)}
    for lacking in sorted(_LACKING.keys() & used):
        name, places = (
            writer.operation(lacking),
            "$real" if lacking == "round" else "($real * $real)",
        )
        yield f"tff({lacking}_type, type, {name}: {places} > $real)."
        yield f"tff({lacking}_meaning, axiom, ! {_LACKING[lacking].replace('@', name)})."
    for label, formula in zip(labels, formulas, strict=True):
        yield f"{'tff' if writer.typed else 'fof'}({label}, {writer.whole(formula)})."


def _spell(name: str) -> str:
    """Quotes hold any printable ASCII. A `$` stays out, since provers own the names it starts."""
    return escape(name, r"""[^ -~]|\\|^[-$"'0-9]""")


def _spell_variable(name: str) -> str:
    return name[0].upper() + name[1:] if re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) else "X"


class _TptpWriter:
    def __init__(self, formulas: list[Formula]) -> None:
        self.typed = any(map(has_arithmetic, formulas))
        self.sorts = infer_sorts(formulas)
        self.symbols = Names(_spell, _spell_variable)
        self.variables = Names(_spell, _spell_variable)
        self.binders: Iterator[Sort] = iter(())

    def name(self, symbol: Symbol) -> str:
        name = self.symbols.symbol(symbol)
        return name if re.fullmatch(r"[a-z]\w*", name) else "'" + name.replace("'", r"\'") + "'"

    def operation(self, name: str) -> str:
        return self.symbols.name((name,), name) if name in _LACKING else _DEFINED[name]

    def calculation(self, term: Calculation) -> str:
        step, left, right = as_step(term)
        if step == "months":
            raise InputError(
                "TPTP has no calendar, so it cannot move a date by months or years: smtlib can"
            )
        name, first = self.operation(step), self.show(left)
        if step not in ("round", "floor", "ceil"):
            return f"{name}({first}, {self.show(right)})"
        assert isinstance(right, Number)
        if not right.value:
            return f"{name}({first})"
        scale = self.show(number_of(Fraction(10) ** int(magnitude(right))))
        return f"$quotient({name}($product({first}, {scale})), {scale})"

    def declaration(self, symbol: Symbol) -> str:
        result = "$o" if symbol.kind == "predicate" else _TYPES[self.sorts.result(symbol)]
        places = " * ".join(_TYPES[sort] for sort in self.sorts.arguments(symbol))
        domain = f"({places}) > " if symbol.arity > 1 else f"{places} > " if places else ""
        return f"{self.name(symbol)}: {domain}{result}"

    def whole(self, formula: Formula) -> str:
        self.binders = iter(self.sorts.binders(formula))
        return self.show(formula)

    def unit(self, formula: Node) -> str:
        text = self.show(formula)
        return text if isinstance(formula, Atom | Truth | Not | ForAll | Exists) else f"({text})"

    def applied(self, head: str, node: Node) -> str:
        listed = ", ".join(map(self.show, children(node)))
        return f"{head}({listed})" if listed else head

    def show(self, node: Node) -> str:
        match node:
            case Variable(name):
                return self.variables.variable(name)
            case Number() | Date() | DateTime() | TimeOfDay():
                text, *under = real_texts(node)
                return f"$quotient({text}, {under[0]})" if under else text
            case Arithmetic() | Operation() | Shift():
                return self.calculation(node)
            case Truth(value):
                return "$true" if value else "$false"
            case Comparison("=" | "≠" as sign, left, right):
                return f"{self.show(left)} {'=' if sign == '=' else '!='} {self.show(right)}"
            case Comparison(sign):
                return self.applied(_DEFINED[sign], node)
            case IsWhole():
                return self.applied("$is_int", node)
            case _ if symbol := symbol_of(node):
                return self.applied(self.name(symbol), node)
            case Not(body):
                return f"~ {self.unit(body)}"
            case ForAll(variable, body) | Exists(variable, body):
                bound = self.variables.variable(variable)
                bound += f": {_TYPES[next(self.binders)]}" if self.typed else ""
                return f"{'!' if isinstance(node, ForAll) else '?'} [{bound}] : {self.unit(body)}"
        return _CONNECTIVES[type(node)].join(map(self.unit, children(node)))
