"""A sentence's amounts in the units of a vocabulary, where no theory will convert them later."""

from dataclasses import replace

from code4logic.doubts.base import Doubt
from code4logic.doubts.theory import InconvertibleUnits
from code4logic.english.sentence import Sentence
from code4logic.english.units import period_of, without_period
from code4logic.logic import formula as f
from code4logic.logic.units import convert, kind_of
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import children, rewrite, symbol_of, with_children


def in_units(
    formula: f.Formula, sentence: Sentence, vocabulary: Vocabulary
) -> tuple[f.Formula, list[Doubt]]:
    """With "500 g" as 0.5 beside a measure that is counted in kg."""
    said = {quantity.value: quantity.unit for quantity in sentence.quantities}
    doubts: list[Doubt] = []

    def counted(node: f.Node, entry: Entry, into: str) -> f.Node:
        if not isinstance(node, f.Number):
            return node
        if not (unit := without_period(said.get(node.value), period_of(entry))):
            return node
        if unit == "pounds":
            unit = "GBP" if kind_of(into) == kind_of("GBP") else "lb"
        if kind_of(unit) == kind_of(into):
            return replace(node, value=convert(node.value, unit, into))
        doubts.append(InconvertibleUnits.about(entry.symbol.name, f"{into} and in {unit}"))
        return node

    def visit(node: f.Node) -> f.Node:
        for measure in children(node) if isinstance(node, f.Comparison) else [node]:
            entry = vocabulary.by_symbol.get(symbol) if (symbol := symbol_of(measure)) else None
            if entry and entry.unit and isinstance(node, f.Comparison | f.Atom):
                unit = entry.unit
                return with_children(node, [counted(part, entry, unit) for part in children(node)])
        return node

    return rewrite(formula, visit), doubts
