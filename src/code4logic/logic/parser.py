"""Text in any notation to a formula."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from code4logic.errors import InputError, ParseError
from code4logic.logic.formula import (
    MAX_DEPTH,
    And,
    Arithmetic,
    Atom,
    Comparison,
    Constant,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    Not,
    Number,
    Or,
    Term,
    Truth,
    Variable,
    Xor,
    conjoin,
)
from code4logic.logic.lexer import QUANTIFIERS, TOO_DEEP, tokenize
from code4logic.logic.names import literal
from code4logic.logic.walk import formula_warnings, walk
from code4logic.settings import Notation

MAX_LENGTH = 1_000_000

_HINT = "this looks like textbook notation: add --notation textbook"
_TEXTBOOK_ATOM = re.compile(r"(?:[A-Z](?:[a-z]|[a-c]{2,3}|[x-z]{2,3}|[a-c]x|[xy][a-c]) ?)+")
_CONNECTIVES: dict[str, type[Iff | Implies | Xor]] = {"IFF": Iff, "IMPLIES": Implies, "XOR": Xor}

_Parsed: TypeAlias = Any  # a lark Tree or Token


@dataclass(frozen=True, slots=True)
class Reading:
    """A formula, and what was doubtful in the text that it was read from."""

    formula: Formula
    warnings: tuple[str, ...]


def parse(text: str, *, notation: Notation = "standard") -> Formula:
    """Read a formula, or raise ParseError.

    >>> print(parse("all x.(Dog(x) -> exists y.Own(y, x))"))
    ∀x (Dog(x) → ∃y Own(y, x))
    """
    return _build(text, notation, widen=True)[0]


def read(text: str, *, notation: Notation = "standard", widen: bool = True) -> Reading:
    """`parse`, with warnings. Unless `widen`, a variable past its quantifier's unit is an error."""
    formula, widened = _build(text, notation, widen)
    warnings = [
        f"the quantifier of {name} was taken to reach the end of its bracket: "
        "add brackets to say what it covers"
        for name in widened
    ]
    if notation == "standard" and any(
        isinstance(node, Atom) and not node.arguments and _TEXTBOOK_ATOM.fullmatch(node.name)
        for node in walk(formula)
    ):
        warnings.append(_HINT)
    return Reading(formula, (*warnings, *formula_warnings(formula)))


class StrayVariableError(ParseError):
    """A variable stands outside its quantifier's scope, and widening was not allowed."""


def _build(text: str, notation: Notation, widen: bool) -> tuple[Formula, list[str]]:
    if notation not in ("standard", "textbook"):
        raise InputError(f"the notation is standard or textbook, not {notation}")
    if len(text) > MAX_LENGTH:
        raise ParseError(f"the formula is over {MAX_LENGTH:,} characters long", text, 0)
    try:
        tokens = tokenize(text, notation)
        builder = _Builder(text, widen)
        formula = builder.formula(_tree(text, tokens), 0)
        short = builder.too_short
        if short:
            formula = _Builder(text, widen).formula(_tree(text, list(_widen(tokens, short))), 0)
    except ParseError as error:
        if notation == "standard" and type(error) is ParseError and _is_textbook(text):
            raise ParseError(f"{error.message}; {_HINT}", text, error.position) from None
        raise
    return formula, list(dict.fromkeys(token[1:] for token in short.values()))


def _is_textbook(text: str) -> bool:
    if re.search(r"[⊃≡]|/\\|\\/", text):
        return True
    try:
        _build(text, "textbook", widen=True)
    except ParseError:
        return False
    return not re.search("[a-z]{4}", text)


class _NoLexer(Lexer):
    """Tokens are fed to the parser from outside."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, *_: object) -> Iterator[Token]:
        return iter(())


@cache
def _lark() -> Lark:
    grammar = files("code4logic.logic").joinpath("grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer=_NoLexer)


def _tree(text: str, tokens: list[Token]) -> _Parsed:
    if not tokens:
        raise ParseError("the formula is empty", text, 0)
    parser = _lark().parse_interactive("")
    try:
        for token in tokens:
            parser.feed_token(token)
        return parser.feed_token(tokens[-1].update("$END", ""))
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise ParseError("the formula ends too early", text, len(text.rstrip())) from None
        start, end = error.token.start_pos or 0, error.token.end_pos
        wanted = "a name or a formula" if "NAME" in error.expected else "a connective"
        raise ParseError(f"expected {wanted}, not {text[start:end][:40]}", text, start) from None


def _widen(tokens: list[Token], short: dict[int, Token]) -> Iterator[Token]:
    """Bracket everything from each quantifier that fell short to the end of its own bracket."""
    added = [0]
    for token in tokens:
        if token.type in ("OPEN", "ARGUMENTS"):
            added.append(0)
        elif token.type == "CLOSE":
            yield from [token] * added.pop()
        yield token
        if token.type in QUANTIFIERS and id(token) in short:
            added[-1] += 1
            yield token.update("OPEN", "(")
    yield from [tokens[-1].update("CLOSE", ")")] * added.pop()


class _Builder:
    """Makes lark's tree a formula, telling terms from formulas and variables from constants."""

    def __init__(self, text: str, widen: bool) -> None:
        self.text = text
        self.widen = widen
        self.bound: Counter[str] = Counter()
        self.ended: list[dict[str, Token]] = [{}]  # per open bracket, quantifiers already left
        self.too_short: dict[int, Token] = {}

    def error(self, message: str, node: _Parsed) -> ParseError:
        while isinstance(node, Tree):
            node = next((c for c in node.children if isinstance(c, Token)), node.children[0])
        return ParseError(message, self.text, node.start_pos)

    def formula(self, node: _Parsed, depth: int) -> Formula:
        if depth > MAX_DEPTH:
            raise self.error(TOO_DEEP, node)
        if isinstance(node, Token):
            if node.type in ("TRUE", "FALSE"):
                return Truth(node.type == "TRUE")
            if node.type in ("NAME", "QUOTED"):
                return Atom(str(node))
            raise self.error("expected a formula here, not a term", node)
        parts = node.children
        match node.data:
            case "bracket":
                self.ended.append({})
                inner = self.formula(parts[1], depth)
                self.ended.pop()
                return inner
            case "application":
                return Atom(str(parts[0]), self.terms(parts[2:-1:2], depth + 1))
            case "connective":
                left, right = self.formula(parts[0], depth + 1), self.formula(parts[2], depth + 1)
                if parts[1].type == "IMPLIED":
                    return Implies(right, left)
                return _CONNECTIVES[parts[1].type](left, right)
            case "conjunction" | "disjunction":
                kind = And if node.data == "conjunction" else Or
                return kind(tuple([self.formula(part, depth + 1) for part in parts[::2]]))
            case "negation":
                body = parts[1]
                if parts[0] == "-" and isinstance(body, Tree) and _is_order(body):
                    raise self.error("write ¬(…) for a negation, or 0 - … for a minus sign", node)
                return Not(self.formula(body, depth + 1))
            case "quantified":
                return self.quantified(parts[0], parts[1], depth)
            case "comparison":
                terms = self.terms(parts[::2], depth + 1)
                links = zip(parts[1::2], terms, terms[1:], strict=False)
                return conjoin(Comparison(sign.value, left, right) for sign, left, right in links)
        raise self.error("expected a formula here, not a term", node)

    def quantified(self, sign: Token, body: _Parsed, depth: int) -> Formula:
        name = sign[1:]
        self.bound.update({name: 1, str(sign): 1})
        inner = self.formula(body, depth + 1)
        self.bound.subtract({name: 1, str(sign): 1})
        self.ended[-1][name] = sign
        return ForAll(name, inner) if sign.type == "FORALL" else Exists(name, inner)

    def terms(self, nodes: list[_Parsed], depth: int) -> tuple[Term, ...]:
        return tuple([self.term(node, depth) for node in nodes])

    def term(self, node: _Parsed, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise self.error(TOO_DEEP, node)
        if isinstance(node, Token):
            return self.leaf(node)
        parts = node.children
        match node.data:
            case "bracket":
                return self.term(parts[1], depth)
            case "application" if len(parts) == 3:
                return Constant(str(parts[0]))
            case "application":
                return Function(str(parts[0]), self.terms(parts[2:-1:2], depth + 1))
            case "arithmetic":
                return Arithmetic(parts[1].value, *self.terms(parts[::2], depth + 1))
            case "negative":
                return Arithmetic("-", Number(Decimal(0)), self.term(parts[1], depth + 1))
        raise self.error("expected a term here: a formula cannot be an argument", node)

    def leaf(self, token: Token) -> Term:
        name = str(token)
        if token.type == "LITERAL":
            try:
                return literal(name)
            except ValueError:
                raise self.error("there is no such date", token) from None
        if token.type in ("TRUE", "FALSE"):
            raise self.error("expected a term here, not a truth value", token)
        if token.type == "QUOTED":
            return Variable(name) if self.bound['"' + name] else Constant(name)
        if self.bound[name]:
            return Variable(name)
        if sign := next((ended[name] for ended in reversed(self.ended) if name in ended), None):
            if not self.widen:
                message = f"stray variable: this {name} is outside the scope of its quantifier"
                raise StrayVariableError(message, self.text, token.start_pos or 0)
            self.too_short[id(sign)] = sign
        return Variable(name) if token.type == "VARIABLE" else Constant(name)


def _is_order(node: Tree[Token]) -> bool:
    return node.data == "comparison" and node.children[1] not in ("=", "≠")
