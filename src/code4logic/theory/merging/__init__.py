"""Finds names that mean the same. A wrong merge is a false proof, so every doubt is a veto."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from code4logic.logic.formula import Atom, Comparison, Formula, Implies, Not, Xor, conjuncts
from code4logic.logic.walk import Symbol, children, signature, symbol_of, walk
from code4logic.theory.merging.forms import is_state_and_act, lemmas, meaning, spelling
from code4logic.theory.merging.proposals import propose


@dataclass(frozen=True, slots=True)
class Merge:
    """`symbol` is read as `into`. `certain`: they have the same spelling or lemma."""

    symbol: Symbol
    into: str
    reason: str
    certain: bool

    def to_row(self) -> dict[str, object]:
        return {
            "name": self.symbol.name,
            "into": self.into,
            "kind": self.symbol.kind,
            "arity": self.symbol.arity,
            "reason": self.reason,
            "certain": self.certain,
        }


_FORMS: tuple[tuple[Callable[[Symbol], Hashable], str, bool], ...] = (
    (spelling, "same spelling", True),
    (lemmas, "same lemma", True),
    (lambda symbol: "".join(meaning(symbol)), "same meaning", False),
)


def find_merges(
    formulas: Sequence[Formula],
    *,
    refused: Collection[tuple[str, str]] = (),
    prefer: Collection[Symbol] = (),
) -> list[Merge]:
    """Merges among symbols of one kind and arity, each into the first of its group.

    A pair of names in `refused` never ends up in one group. Symbols in `prefer` count as first.

    >>> from code4logic.logic.syntax.parser import parse
    >>> [(m.symbol.name, m.into) for m in find_merges([parse("Film(up)"), parse("Movies(up)")])]
    [('Movies', 'Film')]
    """
    preferred = set(prefer)
    symbols = sorted(signature(*formulas), key=lambda symbol: symbol not in preferred)
    groups = _Groups(symbols, _Contrasts(formulas, refused, preferred))
    for form, reason, certain in _FORMS:
        alike: dict[Hashable, list[Symbol]] = defaultdict(list)
        for symbol in symbols:
            earlier = alike[symbol.kind, symbol.arity, form(symbol)]
            if not any(groups.join(other, symbol, reason, certain) for other in earlier):
                earlier.append(symbol)
    for proposal in propose(groups.heads()):
        groups.join(proposal.a, proposal.b, proposal.reason, certain=False)
    return groups.merges()


def nearest(symbol: Symbol, symbols: Iterable[Symbol], count: int = 3) -> list[Symbol]:
    """What the writer may have meant by `symbol`: the most alike first.

    If none is alike, those that could stand in its place.
    """
    own, letters = set(meaning(symbol)), spelling(symbol)
    matcher = difflib.SequenceMatcher(b=letters, autojunk=False)
    scores, remote = {}, {}
    for other in symbols:
        if other == symbol:
            continue
        words = set(meaning(other))
        matcher.set_seq1(spelling(other))
        spelt = matcher.ratio() if matcher.quick_ratio() >= 0.6 else 0
        shared = len(own & words) / len(own | words)
        score = max(spelt if spelt >= 0.6 else 0, 0.5 + shared / 2 if shared >= 0.25 else 0)
        fits = (other.kind, other.arity) == (symbol.kind, symbol.arity)
        if score:
            scores[other] = score + 0.1 * fits
        elif fits:
            remote[other] = matcher.quick_ratio()
    best = scores or remote
    return sorted(best, key=lambda other: -best[other])[:count]


class _Contrasts:
    """The pairs of names that the writer keeps apart."""

    def __init__(
        self, formulas: Sequence[Formula], refused: Collection[tuple[str, str]], prefer: set[Symbol]
    ) -> None:
        self._formulas = formulas
        self._prefer = prefer
        self._refused = {frozenset((a.casefold(), b.casefold())) for a, b in refused}
        self._uses: dict[Symbol, set[int]] = defaultdict(set)
        self._facts: dict[Symbol, set[tuple[Hashable, bool]]] = defaultdict(set)
        for index, formula in enumerate(formulas):
            for symbol in signature(formula):
                self._uses[symbol].add(index)
            for part in conjuncts(formula):
                atom = part.body if isinstance(part, Not) else part
                if isinstance(atom, Atom):
                    symbol = Symbol("predicate", atom.name, len(atom.arguments))
                    self._facts[symbol].add((atom.arguments, atom is part))

    def forbid(self, a: Symbol, b: Symbol, certain: bool) -> bool:
        if frozenset((a.name.casefold(), b.name.casefold())) in self._refused:
            return True
        if a.name.casefold() == b.name.casefold():
            return False
        if is_state_and_act(a, b):
            return True
        together = self._uses[a] & self._uses[b]
        if certain:
            return any(_opposes(self._formulas[index], a, b) for index in together)
        if together:
            return True
        if (a in self._prefer) != (b in self._prefer):  # a claim may well deny a premise
            return False
        return any((terms, not holds) in self._facts[b] for terms, holds in self._facts[a])


def _opposes(formula: Formula, a: Symbol, b: Symbol) -> bool:
    """Whether the formula has something like `a ≠ b`, `A(x) ∧ ¬B(x)` or `A(x) ⊕ B(x)`."""
    for node in walk(formula):
        parts = list(children(node))
        if isinstance(node, Implies):
            parts = [*conjuncts(node.premise), *conjuncts(node.conclusion)]
        if isinstance(node, Xor | Comparison) and {*map(symbol_of, parts)} == {a, b}:
            return True
        said = {(symbol_of(part), children(part)) for part in parts}
        for denied in (part.body for part in parts if isinstance(part, Not)):
            name = symbol_of(denied)
            if name in (a, b) and (b if name == a else a, children(denied)) in said:
                return True
    return False


class _Groups:
    """Symbols that are merged so far. Two groups join only if no pair across them is forbidden."""

    def __init__(self, symbols: Sequence[Symbol], contrasts: _Contrasts) -> None:
        self._rank = {symbol: rank for rank, symbol in enumerate(symbols)}
        self._contrasts = contrasts
        self._group = {symbol: [symbol] for symbol in symbols}
        self._merges: dict[Symbol, Merge] = {}

    def heads(self) -> list[Symbol]:
        return [symbol for symbol, group in self._group.items() if group[0] == symbol]

    def join(self, a: Symbol, b: Symbol, reason: str, certain: bool) -> bool:
        first, second = sorted((self._group[a], self._group[b]), key=lambda g: self._rank[g[0]])
        if first is second:
            return True
        if any(self._contrasts.forbid(x, y, certain) for x, y in product(first, second)):
            return False
        for symbol in second:
            self._merges[symbol] = Merge(symbol, first[0].name, reason, certain)
            self._group[symbol] = first
        first += second
        return True

    def merges(self) -> list[Merge]:
        return sorted(self._merges.values(), key=lambda merge: self._rank[merge.symbol])
