"""From a text, a list of sentences or a file to a document with formulas."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from code4logic.errors import InputError
from code4logic.ingest.pieces import Skipped
from code4logic.settings import Settings
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.file.format import digest, is_theory
from code4logic.theory.file.reading import loads
from code4logic.theory.sources import (
    TPTP_SUFFIXES,
    Source,
    file_pieces,
    naming,
    pieces_of,
    read_file,
    require_statements,
)
from code4logic.theory.symbols import with_vocabulary
from code4logic.theory.translating import translate_statements
from code4logic.translate.results import Translate


def load_document(
    source: Source, settings: Settings, translate: Translate | None = None
) -> Document:
    """A `str` is the text itself, a sequence has one statement each, and a `Path` is a file."""
    return with_vocabulary(_document(source, settings, translate), settings)


def load_policy(source: Source, settings: Settings, translate: Translate | None = None) -> Document:
    """As `load_document`, but a `str` may also be the text of a theory file."""
    if isinstance(source, str) and is_theory(source):
        document = with_vocabulary(loads(source, settings.notation), settings)
    else:
        document = load_document(source, settings, translate)
    require_statements(document.statements + document.added)
    return document


def _document(source: Source, settings: Settings, translate: Translate | None) -> Document:
    if not isinstance(source, Path):
        return _translated(pieces_of(source, settings), settings, translate)
    if source.suffix.lower() in TPTP_SUFFIXES:
        return _read_problem(source, settings)
    text = read_file(source, settings)
    with naming(source):
        if source.suffix.lower() == ".fol" or is_theory(text):
            document = _checked(loads(text, settings.notation), source, settings)
            require_statements(document.statements + document.added)
            return document
        pieces = file_pieces(text, source, settings)
    return _translated(pieces, settings, translate)


def _translated(
    pieces: Sequence[Piece], settings: Settings, translate: Translate | None
) -> Document:
    key = with_vocabulary(Document(), settings).vocabulary
    return assemble(translate_statements(pieces, settings, translate, vocabulary=key))


def assemble(pieces: Iterable[Piece]) -> Document:
    pieces = list(pieces)
    return Document(
        tuple(piece for piece in pieces if isinstance(piece, Statement)),
        skipped=tuple(piece for piece in pieces if isinstance(piece, Skipped)),
    )


def _checked(document: Document, path: Path, settings: Settings) -> Document:
    """With a warning if the English has changed since the theory file was written."""
    if not document.source or not document.digest:
        return document
    source = path.parent / document.source
    try:
        if not source.is_file() or digest(read_file(source, settings)) == document.digest:
            return document
    except InputError:
        return document
    warning = f"{source} has changed since {path.name} was written: translate it again"
    return replace(document, warnings=(*document.warnings, warning))


def _read_problem(path: Path, settings: Settings) -> Document:
    from code4logic.formats.tptp import read_tptp

    problem = read_tptp(path, settings.encoding)
    axioms, claims = (
        tuple(Statement(name, line, formula, english=False) for name, formula, line in part)
        for part in (problem.axioms, problem.conjectures)
    )
    return Document(axioms, claims=claims, exact=True)
