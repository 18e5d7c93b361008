"""Statements that are given as logic, and telling them from English."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from code4logic.doubts.base import Doubt, Remark
from code4logic.doubts.notation import ProverNotation, TextbookNotation
from code4logic.errors import InputError, ParseError
from code4logic.logic.formula import Formula
from code4logic.logic.syntax.parser import Reading, parse, read
from code4logic.logic.walk import Symbol, signature
from code4logic.settings import Notation
from code4logic.theory.document import MAX_FORMULAS, Statement

_LOGIC = re.compile(r"[∀∃∧∨¬⊕⊤⊥]|\\(?:forall|exists|neg|lnot|land|lor|wedge|vee)\b")
_SYNTAX = re.compile(r"\w\((?!e?s\))|[→↔⇒⇔⊃≡&|~=≠<>≤≥]")
_PROSE = re.compile(r"(?:\b(?!(?:and|or|not|all|forall|exists)\b)[^\W\d_]{2,}\b,? ){2}[^\W\d_]")
_FULL_STOP = re.compile(r"(?:[\w%]|\b\d+\(\w\))[.!?]\s*$")
_APPLIED = re.compile(r"[^\W\d]\(|->|[→↔]")
_DOUBTS: dict[str, type[Doubt]] = {"textbook": TextbookNotation, "prover": ProverNotation}
_COMMENT = re.compile(r"""(?:"(?:[^"\\]|\\.)*"|\\#|[^#])*+""")


def is_formula(text: str, known: Collection[Symbol] = (), notation: Notation = "standard") -> bool:
    """Whether this is meant as logic. English parses too, as one name with spaces in it.

    >>> [is_formula(s) for s in ("Old(ruth)", "Ruth is old", "Old(ruth", "Ann & Bo are old.")]
    [True, False, True, False]
    """
    if _LOGIC.search(text):
        return True
    stopped = notation != "prover9" and _FULL_STOP.search(text[-40:])
    if stopped and not text.lstrip().startswith(("all ", "exists ")):
        return False
    try:
        symbols = signature(parse(text, notation=notation))
    except ParseError:
        return bool(_SYNTAX.search(text)) and not _PROSE.search(text)
    if all(symbol in known for symbol in symbols):
        return True
    applied = any(symbol.arity for symbol in symbols)
    spaced = any(
        " " in symbol.name and '"' not in text and (symbol.kind != "constant" or not applied)
        for symbol in symbols
    )
    return bool(_SYNTAX.search(text)) and not spaced


def is_plainly_formula(text: str, notation: Notation) -> bool:
    """As `is_formula`, for where English is expected: a doubtful case is English."""
    if _LOGIC.search(text):
        return not _PROSE.search(text)
    if not _APPLIED.search(text) or not is_formula(text, (), notation):
        return False
    try:
        parse(text, notation=notation)
    except ParseError:
        return False
    return True


def formula_statement(text: str, line: int | None, notation: Notation) -> Statement:
    """Raises ParseError."""
    reading = read(text, notation=notation)
    return Statement(text.strip(), line, reading.formula, doubts_of(reading), english=False)


def doubts_of(reading: Reading) -> tuple[Doubt, ...]:
    kinds = {found.message: _DOUBTS.get(found.meant, Remark) for found in reading.misreadings}
    return tuple(kinds.get(warning, Remark).about(warning) for warning in reading.warnings)


def stored_statement(text: str, notation: Notation, is_own: Callable[[Formula], bool]) -> Statement:
    """A formula of a theory file. One that is spelled as code4logic prints it has no notation.

    A student's `Fa` is spelled so too, and counts only if `is_own` says that code4logic wrote it.
    """
    with suppress(ParseError):
        own = formula_statement(text, None, "standard")
        letters = notation == "textbook" and any(
            isinstance(d, TextbookNotation) for d in own.doubts
        )
        printed = own.formula if str(own.formula) == text else None
        if printed and (not letters or is_own(printed)):
            return replace(
                own, doubts=tuple(d for d in own.doubts if not isinstance(d, ProverNotation))
            )
    return formula_statement(text, None, notation)


def uncommented(line: str) -> str:
    """Without the `#` comment at its end."""
    found = _COMMENT.match(line) if "#" in line else None
    return (found[0] if found else line).strip()


def formula_lines(text: str, notation: Notation) -> list[Statement]:
    """One formula a line, with `#` comments. An error names the line and points at the place."""
    lines = [uncommented(line) for line in re.split(r"\r\n?|\n", text.lstrip("\ufeff"))]
    lines = ["" if notation == "prover9" and line.startswith("%") else line for line in lines]
    if sum(map(bool, lines)) > MAX_FORMULAS:
        raise InputError(f"there are over {MAX_FORMULAS:,} formulas: split them into parts")
    return [numbered(line, number, notation) for number, line in enumerate(lines, 1) if line]


def numbered(text: str, line: int, notation: Notation, what: str = "line") -> Statement:
    try:
        return formula_statement(text, line, notation)
    except ParseError as error:
        raise ParseError(f"{what} {line}: {error.message}", error.text, error.position) from None
