"""A large model writes one program for a whole document, and repairs it from what is found."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from code4logic.ingest.pieces import Skipped
from code4logic.models.base import Model
from code4logic.models.opening import abilities_for
from code4logic.settings import Settings
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.drafting.draft import Draft, unread, with_pieces
from code4logic.theory.drafting.inspecting import Critic
from code4logic.theory.drafting.rounds import MIN_CONTEXT, NoProgram, Rounds
from code4logic.theory.formula_text import formula_statement, is_plainly_formula
from code4logic.theory.sources import Source, untranslated_pieces
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.theory.symbols import with_made_entries, with_vocabulary
from code4logic.theory.translating import is_pending, translate_statements

log = logging.getLogger(__name__)


def model_for(settings: Settings) -> Model:
    """The one that the translator of sentences has, so that both learn of its server once."""
    from code4logic.translate.translator import translator_for

    return translator_for(settings).model


def wants_whole(settings: Settings) -> bool:
    """Whether documents are translated in one program. This may ask the endpoint its context."""
    if settings.formulas or settings.whole is not None:
        return bool(settings.whole) and not settings.formulas
    if settings.method != "code" or settings.examples or not abilities_for(settings).chat:
        return False
    return (model_for(settings).context or MIN_CONTEXT) >= MIN_CONTEXT


def drafted(
    document: Document,
    settings: Settings,
    critic: Critic | None = None,
    claims: Sequence[Statement] = (),
    sample: int = 0,
    *,
    read: Sequence[Piece] = (),
) -> tuple[Document, list[Statement]]:
    """With a formula or an error for each statement and claim that has neither.

    `read` has the pieces as they were before `unread`, for a model that writes no program.
    """
    if not any(map(is_pending, (*document.statements, *claims))):
        return document, list(claims)
    rounds = Rounds(Draft(document, claims), model_for(settings), settings, sample)
    try:
        rounds.write()
    except NoProgram:
        log.info("the model wrote no program for the whole text, so it gets a sentence at a time")
        return _by_sentences(document, claims, read, settings)
    rounds.repair(critic)
    return rounds.result()


def _by_sentences(
    document: Document, claims: Sequence[Statement], read: Sequence[Piece], settings: Settings
) -> tuple[Document, list[Statement]]:
    laid = {(piece.text, piece.line): piece for piece in read if isinstance(piece, Statement)}

    def as_read(piece: Piece) -> Piece:
        if isinstance(piece, Skipped) or not is_pending(piece):
            return piece
        kept = replace(laid.get((piece.text, piece.line), piece), rule=piece.rule)
        return replace(kept, numbered=piece.numbered, links=piece.links, linked=piece.linked)

    vocabulary = document.chosen_vocabulary
    pieces = translate_statements(map(as_read, document.pieces), settings, vocabulary=vocabulary)
    document = with_made_entries(replace(with_pieces(document, pieces), settled=False))
    index = SymbolIndex.of(document)
    done = translate_statements(
        claims, settings, index=index, vocabulary=document.chosen_vocabulary, rules=False
    )
    own = [
        piece
        if isinstance(piece, Statement)
        else replace(claim, error="it states nothing", failure="no statement")
        for piece, claim in zip(done, claims, strict=True)
    ]
    return document, own


def draft_problem(
    premises: Source,
    claims: Sequence[str],
    settings: Settings,
    critic: Critic | None = None,
) -> tuple[Document, list[Statement]]:
    """Premises and claims in one program, with one statement for each claim."""
    read = untranslated_pieces(premises, settings) or ()
    document = with_pieces(with_vocabulary(Document(), settings), unread(read))
    asked = [
        formula_statement(claim, None, settings.notation)
        if is_plainly_formula(claim, settings.notation)
        else Statement(" ".join(claim.split()))
        for claim in claims
    ]
    return drafted(document, settings, critic, asked, read=read)


def draft_beside(
    document: Document, facts: Sequence[Statement], pieces: Sequence[Piece], settings: Settings
) -> list[Piece]:
    """Claims or facts in one program, in the symbols of a theory that has its own glosses.

    The theory and its `facts` do not change. Beside any other, the pieces stay as they are.
    """
    asked = [piece for piece in pieces if isinstance(piece, Statement) and is_pending(piece)]
    if not (asked and document.settled and document.chosen_vocabulary.entries):
        return list(pieces)
    if not wants_whole(settings):
        return list(pieces)
    given = (s for s in (*document.statements, *document.added, *facts) if s.formula is not None)
    statements = tuple(replace(s, corrected=True) for s in given)
    fixed = replace(document, statements=statements, added=(), skipped=(), orphans=())
    done = iter(drafted(fixed, settings, claims=[replace(s, line=None) for s in asked])[1])
    return [replace(next(done), line=p.line) if is_pending(p) else p for p in pieces]
