"""Counts and sums, written out over the individuals that have names."""

from collections.abc import Iterable, Iterator, Sequence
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
MAX_SPARE = 60


def has_sums(*nodes: f.Node) -> bool:
    return any(isinstance(part, f.Sum) for node in nodes for part in walk(node))


def expand_sums(node: N, names: Sequence[f.Term], aliases: Sequence[set[f.Term]] = ()) -> N:
    """With each count and sum taken over these names.

    Each name is another individual, but for those that stand together in one of `aliases`.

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
        summands = (
            substitute(
                f.Summand(f.conjoin([part.condition, *new]), part.term), {part.variable: name}
            )
            for name, new in zip(names, unseen, strict=True)
        )
        return _total(list(summands))

    return rewrite(node, expanded)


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
        names += islice(fresh, _needed(formulas) if spare else 0)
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
        return expand_sums(node, self.names, self.aliases)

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


def _needed(formulas: Iterable[f.Formula]) -> int:
    """Enough individuals to take each count past the numbers that it is compared with."""
    nodes = (n for x in formulas for n in walk(x) if isinstance(n, f.Comparison))
    counted = (n for n in nodes if any(isinstance(p, f.Sum) and p.is_count for p in walk(n)))
    most = max(
        (abs(p.value) for n in counted for p in walk(n) if isinstance(p, f.Number)), default=0
    )
    return int(min(most + 3, MAX_SPARE))


def _summands(node: f.Node, names: int) -> int:
    within = sum(_summands(child, names) for child in children(node))
    return names * (within + 1) if isinstance(node, f.Sum) else within


def _total(terms: Sequence[f.Term]) -> f.Term:
    """Halves are added, so that the tree stays shallow."""
    if len(terms) < 2:
        return terms[0] if terms else f.Number(Decimal(0))
    half = (len(terms) + 1) // 2
    return f.Arithmetic("+", _total(terms[:half]), _total(terms[half:]))
