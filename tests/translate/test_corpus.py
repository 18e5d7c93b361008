"""Every pair that ships is well formed, says something, and stays out of the held-out sets."""

import json
import re
from collections import Counter
from functools import cache
from itertools import compress, product
from pathlib import Path

import pytest
import z3

from code4logic.doubts.sentence import SwappedCondition
from code4logic.english.sentence import analyse
from code4logic.logic import formula as f
from code4logic.logic.sorts import infer_sorts
from code4logic.logic.syntax.parser import read
from code4logic.logic.walk import children, free_variables, rename, signature, walk
from code4logic.program.interpreter import interpret
from code4logic.program.writer import to_compact
from code4logic.reason.clock import Deadline
from code4logic.reason.smt.clauses import Encoder
from code4logic.reason.smt.search import Engine, Search
from code4logic.translate.checks import connectives
from code4logic.translate.checks.alignment import Alignment
from code4logic.translate.demonstrations import shipped
from code4logic.translate.mending import mended
from code4logic.translate.results import Context

HELDOUT = Path(__file__).parents[2] / "benchmarks" / "heldout"

VALID = {
    "Any number times zero is zero.",
    "Everything is identical to itself.",
    "For all numbers x and y, x plus y is equal to y plus x.",
    "If all ravens are black and some birds are ravens, then some birds are black.",
    "If the product of two integers is zero, then at least one of them is zero.",
    "Nine is greater than four.",
    "No number is less than itself.",
    "Six times seven is forty-two.",
    "The sum of 8 and 5 is 13.",
    "Three is less than or equal to eleven.",
    "Twelve minus five is not six.",
    "Two plus three equals five.",
}
UNSATISFIABLE = {
    "Lavinia laughs at a person if and only if that person does not laugh at himself.",
    "The village tailor dresses all and only those who do not dress themselves.",
    "There is a tailor who dresses all and only those who do not dress themselves.",
}
UNDECIDED = {"There is no integer that is greater than or equal to every integer."}
"""True of the integers. The solver runs out of time on its negation, so it is not asked."""


@pytest.fixture(scope="module")
def readings():
    return [(pair.text, read(pair.written)) for pair in shipped() if pair.written is not None]


def plain(text):
    """Without letter case, punctuation or spacing."""
    return " ".join(re.findall(r"\w+", text.casefold()))


def shape(formula):
    """With numbered symbols, so that the solver sees each form once."""
    return rename(formula, {symbol: f"s{i}" for i, symbol in enumerate(signature(formula))})


def truth(formula, true):
    """Where these predicates hold of everything, and all others of nothing."""
    if isinstance(formula, f.Atom):
        return formula.name in true
    parts = [truth(part, true) for part in children(formula)]
    match formula:
        case f.Not():
            return not parts[0]
        case f.Or():
            return any(parts)
        case f.Implies():
            return parts[0] <= parts[1]
        case f.Iff() | f.Xor():
            return (parts[0] == parts[1]) == isinstance(formula, f.Iff)
    return all(parts)


def is_plainly_contingent(formula):
    """Seen to be true in one such world and false in another, which spares the solver."""
    if any(isinstance(node, f.Comparison | f.Truth) for node in walk(formula)):
        return False
    names = [symbol.name for symbol in signature(formula) if symbol.kind == "predicate"][:8]
    worlds = (set(compress(names, row)) for row in product((0, 1), repeat=len(names)))
    first = truth(formula, next(worlds))
    return any(truth(formula, world) != first for world in worlds)


def test_formulas_parse_with_no_warning(readings):
    assert [(text, reading.warnings) for text, reading in readings if reading.warnings] == []


def test_formulas_are_closed(readings):
    assert [text for text, reading in readings if free_variables(reading.formula)] == []


def test_formulas_round_trip_through_the_compact_dialect(readings):
    changed = [
        text
        for text, reading in readings
        if interpret(f"formula = {to_compact(reading.formula)}") != reading.formula
    ]
    assert changed == []


def test_no_formula_needs_mending_or_swaps_its_condition():
    faulty = [
        pair.text
        for pair in shipped()
        if pair.formula is not None
        and (
            mended(analyse(pair.text), pair.formula, Context(before=pair.before))[0] != pair.formula
            or SwappedCondition
            in map(type, connectives.check(Alignment(analyse(pair.text), pair.formula)))
        )
    ]
    assert faulty == []


def test_only_truisms_are_valid_and_only_paradoxes_unsatisfiable(readings):
    context = z3.Context()

    @cache
    def outcomes(formula):
        if is_plainly_contingent(formula):
            return "sat", "sat"
        encoder = Encoder(infer_sorts([formula]))
        engine = Engine(context, encoder, unique_names=False)
        return tuple(
            Search(engine, [encoder.encode(formula, truth)], check=False).run(Deadline(10))
            for truth in (True, False)
        )

    found = {
        (text, outcomes(shape(reading.formula)))
        for text, reading in readings
        if text not in UNDECIDED
    }
    assert {(text, pair) for text, pair in found if pair != ("sat", "sat")} == {
        *((text, ("sat", "unsat")) for text in VALID),
        *((text, ("unsat", "sat")) for text in UNSATISFIABLE),
    }


def test_no_sentence_occurs_twice_with_the_same_context():
    counts = Counter(
        (plain(pair.text), plain(pair.before or ""), frozenset(pair.names)) for pair in shipped()
    )
    assert [text for (text, *_), count in counts.items() if count > 1] == []


def held_out():
    held = set()
    for path in HELDOUT.glob("*.jsonl"):
        for line in path.read_text("utf-8").splitlines():
            row = json.loads(line)
            texts = [row["text"]] if "text" in row else [row["premises"], *row["claims"]]
            for text in texts:
                held.update(map(plain, [text, *re.split(r"(?<=[.?!])\s+|\n", text)]))
    held.discard("")
    assert held
    return held


def test_no_sentence_is_held_out():
    held = held_out()
    shown = {text for pair in shipped() for text in (pair.text, pair.before) if text}
    assert sorted(text for text in shown if plain(text) in held) == []


def test_enough_sentences_are_long():
    lengths = [len(pair.text.split()) for pair in shipped() if pair.written is not None]
    usual = [length for length in lengths if 5 <= length <= 40]
    assert len(usual) >= 2500
    assert sum(length > 20 for length in usual) >= 834
