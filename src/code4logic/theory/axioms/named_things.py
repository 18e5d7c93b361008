"""The kind of a thing that the text names only by its label or its description."""

from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile

from code4logic.doubts.base import Doubt, quoted
from code4logic.doubts.theory import DroppedModifier
from code4logic.english.cues import Cue
from code4logic.english.sentence import analyse
from code4logic.english.word_classes import word_class
from code4logic.logic.formula import Atom, Constant, Function, Term
from code4logic.logic.names import lower_words
from code4logic.logic.walk import Symbol, walk
from code4logic.reason.evidence.results import Premise

_Words = tuple[str, ...]
_NOT_QUITE = frozenset(
    """alleged artificial counterfeit fake false former future imaginary possible potential
    previous prospective supposed suspected virtual""".split()  # noqa: SIM905
)


def naming_axioms(
    statements: Collection[Premise], symbols: Collection[Symbol], new: Collection[Symbol]
) -> Iterator[tuple[Premise, Doubt | None]]:
    """That Room 12 is a room, the old crow a crow, and Bo's van a van. Mr Baker is no baker.

    A forged passport is no passport, so an axiom that drops a modifier has a doubt.
    """
    if not new:
        return
    new = set(new)
    classes = {lower_words(s.name): s for s in symbols if (s.kind, s.arity) == ("predicate", 1)}
    described: set[_Words] | None = None
    for thing in symbols:
        if thing.kind != "constant" or not (words := lower_words(thing.name)):
            continue
        labelled = words[-1].isdigit() or len(words[-1]) == 1
        for name in [words[:-1]] if labelled else _parts(words):
            if not (kind := classes.get(name)) or not new & {thing, kind}:
                continue
            if not labelled:
                described = _descriptions(statements) if described is None else described
                if words not in described or word_class(words[-1]) == "adjective":
                    continue
            dropped = words[: -len(name)] if name == words[-len(name) :] else ()
            doubt = (
                DroppedModifier.about(thing.name, kind.name, quoted(dropped)) if dropped else None
            )
            yield _is(Constant(thing.name), kind), doubt
    owned = {s.name: s for s in symbols if s.kind == "function" and lower_words(s.name) in classes}
    for term in _possessions(statements if owned else (), owned):
        kind = classes[lower_words(term.name)]
        if new & {kind, owned[term.name], Symbol("constant", str(term.arguments[0]), 0)}:
            yield _is(term, kind), None


def _parts(words: _Words) -> list[_Words]:
    """A description whole, and apart as its adjectives and its noun."""
    adjectives = list(takewhile(lambda word: word_class(word) == "adjective", words[:-1]))
    if not adjectives or _NOT_QUITE.intersection(words):
        return [words]
    return [words, *((word,) for word in adjectives), words[len(adjectives) :]]


def _descriptions(statements: Iterable[Premise]) -> set[_Words]:
    """The first few words in lower case after each "the", "this" or "my"."""
    found = set()
    for sentence in (analyse(statement.text) for statement in statements):
        for cue in sentence.cues(Cue.DESCRIPTION):
            start = sentence.place(cue.end)
            said = (word.text for word in sentence.words[start : start + 4])
            words = tuple(takewhile(str.islower, said))
            found |= {words[: end + 1] for end in range(len(words))}
    return found


def _possessions(statements: Iterable[Premise], names: Collection[str]) -> list[Function]:
    """Terms such as `van(bo)` that stand for a thing, and not for a number."""
    things = (
        term
        for statement in statements
        for node in walk(statement.formula)
        if isinstance(node, Atom | Function)
        for term in node.arguments
        if isinstance(term, Function) and term.name in names
    )
    return [t for t in dict.fromkeys(things) if [type(a) for a in t.arguments] == [Constant]]


def _is(thing: Term, kind: Symbol) -> Premise:
    return Premise(Atom(kind.name, (thing,)), "A thing is what it is called.")
