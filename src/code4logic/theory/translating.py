"""The pieces of a text, translated one after another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from code4logic.doubts.drafting import NoRule
from code4logic.doubts.structure import GuessedRequirement
from code4logic.english.boundaries import ends_sentence, has_auxiliary
from code4logic.english.cues import Cue
from code4logic.english.sentence import analyse
from code4logic.english.subjects import without_concession
from code4logic.errors import OutstandingCall
from code4logic.ingest.list_trees import list_tree, requirement_tree
from code4logic.ingest.outline import from_inline
from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Atom, ForAll, Formula, Variable
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import rewrite, signature, walk
from code4logic.models.base import gathered
from code4logic.settings import Settings
from code4logic.theory.composing.lists import exemption_formula, list_formula
from code4logic.theory.composing.model_lists import GUESSES, model_list
from code4logic.theory.composing.parts import PartTranslator, UntranslatedPartError, of_anybody
from code4logic.theory.document import Piece, Role, Statement
from code4logic.theory.exceptions import EarlierRules, exempts
from code4logic.theory.sources import pieces_of
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.translate.results import Context, Translate, Translation
from code4logic.translate.transcript import EXCEPTED, Kind


def translate_statements(
    pieces: str | Iterable[Piece],
    settings: Settings,
    translate: Translate | None = None,
    index: SymbolIndex | None = None,
    before: Statement | None = None,
    *,
    vocabulary: Vocabulary | None = None,
    rules: bool | None = None,
    loose: bool = False,
) -> Iterator[Piece]:
    """Each piece of a text in turn, translated with the symbols of those before it.

    A statement that has a formula or an error already, or is ignored, does not go to the model.
    `rules` is whether the text is a document, where "you" is anybody and exceptions are linked.
    By default it is, unless it adds facts or claims to the `index` of one. Sentences that were
    given one by one are `loose`, and get coined names as each would by itself.
    """
    pieces = list(pieces_of(pieces, settings) if isinstance(pieces, str) else pieces)
    rules = index is None if rules is None else rules
    if vocabulary and vocabulary.fixed:
        pieces = [_within(piece, vocabulary) for piece in pieces]
    index, earlier = SymbolIndex(index), EarlierRules(pieces)
    answered: dict[tuple[Kind, str, str], Translation] = {}
    pending = sum(map(is_pending, pieces))
    done = [p for p in pieces if pending and isinstance(p, Statement) and p.formula is not None]
    for statement in done:
        index.add(statement)
    if rules and not loose:  # a theory of coined names goes on in those
        index.in_document = index.has_phrases or all(s.entries or not s.english for s in done)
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
            pending -= 1
        if isinstance(piece, Statement) and rules:
            piece = earlier.linked(piece)
        if pending:
            index.follow(piece)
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
    try:
        result = _translation(statement, asking, earlier)
    except UntranslatedPartError as error:
        result = asking.failure(error)
    if result.failure == "no statement" and earlier and _is_remark(statement.text):
        return replace(statement, ignored=True, doubts=(NoRule(),), usage=result.usage)
    if asking.by_model:
        own = tuple(doubt for doubt in statement.doubts if not isinstance(doubt, GUESSES))
        statement = replace(statement, doubts=own)
    return _with(statement, result)


def _translation(
    statement: Statement, asking: PartTranslator, earlier: EarlierRules | None
) -> Translation:
    """The model's where it follows documents. Otherwise code reads lists, and what refers back."""
    sentence = from_inline(text := statement.text)
    tree, exemption = list_tree(sentence), earlier.exemption(sentence.text) if earlier else None
    exempting = exemption is not None and (tree is None or tree.lead.relation == "if")
    outcome, rule = (earlier.outcome, earlier.conditional_rule) if earlier else (None, None)
    further = requirement_tree(sentence, rule) if outcome and rule else None
    if tree or exempting or further:
        general = earlier is not None
        result = (
            model_list(sentence, tree, statement.block, asking, general)
            if tree
            else asking.part("sentence", text)
        )
        if result and result.formula and (exempts(result.formula) or not exempting):
            asking.by_model = True
            return result
        asking.doubts.clear()
    if exemption is not None and exempting:
        return exemption_formula(exemption, tree, asking)
    if further and outcome:
        asking.doubts.append(GuessedRequirement())
        tree, asking.required = further, outcome.name
    if tree:
        return list_formula(tree, asking, outcome, general=earlier is not None)
    if earlier is None:
        return asking.sentence(text)
    if default := earlier.default(text):
        return asking.result([default])
    return of_anybody(asking.sentence(without_concession(earlier.without_cue(text))), text)


def _is_remark(text: str) -> bool:
    """Whether its words, too, show no rule. The model alone may be wrong that it has none."""
    sentence = analyse(text)
    cues = (Cue.NEED, Cue.PERMISSION, Cue.CONDITION, Cue.EXCEPTION)
    ruling = sentence.has(*cues) or sentence.bounds or sentence.negations
    return ends_sentence(text) and not ruling and not text.endswith("?")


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
    failed, links = result.formula is None, statement.links
    if result.required and links.role is None:
        links = replace(links, role=Role("requirement", result.required, found=True))
    return replace(
        statement,
        links=links,
        formula=result.formula and _with_subject(result.formula),
        doubts=(*statement.doubts, *result.doubts),
        error=(result.error or "the model gave no formula") if failed else None,
        failure=result.failure if failed else None,
        readings=tuple(result.readings),
        code=result.code,
        usage=result.usage,
        entries=result.entries,
    )


def _with_subject(formula: Formula) -> Formula:
    """An exemption is said of those whom its conditions are about."""
    if not (isinstance(formula, ForAll) and EXCEPTED in walk(formula)):
        return formula
    exempt = Atom(EXCEPTED.name, (Variable(formula.variable),))
    return rewrite(formula, lambda node: exempt if node == EXCEPTED else node)


def as_heading(statement: Statement) -> Statement | Skipped:
    """A statement in which the model found nothing, as a heading if it also looks like one."""
    text = statement.text
    short = len(text.split()) <= 8 and not ends_sentence(text) and not has_auxiliary(text)
    if statement.failure == "no statement" and short and not statement.edited:
        return Skipped(text, statement.line, "heading")
    return statement
