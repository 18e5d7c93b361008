"""SMT-LIB 2: a script that declares a formula's symbols and asserts it."""

import re
from typing import get_args

from code4logic.logic.export.naming import Names, escape
from code4logic.logic.export.numbers import FIRST_DAY, has_arithmetic, real_texts, refuse_sums
from code4logic.logic.formula import (
    And,
    Arithmetic,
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
    conjoin,
)
from code4logic.logic.sorts import Sort, infer_sorts
from code4logic.logic.terms.arithmetic import as_step
from code4logic.logic.terms.measures import in_plain_numbers
from code4logic.logic.terms.smt import step_text
from code4logic.logic.walk import Symbol, children, close, signature, symbol_of, walk

_CONNECTIVES = {Not: "not", And: "and", Or: "or", Xor: "xor", Implies: "=>", Iff: "="}
_SIGNS = {"≠": "distinct", "≤": "<=", "≥": ">="}
_SORTS = dict.fromkeys(get_args(Sort), "Real") | {"thing": "Thing"}

# Bars do not help with these: `|and|` is `and`. They are the standard's own words, those of the
# theories in use, and those that Z3 and cvc5 add.
_RESERVED = frozenset(
    """BINARY DECIMAL HEXADECIMAL NUMERAL STRING Bool Int Real Thing as exists forall lambda let
    match par assert echo exit include pop push reset simplify true false not and or xor distinct
    ite abs div mod divisible to_real to_int is_int div_total mod_total iand piand const if iff
    implies equals equiv rem div0 mod0 rem0 pi euler exp sqrt sin cos tan sec csc cot asin acos atan
    arcsin arccos arctan arcsec arccsc arccot sinh cosh tanh asinh acosh atanh select store is
    update tuple at-most at-least pbeq pbge pble root-obj partial-order linear-order tree-order
    piecewise-linear-order transitive-closure pattern choice""".split()  # noqa: SIM905
)


def to_smtlib(formula: Formula) -> str:
    """
    >>> from code4logic.logic.syntax.parser import parse
    >>> print(to_smtlib(parse("age(ruth) ≥ 65")))
    (set-logic UFNRA)
    (declare-sort Thing 0)
    (declare-fun age (Thing) Real)
    (declare-fun ruth () Thing)
    (assert (>= (age ruth) 65.0))
    (check-sat)
    """
    refuse_sums([formula], "SMT-LIB")
    formula = conjoin(in_plain_numbers([close(formula)]))
    writer = _SmtLibWriter(formula)
    integers = any(isinstance(node, IsWhole | Operation | Shift) for node in walk(formula))
    numbers = "AUFNIRA" if integers else "UFNRA"
    return "\n".join(
        [
            f"(set-logic {numbers if has_arithmetic(formula) else 'UF'})",
            "(declare-sort Thing 0)",
            *map(writer.declaration, signature(formula)),
            f"(assert {writer.show(formula)})",
            "(check-sat)",
        ]
    )


def _spell(name: str) -> str:
    name = escape(name, r"[^A-Za-z0-9_ '-]|^-")
    return f"{name}_" if name in _RESERVED or name == "_" else name


def _barred(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z_]\w*", name) else f"|{name}|"


class _SmtLibWriter:
    def __init__(self, formula: Formula) -> None:
        self.sorts = infer_sorts([formula])
        self.binders = iter(self.sorts.binders(formula))
        self.names = Names(_spell, _spell)

    def declaration(self, symbol: Symbol) -> str:
        places = " ".join(_SORTS[sort] for sort in self.sorts.arguments(symbol))
        result = "Bool" if symbol.kind == "predicate" else _SORTS[self.sorts.result(symbol)]
        return f"(declare-fun {_barred(self.names.symbol(symbol))} ({places}) {result})"

    def show(self, node: Node) -> str:
        match node:
            case Variable(name):
                return _barred(self.names.variable(name))
            case Number() | Date() | DateTime() | TimeOfDay():
                text, *under = real_texts(node)
                text = f"(- {text[1:]})" if text.startswith("-") else text
                return f"(/ {text} {under[0]})" if under else text
            case Arithmetic() | Operation() | Shift():
                step, left, right = as_step(node)
                return step_text(step, self.show(left), self.show(right), right, FIRST_DAY)
            case Truth(value):
                return str(value).lower()
            case ForAll(variable, body) | Exists(variable, body):
                bound = f"{_barred(self.names.variable(variable))} {_SORTS[next(self.binders)]}"
                return f"({type(node).__name__.lower()} (({bound})) {self.show(body)})"
            case IsWhole():
                head = "is_int"
            case _ if symbol := symbol_of(node):
                head = _barred(self.names.symbol(symbol))
            case Comparison(sign):
                head = _SIGNS.get(sign, sign)
            case _:
                head = _CONNECTIVES[type(node)]
        listed = " ".join(map(self.show, children(node)))
        return f"({head} {listed})" if listed else head
