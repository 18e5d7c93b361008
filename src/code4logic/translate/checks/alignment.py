"""A formula laid against its sentence."""

from functools import cached_property
from typing import TypeVar

from code4logic.english.morphology import forms
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.words import FUNCTION_WORDS
from code4logic.logic.formula import Formula, Node
from code4logic.logic.names import lower_words
from code4logic.logic.walk import signature, walk
from code4logic.translate.results import Context

_N = TypeVar("_N")


class Alignment:
    def __init__(self, sentence: Sentence, formula: Formula, context: Context = Context()) -> None:
        self.sentence, self.formula, self.context = sentence, formula, context
        self.before = analyse(context.before or "")
        self.nodes = list(walk(formula))
        self.symbols = signature(formula)

    def all(self, kind: type[_N]) -> list[_N]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def has(self, *kinds: type) -> bool:
        return any(isinstance(node, kinds) for node in self.nodes)

    @cached_property
    def name_words(self) -> set[str]:
        return {word for symbol in self.symbols for word in lower_words(symbol.name)}

    def places(self, node: Node) -> set[int]:
        """The numbers of the words that the names in a part of the formula may come from."""
        named = {word for symbol in signature(node) for word in lower_words(symbol.name)}
        spelt = {form for word in named for form in forms(word)} - FUNCTION_WORDS
        return {place for form in spelt for place in self.sentence.places.get(form, ())}
