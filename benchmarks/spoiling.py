"""How many right formulas, spoilt on purpose, the checks catch. No model is involved.

python benchmarks/spoiling.py custom benchmarks/heldout/short.jsonl benchmarks/heldout/pairs.jsonl
python benchmarks/spoiling.py folio folio_v2_validation.jsonl
python benchmarks/spoiling.py documents src/code4logic/translate/corpus/*.txt

Each formula is spoilt once in each way that applies, at a seeded place. A spoilt one counts as
caught if it gets a doubt that the right one does not, and is left out if it means the same.
A piece of a worked document is checked after the pieces before it, and spoilt in more ways.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from code4logic.english.sentence import analyse
from code4logic.english.typos import respelt
from code4logic.errors import ParseError
from code4logic.formats.datasets import read_sentences
from code4logic.ingest.pieces import Skipped
from code4logic.logic.conditionals import conditionals
from code4logic.logic.formula import And, Atom, Comparison, Formula, Implies, Node, Not, Or, conjoin
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import children, signature, symbol_of, with_children
from code4logic.program.phrases import SentenceProgram
from code4logic.reason.smt.satisfy import equivalent
from code4logic.theory.document import Statement
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.translate.checks import find_doubts
from code4logic.translate.results import Context, Translation
from code4logic.translate.transcript import EXCEPTED, ITEMS
from code4logic.translate.worked_documents import WorkedDocument, read_documents
from code4logic.tune.lessons import program_of

Spoiler = Callable[[Node], Node | None]

TURNED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}
MARKS = signature(ITEMS, EXCEPTED)


def turn_bound(node: Node) -> Node | None:
    ordered = isinstance(node, Comparison) and node.operator in TURNED
    return replace(node, operator=TURNED[node.operator]) if ordered else None


def swap_arguments(node: Node) -> Node | None:
    if not isinstance(node, Atom) or len(set(node.arguments[:2])) < 2:
        return None
    return replace(node, arguments=(*node.arguments[1::-1], *node.arguments[2:]))


def drop_condition(node: Node) -> Node | None:
    if not (isinstance(node, Implies) and isinstance(node.premise, And)):
        return None
    parts = list(node.premise.parts)
    parts.remove(random.Random(str(node)).choice([part for part in parts if part != ITEMS]))
    return replace(node, premise=conjoin(parts))


def reuse_wrongly(context: Context, node: Node) -> Node | None:
    if not isinstance(node, Atom) or (own := symbol_of(node)) in MARKS:
        return None
    others = [s for s in context.shown if s == replace(own, name=s.name) and s not in (own, *MARKS)]
    return replace(node, name=random.Random(str(node)).choice(others).name) if others else None


SPOILERS: dict[str, Spoiler] = {
    "a bound turned round": turn_bound,
    "∧ for ∨": lambda node: And(node.parts) if isinstance(node, Or) else None,
    "∨ for ∧": lambda node: Or(node.parts) if isinstance(node, And) else None,
    "arguments swapped": swap_arguments,
    "a ¬ dropped": lambda node: node.body if isinstance(node, Not) else None,
}


def spoilers_in(context: Context) -> dict[str, Spoiler]:
    return SPOILERS | {
        "a ¬ added": lambda node: Not(node) if isinstance(node, Atom) else None,
        "direction swapped": lambda node: (
            Implies(node.conclusion, node.premise) if isinstance(node, Implies) else None
        ),
        "a condition dropped": drop_condition,
        "a wrong symbol reused": partial(reuse_wrongly, context),
    }


def spoilt(node: Node, spoil: Spoiler) -> Iterator[Node]:
    """Every formula that differs by one such change."""
    if changed := spoil(node):
        yield changed
    parts = children(node)
    for place, part in enumerate(parts):
        for changed in spoilt(part, spoil):
            yield with_children(node, [*parts[:place], changed, *parts[place + 1 :]])


def wrong_programs(
    text: str, right: SentenceProgram, spoilers: dict[str, Spoiler]
) -> Iterator[tuple[str, SentenceProgram]]:
    """Turned round, a requirement is a grant, and a grant in phrases is a requirement."""
    for way, spoil in spoilers.items():
        if options := [one for one in spoilt(right.formula, spoil) if "¬¬" not in str(one)]:
            wrong = random.Random(f"{way} {text}").choice(options)
            if not equivalent(right.formula, wrong):
                required = right.required
                if way == "direction swapped":
                    last = [
                        c for c in conditionals(wrong)[0].conditions[-1:] if isinstance(c, Atom)
                    ]
                    phrased = len(right.entries) == len(set(signature(wrong)) - set(MARKS))
                    required = last[0].name if last and phrased and not required else None
                yield way, SentenceProgram(wrong, right.entries, required)


def trials(
    text: str,
    right: Formula | SentenceProgram,
    context: Context,
    spoilers: dict[str, Spoiler] = SPOILERS,
) -> Iterator[tuple[str, bool, Formula]]:
    """Each way of spoiling, whether it drew a doubt, and the formula. "right" is the first."""
    right = right if isinstance(right, SentenceProgram) else SentenceProgram(right)

    def doubts(program: SentenceProgram) -> dict[str, bool]:
        found = find_doubts(
            analyse(text), program.formula, context, program.entries, program.required
        )
        return {str(doubt): doubt.grave for doubt in found}

    own = doubts(right)
    yield "right", bool(own), right.formula
    if spoilers is not SPOILERS:
        yield "right, gravely", any(own.values()), right.formula
    for way, wrong in wrong_programs(text, right, spoilers):
        yield way, bool(doubts(wrong).keys() - own.keys()), wrong.formula


def pieces(document: WorkedDocument) -> Iterator[tuple[str, SentenceProgram, Context]]:
    """Each statement, lead-in and item, with what a translator would be told besides."""
    index, before = SymbolIndex(), None
    index.in_document = document.rules
    for turn in document.turns:
        if turn.kind == "heading":
            index.follow(Skipped(turn.text, 1, "heading"))
        elif not (program := program_of(turn)):
            index.follow(Statement(turn.text, ignored=True))
        elif turn.kind != "question":
            refers = turn.kind != "item" and analyse(turn.text).refers_back
            context = index.context(turn.text, before if refers else None)
            if turn.kind != "end":
                yield respelt(turn.text)[0], program, replace(context, kind=turn.kind)
            said = {"formula": program.formula, "entries": program.entries}
            index.hear(turn.kind, Translation(turn.text, reply=turn.program, **said))
            if turn.kind != "end":
                index.add(before := Statement(turn.text, **said))


def all_trials(task: str, file: str) -> Iterator[tuple[str, bool, Formula]]:
    if task == "documents":
        for document in read_documents(Path(file).read_text("utf-8")):
            for text, program, context in pieces(document):
                yield from trials(text, program, context, spoilers_in(context))
        return
    for pair in read_sentences(task, file):
        try:
            formulas = [parse(written) for written in pair.accepted[:1]]
        except ParseError:
            continue
        for formula in formulas:
            yield from trials(pair.text, formula, Context(before=pair.before))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["custom", "folio", "malls", "documents"])
    parser.add_argument("files", nargs="+")
    options = parser.parse_args()
    tried, doubted = Counter(), Counter()
    for file in options.files:
        for way, caught, _ in all_trials(options.task, file):
            tried[way] += 1
            doubted[way] += caught
    for way in ("right", "right, gravely", *spoilers_in(Context())):
        if tried[way]:
            share = doubted[way] / tried[way]
            print(f"{way:<22}{doubted[way]:>5} of {tried[way]:<5} doubted {share:.1%}")
