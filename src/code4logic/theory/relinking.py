"""Keeping `overrides`, `exempts` and `otherwise` on their statements when a text changes."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from code4logic.theory.document import Document, Piece, Reference, Statement
from code4logic.theory.links import LINK_KEYS, RuleDirectory, name_key

_ALIKE = 0.75
"""How much of a sentence must be left for another to count as the same one, reworded."""


def relinked(
    matched: Sequence[tuple[Piece, Statement | None]], orphans: Sequence[Statement], old: Document
) -> tuple[list[Piece], tuple[Statement, ...]]:
    """The pieces and the orphans. Each of them comes with the statement of `old` that it was.

    A statement that is gone, and that another refers to, becomes an orphan too.
    """
    own = [(piece, was) for piece, was in matched if isinstance(piece, Statement)]
    gone = [(_orphaned(statement), statement) for statement in orphans]
    done = iter(_Relinking(own, gone, old).statements())
    pieces = [next(done) if isinstance(piece, Statement) else piece for piece, _ in matched]
    return pieces, tuple(done)


def _orphaned(statement: Statement) -> Statement:
    """Its number may be another statement's now."""
    rule = None if statement.numbered else statement.rule
    return replace(statement, line=None, rule=rule, numbered=False)


class _Relinking:
    def __init__(
        self,
        own: Sequence[tuple[Statement, Statement | None]],
        gone: Sequence[tuple[Statement, Statement]],
        old: Document,
    ) -> None:
        self._now = [statement for statement, _ in (*own, *gone)]
        self._was = [was for _, was in (*own, *gone)]
        self._fresh = [i for i, (_, was) in enumerate(own) if was is None]
        self._places = {id(was): i for i, was in enumerate(self._was) if was}
        self._own = len(own)
        self._before = RuleDirectory(old.statements), RuleDirectory(old.orphans)

    def statements(self) -> list[Statement]:
        meant = {
            (i, reference): self._meant(reference, was)
            for i, was in enumerate(list(self._was))
            if was
            for reference in was.links.references
        }
        if not meant:
            return self._now
        while unnamed := self._unnamed(meant):
            for j in unnamed:
                self._name(j)
        directory = RuleDirectory(self._now)
        for i in dict.fromkeys(i for i, _ in meant):
            links = self._now[i].links
            for key in (key for key in LINK_KEYS if getattr(links, key)):
                found = (
                    new
                    for was in getattr(links, key)
                    for new in self._rewritten(directory, i, was, meant[i, was])
                )
                links = replace(links, **{key: tuple(dict.fromkeys(found))})  # type: ignore[arg-type]
            self._now[i] = replace(self._now[i], links=links)
        return self._now

    def _meant(self, reference: Reference, referrer: Statement) -> list[int]:
        for directory in self._before:
            found = [directory.statements[j] for j in directory.find(reference)]
            if found := [statement for statement in found if statement is not referrer]:
                return [self._successor(statement) for statement in found]
        return []

    def _successor(self, was: Statement) -> int:
        """Where it is now: the same sentence, or a new one that rewords it, or else an orphan."""
        place = self._places.get(id(was))
        if place is not None and place < self._own:
            return place
        texts = {self._now[i].text: i for i in self._fresh if was.line is not None}
        alike = [texts[text] for text in difflib.get_close_matches(was.text, texts, 3, _ALIKE)]
        numbered = [i for i in alike if was.numbered and self._now[i].rule == was.rule]
        if alike:
            place = (numbered or alike)[0]
        elif place is None:
            place = len(self._now)
            self._now.append(_orphaned(was))
            self._was.append(was)
        self._places[id(was)] = place
        return place

    def _choice(
        self, directory: RuleDirectory, i: int, was: Reference, j: int, meant: Sequence[int]
    ) -> Reference | None:
        """A reference from i to j that takes in no statement which was not meant before."""
        target = self._now[j]
        options = [target.line, target.rule] if isinstance(was, int) else [target.rule, target.line]
        for option in (was, *options):
            found = [] if option is None else directory.find(option)
            if j in found and all(k == i or k in meant or k in self._added(was) for k in found):
                return option
        return None

    def _added(self, reference: Reference) -> Sequence[int]:
        """A sentence that is added to a rule is part of it. One that is added to a line is not."""
        return () if isinstance(reference, int) else self._fresh

    def _rewritten(
        self, directory: RuleDirectory, i: int, was: Reference, meant: Sequence[int]
    ) -> Iterator[Reference]:
        chosen = (self._choice(directory, i, was, j, meant) for j in meant)
        return filter(None, chosen) if meant else iter([was])

    def _unnamed(self, meant: dict[tuple[int, Reference], list[int]]) -> list[int]:
        directory = RuleDirectory(self._now)
        return sorted(
            {
                j
                for (i, was), targets in meant.items()
                for j in targets
                if self._choice(directory, i, was, j, targets) is None
            }
        )

    def _name(self, j: int) -> None:
        """A name of its own, for a statement that neither its line nor its number picks out."""
        was = self._was[j] or self._now[j]
        stem = f"was {was.rule or f'line {was.line}'}"
        taken = {name_key(statement.rule) for statement in self._now if statement.rule}
        names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        name = next(name for name in names if name_key(name) not in taken)
        self._now[j] = replace(self._now[j], rule=name, numbered=False)
