"""How many right formulas, spoilt on purpose, the checks catch. No model is involved.

python benchmarks/spoiling.py custom benchmarks/heldout/short.jsonl benchmarks/heldout/pairs.jsonl
python benchmarks/spoiling.py folio folio_v2_validation.jsonl

Each formula is spoilt once in each way that applies, at a seeded place. A spoilt one counts as
caught if it gets a doubt that the right one does not, and is left out if it means the same.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from code4logic.english.sentence import analyse
from code4logic.errors import ParseError
from code4logic.formats.datasets import read_sentences
from code4logic.logic.formula import And, Atom, Comparison, Formula, Node, Not, Or
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import children, with_children
from code4logic.reason.smt.satisfy import equivalent
from code4logic.translate.checks import find_doubts
from code4logic.translate.results import Context

TURNED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}


def turn_bound(node: Node) -> Node | None:
    ordered = isinstance(node, Comparison) and node.operator in TURNED
    return replace(node, operator=TURNED[node.operator]) if ordered else None


def swap_arguments(node: Node) -> Node | None:
    if not isinstance(node, Atom) or len(set(node.arguments[:2])) < 2:
        return None
    return replace(node, arguments=(*node.arguments[1::-1], *node.arguments[2:]))


SPOILERS: dict[str, Callable[[Node], Node | None]] = {
    "a bound turned round": turn_bound,
    "∧ for ∨": lambda node: And(node.parts) if isinstance(node, Or) else None,
    "∨ for ∧": lambda node: Or(node.parts) if isinstance(node, And) else None,
    "arguments swapped": swap_arguments,
    "a ¬ dropped": lambda node: node.body if isinstance(node, Not) else None,
}


def spoilt(node: Node, spoil: Callable[[Node], Node | None]) -> Iterator[Node]:
    """Every formula that differs by one such change."""
    if changed := spoil(node):
        yield changed
    parts = children(node)
    for place, part in enumerate(parts):
        for changed in spoilt(part, spoil):
            yield with_children(node, [*parts[:place], changed, *parts[place + 1 :]])


def trials(text: str, formula: Formula, context: Context) -> Iterator[tuple[str, bool, Formula]]:
    """Each way of spoiling, whether it drew a doubt, and the formula. "right" is the first."""
    sentence = analyse(text)
    own = set(map(str, find_doubts(sentence, formula, context)))
    yield "right", bool(own), formula
    for way, spoil in SPOILERS.items():
        if options := list(spoilt(formula, spoil)):
            wrong = random.Random(f"{way} {text}").choice(options)
            caught = bool(set(map(str, find_doubts(sentence, wrong, context))) - own)
            if not equivalent(formula, wrong):
                yield way, caught, wrong


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["custom", "folio", "malls"])
    parser.add_argument("files", nargs="+")
    options = parser.parse_args()
    tried, doubted = Counter(), Counter()
    for pair in (pair for file in options.files for pair in read_sentences(options.task, file)):
        try:
            formulas = [parse(written) for written in pair.accepted[:1]]
        except ParseError:
            continue
        for formula in formulas:
            for way, caught, _ in trials(pair.text, formula, Context(before=pair.before)):
                tried[way] += 1
                doubted[way] += caught
    for way in ("right", *SPOILERS):
        share = doubted[way] / (tried[way] or 1)
        print(f"{way:<22}{doubted[way]:>5} of {tried[way]:<5} doubted {share:.1%}")
