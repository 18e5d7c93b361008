"""Premises compiled once, and then asked about any number of claims."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from threading import Lock
from typing import NamedTuple, Protocol

from code4logic.errors import InputError
from code4logic.logic.formula import Formula
from code4logic.logic.sorts import Sorts
from code4logic.logic.terms.counting import has_sums
from code4logic.logic.walk import Symbol, close, signature
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.results import Judgement, Premise, cite, with_missing
from code4logic.reason.writing_out import NAMES_DIFFER, depends_on_others, written_out
from code4logic.settings import Settings


class _Logic(Protocol):
    @property
    def rejected(self) -> Sequence[tuple[Premise, str]]: ...

    def judge(
        self, claim: Formula | None, facts: Sequence[Premise], sorts: Sorts, deadline: Deadline
    ) -> tuple[Judgement, Sequence[tuple[Premise, str]]]:
        """The verdict, or without a claim the consistency; and the facts that were rejected."""


class _Trial(NamedTuple):
    deadline: Deadline
    shown: bool


class Theory:
    """Calls from several threads take turns. Different theories run side by side."""

    def __init__(self, premises: Sequence[Premise], settings: Settings) -> None:
        self.settings, self._premises = settings, premises
        self._open = depends_on_others(premise.formula for premise in premises)
        """A fact or a claim can change what the premises say, as by naming one more to count."""
        self._lock = Lock()
        try:
            written, apart = self._written(premises, spare=True) if self._open else (premises, [])
        except InputError as error:
            why = str(error)
            written = [replace(p, error=why) if has_sums(p.formula) else p for p in premises]
            apart = []
        self._sources = dict(zip(written, premises, strict=True)) if self._open else {}
        self._alone = self._last = _Compiled([*written, *apart], settings)
        self.rejected = [(self._sources.get(p, p), why) for p, why in self._alone.rejected]
        """The premises with a sort clash, and those that this logic cannot express, with why."""

    def judge(self, claim: Formula, facts: Sequence[Premise] = ()) -> Judgement:
        """What follows for the claim, with `facts` added for this call only.

        A sort clash is an error in a claim, and in premises that were given as formulas.
        """
        return self._judge(claim, facts, None)

    def possibility(
        self, formula: Formula, facts: Sequence[Premise], deadline: Deadline, shown: bool = False
    ) -> Judgement:
        """`neutral` if the formula can hold classically, `contradicted` if not, or `unknown`.

        This is far cheaper than `judge`. It takes the premises to be consistent, and gives no
        evidence but for an `example` if that is to be `shown`.
        """
        return self._judge(formula, facts, _Trial(deadline, shown))

    def mentioning(self, symbol: Symbol) -> Sequence[Premise]:
        return self._by_symbol.get(symbol, ())

    @cached_property
    def _by_symbol(self) -> Mapping[Symbol, Sequence[Premise]]:
        found = defaultdict(list)
        for premise in self._premises:
            for symbol in signature(premise.formula):
                found[symbol].append(premise)
        return found

    def _judge(self, claim: Formula, facts: Sequence[Premise], trial: _Trial | None) -> Judgement:
        with self._lock:
            if not (self._open or depends_on_others([claim, *(fact.formula for fact in facts)])):
                return self._alone.judge(claim, facts, trial)
            given = [*self._premises, *facts]
            try:
                (*written, goal), apart = self._written([*given, Premise(claim)])
            except InputError as error:
                return Judgement("unknown", (str(error),), str(error))
            if (premises := written[: len(self._premises)]) != self._last.given:
                self._last = _Compiled(premises, self.settings)
            judgement = self._last.judge(goal.formula, [*written[len(premises) :], *apart], trial)
        return _citing(judgement, dict(zip(written, given, strict=True)))

    def consistency(self) -> Judgement:
        """`inconsistent` with the premises to blame, `neutral` if they agree, or `unknown`.

        A count may range over individuals that are not named yet. Where there is none, a
        classical `neutral` may come with an `example` in which all the premises hold.
        """
        with self._lock:
            judgement = _citing(self._alone.consistency(), self._sources)
        return replace(judgement, example=None) if self._open else judgement

    def _written(
        self, premises: Sequence[Premise], spare: bool = False
    ) -> tuple[list[Premise], list[Premise]]:
        """Each premise written out, and the axioms that this takes."""
        sums = self.settings.logic == "classical"
        formulas, apart = written_out([p.formula for p in premises], spare=spare, sums=sums)
        written = [
            p
            if formula is p.formula
            else replace(p, formula=formula, text=p.text or str(p.formula))
            for p, formula in zip(premises, formulas, strict=True)
        ]
        return written, [Premise(apart, NAMES_DIFFER)] if apart else []


def _citing(judgement: Judgement, sources: Mapping[Premise, Premise]) -> Judgement:
    """With each premise as it was given, and the axiom that names differ as a mere remark."""
    used = tuple(sources.get(p, p) for p in judgement.used if p.text != NAMES_DIFFER)
    remark = ("since a formula counts, different names were taken for different individuals",)
    warnings = judgement.warnings + remark * (len(used) < len(judgement.used))
    return replace(judgement, used=used, warnings=warnings)


class _Compiled:
    def __init__(self, premises: Sequence[Premise], settings: Settings) -> None:
        self.given, self.settings = list(premises), settings
        self._sorts, self._premises, self._clashes = _sorted(premises, None)
        self._logic = self._compile(self._sorts)
        self.rejected = (*self._clashes, *self._logic.rejected)

    def judge(self, claim: Formula, facts: Sequence[Premise], trial: _Trial | None) -> Judgement:
        deadline = Deadline(self.settings.timeout)
        claim = close(claim)
        sorts, facts, clashes = _sorted(facts, self._sorts) if facts else (self._sorts, [], [])
        sorts = Sorts([claim], sorts)
        typed = [why for _, why in (*self._clashes, *clashes) if self.settings.formulas]
        for message in (*typed, *sorts.clashes.values()):
            return Judgement("unknown", (message,), message)
        # A claim or a fact can show that a symbol of the premises ranges over numbers.
        logic = self._logic if sorts.keeps(self._sorts) else self._compile(sorts)
        if trial:
            from code4logic.reason.smt.classical import Classical

            assert isinstance(logic, Classical)
            return logic.possibility(claim, facts, sorts, *trial)
        judgement, rejected = logic.judge(claim, facts, sorts, deadline)
        return self._without(judgement, [*self._clashes, *logic.rejected, *clashes, *rejected])

    def consistency(self) -> Judgement:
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
    kept = [premise for premise in premises if not premise.error]
    clashes = [(premise, premise.error) for premise in premises if premise.error]
    while (sorts := Sorts([close(premise.formula) for premise in kept], base)).clashes:
        clashes += [(kept[i], message) for i, message in sorts.clashes.items()]
        kept = [premise for i, premise in enumerate(kept) if i not in sorts.clashes]
    return sorts, kept, clashes
