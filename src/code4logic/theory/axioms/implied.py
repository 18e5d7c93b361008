"""What English takes for granted, as premises that a proof shows like any other."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from code4logic.doubts.base import Doubt
from code4logic.doubts.theory import ObjectAsThing, StateAsResult
from code4logic.english.morphology import participle_of
from code4logic.english.words import MODALS
from code4logic.logic.formula import (
    Atom,
    Comparison,
    Constant,
    Exists,
    Formula,
    Implies,
    Not,
    Term,
    Variable,
    conjoin,
)
from code4logic.logic.names import lower_words
from code4logic.logic.walk import Symbol, close
from code4logic.reason.evidence.results import Premise
from code4logic.settings import Logic

_Index = dict[tuple[str, tuple[str, ...], int], Symbol]
_Axiom = tuple[Premise, Doubt | None]
_MAX_WORDS = 12
_UNSPECIFIC = ("must", "should", "need", "want")


def implied_axioms(
    symbols: Collection[Symbol], new: Collection[Symbol], logic: Logic
) -> Iterator[_Axiom]:
    """The axioms over `symbols` that need one of the `new` ones, each with its doubt if any."""
    if not new:
        return
    new = set(new)
    index: _Index = {(s.kind, lower_words(s.name), s.arity): s for s in symbols}
    _add_passives(index, new)
    for (kind, words, arity), symbol in index.items():
        if kind != "predicate" or not 0 < len(words) <= _MAX_WORDS:
            continue
        may = index.get((kind, ("may", *words[1:]), arity)) if words[0] == "must" else None
        if may and new & {symbol, may}:
            duty, right = _atom(symbol), _atom(may)
            yield _rule(duty, right, "What must be done may be done."), None
            if logic == "forward":
                yield _rule(Not(right), Not(duty), "What may not be done need not be."), None
        yield from _voices(symbol, words, index, new)
        for cut in range(1, len(words) if arity else 0):
            if verb := index.get((kind, words[:cut], arity + 1)):
                yield from _unfolded(symbol, verb, words[cut:], index, new, logic)


def disjointness(
    groups: Sequence[Sequence[str]],
    symbols: Collection[Symbol],
    new: Collection[Symbol],
    logic: Logic,
) -> Iterator[Premise]:
    """That no two classes of a group share a member, and that its constants all differ."""
    if not groups or not new:
        return
    new = set(new)
    named: dict[str, list[Symbol]] = {}
    for symbol in symbols:
        named.setdefault(symbol.name.casefold(), []).append(symbol)
    for group in groups:
        members = dict.fromkeys(s for name in group for s in named.get(name.casefold(), ()))
        for a, b in combinations(members, 2):
            if (a.kind, a.arity) != (b.kind, b.arity) or not new & {a, b}:
                continue
            text = f"{a.name} and {b.name} are declared disjoint."
            if a.kind == "predicate":
                yield _rule(_atom(a), Not(_atom(b)), text)
                if logic == "forward":
                    yield _rule(_atom(b), Not(_atom(a)), text)
            elif a.kind == "constant" and logic == "classical":
                yield Premise(Comparison("≠", Constant(a.name), Constant(b.name)), text)


def _add_passives(index: _Index, new: set[Symbol]) -> None:
    """`SignedByNotary(x)` reaches `Sign(y, x)` through `SignedBy(x, y)`, which no one need say."""
    for (kind, words, arity), folded in list(index.items()):
        if (kind, arity) == ("predicate", 1) and "by" in words[1:-1]:
            verb = words[: words.index("by", 1) + 1]
            if participle_of(verb[-2]) and (kind, verb, 2) not in index:
                index[kind, verb, 2] = Symbol("predicate", "".join(map(str.title, verb)), 2)
                if folded in new:
                    new.add(index[kind, verb, 2])


def _voices(
    passive: Symbol, words: tuple[str, ...], index: _Index, new: set[Symbol]
) -> Iterator[_Axiom]:
    """`Sign(y, x)` against `SignedBy(x, y)` and `Signed(x)`, with or without a modal."""
    modal = words[:1] if words[0] in MODALS and words[1:2] == ("be",) else ()
    rest = words[2 * len(modal) :]
    if not rest or (passive.arity, rest[1:]) not in ((1, ()), (2, ("by",))):
        return
    x, y, done = Variable("x"), Variable("y"), _atom(passive)
    for verb in participle_of(rest[0]):
        active = index.get(("predicate", (*modal, verb), 2))
        if active and new & {passive, active}:
            does = Atom(active.name, (y, x))
            text = f"{passive.name} is the passive of {active.name}."
            state = StateAsResult.about(passive.name, active.name)
            yield _rule(does, done, text), state if passive.arity == 1 and not modal else None
            if passive.arity == 2:
                yield _rule(done, does, text), None
    by = index.get(("predicate", (*words, "by"), 2))
    if by and passive.arity == 1 and participle_of(rest[0]) and new & {passive, by}:
        yield _rule(_atom(by), done, f"{by.name} is {passive.name} with its agent."), None


def _unfolded(
    folded: Symbol,
    verb: Symbol,
    noun: tuple[str, ...],
    index: _Index,
    new: set[Symbol],
    logic: Logic,
) -> Iterator[_Axiom]:
    """`OwnDonkey(x)` against `Own(x, y) ∧ Donkey(y)`, and `LockGate(x)` against `Lock(x, gate)`."""
    short = _atom(folded)
    text = f"{folded.name} is {verb.name} with its object."
    thing = index.get(("constant", noun, 0))
    if thing and new & {folded, verb, thing}:
        long = Atom(verb.name, (*short.arguments, Constant(thing.name)))
        yield _rule(long, short, text), None
        yield _rule(short, long, text), ObjectAsThing.about(folded.name, thing)
    whole = index.get(("predicate", noun, 1))
    found = [whole] if whole else [index.get(("predicate", (word,), 1)) for word in noun]
    classes = [symbol for symbol in found if symbol]
    if len(classes) == len(found) and new & {folded, verb, *classes}:
        it = Variable(_variable(folded.arity))
        parts = [Atom(symbol.name, (it,)) for symbol in classes]
        body = conjoin([*parts, Atom(verb.name, (*short.arguments, it))])
        yield _rule(body, short, text), None
        # Who must own a donkey need not own any one in particular.
        if logic == "classical" and lower_words(verb.name)[0] not in _UNSPECIFIC:
            yield _rule(short, Exists(it.name, body), text), None


def _variable(place: int) -> str:
    return "xyzw"[place] if place < 4 else f"x{place + 1}"


def _atom(symbol: Symbol) -> Atom:
    arguments: list[Term] = [Variable(_variable(place)) for place in range(symbol.arity)]
    return Atom(symbol.name, tuple(arguments))


def _rule(condition: Formula, conclusion: Formula, text: str) -> Premise:
    return Premise(close(Implies(condition, conclusion)), text)
