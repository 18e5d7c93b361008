"""Making a situation small enough to read, while some formulas stay true in it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from code4logic.logic.formula import Formula
from code4logic.logic.walk import Symbol, signature
from code4logic.reason.clock import Deadline, OutOfTime
from code4logic.reason.evidence.evaluation import Evaluator, Table, Undecided
from code4logic.reason.evidence.situation import Situation

_MOST_ROWS = 200
_MOST_CHECKS = 400


def shrink(
    situation: Situation, formulas: Sequence[Formula], deadline: Deadline, facts: bool = True
) -> Situation:
    """Drop the unnamed individuals, and then the facts, that the formulas can do without."""
    with suppress(OutOfTime, Undecided):
        for one in [one for one in reversed(situation.individuals) if one.startswith("#")][:50]:
            if len(situation.individuals) > 1:
                smaller = _without(situation, one)
                if all(map(_evaluator(smaller, deadline).holds, formulas)):
                    situation = smaller
        if facts:
            situation = replace(situation, tables=dict(situation.tables))
            _drop_facts(situation, formulas, deadline)
    return _renumbered(situation)


def _evaluator(situation: Situation, deadline: Deadline) -> Evaluator:
    return Evaluator(situation.individuals, situation.tables, situation.sorts, deadline)


def _without(situation: Situation, gone: str) -> Situation:
    others = tuple(one for one in situation.individuals if one != gone)
    tables = {
        symbol: Table(
            {
                row: others[0] if v == gone else v
                for row, v in table.rows.items()
                if gone not in row
            },
            others[0] if table.default == gone else table.default,
        )
        for symbol, table in situation.tables.items()
    }
    return replace(situation, individuals=others, tables=tables)


def _drop_facts(situation: Situation, formulas: Sequence[Formula], deadline: Deadline) -> None:
    tables = situation.tables
    assert isinstance(tables, dict)
    users: dict[Symbol, list[Formula]] = {}
    for formula in formulas:
        for symbol in signature(formula):
            users.setdefault(symbol, []).append(formula)
    evaluator = _evaluator(situation, deadline)

    def adopt(symbol: Symbol, table: Table) -> bool:
        deadline.check()
        evaluator.change(symbol, table)
        if fits := all(map(evaluator.holds, users[symbol])):
            tables[symbol] = table
        evaluator.change(symbol, tables[symbol])
        return fits

    checks, changed = 0, True
    while changed and checks < _MOST_CHECKS:
        changed = False
        for symbol in (symbol for symbol in users if symbol.kind == "predicate"):
            table = tables.get(symbol, Table({}))
            if table == Table({}):
                continue
            if adopt(symbol, Table({})):
                changed = True
            elif not table.default and 1 < len(table.rows) <= _MOST_ROWS:
                for row in reversed(list(table.rows)):
                    rest = {other: True for other in tables[symbol].rows if other != row}
                    changed |= adopt(symbol, Table(rest))
                    checks += 1


def _renumbered(situation: Situation) -> Situation:
    unnamed = (one for one in situation.individuals if one.startswith("#"))
    labels = {one: f"#{i}" for i, one in enumerate(unnamed, 1) if one != f"#{i}"}
    if not labels:
        return situation

    def label(value: Any) -> Any:
        return labels.get(value, value)

    tables = {
        symbol: Table(
            {tuple(map(label, row)): label(value) for row, value in table.rows.items()},
            label(table.default),
        )
        for symbol, table in situation.tables.items()
    }
    return replace(situation, individuals=tuple(map(label, situation.individuals)), tables=tables)
