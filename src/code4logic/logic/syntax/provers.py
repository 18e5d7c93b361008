"""Formulas as NLTK and Prover9 read them."""

import re
from functools import cache
from importlib.resources import files
from itertools import accumulate

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from code4logic.errors import ParseError
from code4logic.logic.formula import (
    MAX_DEPTH,
    Atom,
    Comparison,
    Constant,
    Exists,
    ForAll,
    Formula,
    Function,
    Term,
    Variable,
)
from code4logic.logic.syntax.builder import Builder, Parsed
from code4logic.logic.syntax.lexer import TOO_DEEP
from code4logic.logic.syntax.numerals import Use
from code4logic.logic.syntax.scanner import LAMBDA, NO_LAMBDA
from code4logic.logic.walk import close, free_variables
from code4logic.settings import Notation

PROVERS: dict[Notation, str] = {"nltk": "NLTK", "prover9": "Prover9"}

_FREE = {"nltk": re.compile(r"[a-z]\d*"), "prover9": re.compile(r"[u-z].*")}
_COMMAND = re.compile(r"\s*(?:(?:formulas|clauses|set|clear|assign|op)\(.*\)\s*\.|end_of_list)")
_CHAINING = ("IFF", "IMPLIES", "IMPLIED", "OPERATOR", "COMPARE")


def read_as(text: str, prover: Notation) -> Formula:
    """Raises ParseError. An open formula is closed for Prover9, where that is the custom."""
    formula = read_open(text, prover)
    if prover == "prover9" and len(free_variables(formula)) > MAX_DEPTH:
        raise ParseError(TOO_DEEP, text, 0)
    return close(formula) if prover == "prover9" else formula


def read_open(text: str, prover: Notation) -> Formula:
    if prover == "prover9" and _COMMAND.match(text):
        message = "this is a command of Prover9: give the assumptions alone, and a goal as --claim"
        raise ParseError(message, text, 0)
    if max(accumulate((c == "(") - (c == ")") for c in text), default=0) > MAX_DEPTH:
        raise ParseError(TOO_DEEP, text, 0)
    try:
        return _ProverBuilder(text, prover).formula(_lark(prover).parse(text), 0)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        message = f"{text[at]!r} has no meaning here in {PROVERS[prover]}"
        raise ParseError(NO_LAMBDA if LAMBDA.match(text, at) else message, text, at) from None
    except UnexpectedToken as error:
        token = error.token
        if token.type == "$END":
            raise ParseError("the formula ends too early", text, len(text.rstrip())) from None
        wanted = "a name or a formula" if "NAME" in error.expected else "a connective"
        message = f"expected {wanted}, not {token[:40]}"
        if token.type in _CHAINING and "NAME" not in error.expected:
            message = f"{PROVERS[prover]} needs brackets to say how this {token} groups"
        raise ParseError(message, text, token.start_pos or 0) from None


@cache
def _lark(prover: Notation) -> Lark:
    grammar = files("code4logic.logic.syntax").joinpath(f"{prover}.lark").read_text("utf-8")
    unquote = {"QUOTED": lambda token: token.update(value=token[1:-1])}
    return Lark(grammar, parser="lalr", keep_all_tokens=True, lexer_callbacks=unquote)


class _ProverBuilder(Builder):
    """Neither has arithmetic: a number is a name, an operator a function, an order a predicate."""

    def __init__(self, text: str, prover: Notation) -> None:
        super().__init__(text, widen=False)
        self.prover = prover

    def formula(self, node: Parsed, depth: int) -> Formula:
        match node:
            case Tree(data="comparison", children=[left, Token() as sign, right]):
                terms = self.terms([left, right], depth + 1)
                if "<" in sign or ">" in sign:
                    return Atom(str(sign), terms)
                return Comparison("≠" if sign == "!=" else "=", *terms)
            case Tree(data="negation", children=[sign, Tree(data="comparison")]):
                raise self.error(f"in NLTK, {sign} binds tighter than =: add brackets", node)
            case Token(type="NAME") as name:
                self.first_order(name)
            case Tree(data="application", children=[name, *_]):
                self.first_order(name)
        return super().formula(node, depth)

    def first_order(self, name: Parsed) -> None:
        if name.type == "NAME" and self.bound[name]:
            raise self.error(f"{name} is a variable, and cannot be a predicate or function", name)

    def quantified(self, sign: Token, body: Parsed, depth: int) -> Formula:
        word, *names = sign.replace(".", " ").split()
        letters = r"[A-Za-z]\d*" if sign.endswith(".") else r"[a-z]\d*"
        if self.prover == "nltk" and not all(re.fullmatch(letters, name) for name in names):
            raise self.error("in NLTK, a variable is one letter, and a dot follows the last", sign)
        self.bound.update(names)
        formula = self.formula(body, depth + len(names))
        self.bound.subtract(names)
        for name in reversed(names):
            formula = (ForAll if word.endswith("all") else Exists)(name, formula)
        return formula

    def term(self, node: Parsed, depth: int, use: Use = "calculated") -> Term:
        kind = node.data if isinstance(node, Tree) and depth <= MAX_DEPTH else None
        if kind == "application":
            self.first_order(node.children[0])
        elif kind in ("operation", "negation") and self.prover == "prover9":
            parts = list(node.children)
            return Function(str(parts.pop(kind == "operation")), self.terms(parts, depth + 1))
        return super().term(node, depth)

    def is_sum(self, head: Token, arguments: list[Parsed]) -> bool:
        return False

    def leaf(self, token: Token, use: Use) -> Term:
        if token.type != "NAME":
            return super().leaf(token, "argument")
        variable = self.bound[token] or _FREE[self.prover].fullmatch(token)
        return Variable(str(token)) if variable else Constant(str(token))
