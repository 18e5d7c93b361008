"""The statements of a list. An item under "if any of" is no fact by itself."""

import re
from collections.abc import Iterator
from dataclasses import replace

from code4logic.english.boundaries import ends_sentence
from code4logic.english.list_words import bare, leads_in, pointer_in
from code4logic.english.sentence import analyse
from code4logic.english.subjects import is_clause
from code4logic.english.words import MODALS
from code4logic.ingest.list_items import Leaf
from code4logic.ingest.list_trees import ItemGroup, ListTree, list_tree
from code4logic.ingest.outline import Heading, OutlineItem
from code4logic.ingest.pieces import Passage


def passages(sentence: OutlineItem) -> Iterator[Passage | Heading]:
    """One for the whole list, or one for each item that makes a rule by itself."""
    if not (tree := list_tree(sentence)):
        yield from _alone(sentence)
        return
    whole, apart = _without_rules(sentence, tree.lead.relation != "then")
    tree = list_tree(whole) or tree
    parts, block = list(_split(whole, tree.items, tree)), (whole.inline(),)
    apart += [part.items[0] for _, part in parts if _stands_alone(part.items[0], tree)]
    parts = [(line, part) for line, part in parts if not _stands_alone(part.items[0], tree)]
    trees = [list_tree(part) for _, part in parts]
    if not all(_agrees(own, tree, part) for own, (_, part) in zip(trees, parts, strict=True)):
        whole = replace(whole, items=[item for item in whole.items if item not in apart])
        parts, trees = [(whole.line, whole)], [tree]
    found = [
        Passage(part.inline(), line, (own or tree).doubts, block=block)
        for (line, part), own in zip(parts, trees, strict=True)
    ]
    others = (piece for item in (*apart, *sentence.rest) for piece in passages(item))
    yield from sorted([*found, *others], key=lambda piece: piece.line or 0)


def _agrees(own: ListTree | None, whole: ListTree, part: OutlineItem) -> bool:
    """Whether the lead-in reads the same before one item as before them all."""
    return own is not None and (own.lead == whole.lead or bool(part.items[0].items))


def _alone(sentence: OutlineItem) -> Iterator[Passage | Heading]:
    text = sentence.text
    introduces = sentence.items and ((leads_in(text) and text[-1] != ".") or not is_clause(text))
    if introduces and not _states_a_rule(text):
        yield Heading(sentence.line, sentence.text)
    else:
        yield Passage(sentence.text, sentence.line)
    for item in (*sentence.items, *sentence.rest):
        joined = item.text.endswith((";", "; and", ",")) and not item.items
        yield from passages(replace(item, text=f"{bare(item.text)}.") if joined else item)
    if sentence.tail:
        yield Passage(sentence.tail, sentence.items[-1].line)


def _states_a_rule(text: str) -> bool:
    """As "Approval is required:" does, and "The following rules apply:" does not."""
    points = pointer_in(text) or re.search(r"(?i)\b(?:as follows|below|note|know)\b", text)
    return is_clause(text) and not points and len(text.split()) > 2


def _stands_alone(item: OutlineItem, tree: ListTree) -> bool:
    """A whole sentence among items that complete their lead-in."""
    completes = (
        len(tree.items.parts) > 1 and tree.lead.relation == "then" and bool(tree.lead.opening.stem)
    )
    rule = is_clause(item.text) and not MODALS.isdisjoint(item.text.split())
    return completes and tree.items.amount == "all" and item.text[0].isupper() and rule


def _without_rules(
    sentence: OutlineItem, conditions: bool
) -> tuple[OutlineItem, list[OutlineItem]]:
    """A further sentence that explains an item stays with it. Under a condition it is no fact."""
    items, rules = [], []
    for item in sentence.items:
        inner, below = _without_rules(item, conditions)
        notes = [
            further
            for further in (item.rest if ends_sentence(item.text) and not item.items else ())
            if not further.items and MODALS.isdisjoint(further.text.split())
            if conditions or analyse(further.text).refers_back
        ]
        items.append(replace(inner, text=" ".join([inner.text, *(note.text for note in notes)])))
        rules += [*below, *(further for further in item.rest if further not in notes)]
    return replace(sentence, items=items, rest=[]), rules


def _split(
    sentence: OutlineItem, group: ItemGroup | Leaf, tree: ListTree
) -> Iterator[tuple[int, OutlineItem]]:
    """Each part with the lead-ins above it, and its line."""
    splits = isinstance(group, ItemGroup) and group.amount == tree.splitting and not group.unmarked
    if not isinstance(group, ItemGroup) or not splits or len(group.parts) != len(sentence.items):
        yield sentence.line, sentence
        return
    for item, part in zip(sentence.items, group.parts, strict=True):
        chain = list_tree(replace(sentence, items=[item])) if tree.splitting == "all" else None
        inner = (chain.items, chain) if chain and chain.lead != tree.lead else (part, tree)
        for line, piece in _split(item, *inner) if item.items else [(item.line, item)]:
            yield line, replace(sentence, items=[piece])
