"""What a random policy means, by going through every way that the facts could be.

A set of such worlds is one integer with a bit for each, so that `&` and `|` are ∧ and ∨.
"""

import operator
from functools import cache, reduce
from itertools import product

from tests.support.policies.drawing import CABINS, FEES, LEVELS, leaves

SIGNS = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
ANY_LOWER, ANY_HIGHER = -1000, 1000
"""Fees that stand for all those that nothing mentions."""


def both(sets, everything):
    return reduce(operator.and_, sets, everything)


def either(sets):
    return reduce(operator.or_, sets, 0)


class Worlds:
    """All values of the symbols in these conditions. Ages are those at and beside each bound."""

    def __init__(self, conditions):
        found = [leaf for condition in conditions for leaf, _ in leaves(condition)]
        ages = {leaf[3] + step for leaf in found if leaf[1] == "age" for step in (-1, 0, 1)}
        fees = {*FEES, ANY_LOWER, ANY_HIGHER, *(leaf[3] for leaf in found if leaf[1] == "fee")}
        special = {"age": sorted(ages), "cabin": CABINS, "fee": sorted(fees)}
        self.values = {leaf[1]: special.get(leaf[1], (False, True)) for leaf in found}
        self.size, self.exactly, self._strides = 1, {}, {}
        for name, values in self.values.items():
            self._strides[name] = self.size
            self.size *= len(values)
        self.all = (1 << self.size) - 1
        for name, values in self.values.items():
            stride = self._strides[name]
            starts = self.all // ((1 << stride * len(values)) - 1)
            for place, value in enumerate(values):
                self.exactly[name, value] = starts * ((1 << stride) - 1) << place * stride

    def where(self, condition, assumed=None, positive=True):
        """`assumed` has other sets for some symbols, where they occur positively."""
        kind, *parts = condition
        if kind == "holds":
            return ((assumed or {}) if positive else {}).get(parts[0], self.exactly[parts[0], True])
        if kind == "compare":
            name, sign, bound = parts
            return either(self.exactly[name, v] for v in self.values[name] if SIGNS[sign](v, bound))
        sets = [self.where(part, assumed, positive != (kind == "not")) for part in parts]
        if kind == "not":
            return self.all ^ sets[0]
        return both(sets, self.all) if kind == "and" else either(sets)

    def members(self, chosen):
        return [place for place, bit in enumerate(reversed(f"{chosen:b}")) if bit == "1"]

    def value(self, world, name):
        values = self.values[name]
        return values[world // self._strides[name] % len(values)]


class Meaning:
    """Of a theory, for questions about one symbol."""

    def __init__(self, theory, worlds, asked, open=False):
        self.theory, self.worlds, self.asked = theory, worlds, asked
        own = [name for name in theory.concluded if name != "fee"]
        self.closed = [] if open else [name for name in own if name in (asked, *theory.marked)]
        self.rules = {rule: theory.fires(rule) for rule in theory.rules if rule.head}
        self.fired = {rule: worlds.where(fires) for rule, fires in self.rules.items()}
        self.under = cache(self._under)

    def _under(self, stated):
        """The worlds that the rules allow, where a case states these outcomes."""
        worlds, allowed = self.worlds, self.worlds.all
        for rule, fired in self.fired.items():
            if rule.head not in self.closed:
                value = rule.then if rule.role == "value" else rule.role == "grant"
                allowed &= ~fired | worlds.exactly[rule.head, value]
        held = dict.fromkeys(self.closed, 0)
        while (more := {name: self._holds(name, held, stated) for name in held}) != held:
            held = more
        return both((~(held[name] ^ worlds.exactly[name, True]) for name in held), allowed)

    def _holds(self, name, held, stated):
        own = [rule for rule in self.rules if rule.head == name]
        grants = [self.worlds.where(self.rules[r], held) for r in own if r.role == "grant"]
        free = name in stated or (not grants and any(r.role == "requirement" for r in own))
        stopped = either(self.fired[rule] for rule in own if rule.role != "grant")
        return (self.worlds.all if free else either(grants)) & ~stopped

    def possible(self, case):
        flat = list(case)
        for part in flat:
            flat += part[1:] if part[0] == "and" else ()
        stated = frozenset(name for name in self.closed if ("holds", name) in flat)
        return both(map(self.worlds.where, case), self.under(stated))

    def values(self, possible):
        exactly = self.worlds.exactly
        return [v for v in self.worlds.values[self.asked] if possible & exactly[self.asked, v]]

    def answer(self, possible):
        """A word, or else the value."""
        if len(values := self.values(possible)) != 1:
            return "depends" if values else "inconsistent"
        return values[0] if self.asked == "fee" else "yes" if values[0] else "no"

    def range(self, possible):
        low, *_, high = self.values(possible)
        return [None if low == ANY_LOWER else low, None if high == ANY_HIGHER else high]

    def decided(self, name):
        """Where a rule gives an open symbol its value. A requirement only rules cases out."""
        own = (rule for rule in self.rules if rule.head == name and rule.role != "requirement")
        return either(self.fired[rule] for rule in own)

    def missing(self, possible):
        """The facts in which alone, and in what follows from which, two answers can differ."""
        worlds, concluded = self.worlds, self.theory.concluded
        rows = {w: {n: worlds.value(w, n) for n in worlds.values} for w in worlds.members(possible)}
        found = set()
        for fact in worlds.values.keys() - set(self.closed):
            rest, groups = [n for n in worlds.values if n != fact and n not in concluded], {}
            for world, row in rows.items():
                groups.setdefault(tuple(map(row.get, rest)), []).append(world)
            pairs = ((a, b) for group in groups.values() for a in group for b in group if a < b)
            if any(
                rows[a][self.asked] != rows[b][self.asked]
                and rows[a][fact] != rows[b][fact]
                and self._follows(fact, a, b, {n for n in concluded if rows[a][n] != rows[b][n]})
                for a, b in pairs
            ):
                found.add(fact)
        return found

    def _follows(self, fact, one, other, changed):
        """Whether each change traces back, rule by rule, to that of the fact."""
        traced = {fact}
        for _ in changed:
            traced |= {
                rule.head
                for rule, fired in self.fired.items()
                if rule.head in changed
                and (rule.role != "requirement" or rule.head in self.closed)
                and (fired >> one ^ fired >> other) & 1
                and any(leaf[1] in traced for leaf, _ in leaves(self.rules[rule]))
            }
        return changed <= traced

    def settled_by(self, facts, possible):
        """Whether, once these are known, the answer is fixed or else no rule can give it."""
        left_to_rules = self.asked not in self.closed and self.asked in self.theory.concluded
        decided = self.decided(self.asked) if left_to_rules else possible
        seen, ruled = {}, set()
        for world in self.worlds.members(possible):
            known = tuple(self.worlds.value(world, name) for name in facts)
            seen.setdefault(known, set()).add(self.worlds.value(world, self.asked))
            ruled.update([known] * (decided >> world & 1))
        return all(len(seen[known]) == 1 for known in ruled)


def differing(old, new):
    """The outcomes that some case, possible under both theories, decides differently."""
    worlds = Worlds([*old.leaves, *new.leaves])
    marked = [*old.marked, *new.marked]
    return {
        name
        for name in marked or [*old.outcomes, *new.outcomes]
        if _differs(Meaning(old, worlds, name), Meaning(new, worlds, name))
    }


def _differs(old, new):
    """A case gives every fact that no rule of either theory decides, and may state an outcome.

    With a fact left out, an answer could differ just because one theory rules some value out.
    """
    worlds, versions = old.worlds, (old, new)
    concluded = [n for n in LEVELS if any(n in each.theory.concluded for each in versions)]
    others = [name for name in concluded if name != old.asked]
    closed = {*old.closed, *new.closed}
    base = [name for name in worlds.values if name not in concluded]
    cells = [
        both((worlds.exactly[pair] for pair in zip(base, row, strict=True)), worlds.all)
        for row in product(*(worlds.values[name] for name in base))
    ]
    for row in product(*((None, *worlds.values[name]) for name in others)):
        said = {name: value for name, value in zip(others, row, strict=True) if value is not None}
        stated = frozenset(name for name in closed if said.get(name))
        given = both((worlds.exactly[pair] for pair in said.items()), worlds.all)
        allowed = [given & each.under(stated) for each in versions]
        for cell in cells:
            left = [cell & each for each in allowed]
            if all(left) and old.answer(left[0]) != new.answer(left[1]):
                ruled = {
                    name
                    for each, own in zip(versions, left, strict=True)
                    for name in concluded
                    if name in each.closed or not own & ~each.decided(name)
                }
                if ruled.union(said).issuperset(concluded):
                    return True
    return False
