"""The well-founded model of some rule instances, and the derivations in it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from code4logic.logic import formula as f
from code4logic.logic.walk import rewrite
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.results import Premise, Step
from code4logic.reason.evidence.values import literal
from code4logic.reason.rules.grounding import Fact, Instance
from code4logic.reason.rules.rulebook import Numbering

Derived: TypeAlias = Mapping[Fact, Instance]
"""Each fact with the instance that first derived it."""


@dataclass(frozen=True, slots=True)
class WellFoundedModel:
    """A fact that is possible but not true is undefined."""

    true: Derived
    possible: Derived


def derive(
    instances: Iterable[Instance],
    deadline: Deadline,
    given: Container[Fact] = (),
    blocked: Sequence[Container[Fact]] = (),
) -> dict[Fact, Instance]:
    """All that follows, breadth first, if the `blocked` facts are those that do not fail."""
    waiting: dict[Fact, list[Instance]] = defaultdict(list)
    missing: dict[Instance, int] = {}
    ready = []
    for instance in instances:
        if instance.negative and any(n in facts for n in instance.negative for facts in blocked):
            continue
        deadline.check()
        needs = {fact for fact in instance.positive if fact not in given}
        missing[instance] = len(needs)
        for fact in needs:
            waiting[fact].append(instance)
        if not needs:
            ready.append(instance)
    derived: dict[Fact, Instance] = {}
    for instance in ready:
        if derived.setdefault(instance.head, instance) is instance:
            for user in waiting.get(instance.head, ()):
                missing[user] -= 1
                if not missing[user]:
                    ready.append(user)
    return derived


def well_founded(
    instances: Sequence[Instance], deadline: Deadline, base: WellFoundedModel
) -> WellFoundedModel:
    """What the instances add to `base`, by narrowing an overestimate and an underestimate."""
    true: Derived = {}
    while True:
        possible = derive(instances, deadline, base.possible, (true, base.true))
        known = len(true)
        true = derive(instances, deadline, base.true, (possible, base.possible))
        if len(true) in (known, len(possible)):
            return WellFoundedModel(true, possible)


def support(targets: Iterable[Fact], derived: Derived) -> list[Instance]:
    """The instances behind some facts, each after those that it needs."""
    ordered: dict[Fact, Instance] = {}
    stack = [(fact, False) for fact in reversed(list(targets))]
    while stack:
        fact, expanded = stack.pop()
        if expanded:
            ordered[fact] = derived[fact]
        elif fact not in ordered:
            stack.append((fact, True))
            stack += [(need, False) for need in reversed(derived[fact].positive)]
    return list(ordered.values())


def steps(
    instances: Sequence[Instance], vocabulary: Numbering, premises: Sequence[Premise]
) -> tuple[Step, ...]:
    """A derivation for people. A helper relation passes on what it needed, and is not shown."""
    shown: list[Step] = []
    behind: dict[Fact, tuple[int, ...]] = {}
    failed: dict[Fact, int] = {}
    for instance in instances:
        needs = [number for fact in instance.positive for number in behind[fact]]
        for fact in instance.negative:
            if fact not in failed:
                shown.append(Step(f.Not(meaning(fact, vocabulary))))
                failed[fact] = len(shown)
            needs.append(failed[fact])
        behind[instance.head] = tuple(sorted(set(needs)))
        hidden = vocabulary.relations[instance.head[0]].kind in ("helper", "clash")
        if instance.source is not None and not hidden:
            formula = meaning(instance.head, vocabulary)
            shown.append(Step(formula, premises[instance.source], behind[instance.head]))
            behind[instance.head] = (len(shown),)
    return tuple(shown)


def meaning(fact: Fact, vocabulary: Numbering) -> f.Formula:
    relation = vocabulary.relations[fact[0]]
    terms: dict[f.Node, f.Node] = {}
    for name, number in zip(relation.parameters, fact[1:], strict=True):
        sort, value = vocabulary.data[number]
        if isinstance(value, Fraction):
            value = literal(value, sort) or f.Constant(str(value))
        terms[f.Variable(name)] = value
    return rewrite(relation.formula, lambda n: terms.get(n, n) if isinstance(n, f.Variable) else n)
