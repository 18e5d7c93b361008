"""Text in any notation to a formula."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import TypeAlias, get_args

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer

from code4logic.errors import InputError, ParseError
from code4logic.logic.formula import Formula, Term
from code4logic.logic.names import TOO_LONG
from code4logic.logic.syntax.builder import Builder, Parsed
from code4logic.logic.syntax.builder import StrayVariableError as StrayVariableError
from code4logic.logic.syntax.lexer import QUANTIFIERS, tokenize
from code4logic.logic.syntax.misreadings import (
    ENGLISH,
    PROSE,
    TEXTBOOK,
    Misreading,
    is_english,
    misreadings,
)
from code4logic.logic.syntax.numerals import parted_numbers
from code4logic.logic.syntax.provers import PROVERS, read_as
from code4logic.logic.terms.operations import with_evident_operations
from code4logic.logic.walk import N, formula_warnings
from code4logic.settings import Notation

MAX_LENGTH = 1_000_000

_Built: TypeAlias = tuple[N, list[str], list[str]]
"""A tree, the variables whose quantifiers were widened, and warnings about its numbers."""

_PRINTED = re.compile("[∀∃¬∧∨⊕→↔≠≤≥]")
_CONTESTED = re.compile(r"[\^*+]|[-=]>")


@dataclass(frozen=True, slots=True)
class Reading:
    """A formula, and what was doubtful in the text that it was read from."""

    formula: Formula
    warnings: tuple[str, ...]
    text: str = field(default="", compare=False)
    misreadings: tuple[Misreading, ...] = field(default=(), compare=False, repr=False)
    """Those of the warnings which say that the text may have been meant otherwise."""


def parse(text: str, *, notation: Notation = "standard") -> Formula:
    """Read a formula, or raise ParseError.

    >>> print(parse("all x.(Dog(x) -> exists y.Own(y, x))"))
    ∀x (Dog(x) → ∃y Own(y, x))
    """
    return _hinted(text, notation, widen=True)[0]


def parse_term(text: str) -> Term:
    """Read a term, or raise ParseError.

    >>> print(parse_term("min(30% * income(ruth), $1,000)"))
    min(30% * income(ruth), $1000)
    """
    _check_length(text)
    return with_evident_operations(_built(text, "standard", True, Builder.term)[0])


def read(text: str, *, notation: Notation = "standard", widen: bool = True) -> Reading:
    """`parse`, with warnings. Unless `widen`, a variable past its quantifier's unit is an error."""
    formula, widened, numeric = _hinted(text, notation, widen)
    warnings = [
        f"the quantifier of {name} was taken to reach the end of its bracket: "
        "add brackets to say what it covers"
        for name in widened
    ]
    warnings += dict.fromkeys(numeric)
    misread = tuple(misreadings(text, formula, notation, bool(widened)))
    warnings += [misreading.message for misreading in misread]
    return Reading(formula, (*warnings, *formula_warnings(formula)), text, misread)


def _hinted(text: str, notation: Notation, widen: bool) -> _Built[Formula]:
    """As `_build`, and an error says what else the text may be."""
    if notation not in get_args(Notation):
        raise InputError(f"the notation is one of {', '.join(get_args(Notation))}, not {notation}")
    _check_length(text)
    try:
        return _build(text, notation, widen)
    except ParseError as error:
        spelling = type(error) is ParseError and error.message != TOO_LONG
        if spelling and (hint := _hint(text, notation)):
            raise ParseError(f"{error.message}; {hint}", text, error.position) from None
        raise


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise ParseError(f"the formula is over {MAX_LENGTH:,} characters long", text, 0)


def _hint(text: str, notation: Notation) -> str:
    if notation == "standard" and re.search(r"[⊃≡∙]|/\\|\\/", text):
        return TEXTBOOK.message
    if PROSE.search(text):
        return ENGLISH.message
    others: list[Notation] = ["textbook", *PROVERS] if notation == "standard" else ["standard"]
    hints = []
    for other in others:
        try:
            formula = _build(text, other, widen=True)[0]
        except ParseError:
            continue
        if is_english(text, formula):
            hints += [ENGLISH.message] if other == "standard" else []
        elif other != "textbook":
            hints.append(f"--notation {other} reads it")
        elif not re.search("[a-z]{4}", text):
            hints.append(TEXTBOOK.message)
    return "; ".join(hints)


def _build(text: str, notation: Notation, widen: bool) -> _Built[Formula]:
    if notation in PROVERS and (_CONTESTED.search(text) or not _PRINTED.search(text)):
        return read_as(text, notation), [], []
    formula, widened, numeric = _built(text, notation, widen, Builder.formula)
    return with_evident_operations(formula), widened, numeric


def _built(
    text: str, notation: Notation, widen: bool, build: Callable[[Builder, Parsed, int], N]
) -> _Built[N]:
    tokens = tokenize(text, notation)
    builder = Builder(text, widen)
    node = build(builder, _tree(text, tokens), 0)
    if short := builder.too_short:
        node = build(Builder(text, widen), _tree(text, list(_widen(tokens, short))), 0)
    widened = list(dict.fromkeys(token[1:] for token in short.values()))
    return node, widened, [*parted_numbers(tokens), *builder.warnings]


class _NoLexer(Lexer):
    """Tokens are fed to the parser from outside."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, *_: object) -> Iterator[Token]:
        return iter(())


@cache
def _lark() -> Lark:
    grammar = files("code4logic.logic.syntax").joinpath("grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer=_NoLexer)


def _tree(text: str, tokens: list[Token]) -> Parsed:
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
