"""From a draft's ids to what a theory file holds, and from such a file to a text's pieces.

A sentence whose rules have different links stands in the file once for each of them. Where neither
its number nor its line singles out a rule that another refers to, it gets a name such as `4-a`.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import conjoin
from code4logic.logic.walk import Symbol, signature
from code4logic.theory.document import Document, Piece, Reference, Statement
from code4logic.theory.drafting.draft import LETTERS, Draft, relinked, sets_no_rule, unread
from code4logic.theory.links import LINK_KEYS, RuleDirectory, name_key

_SUFFIX = re.compile(r"-[a-z]{1,2}$")


def finished(draft: Draft) -> Document:
    for slot in draft.of_kind("s"):
        if slot.fresh and len(slot.parts) > 1:
            slot.parts = _joined(slot.id, slot.parts, draft)
    ids, statements = [own for own, _ in draft.statements()], [s for _, s in draft.statements()]
    places = {own: i for i, own in enumerate(ids)}
    links = [
        (i, key, {places[str(own)] for own in getattr(statement.links, key) or ()})
        for i, statement in enumerate(statements)
        for key in LINK_KEYS
    ]

    def reference(i: int, j: int, meant: set[int]) -> Reference | None:
        slot = draft.slot_of(ids[i])
        for option in (*(slot.spelled if slot else ()), statements[j].rule, statements[j].line):
            found = set(directory.find(option)) if option else set()
            if j in found and found <= meant | {i}:
                return option
        return None

    directory = RuleDirectory(statements)
    lost = {j for i, _, meant in links for j in meant if reference(i, j, meant) is None}
    statements = _named(statements, lost)
    directory = RuleDirectory(statements)
    new: dict[int, dict[str, Iterable[Reference]]] = {}
    for i, key, meant in links:
        chosen = (reference(i, j, meant) for j in sorted(meant))
        new.setdefault(i, {})[key] = [option for option in chosen if option]
    done = [replace(s, links=relinked(s.links, new[i])) for i, s in enumerate(statements)]
    skipped = (slot.piece for slot in draft.of_kind("s") if not slot.parts)
    return replace(
        draft.declarations(),
        statements=tuple(s for own, s in zip(ids, done, strict=True) if own[0] != "g"),
        orphans=tuple(s for own, s in zip(ids, done, strict=True) if own[0] == "g"),
        skipped=tuple(piece for piece in skipped if isinstance(piece, Skipped)),
    )


def _joined(name: str, parts: dict[str, Statement], draft: Draft) -> dict[str, Statement]:
    """Rules of one sentence that stand alike among the others become one formula."""
    cited = [
        getattr(part.links, key) or ()
        for slot in draft.slots.values()
        for part in slot.parts.values()
        for key in LINK_KEYS
    ]
    groups: dict[object, list[str]] = {}
    for letter, part in parts.items():
        alone = part.formula is None or part.links.exempts or part.links.otherwise is not None
        inner = any(draft.slot_of(str(r)) is draft.slots[name] for r in part.links.references)
        citing = tuple(name + letter in references for references in cited)
        key = letter if alone or inner else (part.links, part.corrected, part.rule, citing)
        groups.setdefault(key, []).append(letter)
    joined = {}
    for first, *others in groups.values():
        group = [parts[letter] for letter in (first, *others)]
        joined[first] = (
            parts[first]
            if not others
            else replace(
                parts[first],
                formula=conjoin(s.formula for s in group if s.formula is not None),
                doubts=tuple(dict.fromkeys(doubt for s in group for doubt in s.doubts)),
                units=tuple(dict.fromkeys(pair for s in group for pair in s.units)),
                code="\n".join(s.code or "" for s in group),
            )
        )
        for slot in draft.slots.values():
            for letter, part in slot.parts.items():
                gone = {name + other for other in others}
                new: dict[str, Iterable[Reference]] = {
                    key: [r for r in getattr(part.links, key) or () if r not in gone]
                    for key in LINK_KEYS
                }
                slot.parts[letter] = replace(part, links=relinked(part.links, new))
    return {letter: replace(part, links=parts[letter].links) for letter, part in joined.items()}


def _named(statements: Sequence[Statement], places: Iterable[int]) -> list[Statement]:
    named, taken = list(statements), {name_key(s.rule) for s in statements if s.rule}
    for i in sorted(places):
        own = named[i]
        stem = _SUFFIX.sub("", own.rule) if own.rule else f"L{own.line or 0}"
        name = next(n for letter in LETTERS if name_key(n := f"{stem}-{letter}") not in taken)
        taken.add(name_key(name))
        named[i] = replace(own, rule=name, numbered=own.numbered or not own.rule)
    return named


def laid_out(pieces: Sequence[Piece], old: Document, whole: bool) -> list[Piece]:
    """Each sentence as often as `old` has rules for it, so that all of them are carried over.

    With `whole`, a heading in which the model found a rule is a statement again.
    """
    earlier: dict[str, list[list[Statement]]] = {}
    for (text, _), run in groupby(old.statements, lambda s: (s.text, s.line or id(s))):
        earlier.setdefault(" ".join(text.split()), []).append(list(run))
    pairs: list[tuple[Piece, Statement | None]] = []
    own = old.vocabulary.by_symbol.keys() - old.untouched
    for (text, _), same in groupby(pieces, lambda p: (p.text, p.line or id(p))):
        now, runs = list(same), earlier.get(" ".join(text.split()))
        was = [s for s in runs.pop(0) if not s.handwritten] if runs else []
        if whole and isinstance(now[0], Skipped) and any(s.formula for s in was):
            now = [Statement(text, now[0].line)]
        if was and _is_drafted(was[0], own):
            now = unread(now)
        now += now[-1:] * (len(was) - len(now)) if isinstance(now[0], Statement) else []
        pairs += [(piece, was[i] if i < len(was) else None) for i, piece in enumerate(now)]
    said = [(piece, was) for piece, was in pairs if isinstance(piece, Statement)]
    named = iter(_named([piece for piece, _ in said], _singled_out(said)))
    return [next(named) if isinstance(piece, Statement) else piece for piece, _ in pairs]


def _is_drafted(statement: Statement, own: Container[Symbol]) -> bool:
    """A large model wrote it, and nothing that is made without one should replace it."""
    symbols = signature(statement.formula) if statement.formula else []
    glossed = [symbol in own for symbol in symbols if symbol.kind != "constant"]
    return sets_no_rule(statement) or (bool(glossed) and all(glossed))


def _singled_out(pairs: Sequence[tuple[Statement, Statement | None]]) -> Iterator[int]:
    for i, (piece, was) in enumerate(pairs):
        if was and was.numbered and _SUFFIX.search(was.rule or "") and was.rule != piece.rule:
            yield i
