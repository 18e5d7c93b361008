"""The lessons of a training run, in the order that the model sees them."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from code4logic.english.morphology import content_lemmas
from code4logic.english.sentence import analyse
from code4logic.logic.walk import Symbol, signature
from code4logic.translate.checks.alignment import Alignment
from code4logic.translate.checks.words import added_words
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.results import Context
from code4logic.translate.transcript import Turn
from code4logic.translate.worked_documents import WorkedDocument
from code4logic.tune.generator import generate
from code4logic.tune.lessons import (
    Lesson,
    alone,
    as_met,
    asked_about,
    in_order,
    outcomes_of,
    program_of,
    under_vocabulary,
)
from code4logic.tune.runs import as_document

_Unit = TypeVar("_Unit")
Run = Sequence[Demonstration]

SHARE_WITH_NAMES = 0.3
_MODALS = ("Must", "May", "Can")


def split(units: Sequence[_Unit], most: int, seed: int) -> tuple[list[_Unit], list[_Unit]]:
    """Those to train on, and a twentieth at most to measure the loss on."""
    shuffled = random.Random(seed).sample(units, len(units))
    kept = min(most, len(units) // 20)
    return shuffled[kept:], shuffled[:kept]


def grammar_for(pairs: Sequence[Demonstration]) -> str:
    """Names are held to a sentence's words only if nine in ten of the pairs keep to them."""
    strays = [
        bool(added_words(Alignment(analyse(pair.text), pair.formula, Context(before=pair.before))))
        for pair in pairs[:: 1 + len(pairs) // 1000]
        if pair.formula and not pair.names
    ]
    return "sentence names" if strays and 10 * sum(strays) <= len(strays) else "free names"


def curriculum(
    runs: Sequence[Run],
    documents: Sequence[WorkedDocument],
    epochs: float,
    generated: int,
    seed: int,
) -> list[Lesson]:
    """All `epochs` times over, with each generated pair once among them.

    Beside documents, which are harder to learn, the runs of pairs come half as often.
    """
    chance = random.Random(seed)
    made = [Demonstration(text, str(formula)) for text, formula in generate(generated, seed)]
    teacher = _Teacher([*(pair for run in runs for pair in run), *made], documents, chance)
    taught = [
        *_spread(documents, epochs, teacher.document, chance),
        *_spread(runs, epochs / 2 if documents else epochs, teacher.run, chance),
        *_spread(list(_in_stories(made, chance)), 1, teacher.run, chance),
    ]
    return [lesson for _, lesson in sorted(taught, key=lambda placed: placed[0])]


def _spread(
    units: Sequence[_Unit],
    epochs: float,
    teach: Callable[[_Unit], Sequence[Lesson]],
    chance: random.Random,
) -> Iterator[tuple[float, Lesson]]:
    """Each lesson with its place in the run, from 0 to 1."""
    count = max(1, round(len(units) * epochs))
    passes = [unit for _ in range(int(epochs) + 1) for unit in chance.sample(units, len(units))]
    for place, unit in enumerate(passes[:count]):
        yield from (((place + chance.random()) / count, lesson) for lesson in teach(unit))


def _in_stories(made: Sequence[Demonstration], chance: random.Random) -> Iterator[Run]:
    left = iter(made)
    while story := list(islice(left, chance.choice([1, 1, 1, 4, 8, 14]))):
        yield story


class _Teacher:
    """Gives each lesson the kind of context that it might have in use."""

    def __init__(
        self,
        pairs: Sequence[Demonstration],
        documents: Sequence[WorkedDocument],
        chance: random.Random,
    ) -> None:
        self.pairs, self.chance, self.whole = pairs, chance, bool(documents)
        self.outcomes = [gloss for d in documents if d.rules for gloss in outcomes_of(d)]
        self.by_lemma: defaultdict[str, list[Symbol]] = defaultdict(list)
        for symbol in signature(*(pair.formula for pair in pairs if pair.formula)):
            for word in content_lemmas(symbol.name):
                self.by_lemma[word].append(symbol)
        self.waiting: list[Turn] = []
        """A short document, to which the next one with a heading becomes a further section."""

    def run(self, run: Run) -> list[Lesson]:
        if self.whole and len(run) > 1 and self.chance.random() < 0.7:
            return self.document(as_document(run))
        return [alone(self._in_context(pair)) for pair in run]

    def document(self, document: WorkedDocument) -> list[Lesson]:
        chance, turns = self.chance, as_met(document, self.chance)
        cuts = [n for n in range(len(turns)) if chance.random() < 0.4] * (chance.random() < 0.15)
        if not document.rules:
            return list(in_order(turns, chance.random() < 0.45 and not _has_duties(turns), cuts))
        asked = [lesson for lesson in [asked_about(document, self.outcomes, chance)] if lesson]
        if chance.random() < 0.05:
            return [*under_vocabulary(turns), *asked]
        if self.waiting and turns[0].kind == "heading":
            turns, self.waiting = [*self.waiting, *turns], []
        elif not self.waiting and len(turns) < 9 and chance.random() < 0.3:
            self.waiting = turns
            return asked
        return [*in_order(turns, True, cuts), *asked]

    def _in_context(self, pair: Demonstration) -> Demonstration:
        """The model must learn to use a context where it helps, and else to pass over it."""
        chance = self.chance
        if pair.formula and not pair.names and chance.random() < SHARE_WITH_NAMES:
            pair = replace(pair, names=_names(pair, self.by_lemma, chance))
        refers = pair.formula and not pair.before and analyse(pair.text).refers_back
        if refers and chance.random() < 0.5:
            pair = replace(pair, before=min(chance.choices(self.pairs, k=4), key=_length).text)
        return pair


def _has_duties(turns: Sequence[Turn]) -> bool:
    """In a document, such sentences would be written in phrases."""
    formulas = (program.formula for turn in turns if (program := program_of(turn)))
    return any(s.name.startswith((*_MODALS, "allowed")) for s in signature(*formulas))


def _length(pair: Demonstration) -> int:
    return len(pair.text)


def _names(
    pair: Demonstration, by_lemma: dict[str, list[Symbol]], chance: random.Random
) -> tuple[str, ...]:
    """Some of the pair's own symbols, and look-alikes that say something else."""
    assert pair.formula is not None
    own = signature(pair.formula)
    said = dict.fromkeys(content_lemmas(pair.text))
    share = chance.choice([0.4, 0.7, 1])
    names = [symbol for symbol in own if chance.random() < share]
    for word in said:
        if by_lemma.get(word) and chance.random() < 0.25:
            other = chance.choice(by_lemma[word])
            if any(lemma not in said for lemma in content_lemmas(other.name)):
                names.append(other)
    for symbol in own:
        modal = next(
            (
                m
                for m in _MODALS
                if symbol.name.removeprefix(m)[:1].isupper() and symbol.name.startswith(m)
            ),
            None,
        )
        if modal and chance.random() < 0.4:
            other_name = chance.choice(["", *_MODALS]) + symbol.name.removeprefix(modal)
            names.append(replace(symbol, name=other_name))
        elif symbol.kind == "predicate" and not modal and chance.random() < 0.04:
            names.append(replace(symbol, name=chance.choice(_MODALS) + symbol.name))
    names = list(dict.fromkeys(names))
    chance.shuffle(names)
    return tuple(str(symbol) for symbol in names[:8])
