"""The bands of a table's keys, read together: each may say where its neighbour ends."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import Literal, TypeAlias

from code4logic.english.cells import BandLimit, CellContent
from code4logic.logic.formula import OPPOSITE
from code4logic.logic.units import convert, converts

BandFault: TypeAlias = Literal["shared", "overlapping"]
_Edge: TypeAlias = tuple[Decimal, int]
"""A number, and whether the edge lies just below it, on it or just above it."""

_ENDLESS = Decimal("Infinity")


def apart(cells: Sequence[CellContent]) -> dict[CellContent, tuple[CellContent, BandFault | None]]:
    """For the keys among which a case chooses, each as it is meant.

    After "up to 1", "up to 2" starts above 1. A number at which two bands meet goes to the lower.
    """
    found: dict[CellContent, tuple[CellContent, BandFault | None]] = {c: (c, None) for c in cells}
    numbers = [cell for cell in found if cell.kind == "number"]
    unit = next((x.unit for cell in numbers for x in cell.limits if x.unit), None)
    spans = {cell: _span(cell.limits, unit) for cell in numbers}
    numbers.sort(key=spans.__getitem__)
    reach = (-_ENDLESS, -1)
    for lower, upper in pairwise(numbers):
        (start, end), (next_start, next_end) = spans[lower], spans[upper]
        reach = max(reach, _span(found[lower][0].limits, unit)[1] if end[0] < _ENDLESS else reach)
        if start == next_start and start[0] == -_ENDLESS and end < next_end:
            found[upper] = (replace(upper, limits=(_beyond(lower), *upper.limits)), None)
        elif end == next_end and end[0] == _ENDLESS and start < next_start:
            own, fault = found[lower]
            found[lower] = (replace(own, limits=(*own.limits, _beyond(upper))), fault)
        elif end == next_start == reach and upper.is_band:
            first, *rest = upper.limits
            found[upper] = (replace(upper, limits=(replace(first, operator=">"), *rest)), "shared")
        elif next_start <= max(end, reach):
            found |= {cell: (found[cell][0], "overlapping") for cell in (lower, upper)}
    return found


def _beyond(cell: CellContent) -> BandLimit:
    return replace(cell.limits[0], operator=OPPOSITE[cell.limits[0].operator])


def _span(limits: Sequence[BandLimit], unit: str | None) -> tuple[_Edge, _Edge]:
    start, end = (-_ENDLESS, 0), (_ENDLESS, 0)
    for limit in limits:
        value = limit.value
        if unit and limit.unit and converts(limit.unit, unit):
            value = convert(value, limit.unit, unit)
        if limit.operator in "=≥>":
            start = (value, int(limit.operator == ">"))
        if limit.operator in "=≤<":
            end = (value, -int(limit.operator == "<"))
    return start, end
