"""The symbols of a document so far, and the few of them that a sentence may need."""

from collections import Counter
from itertools import islice

from code4logic.document.document import Statement
from code4logic.logic.lexicon import FUNCTION_WORDS, content_lemmas, name_lemmas
from code4logic.logic.walk import Symbol, signature
from code4logic.translate.query import refers_back
from code4logic.translate.results import Context

MAX_SYMBOLS = 8
_MAX_CANDIDATES = 200  # for each word, the latest symbols: work does not grow with the document

# The words that a sentence uses for a measure that it does not name.
_MEASURES = {
    "age": "old older young younger aged",
    "weight": "weigh heavy heavier light lighter kg g gram kilogram",
    "cost": "price expensive cheap",
    "amount": "worth",
    "height": "tall taller high",
    "length": "long longer",
    "width": "wide wider",
    "depth": "deep deeper",
    "speed": "fast faster",
    "temperature": "hot cold degree",
    "distance": "far",
    "duration": "last",
}
_NAMED = {word: measure for measure, words in _MEASURES.items() for word in words.split()}
_PADDING = frozenset({"time", "count", "allow", "date", "year"})


class Vocabulary:
    """An index from words to symbols. One over a `base` adds to it without changing it."""

    def __init__(self, base: "Vocabulary | None" = None) -> None:
        self._base = base
        self._words: dict[Symbol, frozenset[str]] = {}
        self._index: dict[str, list[Symbol]] = {}

    def add(self, statement: Statement) -> None:
        if statement.formula is None or statement.ignored:
            return
        for symbol in signature(statement.formula):
            if symbol not in self._words:
                words = frozenset(name_lemmas(symbol.name)) - FUNCTION_WORDS
                if symbol.kind == "function":
                    words = words - _PADDING or words
                self._words[symbol] = words
                for word in words:
                    self._index.setdefault(word, []).append(symbol)

    def context(self, text: str, before: Statement | None) -> Context:
        """The symbols whose words the sentence has most of, and those that a pronoun may mean."""
        words = dict.fromkeys(content_lemmas(text))
        if any(character.isdigit() for character in text):
            words |= dict.fromkeys(_NAMED[word] for word in list(words) if word in _NAMED)
        shares: dict[Symbol, tuple[float, int]] = {}
        layer: Vocabulary | None = self
        while layer:
            shared = Counter(
                symbol
                for word in words
                for symbol in islice(reversed(layer._index.get(word, ())), _MAX_CANDIDATES)
            )
            for symbol, count in shared.items():
                shares.setdefault(symbol, (count / len(layer._words[symbol]), count))
            layer = layer._base
        # Room 12 is no help with Room 14, nor one word in four of a long name.
        ranked = [
            symbol
            for symbol in sorted(shares, key=shares.__getitem__, reverse=True)
            if shares[symbol][0] > 0.5
            or (shares[symbol][0] == 0.5 and not any(map(str.isdigit, symbol.name)))
        ]
        if before and before.formula is not None and refers_back(text):
            whole = [symbol for symbol in ranked if shares[symbol][0] == 1]
            ranked = [*whole[: MAX_SYMBOLS // 2], *signature(before.formula), *ranked]
        return Context(tuple(dict.fromkeys(ranked))[:MAX_SYMBOLS], before.text if before else None)
