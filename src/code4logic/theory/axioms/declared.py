"""What a vocabulary declares, as premises, and where a formula goes against it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from code4logic.doubts.base import Doubt
from code4logic.doubts.theory import UndeclaredArity, UnlistedValue, WrongSort
from code4logic.logic import formula as f
from code4logic.logic.names import is_literal
from code4logic.logic.sorts import Sort, Sorts
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol, close, signature, symbol_of, walk
from code4logic.reason.evidence.results import Premise
from code4logic.settings import Logic


def declared_axioms(
    vocabulary: Vocabulary,
    formulas: Sequence[f.Formula],
    earlier: Collection[Symbol],
    logic: Logic = "classical",
) -> Iterator[Premise]:
    """The axioms that these formulas need, beyond those that the `earlier` symbols brought."""
    entries = [entry for entry in vocabulary.entries if entry.whole or entry.values]
    new = {symbol for symbol in signature(*formulas) if symbol not in earlier} if entries else ()
    for entry in entries:
        term = entry.term
        if entry.whole and entry.symbol in new:
            whole = f.IsWhole("whole", (term,))
            yield Premise(close(whole), f"{entry.symbol} is declared a whole number.")
        if not entry.values:
            continue
        text = f"{entry.symbol} is declared one of {_listed(entry)}."
        names = [Symbol("constant", value) for value in entry.values if not is_literal(value)]
        pairs = list(combinations(names, 2))
        if logic == "classical":
            if entry.symbol in new:
                choices = (f.Comparison("=", term, value) for value in entry.value_terms)
                yield Premise(close(f.disjoin(choices)), text)
            group = [entry.symbol, *names]
            first = any(s in new for s in group) and not any(s in earlier for s in group)
            pairs = pairs if first else []
        else:  # rules range over all that is named, so these axioms must name nothing more
            met = {name for name in names if name in new or name in earlier}
            pairs = [(a, b) for a, b in pairs if met >= {a, b} and (a in new or b in new)]
        if pairs:
            apart = (f.Comparison("≠", f.Constant(a.name), f.Constant(b.name)) for a, b in pairs)
            yield Premise(f.conjoin(apart), f"The values of {entry.symbol} all differ.")
        if logic == "closed-world":
            strays = (value for formula in formulas for value in _unlisted(formula, entry))
            for stray in dict.fromkeys(strays):
                taken = f.Comparison("=", term, stray)
                yield Premise(close(f.Implies(taken, f.Truth(False))), text)


def misuses(formula: f.Formula, vocabulary: Vocabulary) -> tuple[Doubt, ...]:
    """Where a formula goes against a symbol's arity, sorts or list of values."""
    if not vocabulary.entries:
        return ()
    doubts: list[Doubt] = []
    for symbol in signature(formula):
        if entry := vocabulary.by_symbol.get(symbol):
            unlisted = _unlisted(formula, entry)
            doubts += [UnlistedValue.about(value, symbol, _listed(entry)) for value in unlisted]
        elif namesake := vocabulary.by_name.get((symbol.kind == "predicate", symbol.name)):
            doubts.append(UndeclaredArity.about(symbol, namesake.symbol))
    return tuple(dict.fromkeys([*doubts, *_wrong_sorts(formula, vocabulary)]))


def _listed(entry: Entry) -> str:
    return ", ".join(map(str, entry.value_terms))


def _unlisted(formula: f.Formula, entry: Entry) -> Iterator[f.Term]:
    for node in walk(formula) if entry.values else ():
        if isinstance(node, f.Comparison) and node.operator in "=≠":
            for one, other in ((node.left, node.right), (node.right, node.left)):
                named = isinstance(other, f.Constant | f.Number | f.Date)
                if symbol_of(one) == entry.symbol and named and other not in entry.value_terms:
                    yield other


def _wrong_sorts(formula: f.Formula, vocabulary: Vocabulary) -> Iterator[Doubt]:
    """Sorts are inferred with the declared numbers and dates given, so the rest must be things."""
    entries = [e for symbol in signature(formula) if (e := vocabulary.by_symbol.get(symbol))]
    given = {entry: entry.sample for entry in entries}
    sorts = Sorts([formula], Sorts(given.values()))
    for entry in entries:
        if sorts.clashes:  # which declarations does it take?
            others = Sorts([formula], Sorts(s for e, s in given.items() if e is not entry))
            if not others.clashes:
                yield from _differences(entry, others)
        else:
            yield from _differences(entry, sorts)


def _differences(entry: Entry, sorts: Sorts) -> Iterator[Doubt]:
    symbol = entry.symbol
    for name, declared, used in zip(
        entry.parameters, entry.argument_sorts, sorts.arguments(symbol), strict=True
    ):
        if _unlike(declared, used):
            yield WrongSort.about(
                f"{name} in {symbol.name}({', '.join(entry.parameters)})", declared, used
            )
    declared, used = entry.value_sort, sorts.result(symbol)
    unstated = symbol.kind == "function" and declared == "thing" and not entry.values
    if _unlike(declared, used) and symbol.kind != "predicate" and not unstated:
        yield WrongSort.about(symbol, declared, used)


def _unlike(declared: Sort, used: Sort) -> bool:
    return declared != used and {declared, used} != {"date", "datetime"}
