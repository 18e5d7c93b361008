"""The situations in which one part of a condition decides the whole."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from code4logic.decide.policy.facts import alike
from code4logic.decide.policy.world import CaseWorld
from code4logic.logic import formula as f
from code4logic.logic.terms.arithmetic import number_of
from code4logic.logic.walk import children, signature, substitute, walk, with_children


def unquantified(formula: f.Formula, names: Iterator[f.Constant], world: CaseWorld) -> f.Formula:
    """With a made-up individual for each variable. One that ranges over amounts stays."""
    if isinstance(formula, f.ForAll | f.Exists):
        name = next(names, None) if world.policy.sorts.binders(formula)[0] == "thing" else None
        if name is None:
            return formula
        return unquantified(substitute(formula.body, {formula.variable: name}), names, world)
    parts = [unquantified(part, names, world) for part in _operands(formula)]
    return with_children(formula, parts) if parts else formula


def _operands(formula: f.Formula) -> Sequence[f.Formula]:
    joined = isinstance(formula, f.Not | f.And | f.Or | f.Implies | f.Iff | f.Xor)
    return [part for part in children(formula) if joined and isinstance(part, f.Formula)]


def targets(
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
        yield from targets(part, world, (*context, *map(world.ground, others)))
    if not parts and not isinstance(condition, f.Truth):
        for side in _sides(condition, world):
            yield (*context, world.ground(side))


def within_terms(formula: f.Formula, world: CaseWorld) -> Iterator[tuple[f.Formula, ...]]:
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
        for target in targets(part.condition, world):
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
