"""The words for a literal or a term: from the vocabulary where it has them, or else the name."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from code4logic.english.morphology import article, without_s
from code4logic.english.readback import glosses
from code4logic.english.readback.phrases import name_phrase, noun_of, verb_phrase, words_of
from code4logic.logic.durations import is_length_of_time, unshifted
from code4logic.logic.formula import (
    Amount,
    Arithmetic,
    Atom,
    Calculation,
    Comparison,
    Constant,
    Date,
    DateTime,
    Formula,
    Function,
    Magnitude,
    Node,
    Number,
    Operation,
    Shift,
    Sum,
    Term,
    TimeOfDay,
    Variable,
)
from code4logic.logic.sorts import DATED
from code4logic.logic.units import unit_named
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import symbol_of

_AMOUNTS = {"=": "", "≠": "other than ", "<": "less than ", "≤": "at most "} | {
    ">": "more than ",
    "≥": "at least ",
}
_DAYS = _AMOUNTS | {"<": "before ", "≤": "on or before ", ">": "after ", "≥": "on or after "}
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_EXTREMES = {"min": ("lesser", "least", "earlier", "earliest")} | {
    "max": ("greater", "greatest", "later", "latest")
}
_ROUNDINGS = {"round": "rounded", "floor": "rounded down", "ceil": "rounded up"}
_VALUES = Magnitude | Amount | Calculation | Sum | Function
_PEOPLE = {"people", "persons", "humans", "everyone", "everybody"}


class Phrasebook:
    def __init__(self, vocabulary: Vocabulary, clause: Callable[[Formula], str] = str) -> None:
        """`clause` says the condition of a count or a sum."""
        self.vocabulary, self._condition = vocabulary, clause
        domain = (vocabulary.domain or "").lower().removeprefix("all ").split()
        self.of_people = bool(_PEOPLE.intersection(domain[:1]))
        singular = without_s(domain[0]) if len(domain) == 1 and not self.of_people else "thing"
        self.member = None if singular in ("thing", *domain) else singular
        """The "animal" of `domain: animals`."""

    def entry(self, node: Node) -> Entry | None:
        symbol = symbol_of(node)
        return self.vocabulary.by_symbol.get(symbol) if symbol else None

    def gloss(self, node: Node) -> Entry | None:
        """The node's entry, if that says more than its name does."""
        entry = self.entry(node)
        if not entry or entry.gloss == glosses.default_gloss(entry.symbol, entry.parameters):
            return None
        return glosses.mid_sentence(entry)

    def subject(self, atom: Atom, holds: bool) -> Term | None:
        """The argument of which a verb phrase can say the literal."""
        if not (entry := self.gloss(atom)):
            return atom.arguments[0] if atom.arguments else None
        place = glosses.subject_place(entry)
        return (
            None
            if place is None or not (holds or glosses.denied(entry))
            else (atom.arguments[place])
        )

    def objects(self, literal: Atom | Comparison) -> Sequence[Term]:
        """The terms that are said after the subject."""
        if isinstance(literal, Comparison):
            return [literal.right]
        if not (entry := self.gloss(literal)):
            return literal.arguments[1:]
        return [literal.arguments[entry.parameters.index(p)] for p in entry.pieces()[3::2]]

    def noun(self, atom: Atom) -> str | None:
        entry = self.gloss(atom)
        return glosses.kind_named(entry) if entry else noun_of(atom)

    def is_negative(self, node: Node) -> bool:
        entry = self.gloss(node) if isinstance(node, Atom) else None
        return bool(entry and glosses.is_negative(entry))

    def verb_phrase(self, atom: Atom, holds: bool) -> str:
        """What a literal says of its `subject`."""
        arguments = self._arguments(atom)
        entry = self.gloss(atom)
        if entry and (entry := entry if holds else glosses.denied(entry)):
            return replace(entry, gloss=entry.gloss.partition(" ")[2]).said(arguments)
        return verb_phrase(atom.name, arguments[1:], holds)

    def clause(self, atom: Atom, holds: bool) -> str:
        """A literal that has no `subject`."""
        if not (entry := self.gloss(atom)):
            return f"“{' '.join(words_of(atom.name))}” is {'true' if holds else 'false'}"
        arguments = self._arguments(atom)
        if said := entry if holds else glosses.denied(entry):
            return said.said(arguments)
        text = entry.said(arguments)
        return f"it is not true that {f'({text})' if ' and ' in text or ' or ' in text else text}"

    def comparison(self, comparison: Comparison) -> str:
        """What a comparison says of its left side."""
        operator, sides = comparison.operator, (comparison.left, comparison.right)
        right = self.term(comparison.right, self.unit(comparison.left))
        if operator in "=≠":
            values = any(isinstance(side, _VALUES) for side in sides)
            values = values or any(map(self._is_listed, sides))
            return f"is {'not ' * (operator == '≠')}{'' if values else 'the same as '}{right}"
        bounds = _DAYS if any(map(self._is_dated, sides)) else _AMOUNTS
        timed = any(isinstance(side, TimeOfDay | DateTime) for side in sides)
        return f"is {bounds[operator].replace('on ', 'at ') if timed else bounds[operator]}{right}"

    def _is_dated(self, term: Term) -> bool:
        match term:
            case Date() | DateTime() | TimeOfDay() | Shift():
                return True
            case Arithmetic("+" | "-", left, right) if is_length_of_time(right):
                return not (is_length_of_time(left) or self.unit(left))
            case Operation("min" | "max", arguments):
                return any(map(self._is_dated, arguments))
        entry = self.gloss(term)
        return bool(entry and entry.result in DATED)

    def measure(self, comparison: Comparison) -> tuple[Term, str] | None:
        """`age(x) > 65` says that x “has an age of more than 65”."""
        match comparison:
            case Comparison(
                sign, Function(name, (subject,)) as left, Number() | Amount() | Date() as value
            ):
                if self.gloss(left):
                    return None
                measure = " ".join(words_of(name))
                bound = (_DAYS if isinstance(value, Date) else _AMOUNTS)[sign]
                of = "of " if sign == "=" or (sign != "≠" and not isinstance(value, Date)) else ""
                amount = self.term(value, self.unit(left))
                return subject, f"has {article(measure)} {measure} {of}{bound}{amount}"
        return None

    def term(self, term: Term, unit: str | None = None) -> str:
        """`unit` is that of a plain number in this place."""
        match term:
            case Variable(name):
                return name
            case Number() if unit:
                return f"{term} {unit}"
            case Constant(name) | Function(name, _):
                arguments = self._arguments(term) if isinstance(term, Function) else []
                if entry := self.gloss(term):
                    return entry.said(arguments)
                if self._is_listed(term) and name[0].islower():
                    return " ".join(words_of(name))
                return name_phrase(name, arguments)
            case Arithmetic("*", Amount(_, "%") as share, whole) | Arithmetic(
                "*", whole, Amount(_, "%") as share
            ):
                return f"({share} of {self.term(whole, unit)})"
            case Arithmetic(operator, left, right):
                unit = None if operator in "*/" else self.unit(term) or unit
                return f"({self.term(left, unit)} {_OPERATORS[operator]} {self.term(right, unit)})"
            case Shift():
                return self.term(unshifted(term))
            case Operation():
                return f"({self._operation(term, self.unit(term) or unit)})"
            case Sum(name, condition, part):
                kind = "people" if self.of_people else "things"
                those = f"named {kind} {name} such that {self._condition(condition)}"
                if term.is_count:
                    return f"(the number of {those})"
                return f"(the total of {self.term(part, unit)} over all {those})"
        return str(term)

    def _operation(self, term: Operation, unit: str | None) -> str:
        *others, last = (self.term(argument, unit) for argument in term.arguments)
        if term.name in _EXTREMES:
            word = _EXTREMES[term.name][2 * self._is_dated(term) + (len(others) > 1)]
            return f"the {word} of {', '.join(others)} and {last}"
        places = str(term.arguments[1]) if others else "0"
        to = f"{places} decimal place{'s' * (places != '1')}" if places != "0" else "a whole number"
        return f"{self.term(term.arguments[0], unit)}, {_ROUNDINGS[term.name]} to {to}"

    def unit(self, term: Term) -> str | None:
        if isinstance(term, Arithmetic):
            scaled = isinstance(term.left, Number) or isinstance(term.right, Number)
            if term.operator == "/":
                return self.unit(term.left) if isinstance(term.right, Number) else None
            kept = scaled or term.operator != "*"
            return self.unit(term.left) or self.unit(term.right) if kept else None
        if isinstance(term, Operation):
            return next(filter(None, map(self.unit, term.arguments)), None)
        if isinstance(term, Sum):
            return self.unit(term.term)
        return entry.unit if (entry := self.entry(term)) else None

    def _is_listed(self, term: Term) -> bool:
        return isinstance(term, Constant) and term.name in self.vocabulary.values

    def _arguments(self, node: Atom | Function) -> list[str]:
        """A predicate's number gets its unit, unless the gloss has that already."""
        entry = self.entry(node) if isinstance(node, Atom) else None
        unit = entry.unit if entry else None
        if entry and unit and unit in map(unit_named, entry.gloss.split()):
            unit = None
        return [self.term(argument, unit) for argument in node.arguments]
