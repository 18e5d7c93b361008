"""One-off questions about a few formulas. Safe to call from any thread."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import z3

from code4logic.errors import InputError
from code4logic.logic.formula import Formula, Xor
from code4logic.logic.sorts import Sorts, infer_sorts
from code4logic.logic.terms.measures import in_plain_numbers
from code4logic.logic.walk import close
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.shrinking import shrink
from code4logic.reason.evidence.situation import Situation
from code4logic.reason.smt.clauses import Encoder
from code4logic.reason.smt.search import Engine, Search
from code4logic.reason.writing_out import written_out


def satisfy(
    formulas: Iterable[Formula], timeout: float, unique_names: bool = False
) -> Situation | Literal["unsatisfiable", "satisfiable", "unknown"]:
    """A small situation in which all the formulas hold.

    "satisfiable" means shown so, with no finite situation to show. A sort clash is an `InputError`,
    and so are units that do not convert. A count may range over individuals that have no name.
    """
    deadline = Deadline(timeout)
    wanted = _for_solver([close(formula) for formula in formulas])
    search = _search(wanted, unique_names)
    match search.run(deadline):
        case "unsat":
            return "unsatisfiable"
        case None:
            return "unknown"
    if not wanted:
        return Situation(("#1",), {}, search.engine.encoder.sorts)
    if search.situation is None:
        return "satisfiable"
    situation = shrink(search.situation, wanted, deadline.part(1, most=1))
    return replace(situation, focus=tuple(situation.tables))


def equivalent(a: Formula, b: Formula, timeout: float = 2) -> bool | None:
    """Whether two formulas say the same, or None if the solver gave up."""
    if a == b:
        return True
    try:
        differ = _for_solver([Xor(close(a), close(b))])
    except InputError:  # one has pounds where the other has dollars
        return False
    if Sorts(differ).clashes:  # one has a date where the other has a number
        return False
    outcome = _search(differ, unique_names=False).run(Deadline(timeout))
    return None if outcome is None else outcome == "unsat"


def _for_solver(formulas: list[Formula]) -> list[Formula]:
    written, apart = written_out(in_plain_numbers(formulas), spare=True)
    return [*written, apart] if apart else written


def _search(formulas: list[Formula], unique_names: bool) -> Search:
    encoder = Encoder(infer_sorts(formulas))
    clauses = [encoder.encode(formula) for formula in formulas]
    return Search(Engine(z3.Context(), encoder, unique_names), clauses)
