"""What each rule decides, and which rules only describe how the classes are related."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from code4logic.decide.checking.cases import unify
from code4logic.decide.checking.index import pulls
from code4logic.decide.checking.ranges import Range, point, range_of
from code4logic.decide.checking.rules import Rule
from code4logic.english.word_classes import base_form, word_class
from code4logic.logic.formula import (
    Atom,
    Comparison,
    Formula,
    Function,
    IsWhole,
    Node,
    Not,
    Variable,
)
from code4logic.logic.walk import children, free_variables, signature, substitute, symbol_of, walk
from code4logic.reason.evidence.results import Premise
from code4logic.theory.merging.forms import words_of

_GIVEN_MEASURES = frozenset(
    ["age", "height", "weight", "length", "width", "depth", "speed", "temperature", "distance"]
)
_MODALS = ("must", "may", "can", "should", "might", "is")

Chain = tuple[Premise, ...]


@dataclass(frozen=True, eq=False)
class Decision:
    """One thing that a rule settles, perhaps `via` an axiom or a disjointness."""

    rule: Rule
    effect: Range
    exact: bool
    """False where the effect is only part of a larger conclusion, so the solver must confirm."""
    via: Chain = ()
    whole: Chain = ()
    """The axiom that makes the effect's subject a whole number, if there is one."""

    @cached_property
    def name(self) -> str:
        return signature(self.effect.subject)[0].name

    @cached_property
    def outcome(self) -> Range:
        """The effect, whatever its arguments."""
        sort = f"{self.effect.sort}/{len(children(self.effect.subject))}"
        effect = self.effect.rounded() if self.whole else self.effect
        return effect._replace(subject=Atom(self.name), sort=sort)

    @cached_property
    def conditions(self) -> list[Formula]:
        """Those on the effect's own arguments, which are named by place so that rules compare."""
        terms = children(self.effect.subject)
        places = {t.name: Variable(f"#{i}") for i, t in enumerate(terms) if isinstance(t, Variable)}
        own = (c for c in self.rule.conditions if free_variables(c) <= places.keys())
        return [substitute(condition, places) for condition in own]

    @cached_property
    def classes(self) -> frozenset[Atom]:
        return frozenset(c for c in self.conditions if isinstance(c, Atom))

    @cached_property
    def guards(self) -> list[Range]:
        named = [
            point(Atom(self.name), f"argument {place}", str(term))
            for place, term in enumerate(children(self.effect.subject))
            if not children(term) and not isinstance(term, Variable)
        ]
        return [*filter(None, map(range_of, self.conditions)), *named]


class Taxonomy:
    """The rules of the forms "every A is B" and "no A is B"."""

    def __init__(self, rules: Sequence[Rule], written: Collection[Premise]) -> None:
        self._rules, self._written = rules, written
        self._plain: dict[tuple[str, int], list[Rule]] = defaultdict(list)
        self._rivals: dict[tuple[str, int], set[tuple[str, Rule]]] = defaultdict(set)
        self._tested = {c.name for r in rules for c in r.conditions if isinstance(c, Atom)}
        self._derived = {r.conclusion.name for r in rules if isinstance(r.conclusion, Atom)}
        for rule in rules:
            if (a := rule.plain) and (said := range_of(rule.conclusion)):
                arity = len(a.arguments)
                if isinstance(b := said.subject, Atom) and b.arguments == a.arguments:
                    if b == rule.conclusion:
                        self._plain[a.name, arity].append(rule)
                    else:
                        self._rivals[a.name, arity].add((b.name, rule))
                        self._rivals[b.name, arity].add((a.name, rule))
        self.descriptive = {rule for rule in rules if self._describes(rule)}
        """Rules that say what can exist. A case that they rule out is no case."""

    def above(self, atom: Atom, avoiding: Collection[str]) -> dict[Atom, Chain]:
        """The class and all that contain it, each with the statements that show so."""
        found: dict[Atom, Chain] = {atom: ()}
        queue = [atom]
        for lower in queue:
            for rule in self._plain.get((lower.name, len(lower.arguments)), ()):
                (name,) = rule.concludes
                if name not in avoiding and (upper := replace(lower, name=name)) not in found:
                    found[upper] = (*found[lower], rule.premise)
                    queue.append(upper)
        return found

    def rivals(self, atom: Atom) -> list[tuple[Atom, bool]]:
        """The classes said to share no member with it, and whether a descriptive rule says so."""
        found = self._rivals.get((atom.name, len(atom.arguments)), ())
        return [(replace(atom, name=name), rule in self.descriptive) for name, rule in found]

    def is_taxonomy(self, a: Decision, b: Decision) -> bool:
        """Like "poodles are dogs" and "tabbies are cats": this only shows that no poodle is one."""
        rules = (a.rule, b.rule)
        if not all(r.plain and all(map(_is_noun, r.concludes)) for r in rules):
            return False
        return bool(a.via or b.via) or any(rule in self.descriptive for rule in rules)

    def decisions(self) -> Iterator[Decision]:
        whole = {
            symbol_of(rule.conclusion.arguments[0]): (rule.premise,)
            for rule in self._rules
            if isinstance(rule.conclusion, IsWhole)
        }
        for decision in self._all_decisions():
            effect = decision.effect
            axiom = whole.get(symbol_of(effect.subject)) if effect.sort == "number" else None
            yield replace(decision, whole=axiom) if axiom else decision

    def _all_decisions(self) -> Iterator[Decision]:
        bridges: dict[tuple[str, int], list[Rule]] = defaultdict(list)
        for rule in self.descriptive:
            if len(rule.conditions) == 1 and isinstance(atom := rule.conditions[0], Atom):
                bridges[atom.name, len(atom.arguments)].append(rule)
        for group in bridges.values():
            group.sort(key=lambda rule: str(rule.premise.formula))
        for rule in self._rules:
            if rule.is_fact or not self._decides(rule):
                continue
            yield from _decisions(rule, rule.conclusion, ())
            if isinstance(said := rule.conclusion, Atom):
                for bridge in bridges.get((said.name, len(said.arguments)), ()):
                    if not _is_measure(bridge) and (implied := _apply(bridge, said)):
                        yield from _decisions(rule, implied, (bridge.premise,))

    def _describes(self, rule: Rule) -> bool:
        if rule.premise not in self._written or _is_measure(rule):
            return True
        match rule.plain, rule.conclusion:
            case Atom(a), Not(Atom(b)):
                return b in self._tested and _is_noun(a) and _is_noun(b)
        return False

    def _decides(self, rule: Rule) -> bool:
        if rule not in self.descriptive:
            return True
        if rule.premise not in self._written or _is_measure(rule) or not rule.plain:
            return False
        return rule.plain.name not in self._derived  # else it decides through what derives it


def _is_noun(name: str) -> bool:
    words = words_of(name)
    first = base_form(words[0])
    return first not in _MODALS and word_class(first) != "verb" and word_class(words[-1]) == "noun"


def _is_measure(rule: Rule) -> bool:
    """Like "minors are under 18": nobody decides an age, so this tells what a minor is."""
    said = range_of(rule.conclusion)
    measure = said.subject if said and said.sort == "number" and said.low != said.high else None
    return bool(rule.plain) and isinstance(measure, Function) and measure.name in _GIVEN_MEASURES


def _apply(bridge: Rule, atom: Atom) -> Formula | None:
    """The conclusion of a rule with one condition, if the atom is an instance of that."""
    apart: dict[str, Node] = {name: Variable(f"{name}'") for name in bridge.variables}
    variables = frozenset(f"{name}'" for name in apart) | free_variables(atom)
    values = unify(atom, substitute(bridge.conditions[0], apart), variables)
    if values is None or substitute(atom, values) != atom:
        return None
    return substitute(substitute(bridge.conclusion, apart), values)


def _decisions(rule: Rule, conclusion: Formula, via: Chain) -> Iterator[Decision]:
    if effect := range_of(conclusion):
        yield Decision(rule, effect, True, via)
        return
    ways = set(pulls(conclusion))
    for node in walk(conclusion):
        if isinstance(node, Atom):
            for up in (True, False):
                if (node.name, up) in ways:
                    yield Decision(rule, point(node, "truth", up), False, via)
        elif isinstance(node, Comparison) and isinstance(node.left, Function):
            at_odds_with_all = Range(node.left, "number", (inf, 0), (-inf, 0))
            yield Decision(rule, at_odds_with_all, False, via)
