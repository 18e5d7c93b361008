"""The facts that would settle an open claim, found backwards from it and checked by the solver."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from code4logic.decide.checking.cases import tidy
from code4logic.decide.explaining.ways import Ways
from code4logic.logic.formula import Formula, Not, conjoin
from code4logic.logic.walk import free_variables, substitute
from code4logic.reason.clock import Deadline, OutOfTime
from code4logic.reason.evidence.results import Premise
from code4logic.reason.evidence.situation import Situation
from code4logic.reason.normal_forms import some
from code4logic.reason.reasoner import Theory

_MOST_FACTS = 12
_MOST_CALLS = 48


@dataclass(frozen=True, slots=True)
class _Need:
    fact: Formula
    used: tuple[Premise, ...] = ()
    """The rules by which the goal has led to it."""
    final: bool = False


class ConditionSearch:
    """For a goal that the premises allow and do not prove.

    It holds a set of facts that the premises allow, that prove the goal with them, and of which
    none can be left out. Each step puts a rule's conditions in the place of one, and keeps that so.
    """

    def __init__(
        self,
        theory: Theory,
        facts: Sequence[Premise],
        ways: Ways,
        goal: Formula,
        deadline: Deadline,
    ) -> None:
        self._theory, self._facts, self._ways = theory, facts, ways
        self._goal, self._deadline = goal, deadline
        self._calls = 0
        self._own = ways.parts(goal)
        self.restatement = _closed(self._own)
        """The goal itself, in its plainest form."""

    def run(self) -> tuple[tuple[Formula, ...], Situation] | None:
        """The facts and a situation in which they hold, unless they would only restate the goal."""
        needs = [_Need(fact) for fact in dict.fromkeys(self._own)]
        start, seen = [need.fact for need in needs], set[Formula]()
        with suppress(OutOfTime):
            deadline = self._deadline.part(0.6)
            needs = self._fewest(needs, deadline)
            while need := next((need for need in needs if not need.final), None):
                seen.add(need.fact)
                needs = self._step(needs, need, seen, deadline)
        if [need.fact for need in needs] == start:
            return None
        found = _closed(need.fact for need in needs)
        supposed = conjoin([self._goal, *found])
        situation = self._theory.possibility(supposed, self._facts, self._deadline, True).example
        return (found, situation) if situation else None

    def _step(
        self, needs: list[_Need], need: _Need, seen: set[Formula], deadline: Deadline
    ) -> list[_Need]:
        at = needs.index(need)
        for way in self._ways.to(need.fact, need.used):
            used = (*need.used, way.premise) if way.premise else need.used
            new = [_Need(fact, used, way.indirect) for fact in way.facts]
            bound = [replace(n, fact=substitute(n.fact, way.values)) for n in needs]
            trial = list({n.fact: n for n in (*bound[:at], *new, *bound[at + 1 :])}.values())
            if not 0 < len(trial) <= _MOST_FACTS or not seen.isdisjoint(way.facts):
                continue
            if self._allows(trial, self._goal, deadline) and self._proves(trial, deadline):
                return self._fewest(trial, deadline)
        return [replace(need, final=True) if other is need else other for other in needs]

    def _fewest(self, needs: list[_Need], deadline: Deadline) -> list[_Need]:
        if len(needs) > _MOST_FACTS:
            raise OutOfTime
        for need in reversed(needs):
            rest = [other for other in needs if other is not need]
            if rest and self._proves(rest, deadline):
                needs = rest
        return needs

    def _proves(self, needs: Sequence[_Need], deadline: Deadline) -> bool:
        return not self._allows(needs, Not(self._goal), deadline)

    def _allows(self, needs: Sequence[_Need], formula: Formula, deadline: Deadline) -> bool:
        self._calls += 1
        if self._calls > _MOST_CALLS:
            raise OutOfTime
        supposed = conjoin([formula, *_closed(need.fact for need in needs)])
        verdict = self._theory.possibility(supposed, self._facts, deadline).verdict
        if verdict == "unknown":
            raise OutOfTime
        return verdict == "neutral"


def _closed(facts: Iterable[Formula]) -> tuple[Formula, ...]:
    """Facts that share a variable become one, under `∃`. Those come last."""
    ground: list[Formula] = []
    groups: list[list[Formula]] = []
    for fact in facts:
        if variables := free_variables(fact):
            linked = [group for group in groups if variables & free_variables(conjoin(group))]
            groups = [group for group in groups if group not in linked]
            groups.append([*(other for group in linked for other in group), fact])
        else:
            ground += tidy([fact])
    bodies = (conjoin(tidy(group)) for group in groups)
    return (*ground, *(some(sorted(free_variables(body)), body) for body in bodies))
