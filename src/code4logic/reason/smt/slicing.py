"""Cutting a set of clauses down to those on which its satisfiability depends."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from code4logic.reason.smt.clauses import Clause, Signed


class ClauseIndex:
    """Which clauses use each predicate with each sign."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self.clauses = clauses
        self.users: dict[Signed, list[Clause]] = defaultdict(list)
        for clause in clauses:
            for sign in clause.signs:
                self.users[sign].append(clause)
        self._counts = {sign: len(users) for sign, users in self.users.items()}

    def pruned(self, goals: Sequence[Clause] = ()) -> tuple[list[Clause], dict[str, bool]]:
        """The clauses that are left when each predicate of one sign gets that value everywhere.

        Together with the goals, they are satisfiable exactly if all the clauses are. The second
        result has the values given.
        """
        counts = Counter(self._counts)
        counts.update(sign for goal in goals for sign in goal.signs)
        waiting = sorted((name, truth) for name, truth in counts if not counts[name, not truth])
        fixed: dict[str, bool] = {}
        granted: set[Signed] = set()
        dropped: set[Clause] = set()
        for sign in waiting:
            if fixed.setdefault(*sign) != sign[1]:
                continue
            granted.add(sign)
            for clause in self.users.get(sign, ()):
                if clause in dropped or any(map(granted.isdisjoint, clause.escapes)):
                    continue
                dropped.add(clause)
                for name, truth in sorted(clause.signs):
                    counts[name, truth] -= 1
                    if not counts[name, truth] and name not in fixed:
                        waiting.append((name, not truth))
        return [clause for clause in self.clauses if clause not in dropped], fixed


def connected(clauses: Sequence[Clause], goals: Collection[Clause]) -> list[Clause]:
    """The clauses that share a predicate or function with the goals, directly or through others.

    Models of these and of the rest combine into one (their product), unless some clause can force
    things to be equal. Then every clause is connected.
    """
    if any(clause.equates for clause in (*goals, *clauses)):
        return list(clauses)
    users = defaultdict(list)
    for clause in clauses:
        for name in clause.links:
            users[name].append(clause)
    reached: set[Clause] = set()
    waiting = list(goals)
    while waiting:
        for name in waiting.pop().links:
            fresh = [clause for clause in users.pop(name, ()) if clause not in reached]
            reached.update(fresh)
            waiting += fresh
    return [clause for clause in clauses if clause in reached]
