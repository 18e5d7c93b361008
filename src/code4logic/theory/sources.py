"""A text, a list of sentences or a file, as pieces that are not translated yet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from code4logic.errors import InputError, ParseError
from code4logic.formats.text import name_of, open_text
from code4logic.ingest.files import SUFFIXES, Extracted, extract
from code4logic.ingest.pieces import MAX_STATEMENTS, Skipped
from code4logic.ingest.splitting import is_question, split
from code4logic.settings import Settings
from code4logic.theory.document import Piece, Statement
from code4logic.theory.file.format import is_theory
from code4logic.theory.formula_text import formula_lines, is_plainly_formula, numbered, uncommented

MAX_FILE = 50_000_000
"""Characters in a file of any kind. English has a lower limit of its own."""

P = TypeVar("P", bound=Piece)

Source = str | Sequence[str] | Path

TPTP_SUFFIXES = (".p", ".tptp", ".ax")
_MARKDOWN = (".md", ".markdown")
_FENCED = re.compile(r"^(`{3,})\w+ (.*) \1$")


class _ExtractedText(str):
    """The Markdown of a file of another kind, which knows where its lines came from."""

    extracted: Extracted


def pieces_of(source: str | Sequence[str], settings: Settings) -> Sequence[Piece]:
    """The statements, where English is not yet translated. In a sequence, `line` is the place."""
    if isinstance(source, str):
        return _text_pieces(source, settings)
    if not all(isinstance(text, str) for text in source):
        raise InputError("each premise must be a string")
    given = [(number, text) for number, text in enumerate(source, 1) if text.strip()]
    if settings.formulas:
        return [numbered(text, n, settings.notation, "premise") for n, text in given]
    if len(given) > MAX_STATEMENTS:
        raise InputError(f"there are over {MAX_STATEMENTS:,} premises: split them into parts")
    pieces: list[Piece] = []
    for number, text in given:
        if is_plainly_formula(text, settings.notation):
            pieces.append(numbered(text, number, settings.notation, "premise"))
        else:
            pieces += premise_pieces(text, number)
    return pieces


def _text_pieces(text: str, settings: Settings, markdown: bool = False) -> Sequence[Piece]:
    """Formulas do not go to the model, whether or not the settings say that they are formulas."""
    lines = filter(None, map(uncommented, text.splitlines()))
    kinds = (is_plainly_formula(line, settings.notation) for line in lines)
    if settings.formulas or (next(kinds, False) and all(kinds)):
        return formula_lines(text, settings.notation)
    return english_pieces(text, markdown=markdown)


def english_pieces(text: str, markdown: bool = False) -> list[Piece]:
    return [
        piece
        if isinstance(piece, Skipped)
        else Statement(
            piece.text,
            piece.line,
            piece.formula,
            piece.doubts,
            piece.error,
            "bad input" if piece.error else None,
            units=piece.units,
            rule=piece.rule,
            numbered=piece.rule is not None,
            entries=piece.entries,
            block=piece.block,
        )
        for piece in split(text, markdown=markdown)
    ]


def premise_pieces(text: str, line: int | None) -> list[Piece]:
    """One premise as it was given, or its sentences if it has several."""
    pieces = english_pieces(text)
    if len(pieces) > 1 or any("•" in piece.text for piece in pieces):
        return [placed_at(piece, line) for piece in pieces]
    text = " ".join(text.split())
    return [Skipped(text, line, "question") if is_question(text) else Statement(text, line)]


def placed_at(piece: P, line: int | None) -> P:
    """As a part of another text, in which its own number means nothing."""
    if isinstance(piece, Statement):
        return replace(piece, line=line, rule=None, numbered=False, page=None)
    return replace(piece, line=line)


def file_pieces(text: str, path: Path, settings: Settings) -> Sequence[Piece]:
    """As `pieces_of`, for a file's text. A file that states nothing is refused."""
    if isinstance(text, _ExtractedText) and not settings.formulas:
        pieces: Sequence[Piece] = [_located(p, text.extracted) for p in english_pieces(text, True)]
    else:
        pieces = _text_pieces(text, settings, markdown=path.suffix.lower() in _MARKDOWN)
    require_statements(pieces)
    return pieces


def _located(piece: Piece, extracted: Extracted) -> Piece:
    """With its place in the source. Its page or paragraph names one that has no number."""
    place = (piece.line or 1) - 1
    line = (extracted.lines or extracted.paragraphs)[place]
    if isinstance(piece, Skipped):
        return replace(piece, line=line)
    text = _FENCED.sub(r"\2", piece.text) if piece.error else piece.text
    page = extracted.pages[place] if extracted.pages else None
    own = None if extracted.lines else f"page {page}" if page else f"paragraph {line}"
    rule = piece.rule or own
    return replace(piece, text=text, line=line, page=page, rule=rule, numbered=bool(rule))


def has_lines(path: Path) -> bool:
    """In a file that has none, a piece's `line` counts paragraphs."""
    return path.suffix.lower() not in (".docx", ".pdf")


def untranslated_pieces(source: Source, settings: Settings) -> Sequence[Piece] | None:
    """The pieces of a text, or None for a theory file or a TPTP problem."""
    if not isinstance(source, Path):
        return (
            None if isinstance(source, str) and is_theory(source) else pieces_of(source, settings)
        )
    if source.suffix.lower() in (".fol", *TPTP_SUFFIXES) or str(source) == "-":
        return None
    text = read_file(source, settings)
    with naming(source):
        return None if is_theory(text) else file_pieces(text, source, settings)


def read_file(path: Path, settings: Settings) -> str:
    """Its text. That of an HTML, Word or PDF file is Markdown."""
    if path.suffix.lower() in SUFFIXES:
        extracted = extract(path, settings.encoding)
        markdown = _ExtractedText(extracted.markdown)
        markdown.extracted = extracted
        return markdown
    if path.suffix.lower() == ".xlsx":
        raise InputError(f"{path} is not plain text: save it as .txt or .md")
    with open_text(path, settings.encoding) as file:
        text = file.read(MAX_FILE + 1)
    if len(text) > MAX_FILE:
        raise InputError(f"{name_of(path)} is over {MAX_FILE:,} characters long")
    if "\0" in text:
        raise InputError(
            f"{name_of(path)} has NUL characters: remove them, or try --encoding utf-16"
        )
    return text


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name before the message of any bad input."""
    try:
        yield
    except ParseError as error:
        raise ParseError(f"{name_of(path)}: {error.message}", error.text, error.position) from None
    except InputError as error:
        raise InputError(f"{name_of(path)}: {error}") from None


def require_statements(pieces: Sequence[Piece]) -> None:
    if not any(isinstance(piece, Statement) for piece in pieces):
        detail = ", only headings or questions" if pieces else ": it is empty"
        raise InputError(f"the document has no statements{detail}")
