"""Whether a formula is true, or false, whatever the facts. Few sentences are meant to be."""

from collections import Counter
from collections.abc import Iterator

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import AlwaysTrue, NeverTrue
from code4logic.logic import formula as f
from code4logic.logic.walk import children, symbol_of
from code4logic.translate.checks.alignment import Alignment

_SECONDS = 1


def check(aligned: Alignment) -> Iterator[Doubt]:
    if not _may_be_trivial(aligned):
        return
    from code4logic.reason.smt.satisfy import equivalent

    if equivalent(aligned.formula, f.Truth(False), _SECONDS):
        yield NeverTrue()
    elif equivalent(aligned.formula, f.Truth(True), _SECONDS):
        yield AlwaysTrue()


def _may_be_trivial(aligned: Alignment) -> bool:
    """Most formulas say each thing once, and so spare the solver its start."""
    predicates = Counter(atom.name for atom in aligned.all(f.Atom))
    opposed = aligned.has(f.Not, f.Implies, f.Iff, f.Xor)
    if aligned.has(f.Truth) or (opposed and any(count > 1 for count in predicates.values())):
        return True
    sides = [side for node in aligned.all(f.Comparison) for side in children(node)]
    open_sides = Counter(map(symbol_of, (s for s in sides if not isinstance(s, f.Number | f.Date))))
    fixed = len(aligned.all(f.Comparison)) > open_sides.total()
    return fixed or None in open_sides or any(count > 1 for count in open_sides.values())
