"""Symbols that a program writes as their glosses, as in `"x has paid the deposit"`."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from code4logic.english.naming import measure_name, predicate_name
from code4logic.errors import ProgramError
from code4logic.logic import formula as f
from code4logic.logic.sorts import Sorts
from code4logic.logic.vocabulary import Entry
from code4logic.logic.walk import Symbol, free_variables, rename, signature
from code4logic.program.writer import to_compact

PARAMETERS = ("x", "y")
_STAND_IN = re.compile(r"\bphrase(\d+)_(\((x(?:, y)?)\))?")


@dataclass(frozen=True, slots=True)
class SentenceProgram:
    """What a program for one sentence says."""

    formula: f.Formula
    entries: tuple[Entry, ...] = ()
    """For its phrases."""
    required: str | None = None
    """The outcome that it sets a requirement for."""


def parameters_of(text: str) -> tuple[str, ...]:
    """None unless the text is a phrase about x.

    >>> parameters_of("x approves y's claim"), parameters_of("x-ray")
    (('x', 'y'), ())
    """
    said = Entry(Symbol("predicate", text), PARAMETERS, text).pieces()[1::2]
    return tuple(name for name in PARAMETERS if name in said) if "x" in said and " " in text else ()


class Phrases:
    """Those of one program. A gloss that is `known` keeps its symbol, and any other is named."""

    def __init__(self, known: Iterable[Entry] = ()) -> None:
        self._known = {(e.symbol.kind, e.gloss): e for e in known}
        self._used: dict[Symbol, Entry] = {}

    def __bool__(self) -> bool:
        return bool(self._used)

    def said(self, gloss: str, as_term: bool, arguments: Sequence[f.Term] | None) -> f.Node:
        """With no `arguments` it is said of its own variables."""
        parameters = parameters_of(gloss)
        terms = tuple(map(f.Variable, parameters) if arguments is None else arguments)
        if len(terms) != len(parameters):
            raise ProgramError(f'"{gloss[:60]}" is said of {" and ".join(parameters)} alone')
        symbol = (
            Symbol("function", measure_name(gloss), len(terms))
            if as_term
            else Symbol("predicate", predicate_name(gloss), len(terms))
        )
        entry = self._known.get((symbol.kind, gloss)) or Entry(symbol, parameters, gloss)
        self._used.setdefault(entry.symbol, entry)
        return (f.Function if as_term else f.Atom)(entry.symbol.name, terms)

    def entries(self, formula: f.Formula) -> tuple[Entry, ...]:
        """Each with the sort that the formula gives it."""
        sorts, known = Sorts([formula]), set(self._known.values())
        return tuple(
            entry
            if entry in known or symbol.kind == "predicate"
            else replace(entry, result=sorts.result(symbol))
            for symbol, entry in self._used.items()
        )


def quoted(text: str) -> str:
    """A string literal on one line, from which no text can break out."""
    literal = json.dumps(text, ensure_ascii=False).replace("<|", "<\\u007c")
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in literal)


def to_phrased(formula: f.Formula, entries: Mapping[Symbol, Entry], required: bool = False) -> str:
    """The compact dialect, with phrases for the symbols that have `entries`.

    >>> from code4logic.program.interpreter import read_program
    >>> program = read_program('formula = Requires("x may swim", "x\\'s age" > 12)')
    >>> str(program.formula), program.required
    ('∀x (MaySwim(x) → age(x) > 12)', 'MaySwim')
    >>> print(to_phrased(program.formula, {e.symbol: e for e in program.entries}, True))
    Requires("x may swim", "x's age" > 12)
    """
    symbols = signature(formula)
    phrased = [entries[symbol] for symbol in symbols if symbol in entries]
    if phrased and all(symbol in entries or symbol.kind == "constant" for symbol in symbols):
        while isinstance(formula, f.ForAll) and formula.variable in PARAMETERS:
            formula = formula.body
    names = {entry.symbol: f"phrase{place}_" for place, entry in enumerate(phrased)}
    text = to_compact(rename(formula, names), free_variables(formula))

    def spelled(found: re.Match[str]) -> str:
        entry = phrased[int(found[1])]
        own = found[3] == ", ".join(entry.parameters)
        return quoted(entry.gloss) + ("" if own else found[2] or "")

    if required and text.startswith("Implies("):
        text = "Requires" + text.removeprefix("Implies")
    return _STAND_IN.sub(spelled, text) if phrased else text
