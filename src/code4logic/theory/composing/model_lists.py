"""The formula of a list whose lead-in and items a model that follows documents translates."""

from collections.abc import Iterator
from dataclasses import replace

from code4logic.doubts.base import Doubt
from code4logic.doubts.layout import GuessedJoin, UnmarkedChoice, UnmarkedList
from code4logic.doubts.structure import MixedList
from code4logic.english.cues import Cue
from code4logic.english.sentence import analyse
from code4logic.ingest.list_trees import ItemGroup, ListTree
from code4logic.ingest.outline import OutlineItem
from code4logic.logic import formula as f
from code4logic.logic.walk import children, close, rewrite, substitute, walk
from code4logic.theory.composing.lists import counted
from code4logic.theory.composing.parts import PartTranslator, X
from code4logic.translate.results import Translation
from code4logic.translate.transcript import ALL, ITEMS

GUESSES = (GuessedJoin, MixedList, UnmarkedChoice, UnmarkedList)
"""Doubts about how code alone would read a list, which do not hold of the model's reading."""


def model_list(
    sentence: OutlineItem, tree: ListTree, asking: PartTranslator, general: bool
) -> Translation | None:
    """None where the model cannot translate some part, or misreads a list that was split."""
    try:
        readings, lead, doubts = _listed(sentence, tree.items, asking)
    except _UnreadPartError:
        return None
    if len(sentence.items) == 1 and not _may_be_split(lead, tree, sentence.text):
        return None
    if tree.subject in ("i", "we") or (tree.subject == "you" and not general):
        readings = [substitute(body, {X.name: f.Constant(tree.subject)}) for body in readings]
    asking.doubts += doubts
    return replace(asking.result(map(close, readings)), required=lead.required)


class _UnreadPartError(Exception):
    """It never leaves this module."""


def _listed(
    sentence: OutlineItem, group: ItemGroup | None, asking: PartTranslator
) -> tuple[list[f.Formula], Translation, list[Doubt]]:
    """Its readings with x free, the likelier first. `group` is how code reads its layout."""
    lead = asking.part("lead", " ... ".join(filter(None, [sentence.text, sentence.tail])))
    if lead.formula is None or list(walk(lead.formula)).count(ITEMS) != 1:
        raise _UnreadPartError
    doubts, parts = list(lead.doubts), []
    laid = group.parts if group and len(group.parts) == len(sentence.items) else ()
    for place, item in enumerate(sentence.items):
        if item.items:
            inner = laid[place] if laid else None
            found, _, own = _listed(item, inner if isinstance(inner, ItemGroup) else None, asking)
            parts.append(found[0])
        elif (result := asking.part("item", item.text)).formula is None:
            raise _UnreadPartError
        else:
            parts.append(_of_x(result.formula))
            own = list(result.doubts)
        doubts += own
    joined, unsure = _joined(parts, group if laid else None, asking)
    frame = _of_x(lead.formula)
    return [_filled(frame, items) for items in joined], lead, doubts + unsure


def _joined(
    parts: list[f.Formula], group: ItemGroup | None, asking: PartTranslator
) -> tuple[list[f.Formula], list[Doubt]]:
    """A count is code's, and so is "any", which it takes only from the list's own words.

    Where the list does not say, or code reads it otherwise, both readings stand.
    """
    if len(parts) == 1:
        return parts, []
    if group and not isinstance(group.amount, str):
        return [counted(group.amount, parts)], []
    every = asking.part("end", "").formula == ALL and not (group and group.amount == "any")
    both = [f.conjoin(parts), f.disjoin(parts)][:: 1 if every else -1]
    if group and not group.unmarked and every == (group.amount == "all"):
        return both[:1], []
    return both, [UnmarkedList() if every else UnmarkedChoice()]


def _may_be_split(lead: Translation, tree: ListTree, text: str) -> bool:
    """Whether one item makes a rule by itself, as code took it to when it cut the list up.

    Each of several things that one may do does, but not one of several of which one is a duty.
    """
    assert lead.formula is not None
    if tree.lead.relation == "only if":
        return lead.required is not None
    asserted = any(_asserted(lead.formula, True))
    return tree.splitting != "any" or not (asserted and analyse(text).has(Cue.NEED))


def _asserted(node: f.Node, positive: bool) -> Iterator[bool]:
    """For each place of the list, whether the formula says it rather than supposes it."""
    if node == ITEMS:
        yield positive
    for place, child in enumerate(children(node)):
        turns = isinstance(node, f.Not) or (isinstance(node, f.Implies) and place == 0)
        yield from _asserted(child, positive != turns)


def _of_x(formula: f.Formula) -> f.Formula:
    """Without the quantifier around it all, so that the parts of a list share its variable."""
    return formula.body if isinstance(formula, f.ForAll) and formula.variable == X.name else formula


def _filled(frame: f.Formula, items: f.Formula) -> f.Formula:
    def put(node: f.Node) -> f.Node:
        if isinstance(node, f.And):
            return f.conjoin(part for whole in node.parts for part in f.conjuncts(whole))
        return items if node == ITEMS else node

    return rewrite(frame, put)
