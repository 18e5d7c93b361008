"""Equivalence by solver, with names paired by their lemmas and by nothing looser.

Free pairing would accept a converse, and likeness of spelling `Impatient` for `Patient`.
"""

import re
from collections.abc import Hashable

from code4logic.english.morphology import name_lemmas
from code4logic.logic.formula import Formula
from code4logic.logic.walk import Symbol, rename, signature
from code4logic.reason.smt.satisfy import equivalent

_SEPARATOR = re.compile(r"(?<![0-9])[\s_.'’-]|[\s_.'’-](?![0-9])")
_SIGN = re.compile(r"[^\w\s.'’-]|['’]$")


def decide(reference: Formula, prediction: Formula) -> bool | None:
    """Equivalence of formulas whose names are paired already. None if the solver gave up."""
    return reference == prediction or equivalent(reference, prediction)


def pair_names(reference: Formula, prediction: Formula) -> tuple[Formula, Formula]:
    """The two formulas, with one spelling for names that have the same letters or lemmas."""
    symbols = signature(reference, prediction)
    leader = {symbol: symbol for symbol in symbols}

    def find(symbol: Symbol) -> Symbol:
        while leader[symbol] != symbol:
            symbol = leader[symbol]
        return symbol

    first: dict[Hashable, Symbol] = {}
    for symbol in symbols:
        for key in _keys(symbol.name):
            earlier = first.setdefault((symbol.kind, symbol.arity, key), symbol)
            leader[find(symbol)] = find(earlier)
    names = {symbol: find(symbol).name for symbol in symbols}
    return rename(reference, names), rename(prediction, names)


def _keys(name: str) -> list[Hashable]:
    """Signs stay, so that `c++` is not `c#`."""
    signs = "".join(_SIGN.findall(name))
    letters = (_SEPARATOR.sub("", name).casefold() or name, signs)
    lemmas = name_lemmas(name)
    return [letters, (lemmas, signs)] if lemmas else [letters]
