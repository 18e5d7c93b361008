"""From a text, a list of sentences or a file to a document with formulas."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from code4logic.errors import InputError
from code4logic.settings import Settings
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.drafting import drafted, wants_whole
from code4logic.theory.drafting.draft import doubting_background, unread, with_pieces
from code4logic.theory.drafting.inspecting import Critic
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
from code4logic.theory.translating import is_pending, translate_statements
from code4logic.translate.results import Translate


def load_document(
    source: Source,
    settings: Settings,
    translate: Translate | None = None,
    critic: Critic | None = None,
) -> Document:
    """A `str` is the text itself, a sequence has one statement each, and a `Path` is a file.

    What the `critic` finds in a large model's program goes back to that model.
    """
    read = _read(source, settings)
    if isinstance(read, Document):
        return with_vocabulary(doubting_background(read), settings)
    empty = with_vocabulary(Document(), settings)
    if translate is None and any(map(is_pending, unread(read))) and wants_whole(settings):
        return drafted(with_pieces(empty, unread(read)), settings, critic, read=read)[0]
    loose = not isinstance(source, str | Path)
    pieces = translate_statements(
        read, settings, translate, vocabulary=empty.vocabulary, loose=loose
    )
    return with_vocabulary(assemble(pieces), settings)


def load_policy(
    source: Source,
    settings: Settings,
    translate: Translate | None = None,
    critic: Critic | None = None,
) -> Document:
    """As `load_document`, but a `str` may also be the text of a theory file."""
    if isinstance(source, str) and is_theory(source):
        document = with_vocabulary(doubting_background(loads(source, settings.notation)), settings)
    else:
        document = load_document(source, settings, translate, critic)
    require_statements(document.statements + document.added)
    return document


def _read(source: Source, settings: Settings) -> Document | Sequence[Piece]:
    """A document, or the pieces of a text that is still to be translated."""
    if not isinstance(source, Path):
        return pieces_of(source, settings)
    if source.suffix.lower() in TPTP_SUFFIXES:
        return _read_problem(source, settings)
    text = read_file(source, settings)
    with naming(source):
        if source.suffix.lower() == ".fol" or is_theory(text):
            document = _checked(loads(text, settings.notation), source, settings)
            require_statements(document.statements + document.added)
            return document
        return file_pieces(text, source, settings)


def assemble(pieces: Iterable[Piece]) -> Document:
    return with_pieces(Document(), pieces)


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
