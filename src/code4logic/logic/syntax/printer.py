"""Formulas as Unicode, ASCII and LaTeX text. The parser reads each back to the same tree."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from code4logic.logic.durations import unshifted
from code4logic.logic.formula import (
    Amount,
    And,
    Arithmetic,
    Atom,
    Binder,
    Comparison,
    Constant,
    Date,
    DateTime,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    Node,
    Not,
    Number,
    Operation,
    Or,
    Shift,
    Sum,
    Summand,
    TimeOfDay,
    Truth,
    Variable,
    Xor,
)
from code4logic.logic.names import SUMS, is_plain, literal_text, reads_as_condition
from code4logic.logic.quantities import amount_named, quantity_text
from code4logic.logic.walk import children, free_variables, walk

_SIGNS = {And: "∧", Or: "∨", Xor: "⊕", Implies: "→", Iff: "↔", ForAll: "∀", Exists: "∃"}
_STRENGTH = {"↔": 1, "→": 2, "⊕": 3, "∨": 4, "∧": 5, "+": 7, "-": 7, "*": 8, "/": 8}
_TIGHTEST = 9


@dataclass(frozen=True)
class _Style:
    signs: Mapping[str, str]
    name: Callable[[str], str] = str
    space: str = " "


def _latex_name(name: str) -> str:
    if re.fullmatch("[A-Za-z]", name):
        return name
    escaped = re.sub(
        r"([#$%&_{}])|[\\^~]", lambda m: rf"\{m[1]}" if m[1] else rf"\char{ord(m[0])}{{}}", name
    )
    return rf"\mathrm{{{escaped}}}" if re.fullmatch(r"\w+", name, re.A) else rf"\text{{{escaped}}}"


_UNICODE = _Style({})
_ASCII = _Style(
    {"∧": "&", "∨": "|", "⊕": "^", "→": "->", "↔": "<->", "¬": "~", "∀": "forall ", "∃": "exists "}
    | {"≠": "!=", "≤": "<=", "≥": ">="}
)
_LATEX = _Style(
    {"∧": r"\land", "∨": r"\lor", "⊕": r"\oplus", "→": r"\rightarrow", "↔": r"\leftrightarrow"}
    | {"¬": r"\neg ", "∀": r"\forall ", "∃": r"\exists ", "≠": r"\neq", "≤": r"\leq", "≥": r"\geq"}
    | {"*": r"\cdot", "True": r"\top", "False": r"\bot", "$": r"\$"},
    _latex_name,
    r"\, ",
)


def to_unicode(node: Node, bound: frozenset[str] = frozenset()) -> str:
    """`bound` are the variables of the quantifiers around a part of a formula."""
    return _Printer(node, _UNICODE).show(node, bound)


def to_ascii(node: Node) -> str:
    """With ASCII connectives. Names keep their letters."""
    return _Printer(node, _ASCII).show(node, frozenset())


def to_latex(node: Node) -> str:
    """For math mode, with amsmath."""
    return _Printer(node, _LATEX).show(node, frozenset())


def _strength(node: Node) -> int:
    sign = node.operator if isinstance(node, Arithmetic | Shift) else _SIGNS.get(type(node), "")
    return _STRENGTH.get(sign, _TIGHTEST)


class _Printer:
    def __init__(self, root: Node, style: _Style) -> None:
        self.style = style
        self.free = free_variables(root)
        self.binders = {n.variable for n in walk(root) if isinstance(n, Binder)}

    def sign(self, sign: str) -> str:
        return self.style.signs.get(sign, sign)

    def name(self, name: str, plain: bool) -> str:
        return self.style.name(name if plain else json.dumps(name, ensure_ascii=False))

    def variable(self, name: str, marked: bool) -> str:
        plain = is_plain(name) and bool(re.fullmatch(r"\w+'*", name))
        return (self.sign("$") if marked or not plain else "") + self.name(name, plain)

    def show(self, node: Node, bound: frozenset[str]) -> str:
        match node:
            case Variable(name):
                return self.variable(name, marked=name not in bound)
            case Constant(name):
                plain = is_plain(name) and name not in self.binders
                return self.name(name, plain and not (name[0].isdigit() and amount_named(name)))
            case Number() | Date():
                text = literal_text(node)
                return self.style.name(text) if isinstance(node, Date) else text
            case Amount() | DateTime() | TimeOfDay():
                return self.style.name(quantity_text(node))
            case Shift():
                return self.show(unshifted(node), bound)
            case Sum():
                return self.sum(node, bound)
            case Summand(condition, term):
                return f"({self.show(term, bound)} if {self.show(condition, bound)}, else 0)"
            case Truth(value):
                return self.sign(str(value))
            case Atom(name, arguments) | Function(name, arguments) | Operation(name, arguments):
                listed = ", ".join([self.show(argument, bound) for argument in arguments])
                plain = is_plain(name) and not (name in SUMS and _is_like_sum(node, bound))
                return self.name(name, plain) + (f"({listed})" if arguments else "")
            case Comparison(operator, left, right):
                return f"{self.show(left, bound)} {self.sign(operator)} {self.show(right, bound)}"
            case Not(body):
                text = self.show(body, bound)
                return self.sign("¬") + (text if _is_unit(body) else f"({text})")
            case ForAll() | Exists():
                return self.quantified(node, bound)
        return self.infix(node, bound)

    def quantified(self, node: ForAll | Exists, bound: frozenset[str]) -> str:
        body = self.show(node.body, bound | {node.variable})
        # After `∀x`, the parser could take these for one more variable, or cut them at a dot.
        confusing = isinstance(node.body, Atom) and re.fullmatch(r"[u-z]|.*\..*", node.body.name)
        if confusing or not _is_unit(node.body):
            body = f"({body})"
        variable = self.variable(node.variable, marked=False)
        text = self.sign(_SIGNS[type(node)]) + variable + self.style.space + body
        return f"({text})" if node.variable in self.free else text

    def sum(self, node: Sum, bound: frozenset[str]) -> str:
        name, inner = node.variable, bound | {node.variable}
        parts = [self.variable(name, marked=False), self.show(node.condition, inner)]
        if isinstance(atom := node.condition, Atom):
            if name not in free_variables(atom):
                parts[1] = f"{self.sign('¬') * 2}{parts[1]}"  # or else it would be a term
            elif not reads_as_condition(name, atom.name, name in bound):
                parts[1] = f"({parts[1]})"
        parts += [] if node.is_count else [self.show(node.term, inner)]
        return f"{self.name('count' if node.is_count else 'sum', True)}({', '.join(parts)})"

    def infix(self, node: Node, bound: frozenset[str]) -> str:
        sign = node.operator if isinstance(node, Arithmetic) else _SIGNS[type(node)]
        shown = []
        for i, part in enumerate(children(node)):
            text = self.show(part, bound)
            chains = i == 0 and isinstance(node, Arithmetic | Xor)
            loose = _strength(part) < _strength(node) + (not chains)
            shown.append(f"({text})" if loose else text)
        return f" {self.sign(sign)} ".join(shown)


def _is_like_sum(node: Node, bound: frozenset[str]) -> bool:
    match node:
        case Function(_, (Variable(name) | Constant(name), Function(head), *_)):
            return reads_as_condition(name, head, name in bound)
    return False


def _is_unit(formula: Formula) -> bool:
    return isinstance(formula, Atom | Truth | Not | ForAll | Exists)
