"""Situations that the solver found for one case, kept to show other cases possible."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress

from code4logic.logic.formula import Formula
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import signature
from code4logic.reason.evidence.evaluation import Undecided
from code4logic.reason.evidence.results import Premise
from code4logic.reason.evidence.situation import Situation
from code4logic.reason.writing_out import depends_on_others

_KEPT = 8


class Witnesses:
    """The latest few, each with the premises that hold in it. Those go by identity, for speed."""

    def __init__(self) -> None:
        self._kept: deque[tuple[Situation, Mapping[int, Premise]]] = deque(maxlen=_KEPT)

    def add(self, situation: Situation, premises: Sequence[Premise]) -> None:
        self._kept.appendleft((situation, {id(premise): premise for premise in premises}))

    def allow(self, case: Formula, premises: Sequence[Premise]) -> bool:
        """Whether the case and all the premises are known to hold together in one of them."""
        wanted = set(map(id, premises))
        return any(wanted <= held.keys() and _shows(one, case) for one, held in self._kept)


def _shows(situation: Situation, case: Formula) -> bool:
    known = all(symbol in situation.tables for symbol in signature(case))
    if known and not depends_on_others([case]):
        sorts = Sorts([case], situation.sorts)
        with suppress(Undecided):
            return not sorts.clashes and sorts.keeps(situation.sorts) and situation.holds(case)
    return False
