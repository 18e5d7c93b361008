"""Which facts of a world a question turns on, and which of them the rules decide."""

from collections.abc import Callable, Hashable, Iterable, Iterator

from code4logic.decide.policy.circles import circles
from code4logic.decide.policy.facts import Fact
from code4logic.decide.policy.world import CaseWorld, facts_in
from code4logic.logic import formula as f
from code4logic.logic.walk import children


def grounds(world: CaseWorld, fact: Fact, unnamed: bool = False) -> list[f.Node]:
    """The formulas from which the rules work it out."""
    found: list[f.Node] = [each.ground for each in fact.applications]
    found += [each.effect for each in fact.applications if each.rule.role == "value"]
    return found + [i for i in fact.instances if unnamed or is_named(world, i)]


def is_named(world: CaseWorld, instance: f.Formula) -> bool:
    return not any(fact.unnamed for fact in facts_in(world, [instance]))


def bearing(
    world: CaseWorld, questions: Iterable[f.Node], unnamed: bool = False
) -> dict[Fact, float]:
    """The facts upstream of the questions. One among many conditions weighs less than one alone."""
    weights: dict[Fact, float] = {}
    queue = [(question, 1.0) for question in questions]
    for node, weight in queue:
        parts: list[f.Node] = list(children(node))
        if fact := world.facts.get(node):
            parts = [] if fact in weights else [*parts, *grounds(world, fact, unnamed)]
            weights[fact] = weights.get(fact, 0) + weight
        share = 1 if isinstance(node, f.Comparison) else len(parts)
        queue += [(part, weight / share) for part in parts]
    return weights


def forcing(
    world: CaseWorld, facts: Iterable[Fact], key: Callable[[f.Node], Hashable] = lambda node: node
) -> dict[Fact, f.Formula]:
    """Where the rules decide each fact, so that it is no longer the case's to say.

    Facts that rule one another in or out, as `Gold` and `Silver` may, do not count for each other.
    Facts with the same `key` are taken as one in that.
    """
    causes = {fact: list(_causes(world, fact)) for fact in facts}
    edges: dict[Hashable, set[Hashable]] = {}
    for fact, found in causes.items():
        needed = facts_in(world, (condition for _, condition in found))
        edges.setdefault(key(fact.node), set()).update(key(other.node) for other in needed)
    round_about = circles(edges)

    def forced(fact: Fact) -> f.Formula:
        circle = round_about.get(key(fact.node), set())
        return f.disjoin(
            cause
            for cause, condition in causes[fact]
            if not circle or circle.isdisjoint(key(o.node) for o in facts_in(world, [condition]))
        )

    return {fact: f.Truth(True) if fact.closed else forced(fact) for fact in causes}


def _causes(world: CaseWorld, fact: Fact) -> Iterator[tuple[f.Formula, f.Formula]]:
    """A requirement decides no fact that is open: it only rules some cases out."""
    for each in fact.applications:
        if fact.closed or each.rule.role != "requirement":
            yield each.fires, each.ground
    yield from ((i, i) for i in fact.instances if fact.unnamed or is_named(world, i))
