"""The individuals of a world, by kind, and what is said of every one of them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

from code4logic.decide.policy.rules import Policy
from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.walk import children, free_variables
from code4logic.stopping import check_stop

MAX_INSTANCES = 200_000
MAX_REMOTE = 300
"""Instances for others than a case's own individuals, and five more for each name in the rules."""
MAX_NESTING = 2
"""Rules are applied to `boss(boss(tom))`, and not to his boss."""

Binding = dict[str, f.Node]


@dataclass(eq=False, slots=True)
class _Generality:
    variables: Sequence[str]
    kinds: Sequence[Sequence[Hashable]]
    say: Callable[[Binding], object]
    done: set[tuple[f.Node, ...]] = field(default_factory=set)


class Universe:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._members: dict[Hashable, dict[f.Node, None]] = defaultdict(dict)
        self._generalities: dict[Hashable, list[_Generality]] = defaultdict(list)
        self._behind: dict[_Generality, None] = {}
        self._instances = 0
        self.own: set[f.Node] = set()
        self._spare = MAX_REMOTE + 5 * len(policy.members)
        self.thorough = False
        self.cut_short = False
        """Some instances were left out. What follows from the rest still follows."""
        for term, kind in policy.members:
            self.admit(term, kind)

    def admit(self, term: f.Node, kind: Hashable) -> None:
        if term not in self._members[kind] and _nesting(term) <= MAX_NESTING:
            self._members[kind][term] = None
            self._behind |= dict.fromkeys(self._generalities[kind])

    def admit_case(self, *nodes: f.Node) -> None:
        """All that is said of everyone is said of these formulas' individuals, however much."""
        self.own.update(argument for argument, _ in self._policy.kinds_in(*nodes))
        self._admit_arguments(*nodes)

    def _admit_arguments(self, *nodes: f.Node) -> None:
        for argument, kind in self._policy.kinds_in(*nodes):
            if not free_variables(argument):
                self.admit(argument, kind)

    def candidates(self, variable: str, *nodes: f.Node) -> list[f.Node]:
        """The individuals so far that may stand where the variable does."""
        return self._of(self.kinds(variable, nodes))

    def for_each(
        self, variables: Sequence[str], nodes: Sequence[f.Node], say: Callable[[Binding], object]
    ) -> None:
        """Have `catch_up` say it of all individuals, now or later, that fit their places."""
        self._admit_arguments(*nodes)
        kinds = [self.kinds(name, nodes) for name in variables]
        generality = _Generality(variables, kinds, say)
        for kind in {kind for each in kinds for kind in each}:
            self._generalities[kind].append(generality)
        self._behind[generality] = None

    def catch_up(self) -> bool:
        """Whether there was anything to do."""
        behind, self._behind = self._behind, {}
        for generality in behind:
            ranges = list(map(self._of, generality.kinds))
            new = prod(map(len, ranges)) - len(generality.done)
            if new > self._spare and not self.thorough:
                own = [[term for term in terms if term in self.own] for terms in ranges]
                self.cut_short |= own != ranges
                ranges, new = own, max(prod(map(len, own)) - len(generality.done), 0)
            self._instances += new
            if self._instances > MAX_INSTANCES:
                raise InputError(f"the rules have over {MAX_INSTANCES:,} instances in this case")
            for terms in product(*ranges):
                if terms not in generality.done:
                    check_stop()
                    self._spare -= not self.own.issuperset(terms)
                    generality.done.add(terms)
                    generality.say(dict(zip(generality.variables, terms, strict=True)))
        return bool(behind)

    def kinds(self, variable: str, nodes: Sequence[f.Node]) -> list[Hashable]:
        """A variable that is only compared takes the kinds of the others."""
        places = list(self._policy.kinds_in(*nodes))
        own = [kind for argument, kind in places if argument == f.Variable(variable)]
        return list(dict.fromkeys(own or (k for a, k in places if isinstance(a, f.Variable))))

    def _of(self, kinds: Sequence[Hashable]) -> list[f.Node]:
        return list(dict.fromkeys(term for kind in kinds for term in self._members[kind]))


def _nesting(term: f.Node) -> int:
    return max((1 + _nesting(part) for part in children(term)), default=0)
