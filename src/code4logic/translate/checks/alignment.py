"""A formula laid against its sentence."""

from functools import cached_property
from typing import TypeVar

from code4logic.english.morphology import forms, is_content
from code4logic.english.sentence import Sentence, analyse
from code4logic.logic.formula import (
    Amount,
    Atom,
    Constant,
    Date,
    Formula,
    Function,
    Implies,
    Node,
    Not,
    Number,
)
from code4logic.logic.names import lower_words
from code4logic.logic.walk import children, signature, walk
from code4logic.translate.results import Context

_N = TypeVar("_N")


class Alignment:
    def __init__(self, sentence: Sentence, formula: Formula, context: Context = Context()) -> None:
        self.sentence, self.formula, self.context = sentence, formula, context
        self.before = analyse(context.before or "")
        self.nodes = list(walk(formula))
        self.symbols = signature(formula)
        self._places: dict[int, set[int]] = {}

    def all(self, kind: type[_N]) -> list[_N]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def has(self, *kinds: type) -> bool:
        return any(isinstance(node, kinds) for node in self.nodes)

    @cached_property
    def name_words(self) -> set[str]:
        return {word for symbol in self.symbols for word in lower_words(symbol.name)}

    @cached_property
    def denied(self) -> set[int]:
        """The ids of the nodes that stand under a ¬."""
        return {id(inner) for node in self.all(Not) for inner in walk(node.body)}

    @cached_property
    def assumed(self) -> set[int]:
        """The ids of the nodes that stand in a condition."""
        return {id(inner) for node in self.all(Implies) for inner in walk(node.premise)}

    def places(self, node: Node) -> set[int]:
        """The numbers of the words that a part of the formula may come from."""
        if id(node) not in self._places:
            self._places[id(node)] = self.own_places(node).union(*map(self.places, children(node)))
        return self._places[id(node)]

    def own_places(self, node: Node) -> set[int]:
        """As `places`, for the node's own name or number alone."""
        sentence = self.sentence
        if isinstance(node, Number | Amount | Date):
            value = node.value.year if isinstance(node, Date) else abs(node.value)
            said = (n for n in sentence.numbers if value in n.values | n.pieces)
            return {sentence.place(number.span.start) for number in said}
        if not isinstance(node, Atom | Function | Constant):
            return set()
        words = lower_words(node.name)
        content = [word for word in words if is_content(word)] or words[-1:]
        return {place for word in content for place in self.word_places(word)}

    def word_places(self, word: str) -> set[int]:
        return {place for form in forms(word) for place in self.sentence.places.get(form, ())}
