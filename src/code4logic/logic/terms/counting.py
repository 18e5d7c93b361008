"""Counts and sums, written out over the individuals that have names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations, count, islice

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import N, children, rewrite, signature, substitute, walk

MAX_SUMMANDS = 20_000
"""In one formula. A count within a count has one for each pair of names."""
MAX_EQUATED = 300
"""Names, where a formula can make two things one, so that each pair must be kept apart."""
_MOST_SPARE = 12
_ONE = f.Number(Decimal(1))


def has_sums(*nodes: f.Node) -> bool:
    return any(isinstance(part, f.Sum) for node in nodes for part in walk(node))


def expand_sums(
    node: N,
    names: Sequence[f.Term],
    aliases: Sequence[set[f.Term]] = (),
    crowds: Mapping[f.Term, f.Term] | None = None,
) -> N:
    """With each count and sum taken over these names.

    Each name is another individual, but for those that stand together in one of `aliases`.
    A count takes a name in `crowds` as many times as that says.

    >>> from code4logic.logic.syntax.parser import parse_term
    >>> print(expand_sums(parse_term("sum(x, Bag(x), fee(x))"), [f.Constant("a"), f.Constant("b")]))
    (fee(a) if Bag(a), else 0) + (fee(b) if Bag(b), else 0)
    """
    if _summands(node, len(names)) > MAX_SUMMANDS:
        raise InputError(
            f"over {len(names):,} names, its counts and sums have more than {MAX_SUMMANDS:,} parts"
        )
    group_of = {name: group for group in aliases for name in group}
    unseen = [
        [f.Comparison("≠", name, other) for other in names[:i] if other in group_of[name]]
        if name in group_of
        else []
        for i, name in enumerate(names)
    ]

    def expanded(part: f.Node) -> f.Node:
        if not isinstance(part, f.Sum):
            return part
        weights = crowds if crowds and part.is_count else {}
        summands = []
        for name, new in zip(names, unseen, strict=True):
            summand = f.Summand(f.conjoin([part.condition, *new]), weights.get(name, part.term))
            summands.append(substitute(summand, {part.variable: name}))
        return _total(summands)

    return rewrite(node, expanded)


def written_over(total: f.Sum, names: Sequence[f.Term]) -> f.Term:
    """One count or sum over these names, which all differ. Any within it stay."""
    each = f.Summand(total.condition, total.term)
    return _total([substitute(each, {total.variable: name}) for name in names])


class Individuals:
    """What the counts and sums in some formulas range over.

    Different names are different individuals, unless a formula equates the two, as `a = b` does.
    With `spare`, there are as many more as the counts could need: a case may name them later.
    """

    def __init__(self, formulas: Sequence[f.Formula], sorts: Sorts, spare: bool = False) -> None:
        constants = [symbol for symbol in signature(*formulas) if symbol.kind == "constant"]
        names = [symbol.name for symbol in constants if sorts.result(symbol) == "thing"]
        taken = {symbol.name for symbol in constants}
        fresh = (name for n in count(1) if (name := f"other{n}") not in taken)
        self._crowd: dict[f.Term, f.Term] = {}
        if spare:
            bound = _largest_bound(formulas)
            few = bound is not None and bound + 3 <= _MOST_SPARE
            names += islice(fresh, int(bound or 0) + 3 if few else 4)
            if not few:  # the last stands for any number that are alike
                many = f.Operation("floor", (f.Constant(f"how many are like {names[-1]}"),))
                self._crowd[f.Constant(names[-1])] = f.Operation("max", (_ONE, many))
        self.names: list[f.Term] = [*map(f.Constant, names)]
        self.aliases: list[set[f.Term]] = []
        self._equated = False
        for left, right in _equations(formulas, sorts):
            self._equated = True
            if isinstance(left, f.Constant) and isinstance(right, f.Constant):
                touched = [group for group in self.aliases if not group.isdisjoint((left, right))]
                self.aliases = [group for group in self.aliases if group not in touched]
                self.aliases.append({left, right}.union(*touched))

    def expand(self, node: N) -> N:
        return expand_sums(node, self.names, self.aliases, self._crowd)

    def apart(self) -> f.Formula | None:
        """That the names differ, if any formula could tell."""
        if not self._equated:
            return None
        if len(self.names) > MAX_EQUATED:
            raise InputError(
                f"where things are compared with =, a count can range over {MAX_EQUATED} names, "
                f"and there are {len(self.names):,}"
            )
        group_of = {name: i for i, group in enumerate(self.aliases) for name in group}
        pairs = combinations(self.names, 2)
        unlike = [
            f.Comparison("≠", a, b) for a, b in pairs if group_of.get(a, a) != group_of.get(b, b)
        ]
        return f.conjoin(unlike) if unlike else None


def _equations(formulas: Iterable[f.Formula], sorts: Sorts) -> Iterator[tuple[f.Term, f.Term]]:
    """The sides of each comparison that may be between things."""
    for node in (node for formula in formulas for node in walk(formula)):
        if isinstance(node, f.Comparison) and node.operator in "=≠":
            sides = node.left, node.right
            if all(sorts.term(side, {}) == "thing" for side in sides):
                yield sides


def _largest_bound(formulas: Sequence[f.Formula]) -> Decimal | None:
    """The largest number that a count is compared with, if each is compared with a literal."""
    nodes = [node for formula in formulas for node in walk(formula)]
    bounds = [
        abs(other.value)
        for node in nodes
        if isinstance(node, f.Comparison)
        for one, other in ((node.left, node.right), (node.right, node.left))
        if isinstance(one, f.Sum) and one.is_count and isinstance(other, f.Number)
    ]
    counts = sum(isinstance(node, f.Sum) and node.is_count for node in nodes)
    return max(bounds, default=Decimal(0)) if len(bounds) == counts else None


def _summands(node: f.Node, names: int) -> int:
    within = sum(_summands(child, names) for child in children(node))
    return names * (within + 1) if isinstance(node, f.Sum) else within


def _total(terms: Sequence[f.Term]) -> f.Term:
    """Halves are added, so that the tree stays shallow."""
    if len(terms) < 2:
        return terms[0] if terms else f.Number(Decimal(0))
    half = (len(terms) + 1) // 2
    return f.Arithmetic("+", _total(terms[:half]), _total(terms[half:]))
