"""Cases in which a policy's answer hangs on one condition of one rule.

Each condition is tried true and false, and each bound at its limit and a step to either side. The
other facts are chosen so that the condition decides the rule, and if possible the rule the outcome.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice, product

from code4logic.decide.policy.bearing import bearing, forcing
from code4logic.decide.policy.deciding import Decider
from code4logic.decide.policy.examples import CaseWriter, made_up_names, subjects, world_for
from code4logic.decide.policy.facts import Application, Fact, alike
from code4logic.decide.policy.rules import PolicyRule
from code4logic.decide.policy.ruling import Ruling
from code4logic.decide.policy.solving import Solved, Twins
from code4logic.decide.policy.targets import targets, unquantified, within_terms
from code4logic.decide.policy.world import CLOSED, facts_in
from code4logic.logic import formula as f
from code4logic.logic.terms.arithmetic import number_of
from code4logic.logic.walk import Symbol, signature, substitute, walk
from code4logic.reason.evidence.results import Premise
from code4logic.reason.smt.ground import Workspace

_MOST_PAIRS = 400
"""Of a grant and a rule against it, for one outcome."""


@dataclass(frozen=True, slots=True)
class BoundaryCase:
    question: f.Node
    case: tuple[f.Formula, ...]
    ruling: Ruling
    premise: Premise
    """The statement that it tests."""


@dataclass(frozen=True, slots=True)
class _Aim:
    applied: Application
    wanted: tuple[f.Formula, ...]
    shown: tuple[f.Formula, ...]
    """Its facts stay in the case, even where the answer could do without them."""


_Found = tuple[f.Node, list[f.Formula], list[f.Formula], Premise]


def boundary_cases(decider: Decider, outcome: Symbol) -> Iterator[BoundaryCase]:
    """Raises `GaveUp`."""
    policy = decider.policy
    for subject in subjects(policy, outcome) if outcome in policy.about else ():
        search = decider.run(partial(_AimedSearch, decider, subject))
        for aim in search.aims:
            if found := decider.run(partial(search.case, aim)):
                yield _shortened(decider, *found)
    for rule in policy.constraints:
        if not rule.axiom and outcome in signature(rule.conclusion):
            for found in decider.run(partial(_at_limit, decider, rule)):
                yield _shortened(decider, *found)


def _shortened(
    decider: Decider,
    question: f.Node,
    case: list[f.Formula],
    shown: list[f.Formula],
    premise: Premise,
) -> BoundaryCase:
    whole = decider.decide(case, question)
    short = [fact for place, fact in enumerate(case) if place in whole.facts or fact in shown]
    shorter = whole.answer != "depends" and len(short) < len(case)
    if shorter and (ruling := decider.decide(short, question)).outcome == whole.outcome:
        return BoundaryCase(question, tuple(short), ruling, premise)
    return BoundaryCase(question, tuple(case), whole, premise)


class _AimedSearch:
    def __init__(self, decider: Decider, subject: f.Node, workspace: Workspace) -> None:
        policy, self._subject = decider.policy, subject
        world = self._world = world_for(policy, policy.closing(signature(subject)), subject)
        claims = world.let_cases_state_outcomes()
        question = world.ground(subject)
        world.widen(workspace)
        names = made_up_names([*policy.symbols, *signature(subject)])
        self._others = list(islice(names, 8))
        world.universe.own.update(self._others)
        self.aims: list[_Aim] = []
        seen: set[object] = set()
        while True:
            world.complete()
            self._facts = list(bearing(world, [question], unnamed=True))
            near = [a for fact in bearing(world, [question]) for a in fact.applications]
            new = {a.rule: a for a in reversed(near) if a.rule not in seen and not a.rule.axiom}
            if not new:
                break
            seen.update(new)
            self.aims += [aim for each in reversed(new.values()) for aim in self._aims(each)]
        self.aims += islice(self._clashes(world.facts[question]), _MOST_PAIRS)
        self._twins = twins = Twins(world, workspace, policy.sorts)
        twins.catch_up()
        twins.solver.add([CLOSED, twins.second(CLOSED), *world.switches.values()])
        twins.solver.add([f.Not(claim) for node, claim in claims.items() if node == question])
        stated = (f.Iff(claim, twins.second(claim)) for claim in claims.values())
        self._agreed = f.conjoin([*twins.agreement(self._facts).values(), *stated])
        self._differ = f.Not(alike(question, twins.second(question)))
        self._forced = forcing(world, self._facts)
        self._wishes = [*twins.wishes(self._facts), *self._telling()]
        self._given = [x for x in self._facts if x.node != question]

    def _telling(self) -> Iterator[f.Formula]:
        """With 0, 1 or 2 for an amount, a wrong calculation often gives the right value."""
        effects = (each.effect for fact in self._facts for each in fact.applications)
        steps = (n for effect in effects for n in walk(effect) if isinstance(n, f.Calculation))
        for fact in dict.fromkeys(facts_in(self._world, steps)):
            term = fact.node
            if isinstance(term, f.Term) and self._twins.solver.sorts.term(term, {}) == "number":
                yield from (f.Comparison(">", term, number_of(Fraction(n))) for n in (0, 2))

    def _aims(self, applied: Application) -> Iterator[_Aim]:
        world = self._world
        condition = unquantified(applied.condition, iter(self._others), world)
        whole = world.ground(condition)
        tied = f.Iff(applied.fires, whole)
        yield _Aim(applied, (applied.fires, tied), (whole,))
        for target in targets(condition, world):
            yield _Aim(applied, (*target, tied), (whole,))
        for part, where in ((whole, tied), (applied.effect, applied.fires)):
            for target in within_terms(part, world):
                yield _Aim(applied, (*target, where), (whole, applied.effect))

    def _clashes(self, outcome: Fact) -> Iterator[_Aim]:
        grants = [each for each in outcome.applications if each.rule.role == "grant"]
        against = [each for each in outcome.applications if each not in grants]
        for stop, grant in product(against, grants):
            yield _Aim(stop, (stop.fires, grant.fires), (stop.ground, grant.ground))

    def case(self, aim: _Aim, _: Workspace) -> _Found | None:
        twins, world, applied = self._twins, self._world, aim.applied
        premise, second = applied.rule.premise, self._twins.second
        rivals = {premise, *(limit.premise for limit in applied.rule.limits)}
        decisive = [self._agreed, self._differ, f.Xor(applied.fires, second(applied.fires))]
        with twins.solver.scope():
            for free in ({premise}, rivals, None):
                kept = [second(s) for p, s in world.switches.items() if free and p not in free]
                wanted = [*aim.wanted, *kept, *(decisive if free else ())]
                if twins.solver.allows(wanted) and twins.solver.preferring(wanted, self._wishes):
                    break
            else:
                return None
            writer = CaseWriter(twins, twins.solver.model())
            given = [fact for fact in self._given if not writer.model(self._forced[fact])]
            given += writer.claimed(self._given)
            own = set(facts_in(world, aim.shown))
            shown = writer.statements(fact for fact in given if fact in own)
            return writer.plain(self._subject), writer.statements(given), shown, premise


def _at_limit(decider: Decider, rule: PolicyRule, workspace: Workspace) -> list[_Found]:
    """For a rule that only rules cases out. One that breaks it is `inconsistent`."""
    policy = decider.policy
    world = world_for(policy, (), f.Truth(True))
    binding = dict(zip(sorted(rule.variables), made_up_names(policy.symbols), strict=False))
    question = substitute(rule.conclusion, binding)
    broken = f.conjoin([*(substitute(part, binding) for part in rule.firing), f.Not(question)])
    world.universe.admit_case(broken)
    whole, aimed = world.ground(broken), list(targets(broken, world))
    solved = Solved(world, workspace, policy.sorts)
    solved.solver.learn_sorts([broken])
    solved.catch_up()
    facts = list(dict.fromkeys(facts_in(world, [whole])))
    found: list[_Found] = []
    for target in aimed:
        if solved.solver.preferring([*target, *world.switches.values()], [*solved.wishes(facts)]):
            writer = CaseWriter(solved, solved.solver.model())
            case = writer.statements(facts)
            found.append((writer.plain(question), case, case, rule.premise))
    return found
