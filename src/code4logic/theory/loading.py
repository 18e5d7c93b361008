"""From a text, a list of sentences or a file to a document with formulas."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from code4logic.english.boundaries import ends_sentence, has_auxiliary
from code4logic.errors import InputError, ParseError
from code4logic.formats.text import name_of, open_text
from code4logic.ingest.pieces import MAX_STATEMENTS, Skipped
from code4logic.ingest.splitting import is_question, split
from code4logic.logic.vocabulary import Vocabulary
from code4logic.settings import Settings
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.file.format import digest, is_theory
from code4logic.theory.file.reading import loads
from code4logic.theory.formula_text import formula_lines, is_plainly_formula, numbered, uncommented
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.theory.symbols import with_vocabulary
from code4logic.translate.results import Context, Translate, Translation

MAX_FILE = 50_000_000
"""Characters in a file of any kind. English has a lower limit of its own."""

P = TypeVar("P", bound=Piece)

Source = str | Sequence[str] | Path

_TPTP = (".p", ".tptp", ".ax")
_MARKDOWN = (".md", ".markdown")
_BINARY = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xlsx")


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
    _require(document.statements + document.added)
    return document


def untranslated_pieces(source: Source, settings: Settings) -> Sequence[Piece] | None:
    """The pieces of a text, or None for a theory file or a TPTP problem."""
    if not isinstance(source, Path):
        return (
            None if isinstance(source, str) and is_theory(source) else pieces_of(source, settings)
        )
    if source.suffix.lower() in (".fol", *_TPTP) or str(source) == "-":
        return None
    text = read_file(source, settings)
    with naming(source):
        return None if is_theory(text) else file_pieces(text, source, settings)


def _document(source: Source, settings: Settings, translate: Translate | None) -> Document:
    if not isinstance(source, Path):
        return _translated(pieces_of(source, settings), settings, translate)
    if source.suffix.lower() in _TPTP:
        return _read_problem(source, settings)
    text = read_file(source, settings)
    with naming(source):
        if source.suffix.lower() == ".fol" or is_theory(text):
            document = _checked(loads(text, settings.notation), source, settings)
            _require(document.statements + document.added)
            return document
        pieces = file_pieces(text, source, settings)
    return _translated(pieces, settings, translate)


def _translated(
    pieces: Sequence[Piece], settings: Settings, translate: Translate | None
) -> Document:
    key = with_vocabulary(Document(), settings).vocabulary
    return assemble(translate_statements(pieces, settings, translate, vocabulary=key))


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
            None,
            piece.doubts,
            piece.error,
            "bad input" if piece.error else None,
            rule=piece.rule,
            numbered=piece.rule is not None,
        )
        for piece in split(text, markdown=markdown)
    ]


def premise_pieces(text: str, line: int | None) -> list[Piece]:
    """One premise as it was given, or its sentences if it has several."""
    pieces = english_pieces(text)
    if len(pieces) > 1:
        return [placed_at(piece, line) for piece in pieces]
    text = " ".join(text.split())
    return [Skipped(text, line, "question") if is_question(text) else Statement(text, line)]


def placed_at(piece: P, line: int | None) -> P:
    """As a part of another text, in which its own number means nothing."""
    if isinstance(piece, Statement):
        return replace(piece, line=line, rule=None, numbered=False)
    return replace(piece, line=line)


def file_pieces(text: str, path: Path, settings: Settings) -> Sequence[Piece]:
    """As `pieces_of`, for a file's text. A file that states nothing is refused."""
    pieces = _text_pieces(text, settings, markdown=path.suffix.lower() in _MARKDOWN)
    _require(pieces)
    return pieces


def translate_statements(
    pieces: str | Iterable[Piece],
    settings: Settings,
    translate: Translate | None = None,
    index: SymbolIndex | None = None,
    before: Statement | None = None,
    *,
    vocabulary: Vocabulary | None = None,
) -> Iterator[Piece]:
    """Each piece of a text in turn, translated with the symbols of those before it.

    A statement that has a formula or an error already, or is ignored, does not go to the model.
    """
    pieces = list(pieces_of(pieces, settings) if isinstance(pieces, str) else pieces)
    if not any(map(is_pending, pieces)):
        yield from pieces
        return
    index = SymbolIndex(index)
    for piece in pieces:
        if isinstance(piece, Statement):
            index.add(piece)
    for piece in pieces:
        if isinstance(piece, Statement) and is_pending(piece):
            context = replace(index.context(piece.text, before), vocabulary=vocabulary or None)
            piece = as_heading(translated(piece, context, settings, translate))
            if isinstance(piece, Statement):
                index.add(piece)
        before = piece if isinstance(piece, Statement) else Statement(piece.text)
        yield piece


def is_pending(piece: Piece) -> bool:
    if isinstance(piece, Skipped):
        return False
    return piece.formula is None and piece.error is None and not piece.ignored


def translated(
    statement: Statement, context: Context, settings: Settings, translate: Translate | None
) -> Statement:
    if translate is None:
        from code4logic.translate.translator import translator_for

        translate = translator_for(settings).translate
    result: Translation = translate(statement.text, context)
    failed = result.formula is None
    return replace(
        statement,
        formula=result.formula,
        doubts=(*statement.doubts, *result.doubts),
        error=(result.error or "the model gave no formula") if failed else None,
        failure=result.failure if failed else None,
        readings=tuple(result.readings),
        code=result.code,
        usage=result.usage,
    )


def as_heading(statement: Statement) -> Statement | Skipped:
    """A statement in which the model found nothing, as a heading if it also looks like one."""
    text = statement.text
    short = len(text.split()) <= 8 and not ends_sentence(text) and not has_auxiliary(text)
    if statement.failure == "no statement" and short and not statement.edited:
        return Skipped(text, statement.line, "heading")
    return statement


def assemble(pieces: Iterable[Piece]) -> Document:
    pieces = list(pieces)
    return Document(
        tuple(piece for piece in pieces if isinstance(piece, Statement)),
        skipped=tuple(piece for piece in pieces if isinstance(piece, Skipped)),
    )


def read_file(path: Path, settings: Settings) -> str:
    if path.suffix.lower() in _BINARY:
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


def _require(pieces: Sequence[Piece]) -> None:
    if not any(isinstance(piece, Statement) for piece in pieces):
        detail = ", only headings or questions" if pieces else ": it is empty"
        raise InputError(f"the document has no statements{detail}")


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
