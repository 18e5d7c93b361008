"""Counting each measure in one unit, so that 500 g is not more than 2 kg."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from code4logic.doubts.base import Doubt
from code4logic.doubts.theory import InconvertibleUnits, MissingUnit, UnknownUnit
from code4logic.english.morphology import forms, lemma
from code4logic.english.sentence import analyse
from code4logic.english.units import period_of, without_period
from code4logic.english.words import FUNCTION_WORDS
from code4logic.logic.formula import (
    Amount,
    Arithmetic,
    Atom,
    Comparison,
    Constant,
    Formula,
    Function,
    Node,
    Number,
    Operation,
    Term,
    Variable,
)
from code4logic.logic.names import literal_text, split_words
from code4logic.logic.terms.arithmetic import number_of
from code4logic.logic.units import CURRENCIES, convert_exactly, is_duration, kind_of
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import children, rewrite, signature, walk, with_children
from code4logic.theory.document import Statement

_Site = tuple[str, Number, str | None]
"""A measure, a number that it is compared with, and that number's unit."""
_WEIGHT = re.compile(r"weigh|mass|heav|load", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Scales:
    """The units in which measures are counted. Measures are keyed by their lower-case names."""

    units: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The measure's own unit, and then one for each kind that does not convert to it."""
    mixed: frozenset[str] = frozenset()
    """Measures given in several units, with none declared, so that a bare number is in doubt."""
    fixed: frozenset[str] = frozenset()
    links: Mapping[str, str] = field(default_factory=dict)
    """Measures that are compared with each other share the unit of one of them."""
    periods: Mapping[str, str] = field(default_factory=dict)
    """The "week" of a measure that is glossed as "what x earns in a week", and counted in GBP."""
    unknown: frozenset[tuple[str, str]] = frozenset()
    """A measure, and a word that stands where its unit would but is none that is known."""

    @classmethod
    def declared(cls, units: Sequence[tuple[str, str]], vocabulary: Vocabulary) -> "Scales":
        chosen = {measure.casefold(): (unit,) for measure, unit in units}
        periods = {e.symbol.name.casefold(): p for e in vocabulary.entries if (p := period_of(e))}
        return cls(chosen, fixed=frozenset(chosen), periods=periods)

    def unit_of(self, measure: str) -> str | None:
        return next(iter(self.units.get(_root(self.links, measure.casefold()), ())), None)

    def convert(
        self,
        said: Sequence[tuple[Statement, Formula]],
        names: Mapping[str, str],
        learned: Mapping[str, str],
        is_dated: Callable[[str], bool],
    ) -> tuple["Scales", list[tuple[Formula, list[Doubt]]]]:
        """Each formula with its numbers converted, and its doubts. `names` are the merges.

        `learned` has the units that amounts in earlier formulas gave to measures. A length of time
        that meets what `is_dated` becomes an amount, which then moves the date by the calendar.
        """
        links, units, mixed = dict(self.links), dict(self.units), set(self.mixed)
        for name, own in learned.items():
            units.setdefault(_root(links, name.casefold()), (own,))

        def key(measure: str) -> str:
            return _root(links, names.get(measure, measure).casefold())

        said = [(s, _with_durations(s, formula, is_dated)) for s, formula in said]
        sites = [
            [(m, n, without_period(unit, self.periods.get(key(m)))) for m, n, unit in _sites(*pair)]
            for pair in said
        ]
        unread = [_unread(*pair, found) for pair, found in zip(said, sites, strict=True)]
        written = any(unit for found in sites for _, _, unit in found)
        if not (units or any(unread) or written or any(any(_rates(*pair)) for pair in said)):
            return self, [(formula, []) for _, formula in said]
        for _, formula in said:
            for first, other in _compared(formula):
                a, b = sorted((key(first), key(other)), key=lambda name: name not in units)
                if a != b and (b not in units or units[a][0] == units[b][0]):
                    links[b] = a
        for found in sites:
            for measure, _, unit in found:
                known = units.get(key(measure), ())
                if unit and known and unit != known[0] and key(measure) not in self.fixed:
                    mixed.add(key(measure))
                if unit and kind_of(unit) not in map(kind_of, known):
                    units[key(measure)] = (*known, unit)
        for measure, unit in (rate for pair in said for rate in _rates(*pair)):
            units.setdefault(key(measure), (unit,))
        unknown = self.unknown | {(key(name), word) for found in unread for name, word in found}
        strange: dict[str, list[str]] = {}
        for measure, word in sorted(unknown):
            strange.setdefault(measure, []).append(word)

        converted = []
        for (_, formula), found in zip(said, sites, strict=True):
            warnings: list[Doubt] = []
            changes: dict[tuple[str, Number], tuple[str, Number]] = {}
            for measure, number, unit in found:
                known = units.get(key(measure), ())
                words = strange.get(key(measure), [])
                if words and len(given := [*known[:1], *words]) > 1:
                    warnings.append(UnknownUnit.about(measure, " and in ".join(given)))
                if not unit:
                    if key(measure) in mixed:
                        warnings.append(MissingUnit.about(number, measure, known[0]))
                    continue
                into = next(other for other in known if kind_of(other) == kind_of(unit))
                if unit != known[0]:
                    apart = "_".join([names.get(measure, measure).lower(), "in", *into.split()])
                    value = number_of(convert_exactly(Fraction(number.value), unit, into))
                    changes[measure, number] = (measure if into == known[0] else apart, value)
                if len(known) > 1:
                    warnings.append(InconvertibleUnits.about(measure, " and in ".join(known)))
            changed = _changed(formula, changes) if changes else formula
            converted.append((changed, list(dict.fromkeys(warnings))))
        return Scales(units, frozenset(mixed), self.fixed, links, self.periods, unknown), converted


def units_of(statement: Statement) -> tuple[tuple[str, str], ...]:
    """The unit of each measure in a statement, and of each number that is in another."""
    found: dict[str, str] = {}
    for measure, number, unit in _sites(statement, statement.formula) if statement.formula else ():
        if unit and found.setdefault(measure, unit) != unit:
            found[literal_text(number)] = unit
    return tuple(found.items())


def _rates(statement: Statement, formula: Formula) -> Iterator[tuple[str, str]]:
    """A price times a count is money too, and "$2 a day" times some days is no longer per day."""
    written = analyse(statement.text).quantities if statement.english else ()
    prices = {q.value: q.unit for q in written if q.unit and q.unit.split()[0] in CURRENCIES}
    for node in walk(formula) if prices else ():
        if isinstance(node, Comparison) and isinstance(node.left, Function):
            for part in _summands(node.right):
                match part:
                    case Arithmetic("*", Number(price), Function(count)) if price in prices:
                        money, _, period = prices[price].partition(" per ")
                        spent = period in map(lemma, split_words(count))
                        yield node.left.name, money if spent else prices[price]


def _with_durations(
    statement: Statement, formula: Formula, is_dated: Callable[[str], bool]
) -> Formula:
    lengths = {
        (measure, number): (measure, Amount(number.value, unit))
        for measure, number, unit in _sites(statement, formula)
        if unit and unit != "days" and is_duration(unit) and is_dated(measure)
    }
    return _changed(formula, lengths) if lengths else formula


def _unread(statement: Statement, formula: Formula, sites: Sequence[_Site]) -> set[tuple[str, str]]:
    """Each measure whose number is followed by a word that is neither a unit nor in a name."""
    bare = [(measure, number) for measure, number, unit in sites if not unit]
    if not bare or not statement.english:
        return set()
    following = {q.value: q.next_word for q in analyse(statement.text).quantities}
    named = {word.lower() for symbol in signature(formula) for word in split_words(symbol.name)}
    return {
        (measure, lemma(word))
        for measure, number in bare
        if (word := following.get(number.value))
        and lemma(word) not in FUNCTION_WORDS
        and named.isdisjoint(forms(word))
    }


def _root(links: Mapping[str, str], name: str) -> str:
    while name in links:
        name = links[name]
    return name


def _summands(term: Node) -> Iterator[Node]:
    """The terms that are counted in the unit of the whole. A product's factors are not."""
    added = isinstance(term, Arithmetic) and term.operator in "+-"
    extreme = isinstance(term, Operation) and term.name in ("min", "max")
    if isinstance(term, Comparison) or added or extreme:
        for side in children(term):
            yield from _summands(side)
    else:
        yield term


def _compared(formula: Formula) -> Iterator[tuple[str, str]]:
    for node in walk(formula):
        if isinstance(node, Comparison):
            measures = [part.name for part in _summands(node) if isinstance(part, Function)]
            yield from ((measures[0], other) for other in measures[1:])


def _holders(formula: Formula) -> dict[Term, str]:
    """The variables that stand for a measure: the `w` of `Weight(x, w)` or of `weight(x) = w`."""
    holders: dict[Term, str] = {}
    for node in walk(formula):
        match node:
            case (
                Atom(name, (_, *_, Variable() as value))
                | Comparison("=", Function(name, _), Variable() as value)
                | Comparison("=", Variable() as value, Function(name, _))
            ):
                holders.setdefault(value, name)
    return holders


def _values(node: Node, holders: Mapping[Term, str]) -> list[tuple[str, Number]]:
    """The numbers of an atom or a comparison, each with the measure that it is a value of."""
    if isinstance(node, Atom):
        return [(node.name, part) for part in node.arguments if isinstance(part, Number)]
    if not isinstance(node, Comparison):
        return []
    parts = list(_summands(node))
    names = [part.name for part in parts if isinstance(part, Function | Constant)]
    names += [holders[part] for part in parts if isinstance(part, Variable) and part in holders]
    return [(name, part) for name in names[:1] for part in parts if isinstance(part, Number)]


def _changed(formula: Formula, changes: Mapping[tuple[str, Number], tuple[str, Term]]) -> Formula:
    """With other numbers, and with other names for the measures whose unit does not convert."""
    holders = _holders(formula)
    held = {old: new for (old, _), (new, _) in changes.items() if old in holders.values()}

    def put(node: Node, found: Mapping[Number, tuple[str, Term]], names: dict[str, str]) -> Node:
        if isinstance(node, Number):
            return found[node][1] if node in found else node
        if isinstance(node, Atom | Function | Constant):
            node = replace(node, name=names.get(node.name, node.name))
        if isinstance(node, Function) or (isinstance(node, Arithmetic) and node.operator in "*/"):
            return node
        return with_children(node, [put(child, found, names) for child in children(node)])

    def change(node: Node) -> Node:
        if not isinstance(node, Atom | Comparison):
            return node
        sites = [site for site in _values(node, holders) if site in changes]
        names = held | {site[0]: changes[site][0] for site in sites}
        return put(node, {site[1]: changes[site] for site in sites}, names)

    return rewrite(formula, change)


def _sites(statement: Statement, formula: Formula) -> list[_Site]:
    if not any(isinstance(node, Number) for node in walk(formula)):
        return []
    holders = _holders(formula)
    measured = [value for node in walk(formula) for value in _values(node, holders)]
    given = {key.casefold(): unit for key, unit in statement.units}
    written: dict[Decimal, list[str]] = {}
    for quantity in analyse(statement.text).quantities if statement.english else ():
        if quantity.unit:
            written.setdefault(quantity.value, []).append(quantity.unit)
    met: Counter[Decimal] = Counter()
    sites: list[_Site] = []
    for measure, number in measured:
        words = [word.lower() for word in split_words(measure)]
        options = written.get(number.value) or written.get(-number.value, [])
        read = options[min(met[number.value], len(options) - 1)] if options else None
        if words[-1:] == ["count"] and len(options) < sum(n == number for _, n in measured):
            read = None  # in "2 bags of 2 kg", the unit is the other number's
        met[number.value] += read is not None
        if read == "pounds":
            read = "lb" if _WEIGHT.search(measure) else "GBP"
        if read is None and statement.english and words[-1:] == ["age"]:
            read = "years"
        chosen = given.get(literal_text(number)) or given.get(measure.casefold()) or read
        sites.append((measure, number, chosen))
    return sites
