"""Any question about any case. Cases with the same individuals share one solver."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from threading import RLock
from typing import TypeVar

from code4logic.decide.policy.compiling import equated_constants, with_known_operations
from code4logic.decide.policy.facts import alike
from code4logic.decide.policy.inquiry import Inquiry
from code4logic.decide.policy.rules import Policy
from code4logic.decide.policy.ruling import Ruling
from code4logic.decide.policy.world import CaseWorld
from code4logic.logic import formula as f
from code4logic.logic.sorts import Sorts, infer_sorts
from code4logic.logic.walk import Symbol, free_variables, rename, signature, symbol_of, walk
from code4logic.reason.clock import Deadline, OutOfTime
from code4logic.reason.evidence.evaluation import Undecided
from code4logic.reason.smt.ground import Workspace

Result = TypeVar("Result")

_MOST_INQUIRIES = 64
_SLOT = "\2"


class GaveUp(Exception):
    """The solver did not finish. The message says so in the user's words."""


class Decider:
    """Calls from several threads take turns."""

    def __init__(self, policy: Policy, timeout: float) -> None:
        self.policy, self.timeout = policy, timeout
        self._lock = RLock()
        self._workspace: Workspace | None = None
        self._inquiries: OrderedDict[Hashable, Inquiry] = OrderedDict()

    def run(self, work: Callable[[Workspace], Result]) -> Result:
        """Within the time limit, or else it raises `GaveUp`."""
        with self._lock:
            workspace, self._workspace = self._workspace or Workspace(), None
            try:
                result = workspace.run(lambda: work(workspace), Deadline(self.timeout))
                self._workspace = workspace
                return result
            except OutOfTime:
                raise GaveUp(f"the solver gave up after {self.timeout:g} s") from None
            except Undecided as error:
                raise GaveUp(f"the solver gave up: {error}") from None
            finally:
                if self._workspace is None:
                    self._inquiries.clear()

    def decide(self, facts: Sequence[f.Formula], question: f.Node, open: bool = False) -> Ruling:
        """With `open`, nothing is assumed. Raises `InputError` for a clash of sorts."""
        policy = self.policy
        question = with_known_operations(question, policy.sorts)
        facts = [with_known_operations(fact, policy.sorts) for fact in facts]
        parts = [*facts, alike(question, question)]
        sorts, symbols = infer_sorts(parts, policy.sorts), signature(*parts)
        unknowns = self._unknowns(parts, symbols, sorts)
        if policy.is_name(question) and symbol_of(question) not in unknowns:
            return Ruling("unknown", error=f"no rule that can be used gives {question} a value")
        new = [s for s in symbols if s.kind == "constant" and s not in policy.symbols]
        slots = {s: f"{_SLOT}{i}" for i, s in enumerate(s for s in new if s not in unknowns)}
        facts, question = [rename(fact, slots) for fact in facts], rename(question, slots)
        closed = frozenset() if open else policy.closing(signature(question))
        stated = frozenset(fact for fact in facts if symbol_of(fact) in closed)
        resorted = ((s, _sorts_of(s, sorts)) for s in symbols)
        key = (
            *(question, closed, stated, unknowns),
            frozenset(p for p in policy.kinds_in(*facts, question) if not free_variables(p[0])),
            frozenset(x for x in facts if any(isinstance(n, f.Binder) for n in walk(x))),
            frozenset((s, own) for s, own in resorted if own != _sorts_of(s, policy.sorts)),
        )

        def attempt(workspace: Workspace, thorough: bool) -> Ruling:
            if (inquiry := self._inquiries.pop((key, thorough), None)) is None:
                world = CaseWorld(policy, closed, {f.Constant(s.name) for s in unknowns}, stated)
                world.universe.thorough = thorough
                inquiry = Inquiry(world, question, facts, workspace, sorts)
            self._inquiries[key, thorough] = inquiry
            if len(self._inquiries) > _MOST_INQUIRIES:
                self._inquiries.popitem(last=False)
            return replace(inquiry.decide(facts), counts_nobody=inquiry.counts_nobody)

        def work(workspace: Workspace) -> Ruling:
            """Fewer instances may be enough to settle it, but cannot show that it is open."""
            ruling = attempt(workspace, False)
            return (
                attempt(workspace, True)
                if ruling.answer == "unknown" and ruling.cut_short
                else ruling
            )

        try:
            ruling = self.run(work)
        except GaveUp as error:
            return Ruling("unknown", error=str(error), gave_up=True)
        return _renamed(ruling, {replace(s, name=slot): s.name for s, slot in slots.items()})

    def _unknowns(
        self, formulas: Sequence[f.Formula], symbols: Sequence[Symbol], sorts: Sorts
    ) -> frozenset[Symbol]:
        """A case's constants that are amounts, or that it says are the same as some other."""
        found = {s for s in symbols if s.kind == "constant" and sorts.result(s) != "thing"}
        for pair in equated_constants(formulas[:-1]):
            sides = [Symbol("constant", side.name) for side in pair]
            if found.isdisjoint(sides) and all(map(self.policy.is_name, pair)):
                found.update([side for side in sides if side not in self.policy.symbols][:1])
        return frozenset(s for s in found if self.policy.is_name(f.Constant(s.name)))


def _sorts_of(symbol: Symbol, sorts: Sorts) -> object:
    return sorts.arguments(symbol), sorts.result(symbol)


def _renamed(ruling: Ruling, names: dict[Symbol, str]) -> Ruling:
    missing = tuple(rename(node, names) for node in ruling.missing)
    if ruling.error:
        error = ruling.error + "".join(f": {divisor} is 0" for divisor in missing)
        return Ruling("unknown", error=error)
    extent = ruling.extent
    return replace(
        ruling,
        value=ruling.value and rename(ruling.value, names),
        extent=extent and replace(extent, names=tuple(rename(n, names) for n in extent.names)),
        missing=missing,
    )
