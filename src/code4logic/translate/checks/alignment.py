"""A formula laid against its sentence."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from code4logic.english.asides import asides, without
from code4logic.english.cues import Cue
from code4logic.english.kinship import opposite, roots
from code4logic.english.morphology import forms, is_content
from code4logic.english.sentence import Muted, Sentence, analyse
from code4logic.english.words import MODALS, Span
from code4logic.logic.formula import Amount, Date, Formula, Implies, Node, Not, Number, TimeOfDay
from code4logic.logic.names import lower_words
from code4logic.logic.vocabulary import Entry
from code4logic.logic.walk import Symbol, children, signature, symbol_of, walk
from code4logic.translate.results import Context
from code4logic.translate.transcript import MARKS, Turn

_N = TypeVar("_N")

_REACH = 5


class Alignment:
    """The checks read `sentence`, which is what the formula's logic has to account for.

    That lacks the asides that the formula leaves out. The logical words that a phrase has copied
    are muted in it, and so are those that a lead-in leaves to its items.
    """

    def __init__(
        self,
        sentence: Sentence,
        formula: Formula,
        context: Context = Context(),
        entries: Sequence[Entry] = (),
        required: str | None = None,
    ) -> None:
        self.whole, self.formula, self.context, self.required = sentence, formula, context, required
        self.before = analyse(context.before or "")
        self.nodes = list(walk(formula))
        self.symbols = [symbol for symbol in signature(formula) if symbol not in MARKS]
        given = {entry.symbol: entry for entry in (*context.phrases, *entries)}
        self.phrases = {symbol: given[symbol] for symbol in self.symbols if symbol in given}
        self.reused = {*context.symbols, *context.shown}.intersection(self.symbols)
        self.words = {symbol: self._words(symbol) for symbol in self.symbols}
        """Those of each symbol's gloss or name, in lower case."""
        self._places: dict[int, set[int]] = {}
        claimed = context.new_names and not context.optional  # with less, it is proved too easily
        spare = asides(sentence.text, remarks=not claimed)
        self.sentence = without(sentence, filter(self._is_left_out, spare))
        self.found = {symbol: list(self._found(symbol)) for symbol in self.symbols}
        """For each word of a symbol, its places in the sentence."""
        self.muted = self._copied() | self.left_to_items
        if self.muted:
            self.sentence = Muted(self.sentence, self.muted)

    def all(self, kind: type[_N]) -> list[_N]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def has(self, *kinds: type) -> bool:
        return any(isinstance(node, kinds) for node in self.nodes)

    @cached_property
    def name_words(self) -> set[str]:
        return {word for own in self.words.values() for word in own}

    @cached_property
    def coined_words(self) -> set[str]:
        """Those of the symbols that are no phrases."""
        return {word for s in self.symbols if s not in self.phrases for word in self.words[s]}

    @cached_property
    def denied(self) -> set[int]:
        """The ids of the nodes that stand under a ¬."""
        return {id(inner) for node in self.all(Not) for inner in walk(node.body)}

    @cached_property
    def assumed(self) -> set[int]:
        """The ids of the nodes that stand in a condition."""
        return {id(inner) for node in self.all(Implies) for inner in walk(node.premise)}

    @cached_property
    def outcomes(self) -> set[Symbol]:
        """The phrases that a rule concludes, or sets a requirement for."""
        if self.required:
            return {symbol for symbol in self.symbols if symbol.name == self.required}
        if self.context.kind == "item" or not self.context.in_document:
            return set()
        concluded = (symbol_of(node) for node in self.nodes if id(node) not in self.assumed)
        return {symbol for symbol in concluded if symbol and symbol in self.phrases}

    @cached_property
    def leads(self) -> list[Turn]:
        """The lead-ins that an item or an inner list stands under, the nearest last."""
        leads: list[Turn] = []
        for turn in self.context.earlier if self.context.kind in ("item", "lead") else ():
            if turn.kind != "item":
                leads = [*leads, turn] if turn.kind == "lead" else leads[:-1] * (turn.kind == "end")
        return leads

    @cached_property
    def left_to_items(self) -> set[int]:
        """The places of a lead-in's words for its list, or of those that its items go on from."""
        if self.context.kind != "lead":
            return set()
        sentence = self.sentence
        if pointers := sentence.cues(Cue.LIST):
            start, end = map(sentence.place, (pointers[-1].start, pointers[-1].end))
            return set(range(start + (sentence.lower[start] in ("none", "neither")), end))
        end = sentence.place(len(sentence.text.partition("...")[0]))
        used = self.places(self.formula)
        open_end = takewhile(
            lambda at: at not in used and sentence.lower[at] not in ("if", "unless", "and"),
            reversed(range(end)),
        )
        modal = max((at for at in range(end) if sentence.lower[at] in MODALS), default=0)
        return {at for at in open_end if at >= modal}

    def places(self, node: Node) -> set[int]:
        """The numbers of the words that a part of the formula may come from."""
        if id(node) not in self._places:
            self._places[id(node)] = self.own_places(node).union(*map(self.places, children(node)))
        return self._places[id(node)]

    def own_places(self, node: Node) -> set[int]:
        """As `places`, for the node's own name or number alone."""
        sentence = self.sentence
        if isinstance(node, TimeOfDay):
            hours = {node.value.seconds // 3600, node.value.seconds // 3600 % 12}
            return {sentence.place(n.span.start) for n in sentence.numbers if hours & n.pieces}
        if isinstance(node, Number | Amount | Date):
            value = node.value.year if isinstance(node, Date) else abs(node.value)
            said = (n for n in sentence.numbers if value in n.values | n.pieces)
            return {sentence.place(number.span.start) for number in said}
        symbol = symbol_of(node)
        return self.symbol_places(symbol) if symbol in self.words else set()

    def symbol_places(self, symbol: Symbol) -> set[int]:
        own = list(zip(self.words[symbol], self.found[symbol], strict=True))
        content = [at for word, at in own if is_content(word)] or [at for _, at in own[-1:]]
        return set().union(*content)

    def word_places(self, word: str) -> set[int]:
        return {place for form in forms(word) for place in self.sentence.places.get(form, ())}

    def is_loose(self, symbol: Symbol) -> bool:
        """Whether its words may be derived from the sentence's, and not just inflected."""
        return symbol in self.phrases or symbol in self.reused

    def _words(self, symbol: Symbol) -> tuple[str, ...]:
        if not (entry := self.phrases.get(symbol)):
            return lower_words(symbol.name)
        return tuple(word for word in analyse(entry.gloss).lower if word not in entry.parameters)

    def _is_left_out(self, aside: Span) -> bool:
        """It is not, if the formula has half of the words that stand nowhere else."""
        inside, outside = set[str](), set[str]()
        for word, span in zip(self.whole.lower, self.whole.words, strict=True):
            (inside if aside.covers(span) else outside).add(word)
        elsewhere = {root for word in outside for root in roots(word)}
        own = [word for word in inside if is_content(word) and elsewhere.isdisjoint(roots(word))]
        named = {root for word in self.name_words for root in roots(word)}
        values = {node.value for node in self.nodes if isinstance(node, Number | Amount)}
        values |= {node.value.year for node in self.all(Date)}  # type: ignore[misc]
        values -= {n.value for n in self.whole.numbers if not aside.covers(n.span)}
        if any(n.value in values for n in self.whole.numbers):
            return False
        used = [w for w in own if opposite(w) in self.name_words or not named.isdisjoint(roots(w))]
        return 2 * len(used) < (len(own) or 1)

    def _found(self, symbol: Symbol) -> Iterator[set[int]]:
        """Of the places of a phrase's word, those where most of its neighbours stand too."""
        options = list(map(self.word_places, self.words[symbol]))
        if self.is_loose(symbol):
            options = [
                found or {at for at, said in enumerate(self.sentence.lower) if own & roots(said)}
                for found, own in zip(options, map(roots, self.words[symbol]), strict=True)
            ]
        if symbol not in self.phrases:
            yield from options
            return
        for number, found in enumerate(options):
            runs = {at: _run(options, number, at) for at in found}
            longest = max(runs.values(), default=0)
            yield {at for at in found if runs[at] == longest}

    def _copied(self) -> set[int]:
        """A small word that has none of its neighbours beside it may be there by chance."""
        return {
            at
            for symbol in self.phrases
            for number, found in enumerate(self.found[symbol])
            for at in found
            if is_content(self.words[symbol][number]) or _run(self.found[symbol], number, at)
        }


def _run(options: Sequence[set[int]], number: int, at: int) -> int:
    """How many of the words around one of a phrase stand in the same way around this place."""

    def fits(step: int) -> bool:
        return 0 <= number + step < len(options) and at + step in options[number + step]

    return sum(1 for way in (1, -1) for _ in takewhile(fits, range(way, way * _REACH, way)))
