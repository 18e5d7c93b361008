"""Premises compiled once, and then asked about any number of claims."""

from collections.abc import Sequence
from threading import Lock
from typing import Protocol

from code4logic.logic.formula import Formula
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import close
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.results import Judgement, Premise, cite, with_missing
from code4logic.settings import Settings


class _Logic(Protocol):
    @property
    def rejected(self) -> Sequence[tuple[Premise, str]]: ...

    def judge(
        self, claim: Formula | None, facts: Sequence[Premise], sorts: Sorts, deadline: Deadline
    ) -> tuple[Judgement, Sequence[tuple[Premise, str]]]:
        """The verdict, or without a claim the consistency; and the facts that were rejected."""


class Theory:
    """Calls from several threads take turns. Different theories run side by side."""

    def __init__(self, premises: Sequence[Premise], settings: Settings) -> None:
        self.settings = settings
        self._sorts, self._premises, self._clashes = _sorted(premises, None)
        self._logic = self._compile(self._sorts)
        self._lock = Lock()
        self.rejected: Sequence[tuple[Premise, str]] = (*self._clashes, *self._logic.rejected)
        """The premises with a sort clash, and those that this logic cannot express, with why."""

    def judge(self, claim: Formula, facts: Sequence[Premise] = ()) -> Judgement:
        """What follows for the claim, with `facts` added for this call only.

        A sort clash is an error in a claim, and in premises that were given as formulas.
        """
        with self._lock:
            deadline = Deadline(self.settings.timeout)
            claim = close(claim)
            sorts, facts, clashes = _sorted(facts, self._sorts) if facts else (self._sorts, [], [])
            sorts = Sorts([claim], sorts)
            typed = [why for _, why in (*self._clashes, *clashes) if self.settings.formulas]
            for message in (*typed, *sorts.clashes.values()):
                return Judgement("unknown", (message,), message)
            # A claim or a fact can show that a symbol of the premises ranges over numbers.
            logic = self._logic if sorts.keeps(self._sorts) else self._compile(sorts)
            judgement, rejected = logic.judge(claim, facts, sorts, deadline)
        return self._without(judgement, [*self._clashes, *logic.rejected, *clashes, *rejected])

    def consistency(self) -> Judgement:
        """`inconsistent` with the premises to blame, `neutral` if they agree, or `unknown`."""
        with self._lock:
            judgement, _ = self._logic.judge(None, (), self._sorts, Deadline(self.settings.timeout))
        return self._without(judgement, self.rejected)

    def _compile(self, sorts: Sorts) -> _Logic:
        if self.settings.logic == "classical":
            from code4logic.reason.smt.classical import Classical

            return Classical(self._premises, sorts, self.settings)
        from code4logic.reason.rules.logics import RuleLogic

        return RuleLogic(self._premises, sorts, self.settings)

    def _without(self, judgement: Judgement, rejected: Sequence[tuple[Premise, str]]) -> Judgement:
        reasons = [f"{cite([premise])} is left out: {why}" for premise, why in rejected]
        return with_missing(judgement, self.settings.logic, reasons)


def compile_theory(premises: Sequence[Premise], settings: Settings) -> Theory:
    """Prepare premises for the logic that the settings name."""
    return Theory(premises, settings)


def _sorted(
    premises: Sequence[Premise], base: Sorts | None
) -> tuple[Sorts, list[Premise], list[tuple[Premise, str]]]:
    """The sorts, the premises that fit them, and the others with their clashes."""
    kept, clashes = list(premises), []
    while (sorts := Sorts([close(premise.formula) for premise in kept], base)).clashes:
        clashes += [(kept[i], message) for i, message in sorts.clashes.items()]
        kept = [premise for i, premise in enumerate(kept) if i not in sorts.clashes]
    return sorts, kept, clashes
