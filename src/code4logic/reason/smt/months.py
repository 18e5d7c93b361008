"""Months added to an unknown date, with the calendar consulted only at the dates that come up.

The whole calendar takes Z3 seconds. So the days that the months come to are at first any number
near the usual one. What follows even so, follows. A model is accepted once its numbers are right.
"""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction

from code4logic.logic import formula as f
from code4logic.logic.sorts import Sorts
from code4logic.logic.terms.arithmetic import CYCLE, add_months, as_step, magnitude, number_of
from code4logic.logic.walk import N, free_variables, rewrite, signature
from code4logic.reason.evidence.values import Value, literal

_MARGIN = 5
"""Days by which any run of months can differ from so many average ones."""


class LazyCalendar:
    def __init__(self, prefix: str) -> None:
        """`prefix` starts the names of the functions that it brings in."""
        self._prefix = prefix
        self._spans: dict[f.Function, tuple[f.Shift, int, f.Term]] = {}
        """Each unknown number of days, with its shift, its months and what stands in for it."""

    def __bool__(self) -> bool:
        return bool(self._spans)

    def loosened(self, node: N, sorts: Sorts) -> N:
        def loosen(part: f.Node) -> f.Node:
            if not isinstance(part, f.Shift) or free_variables(part) or not signature(part.start):
                return part
            step, start, count = as_step(part)
            if step != "months" or not isinstance(count, f.Number):
                return part
            months = math.floor(magnitude(count))
            name = f"{self._prefix}days in {months} months from a {sorts.term(start, {})}"
            days, usual = f.Function(name, (start,)), months * CYCLE // 4800
            least, most = (number_of(Fraction(usual + n)) for n in (-_MARGIN, _MARGIN))
            bounded = f.Operation("max", (least, f.Operation("min", (most, days))))
            loose = f.Shift("+", start, f.Operation("floor", (bounded,)), "days")
            self._spans[days] = (part, months, loose)
            return loose

        return rewrite(node, loosen)

    def checked(
        self, model: Callable[[f.Node], Value]
    ) -> Iterator[tuple[f.Formula, f.Formula, bool]]:
        """For each: that it starts where the model has it, its true days there, and if it errs."""
        for days, (shift, months, loose) in list(self._spans.items()):
            start = model(shift.start)
            assert isinstance(start, Fraction)
            end = add_months(start, Fraction(months))
            day = literal(Fraction(0), "date")
            assert day
            at = f.Comparison("=", f.Arithmetic("-", shift.start, day), number_of(start))
            yield at, f.Comparison("=", days, number_of(end - start)), model(loose) != end

    def whole(self) -> list[f.Formula]:
        """The calendar itself, for the encoder as it stands."""
        return [f.Comparison("=", loose, shift) for shift, _, loose in self._spans.values()]
