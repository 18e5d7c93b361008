"""A seeded generator of English/formula pairs in the naming convention, for training only."""

from __future__ import annotations

from random import Random

from code4logic.logic.formula import And, Formula, Implies, Or, conjuncts
from code4logic.logic.walk import walk
from code4logic.tune.generator import policy, textbook, traits, worlds
from code4logic.tune.generator.draw import Draw
from code4logic.tune.generator.meaning import capital

__all__ = ["generate"]

_MAX_WORDS = 28
_FAMILIES = (
    (textbook.CONSTRUCTIONS, 16),
    (worlds.CONSTRUCTIONS, 32),
    (traits.CONSTRUCTIONS, 42),
    (policy.CONSTRUCTIONS, 10),
)


def generate(count: int, seed: int) -> list[tuple[str, Formula]]:
    """`count` different sentences, each with its closed formula. The seed fixes the result."""
    random = Random(seed)
    makers = [maker for family, _ in _FAMILIES for maker in family]
    weights = [share * weight for family, share in _FAMILIES for weight in family.values()]
    pairs: dict[str, Formula] = {}
    while len(pairs) < count:
        text, formula = random.choices(makers, weights)[0](Draw(random))
        if len(text.split()) <= _MAX_WORDS and not _repeats_itself(formula):
            pairs.setdefault(capital(text) + ".", formula)
    return list(pairs.items())


def _repeats_itself(formula: Formula) -> bool:
    for node in walk(formula):
        if isinstance(node, And | Or) and len(set(node.parts)) < len(node.parts):
            return True
        if isinstance(node, Implies) and node.conclusion in conjuncts(node.premise):
            return True
    return False
