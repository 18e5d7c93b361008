"""The pieces of a text, translated one after another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from code4logic.doubts.structure import GuessedRequirement
from code4logic.english.boundaries import ends_sentence, has_auxiliary
from code4logic.english.subjects import without_concession
from code4logic.errors import OutstandingCall
from code4logic.ingest.list_trees import list_tree, requirement_tree
from code4logic.ingest.outline import from_inline
from code4logic.ingest.pieces import Skipped
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import signature
from code4logic.models.base import gathered
from code4logic.settings import Settings
from code4logic.theory.composing.lists import exemption_formula, list_formula
from code4logic.theory.composing.parts import Composed, PartTranslator, of_anybody
from code4logic.theory.document import Piece, Role, Statement
from code4logic.theory.exceptions import EarlierRules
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
    rules: bool | None = None,
) -> Iterator[Piece]:
    """Each piece of a text in turn, translated with the symbols of those before it.

    A statement that has a formula or an error already, or is ignored, does not go to the model.
    `rules` is whether the text is a document, where "you" is anybody and exceptions are linked.
    By default it is, unless it adds facts or claims to the `index` of one.
    """
    pieces = list(pieces_of(pieces, settings) if isinstance(pieces, str) else pieces)
    rules = index is None if rules is None else rules
    if vocabulary and vocabulary.fixed:
        pieces = [_within(piece, vocabulary) for piece in pieces]
    index, earlier = SymbolIndex(index), EarlierRules(pieces)
    answered: dict[str, Translation] = {}
    for piece in pieces if any(map(is_pending, pieces)) else ():
        if isinstance(piece, Statement):
            index.add(piece)
    for place, piece in enumerate(pieces):
        if isinstance(piece, Statement) and is_pending(piece):
            if before is None or from_inline(before.text).text != from_inline(piece.text).text:
                answered = {}
            asking = PartTranslator(
                _translate(settings, translate), index, before, vocabulary or None, answered
            )
            compose = partial(_composed, asking=asking, earlier=earlier if rules else None)
            try:
                piece = as_heading(compose(piece))
            except OutstandingCall:
                if settings.method != "code":  # the others' prompts have no earlier symbols
                    later = (p for p in pieces[place + 1 :] if isinstance(p, Statement))
                    gathered(compose, filter(is_pending, later))
                raise
            if isinstance(piece, Statement):
                index.add(piece)
        if isinstance(piece, Statement) and rules:
            piece = earlier.linked(piece)
        before = piece if isinstance(piece, Statement) else Statement(piece.text)
        yield piece


def _within(piece: Piece, vocabulary: Vocabulary) -> Piece:
    """A cell goes to the model where the symbols that its table gave it are not allowed."""
    if isinstance(piece, Skipped) or piece.corrected or piece.formula is None:
        return piece
    made = {entry.symbol for entry in piece.entries}.intersection(signature(piece.formula))
    allowed = made <= vocabulary.symbols.keys()
    return piece if allowed else replace(piece, formula=None, entries=(), units=())


def _composed(
    statement: Statement, asking: PartTranslator, earlier: EarlierRules | None
) -> Statement:
    """`earlier` is None for a fact or a claim."""
    sentence = from_inline(statement.text)
    tree, exemption = list_tree(sentence), earlier.exemption(sentence.text) if earlier else None
    if exemption is not None and (tree is None or tree.lead.relation == "if"):
        return _with(statement, exemption_formula(exemption, tree, asking))
    outcome, rule = (earlier.outcome, earlier.conditional_rule) if earlier else (None, None)
    if outcome and rule and (further := requirement_tree(sentence, rule)):
        asking.doubts.append(GuessedRequirement())
        tree, asking.required = further, outcome.name
    if tree:
        result: Translation = list_formula(tree, asking, outcome, general=earlier is not None)
        role = statement.links.role
        if asking.required and (role is None or role.kind == "requirement"):
            role = Role("requirement", asking.required)
        return _with(replace(statement, links=replace(statement.links, role=role)), result)
    if earlier is None:
        return _with(statement, asking.sentence(statement.text))
    if default := earlier.default(statement.text):
        return _with(statement, asking.result([default]))
    result = asking.sentence(without_concession(earlier.without_cue(statement.text)))
    return _with(statement, of_anybody(result, statement.text))


def is_pending(piece: Piece) -> bool:
    if isinstance(piece, Skipped):
        return False
    return piece.formula is None and piece.error is None and not piece.ignored


def translated(
    statement: Statement, context: Context, settings: Settings, translate: Translate | None
) -> Statement:
    """One sentence by itself."""
    return _with(statement, _translate(settings, translate)(statement.text, context))


def _translate(settings: Settings, translate: Translate | None) -> Translate:
    if translate is None:
        from code4logic.translate.translator import translator_for

        return translator_for(settings).translate
    return translate


def _with(statement: Statement, result: Translation) -> Statement:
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
        entries=result.entries if isinstance(result, Composed) else (),
    )


def as_heading(statement: Statement) -> Statement | Skipped:
    """A statement in which the model found nothing, as a heading if it also looks like one."""
    text = statement.text
    short = len(text.split()) <= 8 and not ends_sentence(text) and not has_auxiliary(text)
    if statement.failure == "no statement" and short and not statement.edited:
        return Skipped(text, statement.line, "heading")
    return statement
