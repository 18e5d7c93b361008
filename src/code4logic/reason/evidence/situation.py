"""A finite model that can check a formula and describe itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice, product
from typing import Any

from code4logic.logic.formula import Atom, Constant, Formula
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import Symbol
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.evaluation import Arguments, Evaluator, Table
from code4logic.reason.evidence.values import show
from code4logic.reason.normal_forms import closed

MOST_FACTS = 40
"""A description stops here."""
_FEW = 6


@dataclass(frozen=True, slots=True)
class Situation:
    """Some individuals and what holds of them. One without a name is `#1`, `#2` and so on."""

    individuals: tuple[str, ...]
    tables: Mapping[Symbol, Table]
    sorts: Sorts = field(compare=False, repr=False)
    focus: tuple[Symbol, ...] = ()
    """The symbols under discussion. They come first, and what is false of them is told too."""

    def holds(self, formula: Formula) -> bool:
        """Whether the formula is true here. A predicate without a table holds of nothing."""
        return Evaluator(self.individuals, self.tables, self.sorts, Deadline()).holds(
            closed(formula)
        )

    def describe(self) -> list[str]:
        """A few lines: who there is, what is true, and what is false."""
        row = self.to_row()
        return list(row["description"])

    def to_row(self) -> dict[str, Any]:
        shown = self._shown()
        true = list(islice(self._facts(shown, True), MOST_FACTS + 1))
        false = list(islice(self._facts(shown, False), MOST_FACTS + 1))
        whole = len(true) <= MOST_FACTS and len(shown) == len(self.individuals)
        lines = []
        if any(self._is_about_things(symbol) for symbol in self.tables) or len(shown) > 1:
            others = len(self.individuals) - len(shown)
            lines.append(f"individuals: {', '.join(shown)}" + f" and {others} more" * (others > 0))
        else:
            shown = []
        for label, facts in (("true", true), ("false", false)):
            if facts:
                cut = ", …" * (len(facts) > MOST_FACTS)
                lines.append(f"{label}: {', '.join(facts[:MOST_FACTS])}{cut}")
        return {
            "individuals": shown,
            "true": true[:MOST_FACTS],
            "false": false[:MOST_FACTS],
            "complete": whole,
            "description": lines or ["any situation at all"],
        }

    def _is_about_things(self, symbol: Symbol) -> bool:
        named = symbol.kind != "predicate" and self.sorts.result(symbol) == "thing"
        return named or "thing" in self.sorts.arguments(symbol)

    def _shown(self) -> list[str]:
        """Everyone, or in a crowd those under discussion and those related to them."""
        if len(self.individuals) <= 2 * _FEW:
            return list(self.individuals)
        tables = [self.tables[symbol] for symbol in self.focus if symbol in self.tables]
        chosen = [t.default for t in tables if isinstance(t.default, str) and not t.rows]
        if not chosen:
            unnamed = [one for one in self.individuals if one.startswith("#")]
            listed = (v for t in tables for row in t.rows for v in row if isinstance(v, str))
            chosen = [*unnamed[:_FEW], *islice(listed, _FEW)] or list(self.individuals[:_FEW])
        rows = (row for table in self.tables.values() for row in table.rows)
        related = (v for row in rows if row[0] in chosen for v in row if isinstance(v, str))
        return list(dict.fromkeys(chain(chosen, related)))[:_FEW]

    def _facts(self, shown: list[str], truth: bool) -> Iterator[str]:
        for symbol in dict.fromkeys(s for s in chain(self.focus, self.tables) if s in self.tables):
            if symbol.kind == "predicate":
                yield from self._instances(symbol, shown, truth)
            elif truth:
                yield from self._values(symbol, shown)

    def _instances(self, symbol: Symbol, shown: list[str], truth: bool) -> Iterator[str]:
        table = self.tables[symbol]
        if table.default != truth:
            yield from (self._applied(symbol, row) for row in _within(table, shown))
        elif not symbol.arity:
            yield str(symbol)
        elif truth or symbol in self.focus or len(self.tables) <= 2 * _FEW:
            numeric = set(self.sorts.arguments(symbol)) != {"thing"}
            if numeric or len(shown) ** symbol.arity - len(table.rows) > _FEW:
                yield f"every {'other ' * bool(table.rows)}{symbol}"
            else:
                rows = product(shown, repeat=symbol.arity)
                yield from (self._applied(symbol, row) for row in rows if row not in table.rows)

    def _values(self, symbol: Symbol, shown: list[str]) -> Iterator[str]:
        table, sort = self.tables[symbol], self.sorts.result(symbol)
        if not symbol.arity:
            name, value = str(Constant(symbol.name)), show(table.default, sort)
            if name != value and (sort != "thing" or value in shown):
                yield f"{name} = {value}"
            return
        numeric = set(self.sorts.arguments(symbol)) != {"thing"}
        for row in _within(table, shown) if numeric else product(shown, repeat=symbol.arity):
            yield f"{self._applied(symbol, row)} = {show(table.rows.get(row, table.default), sort)}"
        if numeric:
            yield f"every {'other ' * bool(table.rows)}{symbol} = {show(table.default, sort)}"

    def _applied(self, symbol: Symbol, row: Arguments) -> str:
        arguments = ", ".join(map(show, row, self.sorts.arguments(symbol)))
        return f"{Atom(symbol.name)}({arguments})"


def _within(table: Table, shown: list[str]) -> Iterator[Arguments]:
    return (row for row in table.rows if all(v in shown for v in row if isinstance(v, str)))
