"""The formula of a list whose lead-in and items a model that follows documents translates."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from code4logic.doubts.base import Doubt
from code4logic.doubts.layout import GuessedJoin, UnmarkedChoice, UnmarkedList
from code4logic.doubts.structure import MixedList
from code4logic.english.cues import Cue
from code4logic.english.sentence import analyse
from code4logic.ingest.list_trees import ItemGroup, ListTree, list_tree
from code4logic.ingest.outline import OutlineItem, from_inline
from code4logic.logic import formula as f
from code4logic.logic.walk import children, close, rewrite, substitute, walk
from code4logic.theory.composing.lists import counted
from code4logic.theory.composing.parts import PartTranslator, X
from code4logic.translate.results import Translation
from code4logic.translate.transcript import ALL, ITEMS

GUESSES = (GuessedJoin, MixedList, UnmarkedChoice, UnmarkedList)
"""Doubts about how code alone would read a list, which do not hold of the model's reading."""


def model_list(
    sentence: OutlineItem,
    tree: ListTree,
    block: Sequence[str],
    asking: PartTranslator,
    general: bool,
) -> Translation | None:
    """None where the model cannot translate some part, or misreads a list that was split.

    Code may have cut up, as duties, what the model reads as conditions. Each piece then gets the
    formula of the whole list, which `block` has.
    """
    try:
        whole = next(
            (own for own in map(from_inline, block) if own.text == sentence.text), sentence
        )
        if tree.lead.relation == "then" and not _is_stated(_lead(sentence, asking)):
            sentence, tree = whole, list_tree(whole) or tree
            tree = replace(tree, items=replace(tree.items, unmarked=True))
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


def _lead(sentence: OutlineItem, asking: PartTranslator) -> Translation:
    lead = asking.part("lead", " ... ".join(filter(None, [sentence.text, sentence.tail])))
    if lead.formula is None or list(walk(lead.formula)).count(ITEMS) != 1:
        raise _UnreadPartError
    return lead


def _is_stated(lead: Translation) -> bool:
    """Whether the list is what the rule says, and no condition or requirement of it."""
    return lead.formula is not None and not lead.required and all(_asserted(lead.formula, True))


def _listed(
    sentence: OutlineItem, group: ItemGroup | None, asking: PartTranslator
) -> tuple[list[f.Formula], Translation, list[Doubt]]:
    """Its readings with x free, the likelier first. `group` is how code reads its layout."""
    lead = _lead(sentence, asking)
    assert lead.formula is not None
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
    joined, unsure = _joined(lead.text, parts, group if laid else None, asking)
    frame = _of_x(lead.formula)
    return [_filled(frame, items) for items in joined], lead, doubts + unsure


def _joined(
    lead: str, parts: list[f.Formula], group: ItemGroup | None, asking: PartTranslator
) -> tuple[list[f.Formula], list[Doubt]]:
    """A count is code's, and so is a join that the list states, or an "any" that it hints at.

    Where the list does not say, or the model reads it otherwise, both readings stand.
    """
    if len(parts) == 1:
        return parts, []
    if group and not isinstance(group.amount, str):
        return [counted(group.amount, parts)], []
    every, unsure = asking.part("end", lead).formula == ALL, True
    if group and (group.amount == "any" or (group.amount == "all" and not group.unmarked)):
        unsure = group.unmarked or every != (group.amount == "all")
        every = group.amount == "all"
    both = [f.conjoin(parts), f.disjoin(parts)][:: 1 if every else -1]
    return (both, [UnmarkedList() if every else UnmarkedChoice()]) if unsure else (both[:1], [])


def _may_be_split(lead: Translation, tree: ListTree, text: str) -> bool:
    """Whether one item makes a rule by itself, as code took it to when it cut the list up.

    Each of several things that one may do does, but not one of several of which one is a duty.
    """
    assert lead.formula is not None
    if tree.lead.relation == "only if":
        return lead.required is not None
    asserted = any(_asserted(lead.formula, True))
    needed = lead.required or analyse(text).has(Cue.NEED)
    return tree.splitting != "any" or not (asserted and needed)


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
