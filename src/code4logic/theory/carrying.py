"""Carrying formulas and the user's work from a theory over to a new version of its text."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from code4logic.doubts.layout import ChangedAntecedent
from code4logic.english.sentence import analyse
from code4logic.formats.controls import escape_controls
from code4logic.ingest.list_trees import list_tree, requirement_tree
from code4logic.ingest.outline import from_inline
from code4logic.ingest.pieces import Skipped
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.exceptions import unlinked
from code4logic.theory.joined import with_joined
from code4logic.theory.links import name_key
from code4logic.theory.relinking import relinked
from code4logic.theory.sources import placed_at
from code4logic.theory.translating import as_heading


def _key(text: str) -> str:
    return escape_controls(" ".join(text.split())).rstrip(".")


def _is_further(text: str) -> bool:
    """A requirement for the outcome before, which passes that outcome on to the next."""
    sentence = from_inline(text)
    tree = list_tree(sentence)
    unnamed = tree is not None and tree.lead.relation == "only if" and not tree.lead.main
    return unnamed or requirement_tree(sentence, text) is not None


def _refers_back(text: str) -> bool:
    return _is_further(text) or analyse(from_inline(text).text).refers_back


def _with_before(pieces: Sequence[Piece]) -> Iterator[tuple[Piece, tuple[str, str]]]:
    """Each piece with what fixes its meaning: its text, and what it refers back to."""
    before = ""
    for piece in pieces:
        text = _key(piece.text)
        yield piece, (text, before if _refers_back(piece.text) else "")
        before = before if _is_further(piece.text) else text


def carry_over(
    pieces: Sequence[Piece], old: Document, afresh: bool = False
) -> tuple[list[Piece], tuple[Statement, ...]]:
    """The pieces with what the old file has for them, and the user's work that has no place now."""
    old = replace(old, statements=tuple(map(unlinked, old.statements)))
    pieces, old = with_joined(list(_without_taken_numbers(pieces, old)), old, _key)
    earlier = [p for p in old.pieces if isinstance(p, Skipped) or not p.handwritten]
    known: dict[tuple[str, str], deque[Statement]] = {}
    for piece, key in _with_before(earlier):
        if isinstance(piece, Statement):
            known.setdefault(key, deque()).append(piece)
    keyed = list(_with_before(pieces))
    exact = [known[key].popleft() if known.get(key) else None for _, key in keyed]
    edited: dict[str, deque[Statement]] = {}
    for statement in (*(s for rest in known.values() for s in rest), *old.orphans):
        if statement.edited:
            edited.setdefault(_key(statement.text), deque()).append(statement)
    headings = {_key(skipped.text) for skipped in old.skipped}

    matched: list[tuple[Piece, Statement | None]] = []
    for (piece, (text, _)), kept in zip(keyed, exact, strict=True):
        if isinstance(piece, Skipped):
            matched.append((piece, None))
            if kept and kept.edited:
                edited.setdefault(text, deque()).append(kept)
            continue
        changed = False
        if kept is None and edited.get(text):
            kept, changed = edited[text].popleft(), _refers_back(text)
        if kept:
            matched.append((_carried(piece, kept, changed, afresh, old.vocabulary.fixed), kept))
        elif text in headings:
            heading = as_heading(replace(piece, failure="no statement"))
            matched.append((heading if isinstance(heading, Skipped) else piece, None))
        else:
            matched.append((piece, None))
    orphans = [statement for rest in edited.values() for statement in rest]
    return relinked(list(_with_handwritten(matched, old)), orphans, old)


def _without_taken_numbers(pieces: Sequence[Piece], old: Document) -> Iterator[Piece]:
    """A number that is new to the text does not join a rule that the user has given that name."""
    named = [(name_key(s.rule), s.numbered) for s in (*old.statements, *old.orphans) if s.rule]
    taken = {name for name, _ in named} - {name for name, numbered in named if numbered}
    for piece in pieces:
        is_taken = isinstance(piece, Statement) and name_key(piece.rule or "") in taken
        yield placed_at(piece, piece.line) if is_taken else piece


def _carried(
    piece: Statement, kept: Statement, changed: bool, afresh: bool, fixed: bool
) -> Statement:
    """`changed` is whether it refers back to a statement that is no longer the same."""
    named = kept if kept.rule and not kept.numbered else piece
    made = bool(piece.entries) and not fixed  # a cell's formula follows its table
    if kept.corrected or kept.ignored:
        result = replace(kept, doubts=(*kept.doubts, *[ChangedAntecedent()] * changed))
    elif changed or afresh or made or piece.error or kept.failure in ("call failed", "bad input"):
        result = replace(piece, links=kept.links.chosen, linked=kept.linked)
    else:
        doubts = (*piece.doubts, *(doubt for doubt in kept.doubts if not doubt.of_layout))
        result = replace(kept, doubts=doubts)
    result = replace(result, text=piece.text, line=piece.line, page=piece.page)
    return replace(result, rule=named.rule, numbered=named.numbered, entries=piece.entries)


def _with_handwritten(
    matched: Sequence[tuple[Piece, Statement | None]], old: Document
) -> Iterator[tuple[Piece, Statement | None]]:
    """Each hand-written statement stays before the one that it stood before, or else at the end."""
    staying = {id(kept) for _, kept in matched if kept}
    before: Mapping[int | None, deque[Statement]] = defaultdict(deque)
    following = None
    for statement in reversed(old.statements):
        if statement.handwritten:
            before[following].appendleft(statement)
        elif id(statement) in staying:
            following = id(statement)
    for piece, kept in matched:
        yield from ((statement, statement) for statement in before.get(id(kept), ()))
        yield piece, kept
    yield from ((statement, statement) for statement in before.get(None, ()))
