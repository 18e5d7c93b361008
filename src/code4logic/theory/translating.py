"""The pieces of a text, translated one after another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from code4logic.english.boundaries import ends_sentence, has_auxiliary
from code4logic.ingest.pieces import Skipped
from code4logic.logic.vocabulary import Vocabulary
from code4logic.settings import Settings
from code4logic.theory.document import Piece, Statement
from code4logic.theory.sources import pieces_of
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.translate.results import Context, Translate, Translation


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
