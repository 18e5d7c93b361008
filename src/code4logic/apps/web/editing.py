"""What the page does to a document. Each step takes a theory file's text and gives the next."""

import time
from dataclasses import replace
from typing import Any

from code4logic.apps.web.limits import limit_text, load_theory
from code4logic.apps.web.schema import Asked
from code4logic.apps.web.sheet import WAITING, anatomy, is_declaration, sheet, source_of
from code4logic.errors import InputError, ParseError
from code4logic.logic.syntax.parser import read
from code4logic.settings import Notation, Settings
from code4logic.theory.carrying import carry_over
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.drafting.finishing import laid_out
from code4logic.theory.file.format import is_theory
from code4logic.theory.file.writing import dumps
from code4logic.theory.formula_text import doubts_of
from code4logic.theory.loading import assemble
from code4logic.theory.sources import english_pieces, pieces_of
from code4logic.theory.symbols import for_translating, with_made_entries
from code4logic.theory.translating import is_pending, translate_statements
from code4logic.theory.updating import settle

_STEP = 0.2
_STEP_PER_STATEMENT = 0.005
"""Seconds of translating before the page is answered. A long document costs more to pass around."""


class TheoryRequest(Asked):
    theory: str


class Text(TheoryRequest):
    """A new text, and the theory of the old one."""

    text: str
    formulas: bool
    markdown: bool = False


class Edit(TheoryRequest):
    statement: int | None = None
    formula: str | None = None
    ignored: bool | None = None
    retry: bool = False
    declare: list[str] | None = None
    """Lines of a theory file. A bare formula is assumed."""
    retract: str | None = None


class Typed(Asked):
    formula: str
    notation: Notation | None = None
    widen: bool = True


def open_theory(asked: TheoryRequest, settings: Settings) -> dict[str, Any]:
    """The sheet, with a text that has the same statements."""
    if not is_theory(asked.theory):
        limit_text(asked.theory, replace(settings, formulas=True))
    document = load_theory(asked.theory, settings)
    if not (document.statements or document.added):
        raise InputError("the file has no statements")
    text = source_of(document) if is_theory(asked.theory) else asked.theory
    shown = sheet(document) if document.settled else _settled(document, settings)
    return shown | {"text": text, "formulas": not document.english}


def read_text(asked: Text, settings: Settings) -> dict[str, Any]:
    """Statements that the old theory has keep their formulas, and the others wait."""
    if is_theory(asked.text):
        return open_theory(TheoryRequest(theory=asked.text), settings)
    settings = replace(settings, formulas=asked.formulas)
    limit_text(asked.text, settings)
    old = for_translating(load_theory(asked.theory, settings), settings)
    if asked.formulas:
        pieces = pieces_of(asked.text, settings)
    else:
        pieces = english_pieces(asked.text, markdown=asked.markdown)
    if not any(isinstance(piece, Statement) for piece in pieces):
        raise InputError("the text has no statements: write a sentence that is true or false")
    alike = tuple(s for s in old.statements if s.english != asked.formulas or s.handwritten)
    kept = replace(old, statements=alike)
    pieces, orphans = carry_over(laid_out(pieces, kept, whole=False), kept)
    document = replace(old, orphans=orphans, source=None, digest=None)
    shown = _settled(_holding(document, pieces), settings)
    return shown | {"text": asked.text, "formulas": asked.formulas}


def translate_some(asked: TheoryRequest, settings: Settings) -> dict[str, Any]:
    """Translates the next waiting statement, and more while there is time."""
    document = load_theory(asked.theory, settings)
    pieces = [
        replace(p, error=None, failure=None)
        if isinstance(p, Statement) and p.error == WAITING
        else p
        for p in document.pieces
    ]
    end = time.monotonic() + _STEP + _STEP_PER_STATEMENT * len(pieces)
    done = translate_statements(pieces, settings, vocabulary=document.chosen_vocabulary)
    for place, piece in enumerate(done):
        was_waiting, pieces[place] = is_pending(pieces[place]), piece
        if was_waiting and time.monotonic() > end:
            break
    return _settled(_holding(document, pieces), settings)


def edit(asked: Edit, settings: Settings) -> dict[str, Any]:
    document = load_theory(asked.theory, settings)
    if asked.statement is not None:
        statements = list(document.statements)
        if not 0 <= asked.statement < len(statements):
            raise InputError(f"there is no statement {asked.statement}")
        statements[asked.statement] = _changed(statements[asked.statement], asked, settings)
        document = replace(document, statements=tuple(statements))
    if asked.declare or asked.retract:
        lines = [line for line in dumps(document).split("\n") if line != asked.retract]
        lines += [t if is_declaration(t) else f"assume: {t}" for t in asked.declare or ()]
        document = load_theory("\n".join(lines), settings)
    return _settled(document, settings)


def explain(asked: Typed, settings: Settings) -> dict[str, Any]:
    """A formula as it is typed. That it does not parse yet is an answer, not a refusal."""
    try:
        notation = asked.notation or settings.notation
        reading = read(asked.formula, notation=notation, widen=asked.widen)
    except ParseError as error:
        return {"error": error.message, "text": error.text, "position": error.position}
    return anatomy(reading.formula) | {"warnings": list(reading.warnings), "error": None}


def _changed(statement: Statement, asked: Edit, settings: Settings) -> Statement:
    if asked.ignored is not None:
        statement = replace(statement, ignored=asked.ignored)
    if asked.retry and statement.failure == "call failed":
        statement = replace(statement, error=WAITING)
    if asked.formula is None:
        return statement
    reading = read(asked.formula, notation=settings.notation)
    untitled = statement.handwritten and statement.text == str(statement.formula or "")
    return replace(
        statement,
        text=str(reading.formula) if untitled else statement.text,
        formula=reading.formula,
        doubts=doubts_of(reading),
        error=None,
        failure=None,
        readings=(),
        corrected=True,
    )


def _holding(document: Document, pieces: list[Piece]) -> Document:
    new = assemble(pieces)
    statements = tuple(
        replace(s, error=WAITING, failure="call failed") if s.formula is None and not s.error else s
        for s in new.statements
    )
    return replace(document, statements=statements, skipped=new.skipped)


def _settled(document: Document, settings: Settings) -> dict[str, Any]:
    """Merges are looked for once no statement is waiting."""
    if any(s.error == WAITING and not s.ignored for s in document.statements):
        return sheet(replace(with_made_entries(document), settled=False))
    return sheet(settle(document, settings))
