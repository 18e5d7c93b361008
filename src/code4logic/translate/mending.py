"""A model's slips against the convention that have only one right repair."""

import re
from dataclasses import replace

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
from code4logic.logic.walk import rename, rewrite, signature
from code4logic.translate.results import Context


def mended(sentence: Sentence, formula: Formula, context: Context = Context()) -> Formula:
    """
    >>> from code4logic.logic.syntax.parser import parse
    >>> print(mended(analyse("Bo may stay or go."), parse("MayStay(bo) ∨ MayGo(bo)")))
    MayStay(bo) ∧ MayGo(bo)
    """
    formula = rewrite(formula, _without_padding)
    if _offers_a_choice(sentence):
        formula = _each_permitted(formula)
    if not any(s.has(Cue.MODAL, Cue.LIMIT) for s in (sentence, analyse(context.before or ""))):
        formula = _as_measured(formula)
    return formula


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
    if len(granted := sentence.cues(Cue.PERMISSION)) != 1:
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


def _as_measured(formula: Formula) -> Formula:
    """`allowedWidth` is `width` in a sentence that sets no rule."""
    names = {
        symbol: found[1].lower() + found[2]
        for symbol in signature(formula)
        if symbol.kind == "function" and (found := re.fullmatch("allowed([A-Z])(.*)", symbol.name))
    }
    return rename(formula, names)
