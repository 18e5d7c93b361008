"""Minimal sets of clauses that cannot hold together."""

from collections.abc import Sequence

from code4logic.reason.clock import Deadline
from code4logic.reason.smt.clauses import Clause
from code4logic.reason.smt.search import Engine, Search
from code4logic.reason.smt.slicing import ClauseIndex


def refute(
    engine: Engine, clauses: Sequence[Clause], goals: Sequence[Clause], deadline: Deadline
) -> Search:
    """A finished search in which only `unsat` will be relied on, so no model is checked."""
    kept, _ = ClauseIndex([*clauses, *goals]).pruned()
    search = Search(engine, kept, check=False)
    search.run(deadline)
    return search


def minimise(
    engine: Engine, core: Sequence[Clause], goals: Sequence[Clause], deadline: Deadline
) -> tuple[list[Clause], bool]:
    """Of clauses that refute the goals, a subset that does; and whether it was shown minimal."""
    kept = [clause for clause in core if clause not in goals]
    minimal = True
    for done, clause in enumerate(list(reversed(kept))):
        if not deadline.left:
            return kept, False
        if clause in kept:
            rest = [other for other in kept if other is not clause]
            share = 1 / max(1, min(8, len(core) - done))
            search = refute(engine, rest, goals, deadline.part(share))
            if search.outcome == "unsat":
                kept = [other for other in search.core if other not in goals]
            minimal &= search.outcome is not None
    return kept, minimal
