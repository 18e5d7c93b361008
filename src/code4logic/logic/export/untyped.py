"""Prover9 and NLTK: one syntax but for names and details, and no arithmetic in either."""

import re
from abc import ABC, abstractmethod

from code4logic.logic.durations import unshifted
from code4logic.logic.export.naming import Names, escape
from code4logic.logic.export.numbers import refuse_sums
from code4logic.logic.formula import (
    Amount,
    And,
    Arithmetic,
    Atom,
    Comparison,
    Date,
    DateTime,
    Exists,
    ForAll,
    Formula,
    Function,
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
from code4logic.logic.names import KEYWORDS, is_literal
from code4logic.logic.walk import children, close, symbol_of

_CONNECTIVES = {And: " & ", Or: " | ", Implies: " -> ", Iff: " <-> "}
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "over", "<": "less", "≤": "at_most"}
_CHAIN = 30  # NLTK counts each link of a chain towards its limit on nesting
_MIRRORED = {">": "<", "≥": "≤"}


def to_prover9(formula: Formula) -> str:
    """A line for a `formulas(…)` list of Prover9 or Mace4.

    >>> from code4logic.logic.syntax.parser import parse
    >>> print(to_prover9(parse("∀x (Dog(x) → ¬Bite(x, zoe))")))
    all x (Dog(x) -> -Bite(x, "zoe")).
    """
    return _Prover9().whole(formula) + "."


def to_nltk(formula: Formula) -> str:
    """For `nltk.sem.Expression.fromstring`.

    >>> from code4logic.logic.syntax.parser import parse
    >>> print(to_nltk(parse("∀dog (Dog(dog) → ¬Bite(dog, b))")))
    all x.(Dog(x) -> -Bite(x, b_))
    """
    return _Nltk().whole(formula)


class _UntypedWriter(ABC):
    dot: str
    true: str
    false: str

    def __init__(self) -> None:
        self.names = Names(self.spell, self.spell_variable)

    @abstractmethod
    def spell(self, name: str) -> str: ...

    @abstractmethod
    def spell_variable(self, name: str) -> str: ...

    @abstractmethod
    def enclose(self, name: str, arity: int) -> str: ...

    def whole(self, formula: Formula) -> str:
        refuse_sums([formula], "a language without arithmetic")
        return self.show(close(formula))

    def unit(self, formula: Node, within_prefix: bool = False) -> str:
        """Both languages let a quantifier reach further than it seems to, so bracket it too."""
        text = self.show(formula)
        bare = isinstance(formula, Atom | Not | Xor | Truth)
        return (
            text
            if bare or (within_prefix and isinstance(formula, ForAll | Exists))
            else f"({text})"
        )

    def applied(self, name: str, arguments: tuple[Node, ...]) -> str:
        listed = ", ".join(map(self.show, arguments))
        return self.enclose(name, len(arguments)) + (f"({listed})" if arguments else "")

    def show(self, node: Node) -> str:
        if isinstance(node, IsWhole):
            node = Atom(node.name, node.arguments)
        elif isinstance(node, Operation):
            node = Function(node.name, node.arguments)
        elif isinstance(node, Shift):
            node = unshifted(node)
        if symbol := symbol_of(node):
            return self.applied(self.names.symbol(symbol), children(node))
        match node:
            case Variable(name):
                return self.names.variable(name)
            case Number() | Date() | Amount() | DateTime() | TimeOfDay():
                wanted = re.sub(r"\W", "_", re.sub("^-", "minus_", str(node)))
                return self.applied(self.names.name(node, wanted), ())
            case Truth(value):
                return self.true if value else self.false
            case Comparison("=" | "≠" as sign, left, right):
                return f"{self.show(left)} {'=' if sign == '=' else '!='} {self.show(right)}"
            case Comparison() | Arithmetic():
                plain = _MIRRORED.get(node.operator, node.operator)
                sides = children(node)[:: 1 if plain == node.operator else -1]
                return self.applied(self.names.name((plain,), _OPERATORS[plain]), sides)
            case Not(body):
                text = self.unit(body)
                return f"-({text})" if text.startswith("-") else f"-{text}"
            case Xor(left, right):
                return f"-({self.unit(left)} <-> {self.unit(right)})"
            case ForAll(variable, body) | Exists(variable, body):
                word = "all" if isinstance(node, ForAll) else "exists"
                head = f"{word} {self.names.variable(variable)}{self.dot}"
                text = self.unit(body, within_prefix=True)
                return f"{head}({text})" if text.startswith("-") else head + text
        joint, parts = _CONNECTIVES[type(node)], list(map(self.unit, children(node)))
        while len(parts) > _CHAIN:
            parts = [f"({joint.join(parts[i : i + _CHAIN])})" for i in range(0, len(parts), _CHAIN)]
        return joint.join(parts)


class _Prover9(_UntypedWriter):
    dot, true, false = " ", "$T", "$F"

    def spell(self, name: str) -> str:
        return escape(name, r'[^ -~]|["\\%]')

    def spell_variable(self, name: str) -> str:
        return name if re.fullmatch("[a-uw-z][0-9]*", name) else "x"

    def enclose(self, name: str, arity: int) -> str:
        """Unquoted, a constant that starts with one of u to z would be a variable."""
        reserved = name in (*KEYWORDS, "v", "if", "end_of_list", "label", "answer")
        plain = re.fullmatch(r"[A-Za-z]\w*" if arity else r"[A-Za-t]\w*", name)
        return name if plain and not reserved else f'"{name}"'


class _Nltk(_UntypedWriter):
    dot, true, false = ".", "(all x.(x = x))", "-(all x.(x = x))"

    def spell(self, name: str) -> str:
        """A letter, with or without digits, would be a variable."""
        name = escape(name, r"\W")
        special = name in (*KEYWORDS, "iota") or is_literal(name)
        return f"{name}_" if special or re.fullmatch(r"[A-Za-z]\d*", name) else name

    def spell_variable(self, name: str) -> str:
        return name if re.fullmatch("[a-df-z][0-9]*", name) else "x"

    def enclose(self, name: str, arity: int) -> str:
        return name
