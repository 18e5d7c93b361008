"""Problems in the untyped first-order languages of the TPTP library, `fof` and `cnf`."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from code4logic.errors import InputError, ParseError
from code4logic.formats.text import read_text
from code4logic.formats.tptp_syntax import AnnotatedFormula, Include, entries
from code4logic.logic.formula import Comparison, Constant, Formula, Function, Not, Number, conjoin

MAX_INCLUDES = 1_000
MAX_INCLUDE_DEPTH = 32

_CLAIMED = ("conjecture", "question")
_NEGATED = "negated_conjecture"
_ASSUMED = (
    *("axiom", "hypothesis", "definition", "assumption"),
    *("lemma", "theorem", "corollary", "plain"),
)
_UNUSABLE = ("unknown", "interpretation", "fi_domain", "fi_functors", "fi_predicates", "logic")
_MAX_PAIRWISE = 40


class NamedFormula(NamedTuple):
    name: str
    formula: Formula
    line: int
    """In the problem file. An included formula has the line of its `include`."""


@dataclass(frozen=True, slots=True)
class TptpProblem:
    axioms: list[NamedFormula]
    conjectures: list[NamedFormula]


def read_tptp(path: str | Path, encoding: str = "utf-8") -> TptpProblem:
    """Read a problem, or raise InputError naming the file and line.

    Where there is no conjecture, the negated conjectures give one: that they are not all true.
    """
    found = list(_Files(Path(path), encoding).read(Path(path), ()))
    if not found:
        raise InputError(f"{path} holds no TPTP formula")

    def having(*roles: str) -> list[NamedFormula]:
        return [NamedFormula(e.name, e.formula, e.line) for e in found if e.role in roles]

    axioms, conjectures, negated = having(*_ASSUMED), having(*_CLAIMED), having(_NEGATED)
    if conjectures:
        axioms += negated
    elif negated:
        denied = conjoin(entry.formula for entry in negated)
        claim = denied.body if isinstance(denied, Not) else Not(denied)
        conjectures = [negated[0]._replace(formula=claim)]
    if len(objects := list(dict.fromkeys(o for entry in found for o in entry.objects))) > 1:
        line = next(entry.line for entry in found if entry.objects)
        axioms.append(NamedFormula("distinct_objects", _all_different(objects), line))
    return TptpProblem(axioms, conjectures)


def _all_different(objects: list[Constant]) -> Formula:
    """Many objects are numbered, which says the same without a conjunct for every pair."""
    if len(objects) <= _MAX_PAIRWISE:
        return conjoin(Comparison("≠", *pair) for pair in combinations(objects, 2))
    return conjoin(
        Comparison("=", Function('"object number"', (thing,)), Number(Decimal(i)))
        for i, thing in enumerate(objects)
    )


class _Files:
    def __init__(self, problem: Path, encoding: str) -> None:
        self.encoding = encoding
        self.includes = 0
        self.roots = [problem.parent]
        if library := os.environ.get("TPTP"):
            self.roots.append(Path(library))
        self.roots += [up.parent for up in problem.resolve().parents if up.name == "Problems"]

    def read(self, path: Path, within: tuple[Path, ...]) -> Iterator[AnnotatedFormula]:
        text = read_text(path, self.encoding)
        try:
            for entry in entries(text):
                if isinstance(entry, Include):
                    yield from self.include(entry, path, (*within, path.resolve()))
                elif entry.role in (*_ASSUMED, *_CLAIMED, _NEGATED):
                    yield entry
                elif entry.role != "type":  # a declaration states nothing
                    usable = "the role of an axiom or a conjecture"
                    fault = f"not {usable}" if entry.role in _UNUSABLE else "no TPTP role"
                    raise InputError(f"{path}, line {entry.line}: {entry.role} is {fault}")
        except ParseError as error:
            start = text.rfind("\n", 0, error.position) + 1
            number = text.count("\n", 0, start) + 1
            message = f"{path}, line {number}: {error.message}"
            line = text[start:].partition("\n")[0]
            raise ParseError(message, line, error.position - start) from None

    def include(
        self, entry: Include, path: Path, within: tuple[Path, ...]
    ) -> Iterator[AnnotatedFormula]:
        where = f"{path}, line {entry.line}"
        places = (root / entry.path for root in (path.parent, *self.roots))
        included = next((place for place in places if place.is_file()), None)
        if included is None:
            raise InputError(f"{where}: {entry.path} is neither beside this file nor under $TPTP")
        if included.resolve() in within:
            raise InputError(f"{where}: {entry.path} includes itself")
        self.includes += 1
        if self.includes > MAX_INCLUDES or len(within) > MAX_INCLUDE_DEPTH:
            raise InputError(
                f"{where}: a problem may include {MAX_INCLUDES:,} files, {MAX_INCLUDE_DEPTH} deep"
            )
        missing = set(entry.names or ())
        for formula in self.read(included, within):
            if entry.names is None or formula.name in entry.names:
                missing.discard(formula.name)
                yield replace(formula, line=entry.line)
        if missing:
            raise InputError(f"{where}: {entry.path} has no formula named {min(missing)}")
