"""The symbols of a document so far, and the few of them that a sentence may need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from code4logic.english.measures import MEASURE_OF
from code4logic.english.morphology import forms, is_content, lemma
from code4logic.english.sentence import analyse
from code4logic.english.words import FUNCTION_WORDS
from code4logic.logic.names import split_words
from code4logic.logic.walk import Symbol, signature
from code4logic.theory.document import Statement
from code4logic.translate.results import Context

MAX_SYMBOLS = 8
_MAX_CANDIDATES = 200  # for each word, the latest symbols: work does not grow with the document

_PADDING = frozenset({"time", "count", "allow", "date", "year"})


class SymbolIndex:
    """An index from words to symbols. One over a `base` adds to it without changing it."""

    def __init__(self, base: "SymbolIndex | None" = None) -> None:
        self._base = base
        self._sizes: dict[Symbol, int] = {}
        self._index: dict[str, list[tuple[Symbol, str]]] = defaultdict(list)

    def add(self, statement: Statement) -> None:
        if statement.formula is None or statement.ignored:
            return
        for symbol in signature(statement.formula):
            if symbol not in self._sizes:
                keys = _key_words(symbol)
                self._sizes[symbol] = len(keys)
                for word in keys:
                    for form in _forms(word):
                        self._index[form].append((symbol, word))

    def context(self, text: str, before: Statement | None) -> Context:
        """The symbols whose words the sentence has most of, and those that a pronoun may mean."""
        sentence = analyse(text)
        said = dict.fromkeys(form for word in sentence.lower for form in _forms(word))
        if any(not number.in_words for number in sentence.numbers):
            said |= dict.fromkeys(MEASURE_OF[word] for word in list(said) if word in MEASURE_OF)
        shares: dict[Symbol, tuple[float, int]] = {}
        for symbol, share, count in self._shares(said):
            shares.setdefault(symbol, (share, count))
        # Room 12 is no help with Room 14, nor one word in four of a long name.
        ranked = [
            symbol
            for symbol in sorted(shares, key=shares.__getitem__, reverse=True)
            if shares[symbol][0] > 0.5
            or (shares[symbol] >= (0.5, 1) and not any(map(str.isdigit, symbol.name)))
        ]
        if before and before.formula is not None and sentence.refers_back:
            whole = [symbol for symbol in ranked if shares[symbol][0] == 1]
            ranked = [*whole[: MAX_SYMBOLS // 2], *signature(before.formula), *ranked]
        return Context(tuple(dict.fromkeys(ranked))[:MAX_SYMBOLS], before.text if before else None)

    def _shares(self, said: Iterable[str]) -> Iterator[tuple[Symbol, float, int]]:
        """Each symbol with the share of its words that are said, and how many have content."""
        shared: dict[Symbol, set[str]] = defaultdict(set)
        for form in said:
            for symbol, word in islice(reversed(self._index.get(form, ())), _MAX_CANDIDATES):
                shared[symbol].add(word)
        for symbol, found in shared.items():
            yield symbol, len(found) / self._sizes[symbol], sum(map(is_content, found))
        if self._base:
            yield from self._base._shares(said)


def _forms(word: str) -> list[str]:
    """`bed` is no form of `be`."""
    if not is_content(word):
        return [lemma(word)]
    return [form for form in forms(word) if form not in FUNCTION_WORDS]


def _key_words(symbol: Symbol) -> list[str]:
    """The words by which a symbol is found: `live` for `LiveIn`, but `in` for `In`."""
    every = list(dict.fromkeys(map(str.lower, split_words(symbol.name))))
    content = list(filter(is_content, every))
    if symbol.kind == "function":
        content = [word for word in content if lemma(word) not in _PADDING] or content
    return content if content or symbol.kind == "constant" else every
