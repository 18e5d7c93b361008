"""Pairs of rules that decide one thing in opposite ways, with the case in which both apply."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from code4logic.decide.checking.cases import Case, CaseSolver, TooHard, covers, tidy, unify
from code4logic.decide.checking.decisions import Chain, Decision, Taxonomy
from code4logic.decide.checking.index import RuleIndex
from code4logic.decide.checking.ranges import RangeIndex, is_empty, members, point
from code4logic.decide.checking.rules import Rule, names_in
from code4logic.logic.formula import Atom, Node, Variable
from code4logic.logic.walk import free_variables, substitute
from code4logic.reason.evidence.results import Premise

MAX_PER_RULE = 32
"""Clashes that one rule is searched for in each round, so that a report stays linear."""
_CALLS_PER_RULE = 20
_QUESTION = "whether these rules conflict"


@dataclass(frozen=True, slots=True, eq=False)
class Clash:
    """The `sides` disagree in the `case`. `support` is whatever else it takes to show that."""

    sides: tuple[Premise, ...]
    support: Chain
    case: Case
    about: str = ""
    """The symbol on which they disagree."""
    only: tuple[frozenset[Atom], frozenset[Atom]] = (frozenset(), frozenset())
    """The classes that just one side asks for."""
    nested: bool = False
    """One side applies whenever the other does, as a rule does to its exception."""
    warnings: tuple[str, ...] = ()

    @property
    def premises(self) -> frozenset[Premise]:
        return frozenset((*self.sides, *self.support))

    @property
    def overlap(self) -> tuple[Atom, Atom] | None:
        """The two classes, if keeping one pair apart would settle it."""
        if len(self.only[0]) == len(self.only[1]) == 1:
            (a,), (b,) = self.only
            if free_variables(a) == free_variables(b):
                return a, b
        return None


class ClashSearch:
    """Only rules with opposite effects and compatible conditions are ever compared."""

    def __init__(self, index: RuleIndex, written: Collection[Premise], solver: CaseSolver) -> None:
        self._index, self._solver = index, solver
        self._classes = Taxonomy(index.rules, written)
        decisions = list(self._classes.decisions())
        outcomes = RangeIndex((i, d.outcome) for i, d in enumerate(decisions))
        contested = (d for d in decisions if outcomes.missing([d.outcome]))
        # In an order of their own, so that moving a statement changes no finding.
        self._decisions = sorted(contested, key=lambda d: str(d.rule.premise.formula))
        self._above = [self._containing(decision) for decision in self._decisions]
        self._within: dict[Atom, int] = defaultdict(int)
        for i, classes in enumerate(self._above):
            for atom in classes:
                self._within[atom] |= 1 << i
        self._explained: dict[Atom, int] = defaultdict(int)
        self.cut_short = False
        """Some rule has more clashes than were listed."""

    def clashes(self) -> Iterator[Clash]:
        """Rules for the same classes first, then those one class apart, then the rest."""
        waiting = self._candidates()
        for distance in range(3):
            for i in range(len(waiting)):
                found = self._against(i, distance, waiting)
                yield from islice(found, MAX_PER_RULE)
                self.cut_short |= bool(self._next(i, distance, waiting))

    def _containing(self, decision: Decision) -> dict[Atom, Chain]:
        avoiding = {decision.name, *decision.rule.concludes}
        found = [self._classes.above(atom, avoiding) for atom in sorted(decision.classes, key=str)]
        return {a: chain for above in found for a, chain in above.items()} | dict.fromkeys(
            decision.classes, ()
        )

    def _candidates(self) -> list[int]:
        numbered = list(enumerate(self._decisions))
        outcomes = RangeIndex((i, d.outcome) for i, d in numbered)
        ranges = [
            [*d.guards, *(point(a, "truth", True) for a in self._above[i])] for i, d in numbered
        ]
        guards = RangeIndex((i, each) for i, _ in numbered for each in ranges[i])
        inherited, direct = self._rivals()
        candidates = []
        for i, decision in numbered:
            mask = outcomes.missing([decision.outcome]) & ~guards.missing(ranges[i])
            if decision.rule not in self._classes.descriptive:
                for atom in self._above[i]:
                    mask &= ~inherited[atom]
                for atom in decision.classes:
                    mask &= ~direct[atom]
            candidates.append(mask)
        return candidates

    def _rivals(self) -> tuple[dict[Atom, int], dict[Atom, int]]:
        """The decisions that cannot apply to a class: to all within it, and to itself alone.

        "Cats purr" and "dogs do not" keep no dog from being a cat: that is a clash of its own.
        """
        asking: dict[Atom, int] = defaultdict(int)
        for i, decision in enumerate(self._decisions):
            for atom in decision.classes:
                asking[atom] |= 1 << i
        inherited: dict[Atom, int] = defaultdict(int)
        direct: dict[Atom, int] = defaultdict(int)
        for atom, mask in self._within.items():
            for rival, descriptive in self._classes.rivals(atom):
                inherited[rival] |= mask if descriptive else 0
                direct[rival] |= asking[atom]
        return inherited, direct

    def _next(self, i: int, distance: int, waiting: list[int]) -> int:
        """The candidates that lack this many of the rule's classes, and have no known cause."""
        one = two = known = 0
        for atom in self._decisions[i].classes:
            two |= one & ~self._within[atom]
            one |= ~self._within[atom]
            known |= self._explained[atom]
        return waiting[i] & ~known & (~one, one & ~two, two)[distance]

    def _against(self, i: int, distance: int, waiting: list[int]) -> Iterator[Clash]:
        while mask := self._next(i, distance, waiting):
            j = next(members(mask))
            waiting[i] &= ~(1 << j)
            waiting[j] &= ~(1 << i)
            if clash := self._examine(i, j):
                if pair := clash.overlap:
                    for a, b in (pair, pair[::-1]):
                        self._explained[a] |= self._within[b] & ~self._within[a]
                yield clash
            if self._solver.calls > _CALLS_PER_RULE * len(self._index.rules) + 1_000:
                raise TooHard("too many pairs of rules need the solver")

    def _examine(self, i: int, j: int) -> Clash | None:
        a, b = self._decisions[i], self._decisions[j]
        if a.rule is b.rule or self._classes.is_taxonomy(a, b):
            return None
        apart: dict[str, Node] = {name: Variable(f"{name}'") for name in b.rule.variables}
        variables = a.rule.variables | {f"{name}'" for name in apart}
        values = unify(a.effect.subject, substitute(b.effect.subject, apart), variables)
        if values is None:
            return None
        first = [substitute(c, values) for c in a.rule.conditions]
        second = [substitute(substitute(c, apart), values) for c in b.rule.conditions]
        case = tuple(dict.fromkeys([*first, *second]))
        sides = tuple(dict.fromkeys([a.rule.premise, b.rule.premise]))
        via = (*a.via, *b.via)
        if not is_empty([a.effect, b.effect._replace(subject=a.effect.subject)]):
            via += a.whole  # only whole numbers leave no room between the two
        decided = {a.name, *a.rule.concludes, *b.rule.concludes}
        others = [r.premise for r in self._background(case, decided) if r.premise not in sides]
        if self._solver.refute(case, others, _QUESTION, sides) is not None:
            return None
        if not (a.exact and b.exact) and not self._solver.refute(
            case, sides + via, _QUESTION, sides
        ):
            return None

        implied = {
            upper: chain
            for atom in case
            if isinstance(atom, Atom)
            for upper, chain in self._classes.above(atom, decided).items()
            if chain and upper in case and atom not in self._classes.above(upper, decided)
        }
        kept = [condition for condition in case if condition not in implied]
        kept.sort(key=lambda condition: not isinstance(condition, Atom))
        support = (*via, *(premise for chain in implied.values() for premise in chain))
        only = (a.classes - self._above[j].keys(), b.classes - self._above[i].keys())
        nested = any(covers(side, kept) for side in (first, second))
        warnings: tuple[str, ...] = ()
        if a.effect.sort == "name" and not self._solver.settings.unique_names:
            names = sorted([a.effect.low[0], b.effect.low[0]])
            warnings = (f"{' and '.join(names)} are taken to be different",)
        return Clash(sides, support, tidy(kept), a.name, only, nested, warnings)

    def _background(self, case: Case, decided: Collection[str]) -> list[Rule]:
        """The rules that could deny the case itself. Another clash in it does not remove it."""
        wanted = set(names_in(case))
        rules = self._index.relevant(case, self._index.concluding(set(decided) - wanted))
        kept: dict[Rule, None] = {}
        while more := [
            rule
            for rule in rules
            if rule not in kept and (rule in self._classes.descriptive or rule.concludes & wanted)
        ]:
            kept |= dict.fromkeys(more)
            for rule in more:
                wanted |= names_in([*rule.conditions, rule.conclusion])
        return list(kept)
