"""Picks the few rules that can bear on a case, so that the solver never sees the rest.

Each literal pulls a symbol one way: `P` up, `¬P` down, `age(x) < 5` down. A rule is left out if
nothing can make its conditions true, or if it can be satisfied by a pull that nothing opposes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import TypeAlias

from code4logic.decide.checking.definitions import Definitions, Upstream
from code4logic.decide.checking.ranges import Range, RangeIndex, members, point, range_of
from code4logic.decide.checking.rules import Rule, negate
from code4logic.logic.formula import (
    And,
    Atom,
    Comparison,
    Constant,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    IsWhole,
    Not,
    Or,
    Variable,
    Xor,
    conjoin,
)
from code4logic.logic.walk import children, free_variables, signature, substitute, walk

Pull: TypeAlias = tuple[str, bool]

_COMMON = 16
"""A pull that more rules than this oppose, as `Employee` does, has its effects worked out once."""
_GROUP = 32
"""This many cases are looked at one by one, and more are first looked at together."""


def pulls(formula: Formula, up: bool = True) -> Iterator[Pull]:
    both: Iterable[str] = ()
    match formula:
        case IsWhole():
            both = (symbol.name for symbol in signature(formula))
        case Atom(name, terms):
            yield name, up
            both = (s.name for s in signature(*terms) if s.kind == "function")
        case Comparison("=" | "≠" as sign, Variable() | Constant(), Variable() | Constant()):
            yield "=", up == (sign == "=")
            both = (symbol.name for symbol in signature(formula))
        case Comparison():
            bound = range_of(formula)
            names = [symbol.name for symbol in signature(formula)]
            if bound and bound.sort == "number" and formula.operator != "=":
                yield names[0], (bound.high[0] == inf) == up
                both = (s.name for s in signature(*children(bound.subject)) if s.arity)
            elif bound and isinstance(bound.subject, Function):
                both = (symbol.name for symbol in signature(formula) if symbol.arity)
                both = [*both, *(["=", names[-1]] if bound.sort == "name" else [])]
            else:
                both = [*names, "="]
        case Not(body):
            yield from pulls(body, not up)
        case Implies(premise, conclusion):
            yield from (*pulls(premise, not up), *pulls(conclusion, up))
        case Iff() | Xor():
            both = (name for side in (formula.left, formula.right) for name, _ in pulls(side))
        case And(parts) | Or(parts):
            yield from (pull for part in parts for pull in pulls(part, up))
        case ForAll(_, body) | Exists(_, body):
            yield from pulls(body, up)
    for name in dict.fromkeys(both):
        yield from ((name, True), (name, False))


@dataclass(frozen=True, slots=True)
class _Shape:
    pulls: frozenset[Pull]
    needs: frozenset[str]
    """The rule holds idly until all of these are pulled up."""
    escapes: tuple[frozenset[Pull], ...]
    """It holds if all the pulls of any one of these are unopposed."""


def _shape(rule: Rule, complete: bool) -> _Shape:
    last = rule.conclusion.parts if isinstance(rule.conclusion, Or) else (rule.conclusion,)
    ways = [*map(negate, rule.conditions), *last]
    needs = {way.body.name for way in ways if isinstance(way, Not) and isinstance(way.body, Atom)}
    if not complete:  # nor does a case meet a bound on a measure that nothing speaks of
        bounds = filter(None, map(range_of, rule.conditions))
        needs |= {b.subject.name for b in bounds if isinstance(b.subject, Function)}
    escapes = [frozenset(pulls(way)) for way in ways if _is_free(way)]
    all_pulls = frozenset(pull for way in ways for pull in pulls(way))
    return _Shape(all_pulls, frozenset(needs), tuple(escapes))


def _is_free(formula: Formula) -> bool:
    """Whether it holds as soon as its symbols go the way that it pulls them."""
    if range_of(formula):
        return True
    if isinstance(formula, Comparison):
        terms = (formula.left, formula.right)
        named = all(isinstance(term, Constant) for term in terms)
        return formula.operator == "≠" and named and terms[0] != terms[1]
    kinds = Atom | And | Or | Exists | ForAll | Variable | Constant
    return all(isinstance(node, kinds) for node in walk(formula))


class RuleIndex:
    """With `complete`, rules that are inconsistent together always stay so."""

    def __init__(
        self, rules: Sequence[Rule], definitions: Definitions, complete: bool = False
    ) -> None:
        self.rules, self._upstream = rules, Upstream(rules, definitions)
        self._shapes = [_shape(rule, complete) for rule in rules]
        self._pulling: dict[Pull, int] = defaultdict(int)
        self._needing: dict[str, list[int]] = defaultdict(list)
        self._concluding: dict[str, int] = defaultdict(int)
        self._measures = {
            s.name for rule in rules for s in signature(*rule.conditions) if s.kind == "function"
        }
        for i, (rule, shape) in enumerate(zip(rules, self._shapes, strict=True)):
            for pull in shape.pulls:
                self._pulling[pull] |= 1 << i
            for name in shape.needs:
                self._needing[name].append(i)
            for name in rule.concludes:
                self._concluding[name] |= 1 << i
        self._guards = RangeIndex(
            (i, guard)
            for i, rule in enumerate(rules)
            if len(rule.variables) <= 1
            for guard in self._guards_of(rule.conditions)
        )
        self._bases: dict[frozenset[Pull], tuple[int, set[str], int]] = {}

    def concluding(self, names: Iterable[str]) -> int:
        mask = 0
        for name in names:
            mask |= self._concluding.get(name, 0)
        return mask

    def leaves_open(self, literal: Formula, case: Sequence[Formula], without: int) -> bool:
        """Whether neither the case nor any rule outside the mask can tell against the literal."""
        if not isinstance(literal.body if isinstance(literal, Not) else literal, Atom):
            return False
        given = {pull for formula in (*case, literal) for pull in pulls(formula)}
        return not any(
            (name, not up) in given or self._opposing((name, up)) & ~without
            for name, up in pulls(literal)
        )

    def relevant(self, case: Sequence[Formula] = (), without: int = 0) -> list[Rule]:
        """The rules, but for those in the mask, that may help to show the case impossible."""
        without |= ~self._upstream.of(case)
        given = frozenset(pull for formula in case for pull in pulls(formula))
        common = frozenset(pull for pull in given if self._opposing(pull).bit_count() > _COMMON)
        active, stirred, contested = self._base(common)
        active = self._spread(given - common, active, stirred, set(), without) & ~without
        if len(free_variables(conjoin(case))) <= 1:
            active &= ~self._guards.missing(self._guards_of(case))
        reached, queue, seen = contested & active, list(given - common), set(given)
        while queue:
            new = self._opposing(queue.pop()) & active
            active, reached = active & ~new, reached | new
            for i in members(new):
                queue += self._shapes[i].pulls - seen
                seen |= self._shapes[i].pulls
        return [self.rules[i] for i in members(self._contested(reached, given))]

    def relevant_to_each(
        self, cases: Sequence[Sequence[Formula]], without: int = 0
    ) -> Iterator[list[Rule]]:
        """As `relevant`. A rule that no case of a group can contest is ruled out once for all."""
        if len(cases) <= _GROUP:
            yield from (self.relevant(case, without) for case in cases)
            return
        given = frozenset(pull for case in cases for formula in case for pull in pulls(formula))
        active, stirred, _ = self._base(frozenset())
        active = self._spread(given, active, stirred, set(), without) & ~without
        without = ~self._contested(active, given)
        half = len(cases) // 2
        yield from self.relevant_to_each(cases[:half], without)
        yield from self.relevant_to_each(cases[half:], without)

    def _opposing(self, pull: Pull) -> int:
        return self._pulling.get((pull[0], not pull[1]), 0)

    def _base(self, given: frozenset[Pull]) -> tuple[int, set[str], int]:
        """What these pulls alone do: the rules active, the names stirred, the rules contested."""
        if given not in self._bases:
            idle = [i for i, shape in enumerate(self._shapes) if not shape.needs]
            start = [*given, *(pull for i in idle for pull in self._shapes[i].pulls)]
            stirred: set[str] = set()
            active = self._spread(start, sum(1 << i for i in idle), set(), stirred)
            self._bases[given] = (active, stirred, self._contested(active, given))
        return self._bases[given]

    def _spread(
        self, start: Iterable[Pull], active: int, old: set[str], new: set[str], without: int = 0
    ) -> int:
        """Adds the rules whose needs come to be met. The names stirred on the way go into `new`."""
        queue = list(start)
        while queue:
            name, up = queue.pop()
            if name in old or name in new or not (up or name in self._measures):
                continue
            new.add(name)
            for i in self._needing.get(name, ()):
                needs = self._shapes[i].needs
                if not without >> i & 1 and all(need in new or need in old for need in needs):
                    active |= 1 << i
                    queue += self._shapes[i].pulls
        return active

    def _contested(self, mask: int, given: frozenset[Pull]) -> int:
        """What is left when every rule with an unopposed escape is dropped, again and again."""
        queue = list(members(mask))
        counts = Counter([*given, *(pull for i in queue for pull in self._shapes[i].pulls)])
        while queue:
            i = queue.pop()
            own = self._shapes[i].pulls
            if mask >> i & 1 and any(
                all(counts[name, not up] == ((name, not up) in own) for name, up in escape)
                for escape in self._shapes[i].escapes
            ):
                mask ^= 1 << i
                for pull in own:
                    counts[pull] -= 1
                    if counts[pull] <= 1:
                        queue += members(self._opposing(pull) & mask)
        return mask

    def _guards_of(self, conditions: Sequence[Formula]) -> list[Range]:
        """The ranges that conditions put on their one individual."""
        one = {name: Variable("x") for name in free_variables(conjoin(conditions))}
        guards = [r for c in conditions if (r := range_of(substitute(c, one)))]
        uses = Counter(g.subject.name for g in guards if isinstance(g.subject, Atom))
        for atom in conditions:  # In(x, zone1) does not set off the rules about In(x, zone2)
            if isinstance(atom, Atom) and uses[atom.name] == 1 and not self.concluding([atom.name]):
                guards += [
                    point(Atom(atom.name), f"argument {place}", term.name)
                    for place, term in enumerate(atom.arguments)
                    if isinstance(term, Constant)
                ]
        return guards
