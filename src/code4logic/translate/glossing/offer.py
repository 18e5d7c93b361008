"""The part of a vocabulary that one sentence may need, and the way between words and symbols."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from code4logic.english.measures import MEASURE_OF, MEASURES
from code4logic.english.morphology import forms, is_content
from code4logic.english.sentence import Sentence
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import (
    Symbol,
    children,
    rewrite,
    signature,
    symbol_of,
    walk,
    with_children,
)
from code4logic.translate.glossing.wordings import Wording, stems, wordings
from code4logic.translate.transcript import MARKS

_N = TypeVar("_N", bound=f.Node)

MAX_OFFERED = 16
MAX_LISTED = 100
"""Entries that a model which reads glosses is shown, whatever words they have."""


@dataclass(frozen=True)
class Offer:
    vocabulary: Vocabulary
    wordings: tuple[Wording, ...]
    new_names: bool
    """Individuals that the vocabulary does not list may be named."""

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """As the model writes them."""
        return tuple(signature(*(wording.written for wording in self.wordings)))

    @property
    def entries(self) -> list[Entry]:
        """All of a small fixed vocabulary, since a sentence may say the same in other words."""
        every = self.vocabulary.entries
        if self.vocabulary.fixed and len(every) <= MAX_LISTED:
            return list(every)
        meant = set(signature(*(wording.meaning for wording in self.wordings)))
        return [entry for entry in every if entry.symbol in meant]

    @property
    def numeric(self) -> bool:
        return any(wording.numeric for wording in self.wordings)

    @property
    def propositional(self) -> bool:
        """Whether it has only whole sentences, so that a quantifier would have nothing to bind."""
        meanings = [wording.meaning for wording in self.wordings]
        return bool(meanings) and all(isinstance(m, f.Atom) and not m.arguments for m in meanings)

    def may_replace(self, formula: f.Formula) -> bool:
        """Whether a formula has new names whose words are all among those of the glosses."""
        coined = [
            word for s in self.outside(formula) for word in lower_words(s.name) if is_content(word)
        ]
        known = stems(word for wording in self.wordings for word in wording.words) | stems(MEASURES)
        return bool(coined and self.wordings) and all(stems([word]) & known for word in coined)

    def in_symbols(self, formula: f.Formula) -> f.Formula:
        """From the words that the model wrote. What the domain says of all things is left out."""
        return rewrite(
            _rewritten(formula, [(w.written, w.meaning) for w in self.used(formula)]), _simpler
        )

    def in_words(self, formula: f.Formula) -> f.Formula:
        named = [w for w in _index(self.vocabulary)[0] if symbol_of(w.meaning)]
        return _rewritten(formula, [(w.meaning, w.written) for w in named])

    def outside(self, formula: f.Formula) -> list[Symbol]:
        """The symbols of a formula that the vocabulary lacks."""
        known = _index(self.vocabulary)[2]
        lacking = [
            symbol for symbol in signature(formula) if symbol not in known and symbol not in MARKS
        ]
        return [s for s in lacking if not (self.new_names and s.kind == "constant")]

    def used(self, written: f.Formula) -> list[Wording]:
        nodes = list(walk(written))
        symbols = set(signature(written))
        every = (w for w in _index(self.vocabulary)[0] if symbol_of(w.written) in symbols)
        return [w for w in every if any(_holes(w.written, node) is not None for node in nodes)]


def offer_for(vocabulary: Vocabulary, sentences: Sequence[Sentence], new_names: bool) -> Offer:
    """The entries whose words the sentences have most of."""
    every, by_stem, _ = _index(vocabulary)
    said = [word for sentence in sentences for word in sentence.lower]
    if any(sentence.numbers for sentence in sentences):
        said += [MEASURE_OF[form] for word in said for form in forms(word) if form in MEASURE_OF]
    heard = stems(said)

    hits = Counter(place for stem in heard for place in by_stem.get(stem, ()))
    likeliest = [place for place, _ in hits.most_common(20 * MAX_OFFERED)]
    ranked = sorted(likeliest, key=lambda place: (-every[place].share(heard), -hits[place], place))
    chosen = tuple(every[place] for place in sorted(ranked[:MAX_OFFERED]))
    return Offer(vocabulary, chosen, new_names or not vocabulary.lists_individuals)


@lru_cache(maxsize=8)
def _index(vocabulary: Vocabulary) -> tuple[list[Wording], Mapping[str, list[int]], set[Symbol]]:
    every = wordings(vocabulary)
    by_stem = defaultdict(list)
    for place, wording in enumerate(every):
        for stem in stems(wording.words):
            by_stem[stem].append(place)
    return every, by_stem, set(signature(*(wording.meaning for wording in every)))


def _holes(pattern: f.Node, node: f.Node) -> dict[f.Node, f.Node] | None:
    """What each variable of a pattern is in a node that fits it."""
    if symbol_of(pattern) != symbol_of(node):
        return None
    pairs = list(zip(children(pattern), children(node), strict=True))
    fits = all(isinstance(hole, f.Variable) or hole == part for hole, part in pairs)
    return dict(pairs) if fits else None


def _rewritten(node: _N, rules: Sequence[tuple[f.Node, f.Node]]) -> _N:
    for pattern, result in rules:
        if (holes := _holes(pattern, node)) is not None:
            filled: dict[f.Node, f.Node] = {
                h: _rewritten(part, rules) for h, part in holes.items() if isinstance(h, f.Variable)
            }
            return rewrite(result, lambda part: filled.get(part, part))  # type: ignore[return-value]  # noqa: B023
    return with_children(node, [_rewritten(child, rules) for child in children(node)])


def _simpler(node: f.Node) -> f.Node:
    true = f.Truth(True)
    match node:
        case f.And(parts) if true in parts:
            return f.conjoin(part for part in parts if part != true)
        case f.Implies(premise, conclusion) if premise == true:
            return conclusion
    return node
