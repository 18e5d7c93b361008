"""A case that two policies decide differently.

Both are put into one world, where what the new one concludes has primed symbols. A fact that a
rule of neither decides is the case's to give, and so is the same in both.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from code4logic.decide.policy.bearing import bearing, forcing
from code4logic.decide.policy.deciding import Decider, GaveUp
from code4logic.decide.policy.examples import CaseWriter, made_up_names, subjects, world_for
from code4logic.decide.policy.facts import Fact, alike
from code4logic.decide.policy.quantifiers import some
from code4logic.decide.policy.rules import Policy, PolicyRule
from code4logic.decide.policy.ruling import Ruling
from code4logic.decide.policy.solving import Solved, primed, same_sorts, unprimed
from code4logic.decide.policy.world import CLOSED
from code4logic.logic import formula as f
from code4logic.logic.sorts import infer_sorts
from code4logic.logic.walk import (
    N,
    Symbol,
    children,
    signature,
    substitute,
    symbol_of,
    with_children,
)
from code4logic.reason.evidence.results import Premise
from code4logic.reason.smt.ground import Workspace

_MOST_TRIES = 12
_BLANK = f.Constant("")


@dataclass(frozen=True, slots=True)
class Witnessed:
    question: f.Node
    case: tuple[f.Formula, ...]
    before: Ruling
    after: Ruling


class Versions:
    def __init__(self, old: Decider, new: Decider) -> None:
        self._deciders, self._old, self._new = (old, new), old.policy, new.policy
        self._concluded = self._old.about.keys() | self._new.about.keys()
        keys = [{_meaning(rule) for rule in policy.rules} for policy in (self._old, self._new)]
        self._changed = [
            [rule for rule in policy.rules if _meaning(rule) not in other]
            for policy, other in ((self._old, keys[1]), (self._new, keys[0]))
        ]

    @property
    def outcomes(self) -> list[Symbol]:
        marked = [*self._old.marked, *self._new.marked]
        return list(dict.fromkeys(marked or [*self._old.outcomes, *self._new.outcomes]))

    def responsible(self, symbol: Symbol, found: Witnessed) -> list[list[Premise]]:
        """In each version, the changed statements that the answers use, or else that bear on it."""
        used = {premise for d in (found.before, found.after) for premise, _ in d.rules}
        used |= {p for d in (found.before, found.after) for pair in d.gave_way for p in pair}
        upstream = set(queue := [symbol])
        for name in queue:
            rules = (*self._old.about.get(name, ()), *self._new.about.get(name, ()))
            queue += (fresh := {s for rule in rules for s in rule.needs} - upstream)
            upstream |= fresh
        near = [[r for r in rules if upstream & _subjects(r)] for rules in self._changed]
        blamed = {s for rules in near for r in rules if r.premise in used for s in _subjects(r)}

        def chosen(rules: list[PolicyRule]) -> list[Premise]:
            related = [rule for rule in rules if not blamed or blamed & _subjects(rule)]
            own = [rule for rule in rules if rule.premise in used]
            return list(dict.fromkeys(rule.premise for rule in own or related))

        return list(map(chosen, near))

    def difference(self, symbol: Symbol) -> Witnessed | None:
        """Raises `GaveUp` where it can neither find one nor rule one out."""
        if symbol in self._affected:
            asked = [*subjects(self._old, symbol), *subjects(self._new, symbol)]
            for subject in dict.fromkeys(asked):
                if found := self._search(subject):
                    return found
        limits = (r for rules in self._changed for r in rules if r.role == "constraint")
        tried = (self._by_constraint(rule) for rule in limits if symbol in _subjects(rule))
        return next(filter(None, tried), None)

    @cached_property
    def _affected(self) -> set[Symbol]:
        users: dict[Symbol, set[Symbol]] = {}
        for rule in (*self._old.rules, *self._new.rules):
            for need in rule.needs if rule.symbol else ():
                users.setdefault(need, set()).update(_subjects(rule))
        found = {rule.symbol for rules in self._changed for rule in rules if rule.symbol}
        found |= set(self._old.marked) ^ set(self._new.marked)
        queue = list(found)
        for symbol in queue:
            queue += (fresh := users.get(symbol, set()) - found)
            found |= fresh
        return found

    def _primed(self, node: N) -> N:
        return primed(node, lambda part: symbol_of(part) in self._concluded)

    @cached_property
    def _both(self) -> Policy:
        old, new = self._old, self._new
        rules = [*old.rules, *(rule.mapped(self._primed) for rule in new.rules)]
        heads = (alike(rule.head, rule.head) for rule in new.rules if rule.head)
        formulas = [*map(some, heads), *(rule.formula for rule in new.rules)]
        sorts = infer_sorts([*formulas, *same_sorts(self._concluded)], old.sorts)
        unknowns = {*old.unknowns, *new.unknowns}
        unknowns |= set(signature(*(self._primed(f.Constant(s.name)) for s in unknowns)))
        return Policy(rules, sorts, (), unknowns, linked=self._twin_symbols)

    @cached_property
    def _twin_symbols(self) -> dict[Symbol, Symbol]:
        return {s: replace(s, name=primed(f.Atom(s.name), bool).name) for s in self._concluded}

    def _search(self, subject: f.Node) -> Witnessed | None:
        asked = signature(subject)
        closed = self._old.closing(asked) | {
            self._twin_symbols[s] for s in self._new.closing(asked)
        }
        world = world_for(self._both, closed, subject)
        claims = world.let_cases_state_outcomes()
        questions = [world.ground(subject), world.ground(self._primed(subject))]
        differ = f.Not(alike(*questions))
        refused: list[f.Formula] = []

        def candidates(workspace: Workspace) -> list[tuple[f.Node, list[f.Formula]]]:
            solved = Solved(world, workspace, self._both.sorts)
            links, forced = self._linked(solved)
            given = [CLOSED, differ, *refused, *links, *world.switches.values()]
            facts = list(bearing(world, questions, unnamed=True))
            if not solved.solver.preferring(given, list(solved.wishes(facts))):
                return []
            writer = CaseWriter(solved, solved.solver.model())
            pattern = [x.node for x in facts if isinstance(x.node, f.Formula)]
            pattern += [each.fires for fact in facts for each in fact.applications]
            pattern += [claims[fact.node] for fact in facts if fact.node in claims]
            refused.append(f.Not(f.conjoin(x if writer.model(x) else f.Not(x) for x in pattern)))
            decided = {fact for fact in forced if writer.model(forced[fact])}
            return [(writer.plain(subject), case) for case in self._cases(writer, facts, decided)]

        for attempt in range(_MOST_TRIES):
            if not (found := self._deciders[0].run(candidates)):
                return None
            for question, case in found:
                if witnessed := self._verified(question, case):
                    return witnessed
            if attempt:
                continue
            self._deciders[0].run(world.widen)
            refused.clear()
        raise GaveUp("the rules for it have changed, but no case that shows it was found")

    def _linked(self, solved: Solved) -> tuple[list[f.Formula], dict[Fact, f.Formula]]:
        world, met = solved.world, -1
        while met < (met := len(world.facts)):
            world.complete()
            for fact in list(world.facts.values()):
                if fact.node is fact.meaning:
                    world.ground(self._primed(world.ground(unprimed(fact.node))))
        solved.catch_up()
        forced = forcing(world, world.facts.values(), key=unprimed)
        pairs = ((fact, world.facts.get(self._primed(fact.node))) for fact in forced)
        links = [
            f.disjoin([forced[one], forced[other], alike(one.node, other.node)])
            for one, other in pairs
            if other and other is not one
        ]
        claims = world.claims or {}
        for node, claim in claims.items():
            twin = self._primed(node) if node == unprimed(node) else unprimed(node)
            links.append(f.Implies(claim, claims.get(twin, twin)))
        return links, forced

    def _cases(
        self, writer: CaseWriter, facts: Sequence[Fact], decided: set[Fact]
    ) -> Iterator[list[f.Formula]]:
        """What one version derives and the other leaves open is left out, or else stated."""
        twins: dict[f.Node, list[Fact]] = {}
        for fact in facts:
            twins.setdefault(unprimed(fact.meaning), []).append(fact)
        for fact in decided.difference(facts):
            twins.get(unprimed(fact.meaning), []).append(fact)
        given = writer.claimed(facts)
        derived: tuple[list[Fact], list[Fact]] = ([], [])
        for node, pair in twins.items():
            own = [fact for fact in pair if fact in decided]
            if not own and len({writer.model(fact.node) for fact in pair}) == 1:
                given.append(pair[0])
            elif len(own) == 1 and not own[0].closed and symbol_of(node) in self._concluded:
                derived[own[0].meaning != node].append(own[0])
        for extra in ([], *filter(None, derived)):
            yield list(dict.fromkeys(map(unprimed, writer.statements([*given, *extra]))))

    def _by_constraint(self, rule: PolicyRule) -> Witnessed | None:
        """Such as a limit: where one version sets it, does the other?"""
        variables = sorted(rule.variables)
        names = made_up_names([*self._old.symbols, *self._new.symbols])
        binding = dict(zip(variables, names, strict=False))
        case = [substitute(part, binding) for part in rule.firing]
        return self._verified(substitute(rule.conclusion, binding), case)

    def _verified(self, question: f.Node, case: Sequence[f.Formula]) -> Witnessed | None:
        """With the answers that `ask` gives, and without the facts that neither needs."""
        before, after = (decider.decide(case, question) for decider in self._deciders)
        for ruling in (before, after):
            if ruling.gave_up:
                raise GaveUp(ruling.error)
        if before.outcome == after.outcome or "inconsistent" in (before.answer, after.answer):
            return None
        needed = [case[place] for place in sorted({*before.facts, *after.facts})]
        if len(needed) < len(case):
            one, other = (decider.decide(needed, question) for decider in self._deciders)
            if (one.outcome, other.outcome) == (before.outcome, after.outcome):
                return Witnessed(question, tuple(needed), one, other)
        return Witnessed(question, tuple(case), before, after)


def _meaning(rule: PolicyRule) -> Hashable:
    return (
        rule.role,
        rule.head,
        frozenset(map(_unordered, rule.firing)),
        _unordered(rule.conclusion),
    )


def _unordered(node: f.Node) -> Hashable:
    """The same for a product in any order, which the solver may fail to see."""
    if isinstance(node, f.Arithmetic) and node.operator == "*":
        return frozenset(Counter(map(_unordered, _factors(node))).items())
    parts = children(node)
    return (with_children(node, [_BLANK] * len(parts)), *map(_unordered, parts)) if parts else node


def _factors(term: f.Node) -> Iterator[f.Node]:
    if isinstance(term, f.Arithmetic) and term.operator == "*":
        yield from (factor for side in children(term) for factor in _factors(side))
    else:
        yield term


def _subjects(rule: PolicyRule) -> set[Symbol]:
    return {rule.symbol} if rule.symbol else set(signature(rule.conclusion))
