"""Rules that lead back to themselves."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from typing import TypeVar

from code4logic.logic import formula as f
from code4logic.logic.walk import Symbol, children, symbol_of, with_children
from code4logic.reason.smt.ground import HELPER

V = TypeVar("V", bound=Hashable)


def circles(edges: Mapping[V, Collection[V]]) -> dict[V, set[V]]:
    """For each vertex that leads back to itself, all that it reaches and is reached by.

    >>> circles({1: [2], 2: [1, 3], 3: [4], 4: [4]})
    {1: {1, 2}, 2: {1, 2}, 4: {4}}
    """
    finished: list[V] = []
    seen: set[V] = set()
    sources: dict[V, list[V]] = defaultdict(list)
    stack = [(vertex, False) for vertex in reversed(list(edges))]
    while stack:
        vertex, leaving = stack.pop()
        if leaving:
            finished.append(vertex)
        elif vertex not in seen:
            seen.add(vertex)
            stack.append((vertex, True))
            for target in edges.get(vertex, ()):
                sources[target].append(vertex)
                stack.append((target, False))
    found: dict[V, set[V]] = {}
    for root in reversed(finished):
        members = [root] if root in seen else []
        seen.discard(root)
        for vertex in members:
            members += (fresh := [s for s in dict.fromkeys(sources[vertex]) if s in seen])
            seen.difference_update(fresh)
        if len(members) > 1 or (members and root in edges.get(root, ())):
            shared = set(members)
            found |= dict.fromkeys(members, shared)
    return found


def well_founded(
    condition: f.Formula, head: f.Atom, circle: Collection[Symbol], positive: bool = True
) -> f.Formula:
    """No outcome holds on the strength of itself: those in its condition need a lower rank."""
    if isinstance(condition, f.Atom) and symbol_of(condition) in circle and positive:
        return f.And((condition, f.Comparison("<", _rank(condition), _rank(head))))
    if not isinstance(condition, f.And | f.Or | f.Not | f.Implies | f.Exists | f.ForAll):
        return condition
    turns = isinstance(condition, f.Not | f.Implies)
    parts = [
        well_founded(part, head, circle, positive != (turns and not place))
        for place, part in enumerate(children(condition))
        if isinstance(part, f.Formula)
    ]
    return with_children(condition, parts)


def _rank(atom: f.Atom) -> f.Term:
    name = f"{HELPER}rank of {atom.name}"
    return f.Function(name, atom.arguments) if atom.arguments else f.Constant(name)
