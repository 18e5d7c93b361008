"""A large model writes one program for a whole document, and repairs it from what is found."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from code4logic.models.base import Model
from code4logic.models.opening import abilities_for
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from code4logic.theory.drafting.draft import Draft, unread, with_pieces
from code4logic.theory.drafting.inspecting import Critic
from code4logic.theory.drafting.rounds import MIN_CONTEXT, NoProgram, Rounds
from code4logic.theory.formula_text import formula_statement, is_plainly_formula
from code4logic.theory.sources import pieces_of
from code4logic.theory.symbols import with_vocabulary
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
) -> tuple[Document, list[Statement]]:
    """With a formula or an error for each statement and claim that has neither."""
    if not any(map(is_pending, (*document.statements, *claims))):
        return document, list(claims)
    rounds = Rounds(Draft(document, claims), model_for(settings), settings, sample)
    try:
        rounds.write()
    except NoProgram:
        log.info("the model wrote no program for the whole text, so it gets a sentence at a time")
        return _by_sentences(document, claims, settings)
    rounds.repair(critic)
    return rounds.result()


def _by_sentences(
    document: Document, claims: Sequence[Statement], settings: Settings
) -> tuple[Document, list[Statement]]:
    pieces = [*document.pieces, *claims]
    done = list(translate_statements(pieces, settings, vocabulary=document.chosen_vocabulary))
    count = len(done) - len(claims)
    own = [
        piece
        if isinstance(piece, Statement)
        else replace(claim, error="it states nothing", failure="no statement")
        for piece, claim in zip(done[count:], claims, strict=True)
    ]
    return replace(with_pieces(document, done[:count]), settled=False), own


def draft_problem(
    premises: str | Sequence[str],
    claims: Sequence[str],
    settings: Settings,
    critic: Critic | None = None,
) -> tuple[Document, list[Statement]]:
    """Premises and claims in one program, with one statement for each claim."""
    document = with_pieces(
        with_vocabulary(Document(), settings), unread(pieces_of(premises, settings))
    )
    asked = [
        formula_statement(claim, None, settings.notation)
        if is_plainly_formula(claim, settings.notation)
        else Statement(" ".join(claim.split()))
        for claim in claims
    ]
    return drafted(document, settings, critic, asked)
