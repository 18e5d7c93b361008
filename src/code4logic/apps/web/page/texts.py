"""From a text or a theory file to a sheet, and the model's work on it, a step at a time."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from code4logic.apps.web.limits import limit_english, limit_statements, limit_text, load_theory
from code4logic.apps.web.page.saved import Saved, source_of, split_saved
from code4logic.apps.web.page.sheet import WAITING, Sheet, TheoryRequest, sheet
from code4logic.decide.checking.loading import conflicts
from code4logic.errors import InputError, ParseError
from code4logic.ingest.outline import OutlineTable
from code4logic.ingest.reading import outline
from code4logic.logic.syntax.misreadings import ENGLISH
from code4logic.logic.syntax.parser import parse
from code4logic.settings import Notation, Settings
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.drafting import drafted, wants_whole
from code4logic.theory.drafting.draft import unread, with_pieces
from code4logic.theory.file.format import is_theory
from code4logic.theory.sources import file_pieces
from code4logic.theory.symbols import for_translating, with_made_entries
from code4logic.theory.translating import is_pending, translate_statements
from code4logic.theory.updating import carried, settle

_STEP = 0.2
_STEP_PER_STATEMENT = 0.01
"""Seconds of translating before the page is answered. A long document costs more to pass around."""


class Text(TheoryRequest):
    """A text, and the theory of it or of the text that it replaces."""

    text: str = ""
    formulas: bool = False
    markdown: bool = False


def open_theory(asked: Text, settings: Settings) -> Sheet:
    """A theory with its text. One that came without gets a text with the same statements."""
    document = _citing_formulas(load_theory(asked.theory, settings), settings.notation)
    text = asked.text or source_of(document)
    if not document.english:
        text = _with_lines(text, load_theory(asked.theory, settings), document)
    finish = sheet if document.settled else settled_sheet
    return finish(document, asked.theory, settings) | _about(text, asked.markdown, document)


def read_text(asked: Text, settings: Settings) -> Sheet:
    """A line that cannot be read is a `fault`, with its place, for the editor to open at."""
    try:
        return (
            _read_theory(asked.text, settings) if is_theory(asked.text) else _read(asked, settings)
        )
    except InputError as error:
        message = error.message if isinstance(error, ParseError) else str(error)
        if not (found := re.match(r"line (\d+): ", message)):
            raise
        fault = {"error": message, "line": int(found[1]), "position": 0}
        fault["text"] = line = "".join(asked.text.split("\n")[int(found[1]) - 1 :][:1])
        if isinstance(error, ParseError) and error.text in line:
            fault["position"] = line.rindex(error.text) + error.position
        return {"fault": fault}


def translate_some(asked: Text, settings: Settings) -> Sheet:
    """The next waiting statement, and more while there is time. A large model takes them all."""
    document = load_theory(asked.theory, settings)
    read = _pieces(asked.text, False, asked.markdown, settings.notation)
    fresh = {(piece.line, piece.text): piece for piece in read if isinstance(piece, Statement)}
    whole = wants_whole(replace(settings, formulas=False))

    def resumed(piece: Piece) -> Piece:
        """With all that its layout gives it, which a theory file does not keep."""
        if not isinstance(piece, Statement) or piece.error != WAITING or piece.ignored:
            return piece
        new = fresh.get((piece.line, piece.text), Statement(piece.text, piece.line))
        new = replace(new, rule=piece.rule, numbered=piece.numbered, page=piece.page)
        (ready,) = unread([new]) if whole else [new]
        assert isinstance(ready, Statement)
        return replace(ready, links=piece.links, linked=piece.linked)

    pieces = list(map(resumed, document.pieces))
    if whole:
        document = drafted(with_pieces(document, pieces), settings, conflicts, read=read)[0]
        return settled_sheet(document, asked.theory, settings, search=not document.settled)
    end = time.monotonic() + _STEP + _STEP_PER_STATEMENT * len(pieces)
    done = translate_statements(pieces, settings, vocabulary=document.chosen_vocabulary)
    for place, piece in enumerate(done):
        was_waiting, pieces[place] = is_pending(pieces[place]), piece
        if was_waiting and time.monotonic() > end:
            break
    return settled_sheet(with_pieces(document, pieces), asked.theory, settings)


def settled_sheet(
    document: Document, stored: str, settings: Settings, *, search: bool = True
) -> Sheet:
    """Merges are looked for once no statement is waiting."""
    statements = tuple(
        replace(s, error=WAITING, failure="call failed") if is_pending(s) else s
        for s in document.statements
    )
    document = replace(document, statements=statements)
    if any(s.error == WAITING and not s.ignored for s in statements):
        return sheet(replace(with_made_entries(document), settled=False), stored, settings)
    return sheet(settle(document, settings, search=search), stored, settings)


@lru_cache(maxsize=4)
def _pieces(text: str, formulas: bool, markdown: bool, notation: Notation) -> Sequence[Piece]:
    """As the command line reads such a file."""
    settings = Settings(formulas=formulas, notation=notation)
    if formulas:
        limit_text(text, settings)
    else:
        limit_english(text)
    pieces = file_pieces(text, Path("text.md" if markdown else "text.txt"), settings)
    statements = [piece for piece in pieces if isinstance(piece, Statement)]
    limit_statements(len(statements))
    if prose := next((s for s in statements if ENGLISH.message in s.warnings), None):
        raise ParseError(f"line {prose.line}: {ENGLISH.message}", prose.text, 0)
    return pieces


def _read(asked: Text, settings: Settings) -> Sheet:
    """Statements that the old theory has keep their formulas, and the others wait."""
    pieces = _pieces(asked.text, asked.formulas, asked.markdown, settings.notation)
    english = any(isinstance(piece, Statement) and piece.english for piece in pieces)
    old = for_translating(load_theory(asked.theory, settings), settings)
    alike = tuple(s for s in old.statements if s.english == english or s.handwritten)
    old = replace(old, statements=alike, source=None, digest=None)
    if english:
        whole = wants_whole(replace(settings, formulas=False))
        document = carried(pieces, old, whole=whole)
    else:
        whole, document = False, _as_typed(carried(pieces, replace(old, skipped=())), pieces)
    shown = settled_sheet(document, asked.theory, settings, search=not (whole and old.settled))
    return shown | _about(asked.text, asked.markdown, document)


def _as_typed(document: Document, pieces: Sequence[Piece]) -> Document:
    """In a text of formulas the text is in force, and nothing is a correction of it."""
    typed = {piece.line: piece for piece in pieces if isinstance(piece, Statement)}
    statements = tuple(
        replace(s, formula=typed[s.line].formula, doubts=typed[s.line].doubts) if s.line else s
        for s in document.statements
    )
    orphans = tuple(s for s in document.orphans if s.english or s.rule or s.links)
    return replace(document, statements=statements, orphans=orphans)


def _read_theory(file: str, settings: Settings) -> Sheet:
    """With what the page saved in it. Its text counts only while it has the same statements."""
    theory, saved = split_saved(file)
    settings = replace(settings, notation=saved.notation or settings.notation)
    document = load_theory(theory, settings)
    if not (document.statements or document.added):
        raise InputError("the file has no statements")
    text = saved.text if _is_text_of(document, saved, settings.notation) else ""
    shown = open_theory(Text(theory=theory, text=text, markdown=saved.markdown), settings)
    return shown | {"saved": saved.model_dump(exclude={"text"}, exclude_none=True)}


def _is_text_of(document: Document, saved: Saved, notation: Notation) -> bool:
    with suppress(InputError):
        read = _pieces(saved.text, not document.english, saved.markdown, notation)
        pair = (read, [p for p in document.pieces if p.line])
        ours, theirs = ({(p.line, " ".join(p.text.split())) for p in some} for some in pair)
        return ours == theirs
    return False


def _citing_formulas(document: Document, notation: Notation) -> Document:
    """A line of logic whose formula was changed in the theory file becomes that formula."""

    def citing(statement: Statement) -> Statement:
        if statement.english or statement.handwritten or statement.formula is None:
            return statement
        with suppress(ParseError):
            if parse(statement.text, notation=notation) == statement.formula:
                return statement
        return replace(statement, text=str(statement.formula))

    return replace(document, statements=tuple(map(citing, document.statements)))


def _with_lines(text: str, old: Document, new: Document) -> str:
    lines = text.split("\n")
    for was, now in zip(old.statements, new.statements, strict=True):
        if was.text != now.text and was.line and now.text not in "".join(lines[was.line - 1 :][:1]):
            lines[was.line - 1 : was.line] = [now.text]
    return "\n".join(lines)


def _about(text: str, markdown: bool, document: Document) -> Sheet:
    """The text, and the grid of each of its tables."""
    blocks = outline(text, markdown=markdown) if document.english else []
    tables = [block.rows for block in blocks if isinstance(block, OutlineTable)]
    return {"text": text, "formulas": not document.english, "tables": tables}
