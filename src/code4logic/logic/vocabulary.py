"""What the symbols of a theory mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from code4logic.logic import formula as f
from code4logic.logic.names import is_literal, literal
from code4logic.logic.quantities import time_named
from code4logic.logic.sorts import Sort, Sorts
from code4logic.logic.walk import Symbol

_SAMPLES: dict[Sort, f.Term] = {
    "number": literal("0"),
    "date": literal("2000-01-01"),
    "datetime": time_named("2000-01-01T00:00"),
    "time": time_named("00:00"),
}


@dataclass(frozen=True, slots=True)
class Entry:
    """One symbol, with its gloss: `T(x, y)` and "x trusts y"."""

    symbol: Symbol
    parameters: tuple[str, ...]
    gloss: str
    sorts: tuple[Sort, ...] = ()
    """Of the parameters. Empty if all are things."""
    result: Sort = "thing"
    """Of a function's or a constant's value."""
    unit: str | None = None
    """Of that value, or of the number that a predicate takes."""
    whole: bool = False
    values: tuple[str, ...] = ()
    """The constants that the value is one of. They all differ."""

    @property
    def term(self) -> f.Term:
        """A function at its parameters, or a constant."""
        name, arguments = self.symbol.name, tuple(map(f.Variable, self.parameters))
        return f.Function(name, arguments) if arguments else f.Constant(name)

    @property
    def value_terms(self) -> list[f.Term]:
        return [literal(value) if is_literal(value) else f.Constant(value) for value in self.values]

    @property
    def argument_sorts(self) -> tuple[Sort, ...]:
        things: tuple[Sort, ...] = ("thing",)
        return self.sorts or things * len(self.parameters)

    @property
    def value_sort(self) -> Sort:
        return Sorts(()).term(self.value_terms[0], {}) if self.values else self.result

    @property
    def sample(self) -> f.Formula:
        """A formula that uses the symbol with the sorts declared."""
        places = zip(self.parameters, self.argument_sorts, strict=True)
        arguments = tuple(_SAMPLES.get(sort, f.Variable(name)) for name, sort in places)
        if self.symbol.kind == "predicate":
            return f.Atom(self.symbol.name, arguments)
        term = f.Function(self.symbol.name, arguments) if arguments else self.term
        return f.Comparison("=", term, _SAMPLES.get(self.value_sort, term))

    def pieces(self) -> list[str]:
        """The gloss cut at its parameters, which are the pieces at odd places."""
        names = "|".join(map(re.escape, self.parameters))
        return re.split(rf"(?<![\w'’-])({names})(?!\w|-\w)", self.gloss) if names else [self.gloss]

    def said(self, arguments: Sequence[str]) -> str:
        """The gloss with these words for its parameters."""
        given = dict(zip(self.parameters, arguments, strict=True))
        return "".join(
            given[piece] if place % 2 else piece for place, piece in enumerate(self.pieces())
        )


@dataclass(frozen=True)
class Vocabulary:
    entries: tuple[Entry, ...] = ()
    domain: str | None = None
    """What the variables range over, which so needs no predicate."""
    fixed: bool = False
    """A sentence that needs another symbol is not translated."""

    def __bool__(self) -> bool:
        return bool(self.entries or self.domain)

    @cached_property
    def by_symbol(self) -> Mapping[Symbol, Entry]:
        return {entry.symbol: entry for entry in self.entries}

    @cached_property
    def by_name(self) -> Mapping[tuple[bool, str], Entry]:
        """By whether the symbol is a predicate, and its name."""
        return {(e.symbol.kind == "predicate", e.symbol.name): e for e in self.entries}

    @cached_property
    def symbols(self) -> Mapping[Symbol, None]:
        """Those of the entries, and then the listed values."""
        values = (Symbol("constant", value) for entry in self.entries for value in entry.values)
        return dict.fromkeys([*self.by_symbol, *values])

    @cached_property
    def lists_individuals(self) -> bool:
        """Where it lists none, a sentence may name any."""
        return any(
            entry.symbol.kind == "constant" and entry.result == "thing" and not entry.values
            for entry in self.entries
        )

    @cached_property
    def values(self) -> frozenset[str]:
        """Those of every list."""
        return frozenset(value for entry in self.entries for value in entry.values)


NO_VOCABULARY = Vocabulary()
