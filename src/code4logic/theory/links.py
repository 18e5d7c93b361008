"""The statements that `overrides`, `exempts` and `otherwise` refer to."""

import difflib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Literal, TypeAlias

from code4logic.doubts.base import Doubt
from code4logic.doubts.theory import IdleLink
from code4logic.errors import InputError
from code4logic.reason.evidence.results import place_of
from code4logic.theory.document import Document, Reference, Statement

MAX_PAIRS = 50_000
"""Of a rule and one that it gives way to, directly or through a chain."""

LinkKey: TypeAlias = Literal["overrides", "exempts", "otherwise"]
LINK_KEYS: tuple[LinkKey, ...] = ("overrides", "exempts", "otherwise")


def name_key(name: str) -> str:
    """The same for all ways to type one rule's name."""
    return "".join(name.casefold().split()).rstrip(".")


def is_place(name: str | None) -> bool:
    """Whether it says where a statement stands, and is no number by which its text knows it."""
    return (name or "").startswith(("page ", "paragraph "))


def sentence_name(line: int, place: int) -> str:
    """For one of several statements on a line, counted from 1."""
    return f"line {line} sentence {place}"


def cited(reference: Reference) -> str:
    return (place_of(None, reference) if isinstance(reference, int) else place_of(reference)) or ""


def require_few(pairs: int) -> None:
    if pairs > MAX_PAIRS:
        raise InputError(
            f"over {MAX_PAIRS:,} pairs of rules give way to one another: "
            "split the theory, or shorten its chains of `overrides` and `otherwise`"
        )


class RuleDirectory:
    """Finds statements, as their places in a sequence, by name or line."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self._exact: dict[Reference, list[int]] = defaultdict(list)
        self._within: dict[Reference, list[int]] = defaultdict(list)
        for i, statement in enumerate(statements):
            if statement.line is not None:
                self._exact[statement.line].append(i)
                place = sentence_name(statement.line, len(self._exact[statement.line]))
                self._exact[name_key(place)].append(i)
            if statement.rule:
                self._exact[key := name_key(statement.rule)].append(i)
                for end in (n for n, sign in enumerate(key) if sign == "("):
                    self._within[key[:end]].append(i)

    def find(self, reference: Reference) -> list[int]:
        """Where no statement is 3.2 itself, that means 3.2(a), 3.2(b) and so on."""
        key = name_key(reference) if isinstance(reference, str) else reference
        return self._exact.get(key) or self._within.get(key, [])

    def links(self) -> Iterator[tuple[int, LinkKey, int]]:
        """Each statement that is not ignored with each that it refers to. Raises InputError."""
        pairs = 0
        for i, statement in enumerate(self.statements):
            for key in () if statement.ignored else LINK_KEYS:
                for reference in getattr(statement.links, key) or ():
                    others = [j for j in self.find(reference) if j != i]
                    if not others:
                        raise InputError(self._unknown(statement, key, reference))
                    require_few(pairs := pairs + len(others))
                    yield from ((i, key, j) for j in others)

    def _unknown(self, statement: Statement, key: str, reference: Reference) -> str:
        start = f"`{key}` under {statement.place} names {cited(reference)}"
        if self.find(reference):
            return f"{start}, which is that statement itself"
        names = dict.fromkeys(s.rule for s in self.statements if s.rule)
        near = difflib.get_close_matches(str(reference), names, 1, 0.5)
        hint = f": did you mean {cited(near[0])}?" if near and isinstance(reference, str) else ""
        if str(reference).isdecimal() and not hint and self.find(int(reference)):
            hint = f": for the statement on that line, write `line {reference}`"
        return f"{start}, and there is no such statement{hint}"


def in_order(needs: Mapping[int, Sequence[int]], statements: Sequence[Statement]) -> list[int]:
    """Each statement after those that it gives way to. A cycle is an InputError."""
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        first, *others = (statements[i].place for i in reversed(error.args[1]))
        others = others if len(others) <= 12 else [*others[:10], "…", others[-1]]
        path = ", which gives way to ".join(others)
        raise InputError(f"the rules form a cycle: {first} gives way to {path}") from None


def referable(document: Document) -> list[Statement]:
    """Its statements, and then its orphans, which count as ignored."""
    gone = (Statement(s.text, rule=s.rule, ignored=True) for s in document.orphans if s.rule)
    held = {name_key(s.rule) for s in document.statements if s.rule}
    return [*document.statements, *(s for s in gone if name_key(s.rule or "") not in held)]


def idle_links(document: Document) -> list[tuple[Statement, Doubt]]:
    """The links that have no effect. An unknown reference or a cycle is an InputError."""
    if not any(statement.links.references for statement in document.statements):
        return []
    statements = referable(document)
    needs: dict[int, list[int]] = defaultdict(list)
    idle = []
    for i, key, j in RuleDirectory(statements).links():
        other = statements[j]
        if other.ignored or other.formula is None:
            why = "is ignored" if other.ignored else "was not translated"
            why = why if j < len(document.statements) else "the text no longer has"
            idle.append((statements[i], IdleLink.about(key, other.place, why)))
        if not other.ignored and key != "otherwise":
            needs[j].append(i)
    in_order(needs, statements)
    return idle
