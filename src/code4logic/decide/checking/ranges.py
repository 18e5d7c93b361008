"""Simple conditions as ranges, and an index that finds the ranges which a given one misses.

Sets of rules are bit masks, so that a question about all the rules costs a few operations.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import accumulate
from math import ceil, floor, inf
from operator import or_
from typing import Any, NamedTuple

from code4logic.logic.formula import (
    MIRRORED,
    Atom,
    Comparison,
    Constant,
    Date,
    Formula,
    Function,
    Node,
    Not,
    Number,
)


class Range(NamedTuple):
    """The values that `subject` may take. An end is a value and a nudge: (5, 1) is just above 5."""

    subject: Node
    sort: str
    low: tuple[Any, int]
    high: tuple[Any, int]

    def contains(self, other: "Range") -> bool:
        return self[:2] == other[:2] and self.low <= other.low and other.high <= self.high

    def rounded(self) -> "Range":
        """From its first whole number to its last."""
        (low, above), (high, below) = self.low, self.high
        low = low if abs(low) == inf else floor(low) + 1 if above else ceil(low)
        high = high if abs(high) == inf else ceil(high) - 1 if below else floor(high)
        return self._replace(low=(low, 0), high=(high, 0))


def point(subject: Node, sort: str, value: object) -> Range:
    return Range(subject, sort, (value, 0), (value, 0))


def range_of(formula: Formula) -> Range | None:
    """Of a literal, a bound such as `age(x) > 65`, or a choice such as `tier(x) = gold`."""
    match formula:
        case Atom():
            return point(formula, "truth", True)
        case Not(Atom() as atom):
            return point(atom, "truth", False)
        case Comparison(sign, Number() | Date() as value, Function() | Constant() as term):
            return range_of(Comparison(MIRRORED[sign], term, value))
        case Comparison("=", Function() as term, Constant(name)):
            return point(term, "name", name)
        case Comparison(sign, Function() | Constant() as term, Number() | Date() as bound):
            if sign == "≠":
                return None
            at = bound.value if isinstance(bound, Number) else bound.value.toordinal()
            low = (-inf, 0) if sign in "<≤" else (at, int(sign == ">"))
            high = (inf, 0) if sign in ">≥" else (at, -int(sign == "<"))
            return Range(term, "number", low, high)
    return None


def is_empty(ranges: Iterable[Range]) -> bool:
    """Whether some subject is left with no value."""
    ends: dict[Hashable, tuple[Any, Any]] = {}
    for each in ranges:
        low, high = ends.get(each[:2], each[2:])
        low, high = ends[each[:2]] = max(low, each.low), min(high, each.high)
        if low > high:
            return True
    return False


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class RangeIndex:
    """Numbered items, each with any number of ranges."""

    def __init__(self, entries: Iterable[tuple[int, Range]]) -> None:
        columns: dict[Hashable, list[tuple[int, Range]]] = defaultdict(list)
        for entry in entries:
            columns[entry[1][:2]].append(entry)
        self._columns = {}
        for key, column in columns.items():
            rising = sorted((each.high, item) for item, each in column)
            falling = sorted(((each.low, item) for item, each in column), reverse=True)
            self._columns[key] = (
                [high for high, _ in rising],
                list(accumulate((1 << item for _, item in rising), or_, initial=0)),
                [low for low, _ in reversed(falling)],
                list(accumulate((1 << item for _, item in falling), or_, initial=0)),
            )

    def missing(self, ranges: Iterable[Range]) -> int:
        """The items with a range that shares no value with one of these."""
        mask = 0
        for each in ranges:
            if column := self._columns.get(each[:2]):
                highs, below, lows, above = column
                mask |= below[bisect_left(highs, each.low)]
                mask |= above[len(lows) - bisect_right(lows, each.high)]
        return mask
