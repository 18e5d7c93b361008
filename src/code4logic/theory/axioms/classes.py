"""A class that a sentence names, as a value that a table lists: gold members, and the tier gold."""

from collections.abc import Collection, Iterator

from code4logic.doubts.base import Doubt
from code4logic.doubts.theory import ClassAsValue
from code4logic.english.morphology import name_lemmas
from code4logic.english.word_classes import word_class
from code4logic.logic import formula as f
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import Symbol
from code4logic.reason.evidence.results import Premise

_X = f.Variable("x")
_HAVING = frozenset({"have", "be", "on", "in", "hold"})


def class_axioms(
    vocabulary: Vocabulary, symbols: Collection[Symbol], new: Collection[Symbol]
) -> Iterator[tuple[Premise, Doubt | None]]:
    """`GoldMember(x)` is `tier(x) = gold`, where no other function lists that value.

    A word that neither the value nor the function has, such as "member", brings a doubt.
    """
    listed: dict[tuple[str, ...], list[tuple[Symbol, str]]] = {}
    for entry in () if vocabulary.fixed or not new else vocabulary.entries:
        for value in entry.values if entry.symbol.arity == 1 and entry.symbol in symbols else ():
            listed.setdefault(name_lemmas(value), []).append((entry.symbol, value))
    for kind in (s for s in symbols if listed and (s.kind, s.arity) == ("predicate", 1)):
        words = name_lemmas(kind.name)
        words = words[1:] if words[0] in _HAVING and words not in listed else words
        named = [(n, words[len(n) :]) for n in (words, words[:-1]) if len(listed.get(n, ())) == 1]
        for name, rest in named[:1]:
            function, value = listed[name][0]
            if (kind not in new and function not in new) or "noun" not in word_class(
                rest[0] if rest else "thing"
            ):
                continue
            atom = f.Atom(kind.name, (_X,))
            equation = f.Comparison("=", f.Function(function.name, (_X,)), f.Constant(value))
            own = set(rest) <= set(name_lemmas(function.name))
            doubt = None if own else ClassAsValue.about(atom, equation)
            text = f"{kind.name} is a value of {function.name}."
            yield Premise(f.ForAll("x", f.Implies(atom, equation)), text), doubt
            yield Premise(f.ForAll("x", f.Implies(equation, atom)), text), doubt
