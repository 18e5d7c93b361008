"""A model's slips against the convention that have one likely repair."""

import re
from dataclasses import replace

from code4logic.doubts.base import Doubt
from code4logic.doubts.drawing import BothPermitted, LimitAsFact
from code4logic.english.cues import Cue
from code4logic.english.sentence import Sentence, analyse
from code4logic.logic.formula import (
    And,
    Atom,
    ForAll,
    Formula,
    Implies,
    Node,
    Or,
    Variable,
    conjoin,
)
from code4logic.logic.names import split_words
from code4logic.logic.walk import Symbol, rename, rewrite, signature
from code4logic.translate.results import Context


def mended(
    sentence: Sentence, formula: Formula, context: Context = Context()
) -> tuple[Formula, list[Doubt]]:
    """With a doubt for each repair that changes what the formula means.

    >>> from code4logic.logic.syntax.parser import parse
    >>> formula, doubts = mended(analyse("Bo may stay or go."), parse("MayStay(bo) ∨ MayGo(bo)"))
    >>> str(formula), [doubt.kind for doubt in doubts]
    ('MayStay(bo) ∧ MayGo(bo)', ['both-permitted'])
    """
    formula = rewrite(formula, _without_padding)
    doubts: list[Doubt] = []
    if _offers_a_choice(sentence) and (permitted := _each_permitted(formula)) != formula:
        formula = permitted
        doubts.append(BothPermitted.at(sentence.cues(Cue.PERMISSION)))
    if not any(s.has(Cue.MODAL, Cue.LIMIT) for s in (sentence, analyse(context.before or ""))):
        names = _plain_measures(formula)
        formula = rename(formula, names)
        doubts += [LimitAsFact.about(symbol.name, name) for symbol, name in names.items()]
    return formula, doubts


def _without_padding(node: Node) -> Node:
    """Without a conjunct that is said twice, or says that a variable is a thing."""
    if not isinstance(node, And):
        return node
    parts = list(dict.fromkeys(node.parts))
    return conjoin([part for part in parts if not _is_thing(part)] or parts)


def _is_thing(part: Formula) -> bool:
    match part:
        case Atom("Thing", [Variable()]):
            return True
    return False


def _offers_a_choice(sentence: Sentence) -> bool:
    """One "may" that reaches over an "or". With two, as in "A may or B may", either can fail."""
    if len(granted := sentence.cues(Cue.PERMISSION)) != 1 or sentence.has(Cue.POSSIBILITY):
        return False
    still_open = any(cue.start > granted[0].start for cue in sentence.cues(Cue.OPEN_CHOICE))
    return "or" in sentence.lower[sentence.place(granted[0].end) :] and not still_open


def _each_permitted(formula: Formula) -> Formula:
    """Only in what is asserted: "whoever may stay or go" and "nobody may" keep their "or"."""
    if isinstance(formula, ForAll):
        return replace(formula, body=_each_permitted(formula.body))
    if isinstance(formula, Implies):
        return replace(formula, conclusion=_each_permitted(formula.conclusion))
    if isinstance(formula, And):
        return conjoin(map(_each_permitted, formula.parts))
    if isinstance(formula, Or) and all(
        isinstance(part, Atom) and split_words(part.name)[:1] == ["May"] for part in formula.parts
    ):
        return conjoin(formula.parts)
    return formula


def _plain_measures(formula: Formula) -> dict[Symbol, str]:
    """`allowedWidth` is `width` in a sentence that sets no rule."""
    return {
        symbol: found[1].lower() + found[2]
        for symbol in signature(formula)
        if symbol.kind == "function" and (found := re.fullmatch("allowed([A-Z])(.*)", symbol.name))
    }
