"""The rules that bear on some formulas, applied to their individuals.

"There is a card that Tom has" becomes one fact of its own. It holds if it does of a named card, and
where it holds, it does of a *witness*: an unnamed thing, to which the rules are applied in turn.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import count
from typing import cast

from code4logic.decide.policy.circles import well_founded
from code4logic.decide.policy.facts import Application, Fact, alike
from code4logic.decide.policy.quantifiers import is_arithmetical, narrowed, prefix, some
from code4logic.decide.policy.rivals import contested
from code4logic.decide.policy.rules import Head, Policy, PolicyRule
from code4logic.decide.policy.universe import Binding, Universe
from code4logic.logic import formula as f
from code4logic.logic.terms.counting import written_over
from code4logic.logic.walk import (
    N,
    Symbol,
    children,
    free_variables,
    substitute,
    symbol_of,
    walk,
    with_children,
)
from code4logic.reason.evidence.results import Premise
from code4logic.reason.smt.ground import HELPER, Workspace, is_helper

CLOSED = f.Atom(f"{HELPER}closed")
"""Where this is false, the rules are read classically."""


class CaseWorld:
    """`formulas` only grows. They say all that there is to say once `complete` has been called."""

    def __init__(
        self,
        policy: Policy,
        closed: Collection[Symbol],
        unknowns: Collection[f.Node] = (),
        stated: Collection[f.Node] = (),
    ) -> None:
        """`unknowns` are a case's constants that are no names, and `stated` what it grants."""
        self.policy, self.closed = policy, closed
        self._unknowns, self._stated = unknowns, stated
        self.universe = Universe(policy)
        self.formulas: list[f.Formula] = []
        self.facts: dict[f.Node, Fact] = {}
        self.names: dict[f.Constant, None] = {}
        self.witnesses: dict[f.Node, None] = {}
        self.switches: dict[Premise, f.Atom] = {}
        self.applications: list[Application] = []
        self.empty_sums: list[f.Sum] = []
        self.claims: dict[f.Formula, f.Atom] | None = None
        self._quantified: dict[f.Formula, f.Atom] = {}
        self._waiting: list[Fact] = []
        self._imposed: set[Symbol | PolicyRule] = set()
        self._numbers = count()
        self._witnessing = True

    def helper(self) -> f.Atom:
        return f.Atom(f"{HELPER}{next(self._numbers)}")

    def let_cases_state_outcomes(self) -> dict[f.Formula, f.Atom]:
        """For a case that the solver makes up: whether it states each outcome that is met."""
        self.claims = {}
        return self.claims

    def is_name(self, term: f.Node) -> bool:
        own = isinstance(term, f.Constant) and not term.name.startswith(HELPER)
        return own and term not in self._unknowns and self.policy.is_name(term)

    def ground(self, node: N) -> N:
        """Without quantifiers over things. The rules about what it mentions will be applied."""
        return cast(N, self._grounded(node))

    def _grounded(self, node: f.Node) -> f.Node:
        if isinstance(node, f.Sum):
            found = self.universe.candidates(node.variable, node)
            named = [x for x in found if isinstance(x, f.Constant) and self.is_name(x)]
            self.empty_sums += [node] * (not named)
            return self._grounded(written_over(node, named))
        if isinstance(node, f.ForAll | f.Exists) and not is_arithmetical(node):
            narrow = narrowed(node)
            return self._stand_in(narrow) if isinstance(narrow, f.Exists) else self.ground(narrow)
        if node in self.facts:
            return node
        parts = children(node)
        node = with_children(node, [*map(self._grounded, parts)]) if parts else node
        if isinstance(node, f.Constant) and self.is_name(node):
            self.names[node] = None
        elif (symbol := symbol_of(node)) and not is_helper(symbol) and node not in self.facts:
            self.facts[node] = Fact(node, node, symbol in self.closed, self._has_witness(node))
            self._waiting.append(self.facts[node])
            for place, argument in enumerate(children(node)):
                self.universe.admit(argument, self.policy.kind_at(symbol, place))
        return node

    def widen(self, workspace: Workspace) -> None:
        """Also apply the rules that no formula has called for, but that a case could break.

        Their conditions get no witnesses, to all of which every such rule would be applied again.
        """
        self.complete()
        self._witnessing = False
        for rule in self.policy.constraints:
            if not rule.axiom:
                self._impose(rule)
        for symbol in contested(self.policy, self.closed, workspace):
            for rule in self.policy.about[symbol]:
                if rule.head is not None:
                    meet = partial(self._meet, rule.head)
                    self.universe.for_each(sorted(free_variables(rule.head)), [rule.head], meet)

    def complete(self) -> None:
        while self._waiting or self.universe.catch_up():
            waiting, self._waiting = self._waiting, []
            for fact in waiting:
                self._define(fact)

    def _meet(self, head: Head, binding: Binding) -> None:
        self.ground(substitute(head, binding))

    def _has_witness(self, node: f.Node) -> bool:
        return bool(self.witnesses) and any(part in self.witnesses for part in walk(node))

    def _stand_in(self, formula: f.Exists) -> f.Atom:
        if formula in self._quantified:
            return self._quantified[formula]
        atom = self._quantified[formula] = self.helper()
        fact = self.facts[atom] = Fact(atom, formula, unnamed=self._has_witness(formula))
        variables, body = prefix(formula)

        def imply(binding: Binding) -> None:
            fact.instances.append(self.ground(substitute(body, binding)))
            self.formulas.append(f.Implies(fact.instances[-1], atom))

        if self._witnessing and not fact.unnamed:
            witnesses: Binding = {name: f.Constant(self.helper().name) for name in variables}
            self.witnesses |= dict.fromkeys(witnesses.values())
            self.formulas.append(f.Implies(atom, self.ground(substitute(body, witnesses))))
        self.universe.for_each(variables, [body], imply)
        return atom

    def _define(self, fact: Fact) -> None:
        head, symbol = fact.node, symbol_of(fact.node)
        assert isinstance(head, Head) and symbol
        if symbol not in self._imposed:
            self._imposed.add(symbol)
            for rule in self.policy.declarations.get(symbol, ()):
                self._impose(rule)
        for rule in self.policy.concluding(head, all(map(self.is_name, children(head)))):
            if matched := self._matched(rule, head):
                fact.applications.append(self._apply(rule, *matched, head))
        classical = [f.Implies(each.fires, each.effect) for each in fact.applications]
        if not (fact.closed and isinstance(head, f.Atom)):
            self.formulas += classical
            return
        grants = [each for each in fact.applications if each.rule.role == "grant"]
        stops = [f.Not(each.fires) for each in fact.applications if each.rule.role != "grant"]
        free = head in self._stated or symbol in self.policy.ungranted
        claimed = []
        if self.claims is not None and not fact.unnamed:
            claimed = [self.claims.setdefault(head, self.helper())]
            self.formulas.append(f.Implies(claimed[0], head))
        granted = f.Truth(True) if free else f.disjoin([*(each.fires for each in grants), *claimed])
        self.formulas.append(f.Implies(CLOSED, f.Iff(head, f.conjoin([granted, *stops]))))
        self.formulas.append(f.Implies(f.Not(CLOSED), f.conjoin(classical)))
        if not free and (circle := self.policy.circles.get(symbol)):
            circle = circle.intersection(self.closed)
            founded = [self.ground(well_founded(each.condition, head, circle)) for each in grants]
            self.formulas.append(f.Implies(f.And((CLOSED, head)), f.disjoin(founded + claimed)))

    def _matched(self, rule: PolicyRule, head: Head) -> tuple[Binding, list[f.Formula]] | None:
        """How the rule is about this: by which individuals, and if which terms are equal."""
        assert rule.head
        binding: Binding = {}
        pairs = list(zip(children(rule.head), children(head), strict=True))
        for pattern, term in pairs:
            if isinstance(pattern, f.Variable):
                binding.setdefault(pattern.name, term)
        unlike = [(t, own) for p, t in pairs if (own := substitute(p, binding)) != t]
        if any(self.is_name(one) and self.is_name(other) for one, other in unlike):
            return None
        return binding, [alike(*pair) for pair in unlike]

    def _impose(self, rule: PolicyRule) -> None:
        def impose(binding: Binding) -> None:
            applied = self._apply(rule, binding, [], None)
            self.formulas.append(f.Implies(applied.fires, applied.effect))

        if rule not in self._imposed:
            self._imposed.add(rule)
            if rule.variables and is_arithmetical(rule.formula):
                self.formulas.append(f.Implies(self._switch(rule), self.ground(rule.formula)))
            else:
                self.universe.for_each(sorted(rule.variables), rule.parts, impose)

    def _switch(self, rule: PolicyRule) -> f.Atom:
        if rule.premise not in self.switches:
            self.switches[rule.premise] = self.helper()
        return self.switches[rule.premise]

    def _apply(
        self, rule: PolicyRule, binding: Binding, equal: list[f.Formula], head: Head | None
    ) -> Application:
        def where(*parts: f.Formula) -> f.Formula:
            return f.conjoin([*equal, *(substitute(part, binding) for part in parts)])

        condition, effect = where(*rule.firing), substitute(rule.conclusion, binding)
        if isinstance(head, f.Atom):
            effect = head if rule.role == "grant" else f.Not(head)
        elif head and isinstance(rule.conclusion, f.Comparison):
            sides = rule.conclusion.left, rule.conclusion.right
            effect = f.Comparison("=", head, substitute(sides[sides[0] == rule.head], binding))
            if free_variables(effect):  # the value is that of whatever meets the condition
                effect = f.Not(some(f.And((condition, f.Not(effect)))))
        yields = [
            (limit.premise, self.ground(some(where(*rule.conditions, limit.condition))))
            for limit in rule.limits
            if limit.kind != "otherwise"
        ]
        fires, condition = self.helper(), some(condition)
        ground, witnessing = self.ground(condition), self._witnessing
        self._witnessing = True
        effect, self._witnessing = self.ground(effect), witnessing
        applied = Application(rule, binding, condition, ground, fires, effect, yields)
        self.formulas.append(f.Implies(self._switch(rule), f.Iff(fires, ground)))
        self.applications.append(applied)
        return applied


def facts_in(world: CaseWorld, nodes: Iterable[f.Node]) -> Iterator[Fact]:
    return (world.facts[part] for node in nodes for part in walk(node) if part in world.facts)
