"""Finding the fact that a question asks about, from the theory's own words and with no model."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, product

from code4logic.decide.policy.rules import Policy
from code4logic.decide.policy.solving import applied
from code4logic.english.morphology import is_content
from code4logic.english.questions import SPEAKER, gist, truth_of
from code4logic.english.readback.questions import as_phrase, as_question
from code4logic.english.sentence import analyse
from code4logic.errors import InputError, ParseError
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.syntax.parser import parse_term
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import Symbol, signature, symbol_of

_MOST_TRIED = 2_000


class Wordings:
    def __init__(self, policy: Policy, vocabulary: Vocabulary) -> None:
        self._policy, self._vocabulary = policy, vocabulary

    @cached_property
    def _words(self) -> dict[Symbol, list[str]]:
        """For each symbol but the names, the words with content of the question for it."""
        found = {}
        for symbol in dict.fromkeys([*self._policy.symbols, *self._vocabulary.by_symbol]):
            node = applied(symbol, [f.Constant("you")] * symbol.arity)
            if not self._policy.is_name(node):
                said = [*gist(as_question(node, self._vocabulary))]
                found[symbol] = [word for word in said if is_content(word)]
        return found

    @cached_property
    def _names(self) -> dict[str, list[f.Constant]]:
        """The theory's names, by their first word."""
        found: dict[str, list[f.Constant]] = defaultdict(list)
        for node in (f.Constant(s.name) for s in self._policy.symbols if s.kind == "constant"):
            for word in gist(as_phrase(node, self._vocabulary))[:1]:
                found[word] += [node] * self._policy.is_name(node)
        return found

    def exactly(self, question: str, known: Sequence[f.Constant]) -> f.Node | None:
        """The fact for which `ask` would put this very question. `known` are the case's names."""
        wanted = gist(question)
        near = (symbol for symbol, own in self._words.items() if set(own) <= set(wanted))
        people = self._mentioned(question, known)
        nodes = (applied(s, row) for s in near for row in product(people, repeat=s.arity))
        tried = islice(nodes, _MOST_TRIED)
        return next((n for n in tried if gist(as_question(n, self._vocabulary)) == wanted), None)

    def _mentioned(self, question: str, known: Sequence[f.Constant]) -> list[f.Constant]:
        return list(dict.fromkeys(self._mentions(question, known)))

    def _mentions(self, question: str, known: Sequence[f.Constant]) -> Iterator[f.Constant]:
        sentence = analyse(question)
        for place, word in enumerate(sentence.lower):
            own = [name for name in known if lower_words(name.name)[:1] == (word,)]
            if word in SPEAKER or word in ("my", "your"):
                yield next(
                    (name for name in known if name.name.lower() in SPEAKER), f.Constant("i")
                )
            elif own or self._names.get(word):
                yield from (*own, *self._names.get(word, ()))
            elif place and sentence.words[place].text.istitle():
                yield f.Constant(word)

    def reply(self, node: f.Node, question: str, answer: str) -> f.Formula:
        """What an answer says of the fact that was asked for. Raises `InputError`."""
        if isinstance(node, f.Formula):
            if (truth := truth_of(answer)) is None:
                raise InputError(f"{question!r} takes yes or no for an answer, not {answer!r}")
            return node if truth else f.Not(node)
        if (value := next(iter(self._values(node, answer.strip(" .!"))), None)) is None:
            raise InputError(f"{answer!r} is not understood as an answer to {question!r}")
        return f.Comparison("=", node, value)

    def _values(self, term: f.Term, answer: str) -> Iterable[f.Term]:
        entry = self._vocabulary.by_symbol.get(symbol) if (symbol := symbol_of(term)) else None
        if self._policy.sorts.term(term, {}) == "thing" and (not entry or entry.result == "thing"):
            words = gist(answer)
            name = "".join([*words[:1], *map(str.capitalize, words[1:])])
            listed = entry.values if entry and entry.values else [name] * bool(name)
            return [f.Constant(v) for v in listed if "".join(gist(v)) == "".join(words)]
        with suppress(ParseError):
            if not signature(value := parse_term(answer)):
                return [value]
        sentence = analyse(answer)
        if len(sentence.quantities) != 1 or sentence.bounds or sentence.negations:
            return []
        (amount,) = sentence.quantities
        if re.search(r"\d,\d\d?\b", answer) or (
            not amount.unit and re.search(r"\d[^\W\d]", answer)
        ):
            return []  # a decimal comma, or an ending such as the k of 2k
        with suppress(ParseError):
            return [parse_term(f"{amount.value} {amount.unit or ''}")]
        return []
