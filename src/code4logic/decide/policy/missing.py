"""The facts that could change an answer.

A fact could if there are two ways of completing the case that differ in it, and in what the rules
derive from it, and that get different answers.
"""

from collections.abc import Mapping, Sequence

from code4logic.decide.policy.facts import Fact, alike
from code4logic.decide.policy.solving import Twins
from code4logic.decide.policy.world import CLOSED
from code4logic.logic import formula as f

_MOST_RANKED = 24
"""Only so many are tried for whether one alone can settle the answer."""


class MissingFacts:
    def __init__(self, twins: Twins, question: f.Node, weights: Mapping[Fact, float]) -> None:
        self._twins, self._weights, self._switched = twins, weights, 0
        self._question = question
        twins.catch_up()
        world, second = twins.world, twins.second
        self._one_differs = world.helper()
        self._holds: dict[Fact, f.Formula] = {}
        self._picks: dict[Fact, f.Atom] = {}
        formulas: list[f.Formula] = [
            CLOSED,
            second(CLOSED),
            f.Not(alike(question, second(question))),
        ]
        picked: f.Formula = f.Truth(False)
        for fact, agreed in twins.agreement(weights).items():
            hold, pick, either = world.helper(), world.helper(), world.helper()
            self._holds[fact], self._picks[fact] = hold, pick
            formulas += [
                f.Implies(hold, agreed),
                f.Implies(pick, f.Not(f.Or((picked, alike(fact.node, second(fact.node)))))),
                f.Implies(self._one_differs, f.Or((pick, hold))),
                f.Iff(either, f.Or((picked, pick))),
            ]
            picked = either
        twins.solver.add([*formulas, f.Implies(self._one_differs, picked)])

    def of(self, case: Sequence[f.Formula]) -> list[Fact]:
        """The most decisive first: those that can settle it alone, and then by their weight."""
        twins, solver = self._twins, self._twins.solver
        twins.catch_up()
        switches = list(twins.world.switches.values())
        solver.add([x for s in switches[self._switched :] for x in (s, twins.second(s))])
        self._switched = len(switches)
        given = [*case, *map(twins.second, case)]
        with solver.scope():
            solver.hold(given)
            found = self._one_by_one()
            found |= dict.fromkeys(self._enough(found), ())
            order = sorted(
                (x for x in self._weights if x in found), key=lambda x: -self._weights[x]
            )
            settling = {fact: sum(map(self._settles, found[fact])) for fact in order[:_MOST_RANKED]}
        return sorted(order, key=lambda fact: -settling.get(fact, 0))

    def _one_by_one(self) -> dict[Fact, Sequence[f.Formula]]:
        """Each with two things that might be said of it, between which the answer turns."""
        twins, left = self._twins, dict(self._picks)
        found: dict[Fact, Sequence[f.Formula]] = {}
        while twins.solver.allows([self._one_differs]):
            model = twins.solver.model()
            fact = next(fact for fact, pick in left.items() if model(pick))
            twins.solver.hold([f.Implies(self._one_differs, f.Not(left.pop(fact)))])
            if isinstance(node := fact.node, f.Formula):
                found[fact] = [node, f.Not(node)]
            else:
                values = (twins.as_term(term, model) for term in (node, twins.second(node)))
                found[fact] = [alike(node, value) for value in values if value]
        return found

    def _enough(self, found: Mapping[Fact, object]) -> list[Fact]:
        """Facts that can only change together, as where the case says "a cat or else a dog"."""
        solver, second = self._twins.solver, self._twins.second
        held = [  # nobody is asked for the answer itself where a rule could give it
            self._holds[x] if x.node == self._question else alike(x.node, second(x.node))
            for x in found
        ]
        if not solver.allows(held):
            return []
        with solver.scope():
            solver.hold(held)
            others = {hold: fact for fact, hold in self._holds.items() if fact not in found}
            return [] if solver.allows(list(others)) else [others[h] for h in solver.core()]

    def _settles(self, said: f.Formula) -> bool:
        return not self._twins.solver.allows([said, self._twins.second(said)])
