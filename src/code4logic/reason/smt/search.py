"""Whether some clauses are satisfiable: Z3's strategies in turn, each for longer every round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import z3

from code4logic.logic.formula import Magnitude
from code4logic.logic.terms.arithmetic import magnitude
from code4logic.logic.walk import walk
from code4logic.reason.clock import Deadline, OutOfTime
from code4logic.reason.evidence.evaluation import Evaluator, Undecided
from code4logic.reason.evidence.situation import Situation
from code4logic.reason.smt.clauses import REALS, Clause, Encoder
from code4logic.reason.smt.instances import with_instances
from code4logic.reason.smt.z3model import read_model
from code4logic.stopping import stoppable

_FIRST_SECONDS = 0.2
_GROWTH = 3
_MOST_APART = 32
_MOST_UNNAMED = 24
_MOST_STEPS = 200
_FEW_INSTANCES, _MANY_INSTANCES = 30, 1_000
_MOST_INSTANTIATED = 200
"""Clauses. Instances shared among more would be too few for each."""


@dataclass(frozen=True, slots=True)
class Engine:
    """What searches over one set of symbols share."""

    context: z3.Context
    encoder: Encoder
    unique_names: bool


@dataclass(frozen=True, slots=True)
class _Strategy:
    seconds: float
    matching: bool = True
    tracked: bool = False
    """Learn which clauses a refutation used, at the price of some preprocessing."""
    unnamed: int | None = None
    """Allow at most this many things beyond the named ones. A failure then proves nothing."""
    instances: int = 0
    """Add so many instances at small terms. Only a refutation is then of use."""


@dataclass(slots=True)
class _Progress:
    unnamed: int = 0
    """The fewest unnamed things that a finite model can have, as far as is known."""


def _plan(clauses: int, progress: _Progress) -> Iterator[_Strategy]:
    """Not a method: a search that held its own generator would keep Z3's memory after its end."""
    for turn in range(15):
        seconds = _FIRST_SECONDS * _GROWTH**turn * (1 + clauses / 300)
        yield _Strategy(seconds, tracked=True)
        yield _Strategy(seconds, matching=False)
        sizes = Deadline(seconds)
        for _ in range(3 + turn):
            tried = progress.unnamed
            if tried > _MOST_UNNAMED:
                break
            yield _Strategy(max(sizes.left, seconds / 2), matching=False, unnamed=tried)
            if progress.unnamed == tried:
                break
        if clauses <= _MOST_INSTANTIATED and turn < 3:
            yield _Strategy(seconds, instances=_FEW_INSTANCES)
            yield _Strategy(seconds, instances=_MANY_INSTANCES * _GROWTH**turn)
        yield _Strategy(seconds)


class Search:
    """Call `step` until `outcome` is set or `exhausted` is true.

    After `unsat`, `core` is enough for it. After `sat`, `situation` is a model that has been
    evaluated without Z3, or None if Z3's model is not finite. A model that fails is not believed.
    """

    def __init__(
        self, engine: Engine, clauses: Sequence[Clause], *, check: bool = True, apart: bool = False
    ) -> None:
        """Without `check`, take Z3's word for `sat`. With `apart`, names are unique."""
        self.engine, self.clauses, self._check = engine, clauses, check
        self.outcome: Literal["sat", "unsat"] | None = None if clauses else "sat"
        self.exhausted = False
        self.core = list(clauses)
        self.situation: Situation | None = None
        encoder = engine.encoder
        self._symbols = {name: s for clause in clauses for name, s in clause.symbols.items()}
        equates = any(clause.equates for clause in clauses)
        if equates and engine.unique_names:  # the absent names count too, if things are few
            self._symbols |= {name: s for s, name in encoder.names.items() if encoder.is_name(s)}
        self._names = [name for name, symbol in self._symbols.items() if encoder.is_name(symbol)]
        # Where nothing equates things, keeping names apart loses no model and reads better.
        harmless = check and not equates and len(self._names) <= _MOST_APART
        self._apart = apart or harmless or engine.unique_names
        self._progress = _Progress()
        self._attempts = _plan(len(clauses), self._progress)

    @property
    def open(self) -> bool:
        return self.outcome is None and not self.exhausted

    def run(self, deadline: Deadline) -> Literal["sat", "unsat"] | None:
        while self.open and deadline.left:
            self.step(deadline)
        return self.outcome

    def step(self, deadline: Deadline) -> None:
        """Make the next attempt."""
        attempt = next(self._attempts, None)
        if attempt is None:
            self.exhausted = True
            return
        context = self.engine.context
        plain = attempt.tracked or attempt.unnamed is not None
        solver = z3.SimpleSolver(ctx=context) if plain else z3.Solver(ctx=context)
        try:
            solver.from_string(self._script(attempt))
            if attempt.instances:
                solver = with_instances(solver, attempt.instances, deadline.part(0.5))
            solver.set("timeout", max(1, int(1000 * min(attempt.seconds, deadline.left))))
            solver.set("ctrl_c", False)
            if not attempt.matching:
                solver.set("ematching", False)
            switches = self._switches() if attempt.tracked else ()
            answer = stoppable(lambda: solver.check(*switches), solver.interrupt)
        except (z3.Z3Exception, OutOfTime):  # out of memory, or stopped at an awkward moment
            return
        if answer == z3.sat and not attempt.instances:
            self._accept(solver, attempt, deadline)
        elif answer == z3.unsat and attempt.unnamed is not None:
            self._progress.unnamed = attempt.unnamed + 1
        elif answer == z3.unsat:
            self.outcome = "unsat"
            if attempt.tracked:
                used = {int(switch.decl().name()[1:]) for switch in solver.unsat_core()}
                self.core = [self.clauses[i] for i in sorted(used)]

    def _switches(self) -> list[z3.BoolRef]:
        return [z3.Bool(f"a{i}", self.engine.context) for i in range(len(self.clauses))]

    def _script(self, attempt: _Strategy) -> str:
        declare = self.engine.encoder.declaration
        steps = self._steps(attempt)
        lines = ["(declare-sort T 0)"]
        lines += [declare(f"{n}r" if n in steps else n, s) for n, s in self._symbols.items()]
        lines += steps.values()
        if self._apart and len(self._names) > 1:
            lines.append(f"(assert (distinct {' '.join(self._names)}))")
        if attempt.unnamed is not None:
            others = [f"e{i}" for i in range(attempt.unnamed + (not self._names))]
            lines += [f"(declare-const {name} T)" for name in others]
            choices = " ".join(f"(= x {name})" for name in self._names + others)
            lines.append(f"(assert (forall ((x T)) (or {choices})))")
        for i, clause in enumerate(self.clauses):
            if attempt.tracked:
                lines.append(f"(declare-const a{i} Bool)(assert (=> a{i} {clause.text}))")
            else:
                lines.append(f"(assert {clause.text})")
        return "\n".join(lines)

    def _numbers(self) -> set[Fraction]:
        nodes = (node for c in self.clauses if c.numeric for node in walk(c.formula))
        return {magnitude(node) for node in nodes if isinstance(node, Magnitude)}

    def _steps(self, attempt: _Strategy) -> dict[str, str]:
        """For a finite attempt, definitions that keep symbols constant between the numbers named.

        Left to itself, Z3 never finds a model of `∀n (n > 5 → Big(n))`: it creeps up on the 5.
        """
        if attempt.unnamed is None:
            return {}
        points = sorted(self._numbers())
        encoder = self.engine.encoder
        return {
            name: encoder.step_function(name, symbol, points)
            for name, symbol in self._symbols.items()
            if 0 < len(points) <= _MOST_STEPS
            and not REALS.isdisjoint(encoder.sorts.arguments(symbol))
        }

    def _accept(self, solver: z3.Solver, attempt: _Strategy, deadline: Deadline) -> None:
        if not self._check:
            self.outcome = "sat"
            return
        sorts, deadline = self.engine.encoder.sorts, deadline.part(0.5)
        numeric = [clause for clause in self.clauses if clause.numeric]
        try:
            text = "\n".join([solver.model().sexpr(), *self._steps(attempt).values()])
            situation = read_model(text, self._symbols, sorts, self._numbers(), deadline)
            evaluator = Evaluator(situation.individuals, situation.tables, sorts, deadline)
            if not all(evaluator.holds(c.formula) for c in self.clauses if not c.numeric):
                return
            if all(evaluator.holds(clause.formula) for clause in numeric):
                self.situation = situation
        except (Undecided, OutOfTime):
            pass
        self.outcome = "sat"
