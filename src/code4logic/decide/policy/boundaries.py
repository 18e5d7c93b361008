"""Cases in which a policy's answer hangs on one condition of one rule.

Each condition is tried true and false, and each bound at its limit and a step to either side. The
other facts are chosen so that the condition decides the rule, and if possible the rule the outcome.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product

from code4logic.decide.policy.bearing import alike, bearing, forcing
from code4logic.decide.policy.deciding import Decider
from code4logic.decide.policy.examples import CaseWriter, made_up_names, subjects, world_for
from code4logic.decide.policy.rules import PolicyRule
from code4logic.decide.policy.ruling import Ruling
from code4logic.decide.policy.solving import Solved, Twins
from code4logic.decide.policy.world import CLOSED, Application, CaseWorld, Fact, facts_in
from code4logic.logic import formula as f
from code4logic.logic.terms.arithmetic import number_of
from code4logic.logic.walk import Symbol, children, signature, substitute, walk, with_children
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
        search = decider.run(lambda workspace, own=subject: _AimedSearch(decider, own, workspace))  # type: ignore[misc]
        for aim in search.aims:
            if found := decider.run(lambda _, aim=aim, own=search: own.case(aim)):  # type: ignore[misc]
                yield _shortened(decider, *found)
    for rule in policy.constraints:
        if not rule.axiom and outcome in signature(rule.conclusion):
            for found in decider.run(lambda w, own=rule: list(_at_limit(decider, own, w))):  # type: ignore[misc]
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
        world.claims = claims = {}
        question = world.ground(subject)
        world.widen(workspace)
        names = made_up_names([*policy.symbols, *signature(subject)])
        self._others = list(islice(names, 8))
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
        condition = _unquantified(applied.condition, iter(self._others), world)
        whole = world.ground(condition)
        tied = f.Iff(applied.fires, whole)
        yield _Aim(applied, (applied.fires, tied), (whole,))
        for target in _targets(condition, world):
            yield _Aim(applied, (*target, tied), (whole,))
        for part, where in ((whole, tied), (applied.effect, applied.fires)):
            for target in _within_terms(part, world):
                yield _Aim(applied, (*target, where), (whole, applied.effect))

    def _clashes(self, outcome: Fact) -> Iterator[_Aim]:
        grants = [each for each in outcome.applications if each.rule.role == "grant"]
        against = [each for each in outcome.applications if each not in grants]
        for stop, grant in product(against, grants):
            yield _Aim(stop, (stop.fires, grant.fires), (stop.ground, grant.ground))

    def case(self, aim: _Aim) -> _Found | None:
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


def _at_limit(decider: Decider, rule: PolicyRule, workspace: Workspace) -> Iterator[_Found]:
    """For a rule that only rules cases out. One that breaks it is `inconsistent`."""
    policy = decider.policy
    world = world_for(policy, (), f.Truth(True))
    binding = dict(zip(sorted(rule.variables), made_up_names(policy.symbols), strict=False))
    question = substitute(rule.conclusion, binding)
    broken = f.conjoin([*(substitute(part, binding) for part in rule.firing), f.Not(question)])
    world.universe.admit_arguments(broken)
    whole, targets = world.ground(broken), list(_targets(broken, world))
    solved = Solved(world, workspace, policy.sorts)
    solved.solver.learn_sorts([broken])
    solved.catch_up()
    facts = list(dict.fromkeys(facts_in(world, [whole])))
    for target in targets:
        if solved.solver.preferring([*target, *world.switches.values()], [*solved.wishes(facts)]):
            writer = CaseWriter(solved, solved.solver.model())
            case = writer.statements(facts)
            yield writer.plain(question), case, case, rule.premise


def _unquantified(formula: f.Formula, names: Iterator[f.Constant], world: CaseWorld) -> f.Formula:
    """With a made-up individual for each variable. One that ranges over amounts stays."""
    if isinstance(formula, f.ForAll | f.Exists):
        name = next(names, None) if world.policy.sorts.binders(formula)[0] == "thing" else None
        if name is None:
            return formula
        return _unquantified(substitute(formula.body, {formula.variable: name}), names, world)
    parts = [_unquantified(part, names, world) for part in _operands(formula)]
    return with_children(formula, parts) if parts else formula


def _operands(formula: f.Formula) -> Sequence[f.Formula]:
    joined = isinstance(formula, f.Not | f.And | f.Or | f.Implies | f.Iff | f.Xor)
    return children(formula) if joined else ()  # type: ignore[return-value]


def _targets(
    condition: f.Formula, world: CaseWorld, context: tuple[f.Formula, ...] = ()
) -> Iterator[tuple[f.Formula, ...]]:
    """For each condition within: where it decides the whole, and is true, false or at a bound."""
    parts = _operands(condition)
    for place, part in enumerate(parts):
        others = [other for i, other in enumerate(parts) if i != place]
        if isinstance(condition, f.Or) or (isinstance(condition, f.Implies) and not place):
            others = list(map(f.Not, others))
        elif isinstance(condition, f.Iff | f.Xor):
            others = []
        yield from _targets(part, world, (*context, *map(world.ground, others)))
    if not parts and not isinstance(condition, f.Truth):
        for side in _sides(condition, world):
            yield (*context, world.ground(side))


def _within_terms(formula: f.Formula, world: CaseWorld) -> Iterator[tuple[f.Formula, ...]]:
    """Each argument of a `min` or `max` winning, and one individual counting and not counting."""
    nodes, zero = list(walk(formula)), number_of(Fraction(0))
    for node in nodes:
        if isinstance(node, f.Operation) and node.name in ("min", "max"):
            for winner in node.arguments:
                others = (other for other in node.arguments if other is not winner)
                yield (alike(node, winner), *(f.Comparison("≠", node, x) for x in others))
        elif isinstance(node, f.Operation):
            yield from ((f.Comparison(sign, node, node.arguments[0]),) for sign in ("<", ">"))
    parts = [node for node in nodes if isinstance(node, f.Summand)]
    for part in {tuple(signature(part)[:1]): part for part in parts}.values():
        for target in _targets(part.condition, world):
            yield (*target, f.Comparison("≠", part.term, zero))
    if len(parts) > 1:
        yield tuple(f.Comparison("≠", part, zero) for part in parts[-2:])


def _sides(leaf: f.Formula, world: CaseWorld) -> Iterator[f.Formula]:
    if (
        isinstance(leaf, f.Comparison)
        and (sort := world.policy.sorts.term(leaf.left, {})) != "thing"
    ):
        places = [-int(n.value.as_tuple().exponent) for n in walk(leaf) if isinstance(n, f.Number)]
        step = Fraction(1, 10 ** min(max(0, *places, 0), 6)) if sort == "number" else Fraction(1)
        step /= 1440 if sort in ("time", "datetime") else 1
        for shift in (0, step, -step):
            limit = f.Arithmetic("+", leaf.right, number_of(Fraction(shift)))
            yield f.Comparison("=", leaf.left, limit)
    yield from (leaf, f.Not(leaf))
