"""Formulas as the solver needs them: operations told from functions, and amounts as numbers."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.quantities import quantity_named
from code4logic.logic.sorts import DATED, Sorts
from code4logic.logic.terms.amounts import Converter, Pass, shown
from code4logic.logic.terms.ledger import Ledger
from code4logic.logic.terms.operations import may_be_operation, with_operations
from code4logic.logic.units import FRACTION
from code4logic.logic.vocabulary import NO_VOCABULARY, Vocabulary
from code4logic.logic.walk import Symbol, signature, walk


@dataclass(frozen=True, slots=True)
class Measured:
    """A formula in the units of its measures. With an `error`, it is as it was."""

    formula: f.Formula
    error: str | None = None
    unlike: Sequence[tuple[object, str, object, str]] = ()
    """Two measures and their units, which do not convert. They are compared as they stand."""
    mixed: Sequence[tuple[object, object]] = ()
    """Two units that meet in a product, which was left as it is."""
    assumed: Sequence[tuple[object, str]] = ()
    """A measure, and the unit that it took from another in a product."""
    unit: str | None = None
    """Of its last comparison."""
    misjudged: Sequence[tuple[Symbol, str]] = ()
    """A date or time that earlier formulas took for a number, and the unit that they gave it."""

    @property
    def refusal(self) -> str | None:
        """Why the formula cannot be used, if measures whose units do not convert are a reason."""
        for one, unit, other, other_unit in self.unlike:
            counted = f"{shown(one)} is counted in {unit} and {shown(other)} in {other_unit}"
            return f"{counted}: the units do not convert"
        for symbol, unit in self.misjudged:
            return f"{symbol} was taken for a number of {unit} before: declare it a date or a time"
        return self.error


@dataclass(frozen=True)
class Measures:
    """What some formulas have settled about units, so that more can be brought into line."""

    vocabulary: Vocabulary = NO_VOCABULARY
    ledger: Ledger = field(default_factory=Ledger)
    sorts: Sorts | None = None
    spelled: tuple[Symbol, ...] = ()
    """Names such as `"30 kg"`, which no formula has used as a number yet."""
    waiting: tuple[f.Formula, ...] = ()
    """Until some formula has a unit, none is looked into."""

    def extend(
        self, formulas: Sequence[f.Formula], given: Callable[[str], str | None] | None = None
    ) -> tuple[Measures, list[Measured]]:
        """`given` has the unit of a measure's name, where it is known already.

        After the formulas comes an equation for each name such as `"30 kg"` that is now a number.
        """
        plain = not (self.sorts or given or any(map(_has_units, formulas)))
        if plain:
            return replace(self, waiting=(*self.waiting, *formulas)), [*map(Measured, formulas)]
        return self._settled._converted(formulas, given or (lambda _: None))

    def unit_of(self, symbol: Symbol) -> str | None:
        """Of a function's or a constant's value, or of the last number that a predicate takes."""
        place = _place(symbol, self.sorts) if self.sorts else None
        return self.ledger.unit(place) if place else None

    def dated(self, formulas: Sequence[f.Formula]) -> set[Symbol]:
        """Those of the formulas' symbols whose values are dates or times."""
        settled, symbols = self._settled, signature(*formulas)
        sorts = settled._sorts(formulas, list(settled._hints(symbols, lambda _: None)))
        return {symbol for symbol in symbols if sorts.result(symbol) in DATED}

    @cached_property
    def _settled(self) -> Measures:
        return self._converted(self.waiting, lambda _: None)[0] if self.waiting else self

    def _converted(
        self, formulas: Sequence[f.Formula], given: Callable[[str], str | None]
    ) -> tuple[Measures, list[Measured]]:
        symbols, ledger = signature(*formulas), self.ledger.copy()
        hints = list(self._hints(symbols, given))
        formulas = with_operations([*formulas, *hints], self.sorts)[: len(formulas)]
        sorts = self._sorts(formulas, hints)
        spelled = {*self.spelled, *(s for s in symbols if s not in ledger.numbers and _spelled(s))}
        numbers = sorted(symbol for symbol in spelled if _is_used_as_spelled(symbol, sorts))
        if numbers:
            formulas += [
                f.Comparison("=", f.Constant(s.name), _spelled(s) or _ZERO) for s in numbers
            ]
            sorts = self._sorts(formulas, hints)
        for symbol in symbols:
            if (unit := given(symbol.name)) and (place := _place(symbol, sorts)):
                ledger.count_in(place, unit)
        dated = _newly_dated(ledger, sorts)

        measured = _in_passes(formulas, sorts, ledger)
        for i, one in enumerate(measured if dated else ()):
            late = [(s, dated[s]) for s in signature(one.formula) if s in dated]
            measured[i] = replace(one, misjudged=late)
        kept = Sorts((m.formula for m in measured if not m.error), self.sorts)
        left = tuple(sorted(spelled.difference(numbers)))
        return Measures(self.vocabulary, ledger, kept, left), measured

    def _hints(
        self, symbols: Sequence[Symbol], given: Callable[[str], str | None]
    ) -> Iterator[f.Formula]:
        """Formulas that show the sorts which are declared, and that what has a unit is a number."""
        for symbol in symbols:
            entry = self.vocabulary.by_symbol.get(symbol)
            if entry and (entry.sorts or entry.result != "thing"):
                yield entry.sample
            elif symbol.kind != "predicate" and (given(symbol.name) or self.ledger.unit(symbol)):
                arguments = tuple(f.Variable(f"x{i}") for i in range(symbol.arity))
                term = f.Function(symbol.name, arguments) if arguments else f.Constant(symbol.name)
                yield f.Comparison("=", term, _ZERO)

    def _sorts(self, formulas: Sequence[f.Formula], hints: Sequence[f.Formula]) -> Sorts:
        """The hints give way to the formulas."""
        sorts = Sorts([*formulas, *hints], self.sorts)
        if hints and any(i < len(formulas) for i in sorts.clashes):
            return Sorts(formulas, self.sorts)
        for i in range(len(formulas), len(formulas) + len(hints)):
            sorts.clashes.pop(i, None)
        return sorts


_ZERO = f.Number(Decimal(0))


def in_plain_numbers(
    formulas: Sequence[f.Formula], vocabulary: Vocabulary = NO_VOCABULARY
) -> list[f.Formula]:
    """For formulas that stand alone. More may follow them, as in `Measures.extend`.

    Raises `InputError` where units do not convert.

    >>> from code4logic.logic.syntax.parser import parse
    >>> print(*in_plain_numbers([parse("2 kg < weight(box) ∧ weight(box) < 2500 g")]))
    2 < weight(box) ∧ weight(box) < 2.5
    """
    units = {entry.symbol.name: entry.unit for entry in vocabulary.entries if entry.unit}
    measured = Measures(vocabulary).extend(formulas, units.get if units else None)[1]
    for refusal in filter(None, (one.refusal for one in measured)):
        raise InputError(refusal)
    return [one.formula for one in measured]


def _in_passes(formulas: Sequence[f.Formula], sorts: Sorts, ledger: Ledger) -> list[Measured]:
    results = {
        i: Measured(formulas[i], message if _has_units(formulas[i]) else None)
        for i, message in sorts.clashes.items()
    }
    converters = {
        i: Converter(x, sorts, ledger) for i, x in enumerate(formulas) if i not in results
    }
    nodes = (node for formula in formulas for node in walk(formula))
    chooses = any(
        isinstance(node, f.Amount | f.Calculation) or may_be_operation(node) for node in nodes
    )
    for pass_ in Pass if chooses else (Pass.TIE, Pass.WRITE):  # the others choose new units
        for i, converter in converters.items():
            try:
                converted = converter.run(pass_)
            except InputError as error:
                results.setdefault(i, Measured(formulas[i], str(error)))
                continue
            if pass_ is Pass.WRITE:
                unit = None if converter.unit == FRACTION else converter.unit
                doubts = converter.unlike, converter.mixed, converter.assumed
                results.setdefault(i, Measured(converted, None, *doubts, unit))
    return [results[i] for i in range(len(formulas))]


def _has_units(formula: f.Formula) -> bool:
    return any(
        isinstance(node, f.Amount | f.TimeOfDay)
        or may_be_operation(node)
        or (isinstance(node, f.Constant) and quantity_named(node.name))
        for node in walk(formula)
    )


def _spelled(symbol: Symbol) -> f.Term | None:
    return quantity_named(symbol.name) if symbol.kind == "constant" else None


def _is_used_as_spelled(symbol: Symbol, sorts: Sorts) -> bool:
    wanted, used = sorts.term(_spelled(symbol) or _ZERO, {}), sorts.result(symbol)
    return used == wanted or (used, wanted) == ("date", "datetime")


def _place(symbol: Symbol, sorts: Sorts) -> Hashable:
    if symbol.kind != "predicate":
        return symbol if sorts.result(symbol) == "number" else None
    numeric = [i for i, sort in enumerate(sorts.arguments(symbol)) if sort == "number"]
    return (symbol, numeric[-1]) if numeric else None


def _newly_dated(ledger: Ledger, sorts: Sorts) -> dict[Symbol, str]:
    """Symbols that were taken for numbers and turn out to be dates are counted in days.

    The result has those for which it is too late, with the unit that they were given.
    """
    late = {}
    for symbol in [s for s in ledger.numbers if isinstance(s, Symbol)]:
        if sorts.result(symbol) in DATED:
            ledger.numbers.remove(symbol)
            if (unit := ledger.count_in(symbol, "days")) not in ("days", FRACTION):
                late[symbol] = unit
    return late
