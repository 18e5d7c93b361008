"""A finite model that can check a formula and describe itself."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice, product
from typing import Any, NamedTuple

from code4logic.logic.formula import Atom, Constant, Formula
from code4logic.logic.sorts import BY_ZERO, Sorts
from code4logic.logic.vocabulary import NO_VOCABULARY, Vocabulary
from code4logic.logic.walk import Symbol, children, close, symbol_of, walk
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.evaluation import Arguments, Cell, Evaluator, Table, Undecided
from code4logic.reason.evidence.values import show

MOST_FACTS = 40
"""A description stops here."""
_FEW = 6


class Conditions(NamedTuple):
    """Facts that settle a claim one way, given the premises. None of them can be left out."""

    formulas: tuple[Formula, ...]
    words: str
    restated: bool
    """They are just the claim or its negation, since no rule was found that leads to it."""


@dataclass(frozen=True, slots=True)
class Situation:
    """Some individuals and what holds of them. One without a name is `#1`, `#2` and so on."""

    individuals: tuple[str, ...]
    tables: Mapping[Symbol, Table]
    sorts: Sorts = field(compare=False, repr=False)
    focus: tuple[Symbol, ...] = ()
    """The symbols under discussion. They come first, and what is false of them is told too."""
    vocabulary: Vocabulary = field(default=NO_VOCABULARY, compare=False, repr=False)
    """Its glosses are the words of the description."""
    unspoken: frozenset[Symbol] = field(default=frozenset(), compare=False, repr=False)
    """The description leaves out what these say of listed values, such as the cabin of `basic`."""
    conditions: Conditions | None = field(default=None, compare=False)
    """What settles a claim here. If there are such, they are the whole description."""

    def worded(self, vocabulary: Vocabulary, formulas: Sequence[Formula]) -> "Situation":
        """With a description that shows these formulas true or false in a vocabulary's words."""
        worded = replace(self, vocabulary=vocabulary)
        others = tuple(one for one in self.individuals if one not in worded._listed())
        if len(others) in (0, len(self.individuals)) or len(formulas) > MOST_FACTS:
            return worded
        lists = {entry.symbol for entry in vocabulary.entries if entry.values}
        lists |= {Symbol("constant", value) for value in vocabulary.values}
        nodes = (node for formula in formulas for node in walk(formula))
        spoken = {symbol_of(n) for n in nodes if lists.intersection(map(symbol_of, children(n)))}
        tables = {
            s: t if s in spoken else replace(t, rows={r: t.rows[r] for r in _within(t, others)})
            for s, t in self.tables.items()
        }
        without = replace(self, individuals=others, tables=tables)
        with suppress(Undecided):
            if all(self.holds(formula) == without.holds(formula) for formula in formulas):
                return replace(worded, unspoken=frozenset(self.tables.keys() - spoken))
        return worded

    def holds(self, formula: Formula) -> bool:
        """Whether the formula is true here. A predicate without a table holds of nothing."""
        return Evaluator(self.individuals, self.tables, self.sorts, Deadline()).holds(
            close(formula)
        )

    def describe(self) -> list[str]:
        """The `conditions`, or else a few lines: who there is, what is true, and what is false."""
        row = self.to_row()
        return list(row["description"])

    def to_row(self) -> dict[str, Any]:
        shown = self._shown()
        true, false = ([*map(self._formula, self._facts(shown, truth))] for truth in (True, False))
        peopled = any(self._is_about_things(symbol) for symbol in self.tables) or len(shown) > 1
        names, said, comma = shown, (true, false), ", "
        if self.vocabulary:
            from code4logic.reason.evidence.narration import Narrator

            narrator, comma = Narrator(self.tables, self.sorts, self.vocabulary), "; "
            things = [one for one in shown if not (self.unspoken and one in self._listed())]
            names = [*map(narrator.name, things)]
            said = (
                [*map(narrator.fact, self._facts(shown, True, things))],
                [*map(narrator.fact, self._facts(shown, False, things))],
            )
        others = len(self.individuals) - len(shown)
        lines = [f"individuals: {', '.join(names)}" + f" and {others} more" * (others > 0)]
        lines *= peopled
        for label, facts in zip(("true", "false"), said, strict=True):
            if facts:
                cut = f"{comma}…" * (len(facts) > MOST_FACTS)
                lines.append(f"{label}: {comma.join(facts[:MOST_FACTS])}{cut}")
        row = {
            "individuals": shown if peopled else [],
            "true": true[:MOST_FACTS],
            "false": false[:MOST_FACTS],
            "complete": len(true) <= MOST_FACTS and not others,
            "description": lines or ["any situation at all"],
        }
        if not self.conditions:
            return row
        formulas, words, restated = self.conditions
        return {
            **row,
            "description": [words],
            "conditions": [*map(str, formulas)],
            "restated": restated,
        }

    def _listed(self) -> set[str]:
        return {str(Constant(value)) for value in self.vocabulary.values}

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

    def _facts(self, shown: list[str], truth: bool, things: list[str] | None = None) -> list[Cell]:
        """One more than are told, at most. The `unspoken` symbols are told only of `things`."""
        symbols = dict.fromkeys(s for s in chain(self.focus, self.tables) if s in self.tables)
        symbols.pop(BY_ZERO, None)
        cells = (
            self._cells(s, things if things and s.arity and s in self.unspoken else shown, truth)
            for s in symbols
        )
        return list(islice(chain.from_iterable(cells), MOST_FACTS + 1))

    def _cells(self, symbol: Symbol, shown: list[str], truth: bool) -> Iterator[Cell]:
        if symbol.kind == "predicate":
            yield from self._instances(symbol, shown, truth)
        elif truth:
            yield from self._values(symbol, shown)

    def _instances(self, symbol: Symbol, shown: list[str], truth: bool) -> Iterator[Cell]:
        table = self.tables[symbol]
        if table.default != truth:
            yield from (Cell(symbol, row, truth) for row in _within(table, shown))
        elif not symbol.arity:
            yield Cell(symbol, (), truth)
        elif truth or symbol in self.focus or len(self.tables) <= 2 * _FEW:
            numeric = set(self.sorts.arguments(symbol)) != {"thing"}
            if numeric or len(shown) ** symbol.arity - len(table.rows) > _FEW:
                yield Cell(symbol, None, truth, bool(table.rows))
            else:
                rows = product(shown, repeat=symbol.arity)
                yield from (Cell(symbol, row, truth) for row in rows if row not in table.rows)

    def _values(self, symbol: Symbol, shown: list[str]) -> Iterator[Cell]:
        table, sort = self.tables[symbol], self.sorts.result(symbol)
        if not symbol.arity:
            name, value = str(Constant(symbol.name)), show(table.default, sort)
            if name != value and (sort != "thing" or value in shown):
                yield Cell(symbol, (), table.default)
            return
        numeric = set(self.sorts.arguments(symbol)) != {"thing"}
        for row in _within(table, shown) if numeric else product(shown, repeat=symbol.arity):
            yield Cell(symbol, row, table.rows.get(row, table.default))
        if numeric:
            yield Cell(symbol, None, table.default, bool(table.rows))

    def _formula(self, cell: Cell) -> str:
        symbol = cell.symbol
        text = str(symbol)
        if cell.row is None:
            text = f"every {'other ' * cell.remaining}{text}"
        elif cell.row:
            arguments = ", ".join(map(show, cell.row, self.sorts.arguments(symbol)))
            text = f"{Atom(symbol.name)}({arguments})"
        if symbol.kind == "predicate":
            return text
        return f"{text} = {show(cell.value, self.sorts.result(symbol))}"


def _within(table: Table, shown: Sequence[str]) -> Iterator[Arguments]:
    return (row for row in table.rows if all(v in shown for v in row if isinstance(v, str)))
