"""From a draft's ids to what a theory file holds, and from such a file to a text's pieces.

A sentence whose rules have different links stands in the file once for each of them. Where neither
its number nor its line singles out a rule that another refers to, it gets a name such as `4-a`.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import conjoin
from code4logic.logic.walk import Symbol, signature
from code4logic.theory.document import Document, Piece, Reference, Statement
from code4logic.theory.drafting.draft import LETTERS, Draft, Slot, redirected, sets_no_rule, unread
from code4logic.theory.exceptions import EarlierRules
from code4logic.theory.links import LINK_KEYS, RuleDirectory, name_key

_SUFFIX = re.compile(r"-[a-z]{1,2}$")


def finished(draft: Draft) -> Document:
    citing = [s for s in draft.slots.values() if any(p.links.ranks for p in s.parts.values())]
    for slot in draft.of_kind("s"):
        if slot.fresh and len(slot.parts) > 1:
            _join(slot, citing, draft)
    linked = dict(draft.statements())
    places = {own: i for i, own in enumerate(linked)}
    statements = list(linked.values())

    def references(own: str, ids: Iterable[Reference]) -> dict[int, Reference | None]:
        """For each target, one that means no other. The user's own spelling comes first."""
        meant, slot = sorted(places[str(name)] for name in ids), draft.slot_of(own)
        allowed, spelled = {*meant, places[own]}, slot.spelled if slot else ()
        options = {j: (*spelled, statements[j].rule, statements[j].line) for j in meant}
        found = {j: [(o, set(directory.find(o))) for o in options[j] if o] for j in meant}
        return {j: next((o for o, ks in found[j] if j in ks <= allowed), None) for j in meant}

    def by_name(own: str, ids: Iterable[Reference]) -> Iterator[Reference]:
        return filter(None, references(own, ids).values())

    directory = RuleDirectory(statements)
    tried = (references(o, getattr(s.links, k) or ()) for o, s in linked.items() for k in LINK_KEYS)
    statements = _named(statements, {j for some in tried for j in some if some[j] is None})
    directory = RuleDirectory(statements)
    done = {own: redirected(statements[i], partial(by_name, own)) for own, i in places.items()}
    earlier = EarlierRules(list(done.values()))
    for own, statement in done.items():  # its English is not searched for links that it lacks
        if earlier.linked(statement).linked == "found":
            done[own] = replace(statement, linked="corrected")
    skipped = (slot.piece for slot in draft.of_kind("s") if not slot.parts)
    return replace(
        draft.declarations(),
        statements=tuple(statement for own, statement in done.items() if own[0] != "g"),
        orphans=tuple(statement for own, statement in done.items() if own[0] == "g"),
        skipped=tuple(piece for piece in skipped if isinstance(piece, Skipped)),
    )


def _join(slot: Slot, citing: Sequence[Slot], draft: Draft) -> None:
    """Rules of one sentence that stand alike among the others become one formula."""
    parts = [part for other in citing for part in other.parts.values()]
    cited = [getattr(part.links, key) or () for part in parts for key in LINK_KEYS]
    groups: dict[object, list[str]] = {}
    for letter, part in slot.parts.items():
        links, own = part.links, slot.id + letter
        inner = any(draft.slot_of(str(name)) is slot for name in links.references)
        alone = inner or part.formula is None or links.exempts or links.otherwise is not None
        alike = (links, part.corrected, part.rule, tuple(own in names for names in cited))
        groups.setdefault(letter if alone else alike, []).append(letter)
    gone = set()
    for first, *others in (letters for letters in groups.values() if letters[1:]):
        group = [slot.parts[first], *map(slot.parts.pop, others)]
        gone |= {slot.id + letter for letter in others}
        slot.parts[first] = replace(
            group[0],
            formula=conjoin(s.formula for s in group if s.formula is not None),
            doubts=tuple(dict.fromkeys(doubt for s in group for doubt in s.doubts)),
            units=tuple(dict.fromkeys(pair for s in group for pair in s.units)),
            code="\n".join(s.code or "" for s in group),
        )
    for other in citing if gone else ():
        for letter, part in other.parts.items():
            other.parts[letter] = redirected(part, lambda ids: (r for r in ids if r not in gone))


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
