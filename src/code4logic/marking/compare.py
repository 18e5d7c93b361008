"""How two formulas relate, where they differ, and which classic mistake explains it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice
from typing import Any, Literal, TypeAlias

from code4logic.errors import InputError, ParseError
from code4logic.formats.vocabulary import read_vocabulary
from code4logic.logic.formula import And, Formula, Not, Truth
from code4logic.logic.sorts import Sorts
from code4logic.logic.syntax.misreadings import CARET, ENGLISH, TEXTBOOK
from code4logic.logic.syntax.parser import Reading, parse, read
from code4logic.logic.syntax.provers import PROVERS
from code4logic.logic.terms.measures import in_plain_numbers
from code4logic.logic.vocabulary import NO_VOCABULARY, Vocabulary
from code4logic.logic.walk import (
    Symbol,
    case_variants,
    close,
    formula_warnings,
    rename,
    signature,
    walk,
)
from code4logic.marking.mistakes import ADVICE, Mistake, explanations
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.evaluation import Undecided
from code4logic.reason.evidence.situation import Situation
from code4logic.reason.smt.satisfy import equivalent, satisfy
from code4logic.settings import Notation, Settings
from code4logic.theory.axioms.declared import declared_axioms, misuses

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
    first, second = read_strictly(a, settings), read_strictly(b, settings)
    return compare_readings(first, second, settings, vocabulary_of(settings), False)


def counterexample_lines(row: Mapping[str, Any], a: str, b: str) -> list[str]:
    """Of a comparison's row, with these words for its two formulas."""
    if not (found := row["counterexample"]):
        return []
    true, false = (a, b) if found["holds"] == "a" else (b, a)
    lines = [f"  {line}" for line in found["description"]]
    return [f"{true} is true and {false} is false here:", *lines]


def vocabulary_of(settings: Settings) -> Vocabulary:
    if settings.vocabulary is None:
        return NO_VOCABULARY
    return read_vocabulary(settings.vocabulary, settings.encoding)


def read_strictly(formula: Formula | str, settings: Settings) -> Reading:
    if isinstance(formula, str):
        return read(formula.strip(), notation=settings.notation, widen=False)
    return Reading(formula, tuple(formula_warnings(formula)))


def compare_readings(
    first: Reading,
    second: Reading,
    settings: Settings,
    vocabulary: Vocabulary,
    marking: bool = True,
) -> Relation:
    """Raises ParseError for an A that is English, or that differs only by how it is spelled."""
    found = _relation(first, second, settings, vocabulary)
    if not found.differ:
        return found
    if ENGLISH in first.misreadings and not set(signature(found.a)) <= set(signature(found.b)):
        raise ParseError(ENGLISH.message, first.text, 0)
    for text, notation, hint in _respellings(first.text, settings.notation, marking):
        pair = None
        with suppress(InputError):
            key = parse(second.text, notation=notation) if second.text else second.formula
            pair = _aligned(
                read(text, notation=notation, widen=False).formula, key, settings, vocabulary
            )
        if pair and pair != _aligned(found.a, found.b, settings, vocabulary) and _same(*pair):
            raise ParseError(hint, first.text, 0)
    return found


def _same(a: Formula, b: Formula) -> bool:
    return not Sorts([a, b]).clashes and bool(equivalent(a, b, 1))


def _respellings(
    text: str, notation: Notation, marking: bool
) -> Iterator[tuple[str, Notation, str]]:
    """What a student may have meant, and how to say so."""
    if notation == "standard":
        yield text, "textbook", TEXTBOOK.message
    if marking and "^" in text:
        yield text.replace("^", "&"), notation, CARET.message
    if (undotted := re.sub(r"\b([AE][u-z])\.", r"\1 ", text)) != text:
        yield undotted, "textbook", "in textbook notation a dot is “and”: put none after Ax or Ex"
    arrows = re.sub(r"(?<![-=<])>(?!=)", "->", text.replace("<>", "<->"))
    if arrows != text:
        yield arrows, notation, "> and <> were read as comparisons: write -> and <-> for arrows"


def _aligned(
    a: Formula, b: Formula, settings: Settings, vocabulary: Vocabulary
) -> tuple[Formula, Formula]:
    symbols = [] if settings.notation in PROVERS else [*vocabulary.symbols, *signature(b, a)]
    spellings = {s: n for s, n in case_variants(symbols).items() if s not in vocabulary.symbols}
    return close(rename(a, spellings)), close(rename(b, spellings))


def _relation(
    first: Reading, second: Reading, settings: Settings, vocabulary: Vocabulary
) -> Relation:
    a, b = _aligned(first.formula, second.formula, settings, vocabulary)
    deadline = Deadline(settings.timeout)
    only_a = _apart(a, b, deadline.part(0.5), settings, vocabulary)
    only_b = _apart(b, a, deadline, settings, vocabulary)
    if only_a == "unknown" and deadline.left > settings.timeout / 4:
        only_a = _apart(a, b, deadline, settings, vocabulary)

    outcomes = (only_a, only_b)
    possible = (only_a != "unsatisfiable", only_b != "unsatisfiable")
    differ = any(outcome not in ("unsatisfiable", "unknown") for outcome in outcomes)
    warnings = [f"A: {w}" for w in first.warnings] + [f"B: {w}" for w in second.warnings]
    for side, formula in (("A", a), ("B", b)):
        warnings += [f"{side}: {doubt}" for doubt in misuses(formula, vocabulary)]
        warnings += [f"{side}: {_undeclared(s, vocabulary)}" for s in _outside(formula, vocabulary)]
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
        told = _outside(a, vocabulary)
        warnings += [_lacking(s, known) for s in foreign[:_MOST_NAMED] if s not in told]
        situations = [outcome for outcome in outcomes if isinstance(outcome, Situation)]
        mistake = _mistake(a, b, foreign, situations, deadline.part(1, most=3))
        found = replace(found, mistake=mistake)
        if situations:
            holds: Literal["a", "b"] = "a" if situations[0] is only_a else "b"
            found = replace(found, situation=situations[0], holds=holds)
    return replace(found, warnings=tuple(warnings))


def _apart(
    true: Formula, false: Formula, deadline: Deadline, settings: Settings, vocabulary: Vocabulary
) -> Situation | Literal["unsatisfiable", "satisfiable", "unknown"]:
    if true == false:
        return "unsatisfiable"
    axioms = [axiom.formula for axiom in declared_axioms(vocabulary, [true, false], ())]
    formulas = [*in_plain_numbers([And((true, Not(false)))], vocabulary), *axioms]
    found = satisfy(formulas, deadline.left, settings.unique_names)
    if not isinstance(found, Situation):
        return found
    if axioms and not settings.unique_names:  # or else Ruth may turn out to be a cabin
        apart = satisfy(formulas, deadline.part(0.3, most=1).left, unique_names=True)
        found = apart if isinstance(apart, Situation) else found
    return found.worded(vocabulary, [true, false])


def _outside(formula: Formula, vocabulary: Vocabulary) -> list[Symbol]:
    """The symbols whose names the vocabulary lacks."""
    symbols = signature(formula) if vocabulary else []
    return [
        symbol
        for symbol in symbols
        if symbol not in vocabulary.symbols
        and (symbol.kind == "predicate", symbol.name) not in vocabulary.by_name
    ][:_MOST_NAMED]


def _undeclared(symbol: Symbol, vocabulary: Vocabulary) -> str:
    return f"{symbol} is not in the vocabulary{_instead(symbol, vocabulary.symbols)}"


def _lacking(symbol: Symbol, known: Sequence[Symbol]) -> str:
    return f"A uses {symbol}, which B lacks{_instead(symbol, known)}"


def _instead(symbol: Symbol, known: Iterable[Symbol]) -> str:
    by_name = {other.name.casefold(): other for other in known}
    near = get_close_matches(symbol.name.casefold(), by_name, 1, cutoff=0.7)
    return f"; it has {by_name[near[0]]}" if near else ""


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
            # An answer that is always true is equivalent to any edit of the key that is so too.
            unlike = mistake == "converse" or set(signature(a)) != set(signature(b))
            if not (unlike and other is a and _same(a, Truth(True))):
                return mistake
    return None


def _agree(edited: Formula, other: Formula, situations: list[Situation], seconds: float) -> bool:
    """The situations rule out most edits, without the solver."""
    with suppress(Undecided):
        if any(one.holds(edited) != one.holds(other) for one in situations):
            return False
    return bool(equivalent(edited, other, seconds))
