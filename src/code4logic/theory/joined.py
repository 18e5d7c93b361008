"""The user's work on statements that release 0.1 cut from the same words in another way.

That release joined each item of a list to its lead-in, and took a table as one statement.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from code4logic.english.sentence import analyse
from code4logic.english.subjects import opened
from code4logic.ingest.list_trees import list_tree
from code4logic.ingest.outline import from_inline
from code4logic.theory.document import Document, Piece, Statement

_JOINING = frozenset(
    """a all and any applies apply are as be below both case cases circumstances condition
    conditions criteria do does each either every following follows for happens has been hold holds
    if in is it listed meet meets met more neither none nor occurs of on one or requirements
    satisfied situations that the these to true under unless when where which who""".split()  # noqa: SIM905
)
"""The words that it put in or left out."""


def _words(text: str) -> frozenset[str]:
    return frozenset(analyse(opened(text)).lower) - _JOINING


def _plain(table: str) -> str:
    return " ".join(analyse(table).lower)


def with_joined(
    pieces: list[Piece], old: Document, key: Callable[[str], str]
) -> tuple[list[Piece], Document]:
    """Such a statement gets the new text that has just its words. Failing that, it stays as it is.

    It then takes the place of the pieces that have its words, for as long as they have.
    """
    texts, stored = {key(piece.text) for piece in pieces}, {key(s.text) for s in old.statements}
    left = [
        s for s in old.statements if key(s.text) not in texts and s.line and " • " not in s.text
    ]
    if not any(statement.edited for statement in left):
        return pieces, old
    blocks: dict[tuple[str, ...], list[Statement]] = defaultdict(list)
    for piece in pieces:
        if isinstance(piece, Statement) and piece.block and key(piece.text) not in stored:
            blocks[piece.block].append(piece)
    renamed: dict[int, str] = {}
    standing: dict[int, list[Piece]] = {}
    said = {id(statement): _words(statement.text) for statement in left}
    for block, new in blocks.items():
        words = _words(" ".join(block))
        own = [s for s in left if said[id(s)] <= words and id(s) not in renamed]
        for statement in (s for s in own if s.edited):
            free = [piece for piece in new if id(piece) not in standing]
            was, now = _matched(statement, own, free) if id(statement) not in renamed else ([], [])
            standing |= {id(piece): [] for piece in now}
            if len(was) == len(now) == 1:
                renamed[id(statement)], standing[id(now[0])] = now[0].text, [now[0]]
            elif now:
                renamed |= {id(s): s.text for s in was}
                standing[id(now[0])] = [Statement(s.text, now[0].line) for s in was]
    statements = (replace(s, text=renamed.get(id(s), s.text)) for s in old.statements)
    pieces = [kept for piece in pieces for kept in standing.get(id(piece), [piece])]
    return pieces, replace(old, statements=tuple(statements))


def _matched(
    statement: Statement, old: Sequence[Statement], new: Sequence[Statement]
) -> tuple[list[Statement], list[Statement]]:
    """Old statements with this one among them, and the new pieces that have the same words."""
    words = _words(statement.text)
    if any(piece.entries or piece.error for piece in new):
        is_table = _plain(new[0].block[-1]) == _plain(statement.text)
        return ([statement], list(new)) if is_table else ([], [])
    within = [piece for piece in new if _words(piece.text) <= words and _fits(piece, statement)]
    if within:
        same = [piece for piece in within if _words(piece.text) == words][:1]
        return [statement], same or within
    for piece in (piece for piece in new if words < _words(piece.text) and not _is_marked(piece)):
        parts = [s for s in old if _words(s.text) <= _words(piece.text)]
        if frozenset().union(*(_words(s.text) for s in parts)) == _words(piece.text):
            return parts, [piece]
    return [], []


def _is_marked(piece: Statement) -> bool:
    """A list of conditions that says how many count was split then as it is now."""
    tree = list_tree(from_inline(piece.text))
    return tree is None or (tree.lead.relation in ("if", "unless") and not tree.items.unmarked)


def _fits(piece: Statement, statement: Statement) -> bool:
    """Whether it joins the items as the list does, so that "any" has not become "all"."""
    tree = list_tree(from_inline(piece.text))
    if tree is None or not _is_marked(piece):
        return True
    words = set(analyse(statement.text).lower)
    if len(tree.items.parts) == 1:
        return _words(piece.text) == _words(statement.text)
    needed = {"all": {"and"}, "any": {"or"}, "none": {"unless", "not", "neither"}}
    return not words.isdisjoint(needed.get(str(tree.items.amount), words))
