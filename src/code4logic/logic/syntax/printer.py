"""Formulas as Unicode, ASCII and LaTeX text. The parser reads each back to the same tree."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from code4logic.logic.formula import (
    And,
    Arithmetic,
    Atom,
    Comparison,
    Constant,
    Date,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    Node,
    Not,
    Number,
    Or,
    Truth,
    Variable,
    Xor,
)
from code4logic.logic.names import is_plain, literal_text
from code4logic.logic.walk import children, free_variables, walk

_SIGNS = {And: "∧", Or: "∨", Xor: "⊕", Implies: "→", Iff: "↔", ForAll: "∀", Exists: "∃"}
_STRENGTH = {"↔": 1, "→": 2, "⊕": 3, "∨": 4, "∧": 5, "+": 7, "-": 7, "*": 8}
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
    sign = node.operator if isinstance(node, Arithmetic) else _SIGNS.get(type(node), "")
    return _STRENGTH.get(sign, _TIGHTEST)


class _Printer:
    def __init__(self, root: Node, style: _Style) -> None:
        self.style = style
        self.free = free_variables(root)
        self.binders = {n.variable for n in walk(root) if isinstance(n, ForAll | Exists)}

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
                return self.name(name, is_plain(name) and name not in self.binders)
            case Number() | Date():
                text = literal_text(node)
                return self.style.name(text) if isinstance(node, Date) else text
            case Truth(value):
                return self.sign(str(value))
            case Atom(name, arguments) | Function(name, arguments):
                listed = ", ".join([self.show(argument, bound) for argument in arguments])
                return self.name(name, is_plain(name)) + (f"({listed})" if arguments else "")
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

    def infix(self, node: Node, bound: frozenset[str]) -> str:
        sign = node.operator if isinstance(node, Arithmetic) else _SIGNS[type(node)]
        shown = []
        for i, part in enumerate(children(node)):
            text = self.show(part, bound)
            chains = i == 0 and isinstance(node, Arithmetic | Xor)
            loose = _strength(part) < _strength(node) + (not chains)
            shown.append(f"({text})" if loose else text)
        return f" {self.sign(sign)} ".join(shown)


def _is_unit(formula: Formula) -> bool:
    return isinstance(formula, Atom | Truth | Not | ForAll | Exists)
