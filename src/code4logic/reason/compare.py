"""How two formulas relate, where they differ, and which classic mistake explains it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice
from typing import Any, Literal, TypeAlias

from code4logic.logic.formula import And, Formula, Not
from code4logic.logic.parser import Reading, read
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import (
    Symbol,
    case_variants,
    close,
    formula_warnings,
    rename,
    signature,
    walk,
)
from code4logic.reason.clock import Deadline
from code4logic.reason.evaluation import Undecided
from code4logic.reason.mistakes import ADVICE, Mistake, explanations
from code4logic.reason.satisfy import equivalent, satisfy
from code4logic.reason.situation import Situation
from code4logic.settings import Settings

Kind: TypeAlias = Literal["equivalent", "stronger", "weaker", "incomparable", "unknown"]

_KINDS: dict[tuple[bool, bool], Kind] = {  # by whether A can hold without B, and B without A
    (False, False): "equivalent",
    (False, True): "stronger",
    (True, False): "weaker",
    (True, True): "incomparable",
}
_MOST_NAMED = 20
_MOST_EDITS = 400
_LARGEST_DIAGNOSED = 500


@dataclass(frozen=True, slots=True)
class Relation:
    """How A, the answer, stands to B, the key."""

    relation: Kind
    a: Formula
    b: Formula
    differ: bool = False
    """Shown not to be equivalent. That can be known where the relation is not."""
    situation: Situation | None = None
    """One formula holds here and the other does not."""
    holds: Literal["a", "b"] | None = None
    """The one that holds in `situation`."""
    mistake: Mistake | None = None
    warnings: tuple[str, ...] = ()

    def to_row(self) -> dict[str, Any]:
        return {
            "relation": self.relation,
            "a": str(self.a),
            "b": str(self.b),
            "mistake": self.mistake,
            "advice": self.mistake and ADVICE[self.mistake],
            "counterexample": self.situation and {"holds": self.holds, **self.situation.to_row()},
            "warnings": list(self.warnings),
        }


def compare(a: Formula | str, b: Formula | str, settings: Settings = Settings()) -> Relation:
    """Names match whatever their letter case. A variable outside its scope is a ParseError.

    >>> found = compare("∀x (Pet(x) → Dog(x))", "∀x (dog(x) → pet(x))")
    >>> found.relation, found.mistake
    ('incomparable', 'converse')
    """
    return compare_readings(read_strictly(a, settings), read_strictly(b, settings), settings)


def read_strictly(formula: Formula | str, settings: Settings) -> Reading:
    if isinstance(formula, str):
        return read(formula.strip(), notation=settings.notation, widen=False)
    return Reading(formula, tuple(formula_warnings(formula)))


def compare_readings(first: Reading, second: Reading, settings: Settings) -> Relation:
    spellings = case_variants(signature(second.formula, first.formula))
    a, b = (close(rename(reading.formula, spellings)) for reading in (first, second))
    deadline = Deadline(settings.timeout)
    only_a = _apart(a, b, deadline.part(0.5), settings)
    only_b = _apart(b, a, deadline, settings)
    if only_a == "unknown" and deadline.left > settings.timeout / 4:
        only_a = _apart(a, b, deadline, settings)

    outcomes = (only_a, only_b)
    possible = (only_a != "unsatisfiable", only_b != "unsatisfiable")
    differ = any(outcome not in ("unsatisfiable", "unknown") for outcome in outcomes)
    warnings = [f"A: {w}" for w in first.warnings] + [f"B: {w}" for w in second.warnings]
    if "unknown" in outcomes:
        warnings.append(
            "they are not equivalent, but the solver gave up on whether one implies the other"
            if differ
            else f"the solver gave up within {settings.timeout:g} s: they may be equivalent"
        )
    found = Relation(
        "unknown" if "unknown" in outcomes else _KINDS[possible],
        first.formula,
        second.formula,
        differ,
    )
    known = signature(b)
    foreign = signature(b, a)[len(known) :]
    if differ:
        warnings += [_lacking(symbol, known) for symbol in foreign[:_MOST_NAMED]]
        situations = [outcome for outcome in outcomes if isinstance(outcome, Situation)]
        mistake = _mistake(a, b, foreign, situations, deadline.part(1, most=3))
        found = replace(found, mistake=mistake)
        if situations:
            holds: Literal["a", "b"] = "a" if situations[0] is only_a else "b"
            found = replace(found, situation=situations[0], holds=holds)
    return replace(found, warnings=tuple(warnings))


def _apart(
    true: Formula, false: Formula, deadline: Deadline, settings: Settings
) -> Situation | Literal["unsatisfiable", "satisfiable", "unknown"]:
    if true == false:
        return "unsatisfiable"
    return satisfy([And((true, Not(false)))], deadline.left, settings.unique_names)


def _lacking(symbol: Symbol, known: Sequence[Symbol]) -> str:
    by_name = {other.name.casefold(): other for other in known}
    near = get_close_matches(symbol.name.casefold(), by_name, 1, cutoff=0.7)
    instead = f"; it has {by_name[near[0]]}" if near else ""
    return f"A uses {symbol}, which B lacks{instead}"


def _mistake(
    a: Formula, b: Formula, foreign: list[Symbol], situations: list[Situation], deadline: Deadline
) -> Mistake | None:
    """A mistake is named only where the solver shows that undoing it gives the other formula."""
    if any(s.kind == "constant" and re.fullmatch("[u-z][0-9]*", s.name) for s in foreign):
        return "stray variable"
    if any(len(list(walk(formula))) > _LARGEST_DIAGNOSED for formula in (a, b)):
        return None
    sorts = Sorts([a, b])
    for mistake, edited, other in islice(explanations(a, b), _MOST_EDITS):
        if not deadline.left:
            break
        edit = Sorts([edited], sorts)  # swapped arguments can put a number in a thing's place
        fits = not edit.clashes and edit.keeps(sorts)
        if fits and _agree(edited, other, situations, min(deadline.left, 1)):
            return mistake
    return None


def _agree(edited: Formula, other: Formula, situations: list[Situation], seconds: float) -> bool:
    """The situations rule out most edits, without the solver."""
    with suppress(Undecided):
        if any(one.holds(edited) != one.holds(other) for one in situations):
            return False
    return bool(equivalent(edited, other, seconds))
