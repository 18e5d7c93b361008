"""Works out where each rule gives way, from `overrides`, `exempts` and `otherwise`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from code4logic.doubts.base import Doubt
from code4logic.doubts.theory import UnknownLimit, UnrelatedLimit
from code4logic.errors import InputError
from code4logic.logic.formula import MAX_DEPTH, Formula, Node
from code4logic.logic.walk import Symbol, children
from code4logic.theory.document import Statement
from code4logic.theory.individuals import Matching, RulePart
from code4logic.theory.links import RuleDirectory, in_order, require_few
from code4logic.theory.precedence import LimitKind, unless

MAX_SIZE = 1_000_000
"""Of the symbols and signs that all limits together add to a theory."""


class PartLimit(NamedTuple):
    source: int
    part: RulePart
    condition: Formula
    kind: LimitKind


class Ranking:
    """Statements are known by their places. `parts` has those with a formula that are in use."""

    def __init__(
        self, statements: Sequence[Statement], parts: Mapping[int, Sequence[RulePart]]
    ) -> None:
        self._statements, self._parts = statements, parts
        self._pairs = self._size = 0
        self.doubts: dict[int, dict[Doubt, None]] = defaultdict(dict)
        self.limiters: dict[int, set[int]] = defaultdict(set)
        """The statements whose conditions are part of each one's limits."""
        linked: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for i, key, j in RuleDirectory(statements).links():
            if not statements[j].ignored:
                lower, upper = (i, j) if key == "otherwise" else (j, i)
                linked[key][lower].append(upper)
        self._above = self._closed(linked["overrides"])
        self._groups = self._grouped(linked["otherwise"])

        # What counts among a rule's own conditions comes first. Its overrides then build on that.
        self._own: dict[RulePart, list[PartLimit]] = {}
        self._overrides: dict[RulePart, list[PartLimit]] = {}
        self._inherited: dict[int, set[int]] = defaultdict(set)
        exempting = linked["exempts"]
        sources = {part: self._otherwise_sources(i, part) for i in parts for part in parts[i]}
        needs = {
            i: [
                *(k for j in exempting[i] for k in (j, *self._above[j])),
                *(j for part in parts[i] for j in sources[part]),
            ]
            for i in parts
        }
        for i in in_order(needs, statements):
            for part in parts.get(i, ()):
                self._own[part] = [
                    *self._limits(i, part, exempting[i], "exemption"),
                    *self._limits(i, part, sources[part], "otherwise"),
                ]
            self._inherited[i] = set(self.limiters[i])
        for i in parts:
            self.limits(i)

    def limits(self, i: int) -> list[tuple[RulePart, list[PartLimit]]]:
        parts = self._parts[i]
        return [(part, [*self._own[part], *self._overriding(i, part)]) for part in parts]

    def _overriding(self, i: int, part: RulePart) -> list[PartLimit]:
        if part not in self._overrides:
            self._overrides[part] = self._limits(i, part, sorted(self._above[i]), "override")
        return self._overrides[part]

    def _count(self, pairs: int) -> None:
        self._pairs += pairs
        require_few(self._pairs)

    def _closed(self, direct: Mapping[int, Sequence[int]]) -> dict[int, set[int]]:
        """The statements above each, directly or through a chain."""
        above: dict[int, set[int]] = defaultdict(set)
        for i in in_order(direct, self._statements):
            for j in direct.get(i, ()):
                above[i] |= {j, *above[j]}
            self._count(len(above[i]) * len(self._parts.get(i, ())) or len(above[i]))
        return above

    def _grouped(self, named: Mapping[int, Sequence[int]]) -> dict[RulePart, list[int]]:
        """The group of each part that applies otherwise."""
        groups: dict[RulePart, list[int]] = {}
        about: dict[Symbol, list[int]] = defaultdict(list)
        run: list[int] = []  # the statement before, with its group if it has one
        for i, statement in enumerate(self._statements):
            parts, listed = self._parts.get(i, ()), statement.links.otherwise
            for part in parts if listed is not None else ():
                earlier = sorted({j for symbol in part.about for j in about[symbol]})
                groups[part] = list(named.get(i, ())) if listed else earlier or run
                if not (listed or groups[part]):
                    raise InputError(f"`otherwise` under {statement.place} has no rule before it")
            if not (statement.ignored or statement.links.exempts):
                run = [*dict.fromkeys(j for part in parts for j in groups.get(part, ())), i]
                self._count(len(run) - 1)
                for symbol in {symbol for part in parts for symbol in part.about}:
                    about[symbol].append(i)
        return groups

    def _otherwise_sources(self, i: int, part: RulePart) -> list[int]:
        group = self._groups.get(part, ())
        found = {k for j in group for k in (j, *self._above[j])} - {i}
        self._count(len(found.difference(group)))
        return sorted(found)

    def _limits(
        self, i: int, part: RulePart, sources: Iterable[int], kind: LimitKind
    ) -> list[PartLimit]:
        uppers = [(j, upper) for j in sources for upper in self._bearing(j, i, part)]
        shared = {upper for _, upper in uppers} if kind == "otherwise" else ()
        found: dict[tuple[int, Formula], PartLimit] = {}
        for j, upper in uppers:
            matching = Matching(upper, part)
            condition = matching.said(self._conditions(j, upper, kind, shared))
            self._measure(condition, i)
            found.setdefault((j, condition), PartLimit(j, upper, condition, kind))
            self.limiters[i] |= {j, *(self.limiters if kind == "exemption" else self._inherited)[j]}
            if matching.unrelated:
                self.doubts[i][UnrelatedLimit.about(self._statements[j].place)] = None
        return list(found.values())

    def _bearing(self, j: int, i: int, lower: RulePart) -> Sequence[RulePart]:
        """Of a statement that concludes several things, those about the same symbol, or all."""
        if j not in self._parts:
            self.doubts[i][UnknownLimit.about(self._statements[j].place)] = None
            return ()
        parts = [part for part in self._parts[j] if part.about & lower.about] or self._parts[j]
        self._count(len(parts) - 1)
        return parts

    def _conditions(
        self, j: int, upper: RulePart, kind: LimitKind, shared: Collection[RulePart]
    ) -> Iterator[Formula]:
        """`shared` limit both rules, and are left out, or a run of `otherwise` would double."""
        yield from upper.conditions
        for limit in self._own[upper]:
            if limit.kind != "otherwise" or limit.part not in shared:
                yield unless(limit.condition)
        if kind == "exemption":  # which has no effect where it is overridden itself
            yield from (unless(limit.condition) for limit in self._overriding(j, upper))

    def _measure(self, condition: Formula, i: int) -> None:
        level: list[Node] = [condition]
        for _ in range(MAX_DEPTH // 2):
            self._size += len(level)
            level = [child for node in level for child in children(node)]
            if not level and self._size <= MAX_SIZE:
                return
        raise InputError(
            f"the conditions under which {self._statements[i].place} gives way are too large: "
            "shorten its chain of `exempts` and `otherwise`, or write `otherwise` with no names"
        )
