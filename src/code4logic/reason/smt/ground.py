"""One Z3 solver that is kept, and asked many small questions under different assumptions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple, TypeVar

import z3

from code4logic.logic import formula as f
from code4logic.logic.sorts import Sorts, infer_sorts
from code4logic.logic.walk import Symbol, walk
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.evaluation import Undecided
from code4logic.reason.evidence.values import Value, printable
from code4logic.reason.smt.clauses import Encoder
from code4logic.reason.smt.months import LazyCalendar
from code4logic.stopping import check_stop, stoppable

Result = TypeVar("Result")

HELPER = "\0"
"""Starts the name of a symbol that is the program's own. No formula can be written with it."""
_MOST_KEPT = 20_000
_MOST_DATES = 60
"""Tried one by one, before the solver gets the whole calendar."""


def is_helper(symbol: Symbol) -> bool:
    return symbol.name.startswith(HELPER)


class End(NamedTuple):
    """Of a range."""

    value: Fraction
    reached: bool


class Workspace:
    """The solvers of one thread. They must not be used again once `run` has raised."""

    def __init__(self) -> None:
        self.context = z3.Context()

    def run(self, work: Callable[[], Result], deadline: Deadline) -> Result:
        """Raises `OutOfTime` at the deadline, and heeds Ctrl-C."""
        try:
            return stoppable(work, self.context.interrupt, deadline.check)
        except z3.Z3Exception as error:
            raise Undecided(str(error)) from None


class GroundSolver:
    def __init__(self, workspace: Workspace, sorts: Sorts) -> None:
        self._context = workspace.context
        self._encoder = Encoder(sorts)
        self._parser = z3.ParserContext(self._context)
        self._parser.from_string("(declare-sort T 0)")
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set("ctrl_c", False, "core.minimize", True)
        self._declared: set[str] = set()
        self._kept: dict[f.Node, z3.ExprRef] = {}
        self._assumed: Sequence[f.Formula] = ()
        self._names = 0
        self._calendar = LazyCalendar(HELPER)

    @property
    def sorts(self) -> Sorts:
        return self._encoder.sorts

    def learn_sorts(self, formulas: Sequence[f.Formula]) -> None:
        """From formulas that need not hold. A symbol keeps the sort that it is first used with."""
        self._encoder.sorts = infer_sorts(formulas, self.sorts)

    def add(self, formulas: Sequence[f.Formula]) -> None:
        for expression in self._parsed(formulas):
            z3.Z3_solver_assert(self._context.ref(), self._solver.solver, expression.as_ast())

    def hold(self, formulas: Sequence[f.Formula]) -> None:
        """As `add`, for formulas that come up again and again."""
        for expression in map(self.expression, formulas):
            z3.Z3_solver_assert(self._context.ref(), self._solver.solver, expression.ast)

    def keep_apart(self, names: Sequence[f.Constant]) -> None:
        """Give all the names so far."""
        if len(names) > max(self._names, 1):
            self._solver.add(z3.Distinct(*map(self.expression, names)))
            self._names = len(names)

    @contextmanager
    def scope(self) -> Iterator[None]:
        """What is added within it is then forgotten."""
        self._solver.push()
        yield
        self._solver.pop()
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()

    def allows(self, assumed: Sequence[f.Formula]) -> bool:
        """Whether these can hold. Raises `Undecided` where Z3 cannot tell."""
        self._assumed = assumed
        for _ in range(_MOST_DATES):
            if not self._check(assumed):
                return False
            dates = list(self._calendar.checked(self.model())) if self._calendar else []
            if not any(errs for _, _, errs in dates):
                return True
            self.add([f.Implies(at, days) for at, days, _ in dates])
            if self._check([*assumed, *(at for at, _, _ in dates)]):
                return True
        self._solver.add(self._encoded(self._calendar.whole()))
        return self._check(assumed)

    def _check(self, assumed: Sequence[f.Formula]) -> bool:
        check_stop()
        array = (z3.Ast * len(assumed))(*(self.expression(each).ast for each in assumed))
        context, solver = self._context.ref(), self._solver.solver
        answer = z3.Z3_solver_check_assumptions(context, solver, len(assumed), array)
        if answer == z3.Z3_L_UNDEF:
            raise Undecided(self._solver.reason_unknown())
        return bool(answer == z3.Z3_L_TRUE)

    def core(self) -> list[f.Formula]:
        """After a refusal: a minimal set of the assumptions that cannot hold."""
        blamed = {expression.ast.value for expression in self._solver.unsat_core()}
        return [each for each in self._assumed if self.expression(each).ast.value in blamed]

    def preferring(self, assumed: Sequence[f.Formula], wishes: Sequence[f.Formula]) -> bool:
        """As `allows`, with as many of the wishes as it can. The earlier ones count for more."""
        left = dict.fromkeys(wish for wish in wishes if wish not in assumed)
        while not self.allows([*assumed, *left]):
            if not (clashing := [each for each in self.core() if each in left]):
                return False
            del left[clashing[-1]]
        return True

    def model(self) -> Callable[[f.Node], Value]:
        """After `allows`: the value of any formula or term. A thing has Z3's label."""
        model = self._solver.model()

        def value(node: f.Node) -> Value:
            found = model.eval(self.expression(node), model_completion=True)
            if isinstance(node, f.Formula):
                return bool(z3.Z3_get_bool_value(self._context.ref(), found.ast) == z3.Z3_L_TRUE)
            return _fraction(found) if z3.is_arith(found) else str(found.sexpr())

        return value

    def end(self, term: f.Term, upper: bool) -> End | None:
        """The least or greatest that the term can be. None where no such bound was proved."""
        optimiser, goal = z3.Optimize(ctx=self._context), self.expression(term)
        optimiser.set("ctrl_c", False, "rlimit", 2_000_000)
        optimiser.add(self._solver.assertions())
        found = optimiser.maximize(goal) if upper else optimiser.minimize(goal)
        if optimiser.check() != z3.sat:
            return None
        infinite, value, _ = found.upper_values() if upper else found.lower_values()
        if _fraction(infinite):
            return None
        bound = z3.RealVal(str(_fraction(value)), self._context)
        if self._solver.check(goal > bound if upper else goal < bound) != z3.unsat:
            return None
        return End(_fraction(value), self._solver.check(goal == bound) == z3.sat)

    def expression(self, node: f.Node) -> z3.ExprRef:
        if (found := self._kept.get(node)) is None:
            if isinstance(node, f.Formula):
                (found,) = self._parsed([node])
            else:
                found = self._parsed([f.Comparison("=", node, node)])[0].arg(0)
            self._kept[node] = found
        return found

    def _parsed(self, formulas: Sequence[f.Formula]) -> list[z3.ExprRef]:
        if any(self._is_new(node) for formula in formulas for node in walk(formula)):
            self.learn_sorts(formulas)
        if any(isinstance(node, f.Shift) for formula in formulas for node in walk(formula)):
            formulas = [self._calendar.loosened(formula, self.sorts) for formula in formulas]
            self.learn_sorts(formulas)
        return self._encoded(formulas)

    def _encoded(self, formulas: Sequence[f.Formula]) -> list[z3.ExprRef]:
        lines = []
        for clause in map(self._encoder.encode, formulas):
            check_stop()
            for name in clause.symbols.keys() - self._declared:
                lines.append(self._encoder.declaration(name, clause.symbols[name]))
                self._declared.add(name)
            lines.append(f"(assert {clause.text})")
        return list(self._parser.from_string("\n".join(lines))) if lines else []

    def _is_new(self, node: f.Node) -> bool:
        match node:
            case f.Function(name, arguments):
                return Symbol("function", name, len(arguments)) not in self.sorts
            case f.Constant(name):
                return Symbol("constant", name) not in self.sorts
            case f.Atom(name, arguments) if arguments and not isinstance(node, f.IsWhole):
                return Symbol("predicate", name, len(arguments)) not in self.sorts
        return isinstance(node, f.ForAll | f.Exists)


def _fraction(number: z3.ExprRef) -> Fraction:
    if z3.is_int_value(number):
        return printable(Fraction(number.as_long()))
    if not z3.is_rational_value(number):
        raise Undecided("a value is not a rational number")
    return printable(number.as_fraction())
