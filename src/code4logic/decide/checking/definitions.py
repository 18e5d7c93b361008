"""Statements that only give a symbol its value, and so rule out no case that does not use it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from code4logic.decide.checking.rules import Rule
from code4logic.decide.policy.compiling import policy_of
from code4logic.decide.policy.deciding import Decider, GaveUp
from code4logic.decide.policy.rivals import definable
from code4logic.errors import InputError
from code4logic.logic.formula import Formula
from code4logic.logic.walk import Symbol, signature
from code4logic.reason.evidence.results import Premise
from code4logic.theory.preparing import Prepared

Definitions = Mapping[Premise, Sequence[Symbol]]


def definitions_in(prepared: Prepared) -> Definitions:
    """Each such statement, with what it defines."""
    policy, _ = policy_of(replace(prepared, requirements={}))
    try:
        free = Decider(policy, prepared.settings.timeout).run(lambda w: definable(policy, w))
    except (GaveUp, InputError):
        return {}
    others = {rule.premise for rule in policy.rules if rule.symbol not in free}
    found: dict[Premise, list[Symbol]] = defaultdict(list)
    for rule in policy.rules:
        if rule.symbol and rule.premise not in others:
            found[rule.premise].append(rule.symbol)
    return dict(found)


class Upstream:
    """Masks over the rules: all but the definitions of symbols that nothing in them leads to."""

    def __init__(self, rules: Sequence[Rule], definitions: Definitions) -> None:
        self._masks: dict[Symbol, int] = defaultdict(int)
        self._uses: dict[Symbol, set[Symbol]] = defaultdict(set)
        self._closed: dict[Symbol, int] = {}
        self._always = 0
        used: dict[Symbol, None] = {}
        symbols = {p: signature(p.formula) for p in dict.fromkeys(r.premise for r in rules)}
        for i, rule in enumerate(rules):
            for symbol in definitions.get(rule.premise, ()):
                self._masks[symbol] |= 1 << i
                self._uses[symbol].update(symbols[rule.premise])
            if rule.premise not in definitions:
                self._always |= 1 << i
                used |= dict.fromkeys(symbols[rule.premise])
        for symbol in used:
            self._always |= self._defining(symbol)

    def of(self, case: Iterable[Formula]) -> int:
        mask = self._always
        for symbol in signature(*case):
            mask |= self._defining(symbol)
        return mask

    def _defining(self, start: Symbol) -> int:
        mask, queue, seen = 0, [start], {start}
        for symbol in queue:
            if symbol in self._closed:
                mask |= self._closed[symbol]
            elif symbol in self._masks:
                mask |= self._masks[symbol]
                queue += self._uses[symbol] - seen
                seen |= self._uses[symbol]
        self._closed[start] = mask
        return mask
