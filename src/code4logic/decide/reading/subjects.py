"""Who or what each argument of a symbol is, so that a condition can be put to a case in English."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache, cached_property

from code4logic.decide.policy.rules import Policy, PolicyRule
from code4logic.english.person import in_first_person
from code4logic.english.readback.glosses import default_entry
from code4logic.english.readback.phrasebook import Phrasebook
from code4logic.english.readback.phrases import noun_of, words_of
from code4logic.english.readback.questions import as_statement
from code4logic.english.words import words
from code4logic.logic import formula as f
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import N, Symbol, rewrite, symbol_of, walk

IT = f.Constant("it")
_ANY_VALUE = f.Date(datetime.date.min)
_PRONOUNS = ("it", "he", "she")


class Subjects:
    """A rule on crates speaks of "the crate", and one on members of whoever puts the case."""

    def __init__(
        self, policy: Policy, vocabulary: Vocabulary, is_person: Callable[[str], bool]
    ) -> None:
        self._policy, self._own, self.is_person = policy, vocabulary, cache(is_person)
        self._phrases = Phrasebook(vocabulary)

    @cached_property
    def _nouns(self) -> dict[tuple[Symbol, int], str]:
        """For each place, the noun that the rules most often give to what stands there."""
        counts: dict[tuple[Symbol, int], Counter[str]] = defaultdict(Counter)
        for rule in (rule for rule in self._policy.rules if _is_general(rule)):
            nodes = [n for p in rule.parts for n in walk(p) if isinstance(n, f.Atom | f.Function)]
            classes = (c for c in rule.conditions if isinstance(c, f.Atom))
            nouns = [(c.arguments[0], noun) for c in classes if (noun := self.noun(c))]
            for node in nodes:
                for place, argument in enumerate(node.arguments):
                    if (symbol := symbol_of(node)) and isinstance(argument, f.Variable):
                        counts[symbol, place].update(n for a, n in nouns if a == argument)
        return {place: count.most_common(1)[0][0] for place, count in counts.items() if count}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """With "the lathe" for a name that the text has in lower case, and for each noun."""
        common = {word for rule in self._policy.rules for word in words(rule.premise.text)}
        entries = dict(self._own.by_symbol)
        names = [s for s in self._policy.symbols if s.kind == "constant"]
        for symbol in (s for s in names if s.name not in self._own.values):
            entry, said = entries.get(symbol) or default_entry(symbol), words_of(symbol.name)
            if entry.gloss == default_entry(symbol).gloss and common.issuperset(said):
                entries[symbol] = replace(entry, gloss=f"the {' '.join(said)}")
        for name, gloss in self._descriptions():
            entries.setdefault(symbol := Symbol("constant", name), Entry(symbol, (), gloss))
        return replace(self._own, entries=tuple(entries.values()))

    def _descriptions(self) -> Iterator[tuple[str, str]]:
        yield from zip(_PRONOUNS, _PRONOUNS, strict=True)
        for noun in (*self._nouns.values(), *filter(None, [self._phrases.member])):
            yield _named(noun).name, f"your {noun}"

    def noun(self, atom: f.Atom) -> str | None:
        return self._phrases.noun(atom) if len(atom.arguments) == 1 else None

    def thing_at(self, symbol: Symbol, place: int) -> f.Constant | None:
        """None where a person stands, or nothing shows what does."""
        if self._phrases.of_people:
            return None
        noun = self._nouns.get((symbol, place)) or self._phrases.member
        return _named(noun) if noun and not self.is_person(noun) else None

    def is_addressee(self, atom: f.Atom) -> bool:
        """Whether it is the one kind of person whom rule after rule names beside its conditions."""
        rules = [rule for rule in self._policy.rules if not rule.axiom]
        kinds = self._kinds_named
        count = kinds.get(symbol := symbol_of(atom), 0)
        if count < max(2, len(rules) / 5) or symbol in self._policy.about:
            return False
        rivals = any(2 * other > count for kind, other in kinds.items() if kind != symbol)
        nodes = (node for rule in rules for part in rule.conditions for node in walk(part))
        return not rivals and not any(
            isinstance(node, f.Not) and symbol_of(node.body) == symbol for node in nodes
        )

    @cached_property
    def _kinds_named(self) -> Counter[Symbol | None]:
        """For each one-word kind of person, the rules that ask more than that of it."""
        return Counter(
            symbol_of(part)
            for rule in self._policy.rules
            if not rule.axiom and len(rule.firing) > 1
            for part in rule.conditions
            if isinstance(part, f.Atom)
            and len(part.arguments) == 1
            and (noun := noun_of(part))
            and " " not in noun
            and self.is_person(noun)
        )

    def is_kind_of_thing(self, node: f.Node) -> bool:
        noun = self.noun(node) if isinstance(node, f.Atom) else None
        return bool(noun and not self._phrases.of_people and not self.is_person(noun))

    def said(self, formula: f.Formula, person: f.Constant, cast: Collection[f.Node]) -> str:
        """As a clause. One individual of the `cast` may be a thing here and a person there."""
        return as_statement(self._recast(formula, person, cast), self.vocabulary)

    def _recast(self, node: N, person: f.Constant, cast: Collection[f.Node]) -> N:
        def recast(part: f.Node) -> f.Node:
            if not isinstance(part, f.Atom | f.Function) or not (symbol := symbol_of(part)):
                return part
            if not part.arguments or part.arguments[0] not in cast:
                return part
            first = part.arguments[0]
            if self.is_kind_of_thing(part):
                first = IT
            elif (symbol, 0) in self._nouns:
                first = self.thing_at(symbol, 0) or person
            return replace(part, arguments=(first, *part.arguments[1:]))

        return rewrite(node, recast)


def _is_general(rule: PolicyRule) -> bool:
    """A block names the odd ones out, which says nothing of who asks."""
    return not rule.axiom and (rule.role != "block" or len(rule.conditions) > 1)


def as_sentence(clause: str) -> str:
    """As whoever puts the case would say it."""
    said = in_first_person(clause)
    return f"{said[:1].upper()}{said[1:]}{'.' * (said[-1:] not in '.?!')}"


def with_value(said: Callable[[f.Formula], str], term: f.Term, words: str) -> str:
    """That a measure is what these words say."""
    return said(f.Comparison("=", term, _ANY_VALUE)).replace(str(_ANY_VALUE), words)


def _named(noun: str) -> f.Constant:
    first, *rest = words(noun.lower()) or ["thing"]
    return f.Constant(first + "".join(map(str.capitalize, rest)))
