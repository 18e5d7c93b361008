"""Implications and equivalences between people's traits, in many wordings."""

from __future__ import annotations

from dataclasses import dataclass

from code4logic.logic.formula import Formula, Iff, Implies, Not
from code4logic.tune.generator.draw import Draw, Entity
from code4logic.tune.generator.meaning import (
    Example,
    Sense,
    X,
    both,
    either,
    every,
    fails,
    holds,
    some,
)


@dataclass(frozen=True, slots=True)
class _Clauses:
    finite: str
    gerund: str
    formula: Formula
    plural: bool


def _trait(d: Draw, negated: float = 0.42) -> tuple[str, Sense]:
    word = d.adjective()
    return (f"not {word}", fails(holds(word))) if d.chance(negated) else (word, holds(word))


def _traits(d: Draw, shapes: str = "111aaabon") -> tuple[str, Sense]:
    """One or two adjectives. A *not* covers only the adjective after it."""
    shape = d.pick(*shapes)
    (a, p), (b, q) = (_trait(d, 0 if shape == "n" else 0.42) for _ in range(2))
    if shape == "1":
        return a, p
    if shape == "n":
        return f"neither {a} nor {b}", lambda t: both(Not(p(t)), Not(q(t)))
    if a.startswith("not ") and not b.startswith("not ") and d.chance(0.7):
        a, p, b, q = b, q, a, p
    if shape == "o":
        return f"{d.pick('either ', '')}{a} or {b}", lambda t: either(p(t), q(t))
    return f"{'both ' if shape == 'b' else ''}{a} and {b}", lambda t: both(p(t), q(t))


def _clauses(d: Draw, people: list[Entity], words: str = "- - - and and") -> _Clauses:
    word = d.pick(*words.split())
    parts = [(d.pick(*people), *_trait(d)) for _ in range(1 if word == "-" else 2)]
    join = either if word == "or" else both
    return _Clauses(
        f" {word} ".join(f"{who.text} is {text}" for who, text, _ in parts),
        f" {word} ".join(f"{who.text} being {text}" for who, text, _ in parts),
        join(*(sense(who.term) for who, _, sense in parts)),
        word == "and",
    )


def _people(d: Draw) -> list[Entity]:
    return [d.first_name() for _ in range(5)]


def fact(d: Draw) -> Example:
    who, (text, sense) = d.first_name(), _trait(d, 0.5)
    return f"{who.text} is {text}", sense(who.term)


def universal(d: Draw) -> Example:
    (a, p), (b, q) = _traits(d, "111aabooon"), _traits(d, "1111aaabn")
    he = d.pick("he is", "he is", "she is", "they are")
    text = d.pick(
        *[f"if someone is {a}, then {he} {b}", f"someone who is {a} is always {b}"] * 3,
        *[f"as long as someone is {a}, {he} {b}"] * 2,
        d.pick(f"anyone who is {a} is {b}", f"whoever is {a} is {b}"),
        d.pick(f"being {a} implies being {b}", f"once a person is {a}, {he} {b}"),
    )
    return text, every(p(X), q(X))


def stacked(d: Draw) -> Example:
    """A universal rule whose conditions stand apart, or before the noun."""
    (a, p), (b, q), (c, r) = _trait(d), _trait(d), _trait(d)
    he = d.pick("he is", "he is", "she is", "they are")
    return d.pick(
        *[(f"all {a} people are {c}", every(p(X), r(X)))] * 2,
        *[(f"if someone who is {a} is also {b}, then {he} {c}", every(both(p(X), q(X)), r(X)))] * 2,
        (f"if someone is {a} or {he} {b}, then {he} {c}", every(either(p(X), q(X)), r(X))),
    )


def universal_equivalence(d: Draw) -> Example:
    (a, p), (b, q) = _traits(d, "1111aaab"), _traits(d, "1111aaab")
    he = d.pick("he is", "he is", "she is", "they are")
    text = d.pick(
        f"{d.pick('someone ', 'someone ', 'someone ', '')}being {a} is equivalent to being {b}",
        f"if someone is {a}, then {he} {b}, and {d.pick(*['vice versa'] * 5, 'conversely')}",
        f"{d.pick('someone', 'someone', 'a person')} is {a} if and only if {he} {b}",
    )
    return text, every(None, Iff(p(X), q(X)))


def quantified_condition(d: Draw) -> Example:
    """*Someone* or *everyone* in the condition, and named people in the conclusion."""
    (a, p), result = _traits(d, "111aabooo"), _clauses(d, _people(d))
    if d.chance(0.76):
        person = d.pick("person", "person", "people")
        start = d.pick(
            *["there is someone who is", f"there is at least one {person} who is"] * 4,
            "someone is",
            d.pick("anyone is", "at least one person is", "there exists somebody who is"),
        )
        condition = some(None, p(X))
    elif d.chance(0.8):
        start, condition = d.pick("everyone is", "all people are"), every(None, p(X))
    else:
        a, p = _trait(d, 0.6)
        start = f"there is {d.pick('nobody', 'nobody', 'no one')} who is"
        condition = Not(some(None, p(X)))
    return f"if {start} {a}, then {result.finite}", Implies(condition, result.formula)


def implication(d: Draw) -> Example:
    people = _people(d)
    p, q = _clauses(d, people, "- - - and or"), _clauses(d, people)
    text = d.pick(
        *[f"if {p.finite}, then {q.finite}"] * 3,
        *[f"it can be concluded that {q.finite} once knowing that {p.finite}"] * 3,
        *[f"{p.gerund} {'imply' if p.plural else 'implies'} that {q.finite}"] * 3,
        d.pick(f"as long as {p.finite}, {q.finite}", f"whenever {p.finite}, {q.finite}"),
        f"it follows that {q.finite} {d.pick('if', 'provided that', 'once')} {p.finite}",
    )
    return text, Implies(p.formula, q.formula)


def equivalence(d: Draw) -> Example:
    people = _people(d)
    p, q = _clauses(d, people, "- - - - and"), _clauses(d, people)
    text = d.pick(
        f"{p.finite} if and only if {q.finite}",
        f"if {p.finite}, then {q.finite}, and vice versa",
        f"{p.gerund} {'are' if p.plural else 'is'} equivalent to {q.gerund}",
    )
    return text, Iff(p.formula, q.formula)


CONSTRUCTIONS = {
    fact: 7,
    universal: 17,
    stacked: 7,
    universal_equivalence: 16,
    quantified_condition: 23,
    implication: 18,
    equivalence: 12,
}
