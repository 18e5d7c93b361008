"""The pairs of a training run, in the order that the model sees them."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from code4logic.english.morphology import content_lemmas
from code4logic.english.sentence import analyse
from code4logic.logic.walk import Symbol, signature
from code4logic.translate.checks.alignment import Alignment
from code4logic.translate.checks.names import added_words
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.results import Context
from code4logic.tune.generator import generate

KEPT_BACK = 120
SHARE_WITH_NAMES = 0.3
_MODALS = ("Must", "May", "Can")


def split(
    pairs: Sequence[Demonstration], seed: int
) -> tuple[list[Demonstration], list[Demonstration]]:
    """Pairs to train on, and a twentieth at most to measure the loss on."""
    shuffled = random.Random(seed).sample(pairs, len(pairs))
    kept = min(KEPT_BACK, len(pairs) // 20)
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
    written: Sequence[Demonstration], epochs: float, generated: int, seed: int
) -> list[Demonstration]:
    """Written pairs `epochs` times over, with each generated pair once among them.

    Some get the context that a document would give them, which the model must learn to use
    where it helps and to pass over where it does not.
    """
    chance = random.Random(seed)
    count = max(1, round(len(written) * epochs))
    passes = [p for _ in range(int(epochs) + 1) for p in chance.sample(written, len(written))]
    made = [Demonstration(text, str(formula)) for text, formula in generate(generated, seed)]
    placed = [(i / count, pair) for i, pair in enumerate(passes[:count])]
    placed += [(chance.random(), pair) for pair in made]
    pairs = [pair for _, pair in sorted(placed, key=lambda entry: entry[0])]

    by_lemma: defaultdict[str, list[Symbol]] = defaultdict(list)
    for symbol in signature(*(pair.formula for pair in pairs if pair.formula)):
        for word in content_lemmas(symbol.name):
            by_lemma[word].append(symbol)
    for i, pair in enumerate(pairs):
        if pair.formula and not pair.names and chance.random() < SHARE_WITH_NAMES:
            pairs[i] = replace(pair, names=_names(pair, by_lemma, chance))
        if (
            pair.formula
            and not pair.before
            and analyse(pair.text).refers_back
            and chance.random() < 0.5
        ):
            pairs[i] = replace(pairs[i], before=min(chance.choices(pairs, k=4), key=_length).text)
    return pairs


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
