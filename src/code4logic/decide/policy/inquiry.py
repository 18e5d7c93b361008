"""One question about certain individuals, ready for any facts about them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from code4logic.decide.policy.bearing import bearing
from code4logic.decide.policy.facts import Application, Fact, alike
from code4logic.decide.policy.missing import MissingFacts
from code4logic.decide.policy.ruling import Effect, Extent, Ruling
from code4logic.decide.policy.solving import Solved, Twins, Valuation
from code4logic.decide.policy.world import CLOSED, CaseWorld, facts_in
from code4logic.logic import formula as f
from code4logic.logic.sorts import Sorts
from code4logic.logic.terms.arithmetic import number_of
from code4logic.logic.walk import walk
from code4logic.reason.evidence.results import Premise
from code4logic.reason.evidence.values import literal
from code4logic.reason.smt.ground import Workspace


class Inquiry:
    def __init__(
        self,
        world: CaseWorld,
        question: f.Node,
        case: Sequence[f.Formula],
        workspace: Workspace,
        sorts: Sorts,
    ) -> None:
        """`case` shows the individuals. Any other case must have the same, of the same kinds."""
        self.world, self._workspace, self._sorts = world, workspace, sorts
        world.universe.admit_case(*case, question)
        self._question = world.ground(question)
        for fact in case:
            world.ground(fact)
        world.complete()
        self.counts_nobody = bool(world.empty_sums)
        world.widen(workspace)
        self._solved = Solved(world, workspace, sorts)
        self._solver = self._solved.solver
        self._solved.catch_up()
        self._weights = bearing(world, [self._question])
        self._near = [each for fact in self._weights for each in fact.applications]

    @cached_property
    def _missing(self) -> MissingFacts:
        twins = Twins(self.world, self._workspace, self._sorts)
        return MissingFacts(twins, self._question, self._weights)

    def decide(self, facts: Sequence[f.Formula]) -> Ruling:
        case = [self.world.ground(fact) for fact in facts]
        self._solved.catch_up()
        solver, question = self._solver, self._question
        given = [*self.world.switches.values(), *case]
        with solver.scope():
            if not solver.allows([CLOSED, *given]):
                used, places = self._blamed(case)
                return Ruling("inconsistent", rules=tuple((p, None) for p in used), facts=places)
            model = solver.model()
            value = (
                None if isinstance(question, f.Formula) else self._solved.as_term(question, model)
            )
            found = value or (
                f.Truth(bool(model(question))) if isinstance(question, f.Formula) else None
            )
            otherwise = f.Not(alike(question, found)) if found else f.Truth(True)
            if solver.allows([CLOSED, *given, otherwise]):
                if self.world.universe.cut_short:
                    return Ruling("unknown", cut_short=True)
                solver.hold([CLOSED, *given])
                return self._left_open(case)
            used, places = self._blamed(case)
            assumed = bool(self.world.closed) and (
                not solver.allows([f.Not(CLOSED), *given])
                or solver.allows([f.Not(CLOSED), *given, otherwise])
            )
            if self.world.closed and not assumed and (found == f.Truth(False) or not used):
                used, places = self._blamed(case)  # a block says more than the want of a grant
            solver.hold([CLOSED, *given])
            effects, gave_way = self._effects(used, model)
        return Ruling(
            "value" if value else "yes" if found == f.Truth(True) else "no",
            value,
            rules=tuple((premise, effects.get(premise)) for premise in used),
            facts=places,
            gave_way=gave_way,
            assumed=assumed,
            cut_short=self.world.universe.cut_short,
        )

    def _blamed(self, case: Sequence[f.Formula]) -> tuple[list[Premise], tuple[int, ...]]:
        core = set(self._solver.core())
        used = [premise for premise, switch in self.world.switches.items() if switch in core]
        first = {fact: place for place, fact in reversed(list(enumerate(case))) if fact in core}
        return used, tuple(sorted(first.values()))

    def _settled(self, formulas: Sequence[f.Formula], model: Valuation) -> set[f.Formula]:
        """Of these and their negations, those that must hold."""
        held = list(dict.fromkeys(x if model(x) else f.Not(x) for x in formulas))
        while held and self._solver.allows([f.Not(f.conjoin(held))]):
            other = self._solver.model()
            held = list(filter(other, held))
        return set(held)

    def _effects(
        self, used: Sequence[Premise], model: Valuation
    ) -> tuple[dict[Premise, Effect], tuple[tuple[Premise, Premise], ...]]:
        own: dict[Premise, list[Application]] = {premise: [] for premise in used}
        yields = []
        for each in self._near:
            premise = each.rule.premise
            own.get(premise, []).append(each)
            yields += [
                (premise, p, where) for p, where in each.yields if premise in own or p in own
            ]
        fires = [each.fires for applications in own.values() for each in applications]
        held = self._settled([*fires, *(where for _, _, where in yields if model(where))], model)
        effects: dict[Premise, Effect] = {}
        for premise, applications in own.items():
            required = any(each.rule.role == "requirement" for each in applications)
            if any(each.fires in held for each in applications):
                effects[premise] = "is not met" if required else "applies"
            elif applications and all(f.Not(each.fires) in held for each in applications):
                effects[premise] = "is met" if required else "does not apply"
        return effects, tuple(dict.fromkeys((a, b) for a, b, where in yields if where in held))

    def _left_open(self, case: Sequence[f.Formula]) -> Ruling:
        solver = self._solver
        if divisor := next(self._zero_divisors(), None):
            return Ruling("unknown", missing=(divisor,), error="division by zero")
        missing = self._missing.of(case)
        asked = self.world.facts.get(self._question)
        unruled = bool(asked in missing and asked and asked.applications)
        if unruled and len(missing) > 1:
            missing = [fact for fact in missing if fact is not asked]
        if not missing:
            return Ruling("unknown", error="no fact would settle it: the rules leave it open")
        needing = (
            each.rule.premise
            for each in self._near
            if self._needs(each, missing) and solver.allows([each.fires])
        )
        return Ruling(
            "depends",
            extent=None if isinstance(self._question, f.Formula) else self._extent(self._question),
            missing=tuple(fact.meaning for fact in missing),
            rules=tuple((premise, None) for premise in dict.fromkeys(needing)),
            unruled=unruled,
        )

    def _needs(self, applied: Application, missing: Sequence[Fact]) -> bool:
        return any(x in missing for x in facts_in(self.world, [applied.ground, applied.effect]))

    @cached_property
    def _divisions(self) -> list[tuple[f.Term, f.Formula]]:
        """Each divisor that is no plain number, with where it counts."""
        places: list[tuple[f.Node, f.Formula]] = [(self._question, f.Truth(True))]
        places += [(x, each.fires) for each in self._near for x in (each.ground, each.effect)]
        return [
            (node.right, where)
            for whole, where in places
            for node in walk(whole)
            if isinstance(node, f.Arithmetic) and node.operator == "/"
            if not (isinstance(node.right, f.Number) and node.right.value)
        ]

    def _zero_divisors(self) -> Iterator[f.Term]:
        for divisor, where in self._divisions:
            other = f.Comparison("≠", divisor, number_of(Fraction(0)))
            if not self._solver.allows([other]) and self._solver.allows([where]):
                yield divisor

    def _extent(self, term: f.Term) -> Extent:
        sort = self._solver.sorts.term(term, {})
        if sort == "thing":
            names = self.world.names
            if self._solver.allows([f.Not(alike(term, name)) for name in names]):
                return Extent()
            return Extent(names=tuple(n for n in names if self._solver.allows([alike(term, n)])))
        ends = [self._solver.end(term, upper) for upper in (False, True)]
        low, high = (end and (literal(end.value, sort) or number_of(end.value)) for end in ends)
        reached = [bool(end and end.reached) for end in ends]
        return Extent(low, high, (reached[0], reached[1]))
