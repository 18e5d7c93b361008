"""What a model is told of a document so far: its last pieces, and the symbols that it may need."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from code4logic.english.measures import MEASURE_OF
from code4logic.english.morphology import forms, is_content, lemma
from code4logic.english.readback.glosses import default_entry
from code4logic.english.sentence import analyse
from code4logic.english.words import FUNCTION_WORDS, words
from code4logic.ingest.outline import from_inline
from code4logic.logic.names import split_words
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol, signature
from code4logic.program.phrases import parameters_of, to_phrased
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.requirements import role_of
from code4logic.translate.results import Context, Translation
from code4logic.translate.transcript import Kind, Turn, followed

MAX_SYMBOLS = 8
_MAX_CANDIDATES = 200  # for each word, the latest symbols: work does not grow with the document

_MAX_SHOWN = 30
_PADDING = frozenset({"time", "count", "allow", "date", "year"})


class SymbolIndex:
    """An index from words to symbols. One over a `base` adds to it without changing it."""

    def __init__(self, base: "SymbolIndex | None" = None) -> None:
        self._base = base
        self._sizes: dict[Symbol, int] = {}
        self._index: dict[str, list[tuple[Symbol, str]]] = defaultdict(list)
        self._phrases: ChainMap[Symbol, Entry] = base._phrases.new_child() if base else ChainMap()
        self._earlier: tuple[Turn, ...] = base._earlier if base else ()
        self.in_document: bool = bool(base and base.in_document)

    @classmethod
    def of(cls, document: Document) -> "SymbolIndex":
        """For the facts and claims beside a document. Only a short one is shown whole."""
        index = cls()
        index.know(document.vocabulary)
        for statement in document.added:
            index.add(statement)
        for statement in document.statements[:_MAX_SHOWN]:
            index.follow(statement)
        for statement in document.statements[_MAX_SHOWN:]:
            index.add(statement)
        if len(document.statements) > _MAX_SHOWN:
            index._earlier = ()
        index.in_document = index.has_phrases
        return index

    @property
    def has_phrases(self) -> bool:
        """Whether nearly all its predicates and measures are, as in a document of rules."""
        own = [symbol in self._phrases for symbol in self._sizes if symbol.kind != "constant"]
        return 3 * sum(own) > 2 * len(own) if own else bool(self._base and self._base.has_phrases)

    def know(self, vocabulary: Vocabulary) -> None:
        """Glosses that say more than their names are phrases, and so are all where many do."""
        said = [e for e in vocabulary.entries if _is_phrase(e)]
        own = [entry for entry in said if entry.gloss != default_entry(entry.symbol).gloss]
        self._phrases.update((e.symbol, e) for e in (said if 3 * len(own) >= len(said) else own))

    def follow(self, piece: Piece) -> None:
        """Adds the next piece. A list or a cell is known only by its symbols."""
        if not isinstance(piece, Statement):
            if piece.reason == "heading":
                self._earlier = followed(self._earlier, Turn("heading", piece.text))
            return
        self.add(piece)
        laid_out = from_inline(piece.text).items or (piece.rule or "").startswith("table ")
        if laid_out or not piece.english or (piece.formula is None and piece.error):
            return
        turn = Turn("sentence", piece.text, "None")
        if piece.formula is not None and not piece.ignored:
            role = role_of(piece)
            required = bool(role and role.kind == "requirement")
            program = to_phrased(piece.formula, self._phrases, required)
            turn = replace(turn, program=program, symbols=tuple(signature(piece.formula)))
        self._earlier = followed(self._earlier, turn)

    def hear(self, kind: Kind, part: Translation) -> None:
        """Adds a part of a list, as the model wrote it."""
        assert part.formula is not None
        self._phrases.update((e.symbol, e) for e in part.entries if e.symbol not in self._phrases)
        turn = Turn(kind, part.text, part.reply.strip(), tuple(signature(part.formula)))
        self._earlier = followed(self._earlier, turn)

    def add(self, statement: Statement) -> None:
        """Adds its symbols."""
        if statement.formula is None or statement.ignored:
            return
        for entry in filter(_is_phrase, statement.entries):
            self._phrases.setdefault(entry.symbol, entry)
        for symbol in signature(statement.formula):
            if symbol not in self._sizes:
                keys = _key_words(symbol, self._phrases.get(symbol))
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
        context = Context(
            tuple(dict.fromkeys(ranked))[:MAX_SYMBOLS],
            before.text if before else None,
            earlier=self._earlier,
            in_document=self.in_document,
        )
        phrases = map(self._phrases.get, dict.fromkeys((*context.symbols, *context.shown)))
        return replace(context, phrases=tuple(filter(None, phrases)))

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


def _is_phrase(entry: Entry) -> bool:
    return bool(entry.parameters) and parameters_of(entry.gloss) == entry.parameters


def _key_words(symbol: Symbol, phrase: Entry | None) -> list[str]:
    """The words by which a symbol is found: `live` for `LiveIn`, but `in` for `In`."""
    said = words(" ".join(phrase.pieces()[::2])) if phrase else split_words(symbol.name)
    every = [word for word in dict.fromkeys(map(str.lower, said)) if not (phrase and word == "s")]
    content = list(filter(is_content, every))
    if symbol.kind == "function":
        content = [word for word in content if lemma(word) not in _PADDING] or content
    return content if content or symbol.kind == "constant" else every
