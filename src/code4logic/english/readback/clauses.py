"""A formula read back in plain English, for checking a translation without reading logic."""

import re
from collections.abc import Sequence
from itertools import groupby

from code4logic.english.readback.phrasebook import Phrasebook
from code4logic.logic.formula import (
    And,
    Atom,
    Comparison,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Truth,
    Variable,
    Xor,
    conjoin,
    conjuncts,
)
from code4logic.logic.sorts import Sorts
from code4logic.logic.vocabulary import NO_VOCABULARY, Vocabulary
from code4logic.logic.walk import walk


def to_english(formula: Formula, vocabulary: Vocabulary = NO_VOCABULARY) -> str:
    """A sentence for each thing that is said. Brackets group wherever words alone would not.

    >>> from code4logic.logic.syntax.parser import parse
    >>> to_english(parse("∀x (Whale(x) → Mammal(x))"))
    'Every whale is a mammal.'
    """
    speaker, sentences = _Speaker(vocabulary), []
    for run in speaker.runs(conjuncts(formula)):
        text = speaker.clause(conjoin(run))
        at = len(text) - len(text.lstrip("("))
        sentences.append(text[:at] + text[at].upper() + text[at + 1 :] + ".")
    return " ".join(sentences)


def to_clause(formula: Formula, vocabulary: Vocabulary = NO_VOCABULARY) -> str:
    """The read-back as a part of a sentence, with no capital or full stop of its own."""
    return _Speaker(vocabulary).clause(formula)


class _Speaker:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.words = Phrasebook(vocabulary, self.clause)

    def runs(self, parts: Sequence[Formula]) -> list[list[Formula]]:
        """Neighbouring literals that have one subject, to be said together."""
        return [
            list(run)
            for _, run in groupby(
                parts, lambda part: (_is_literal(part) and self._subject(part)) or object()
            )
        ]

    def _has_negation(self, formula: Formula) -> bool:
        return any(isinstance(node, Not) or self.words.is_negative(node) for node in walk(formula))

    def _subject(self, formula: Formula) -> Term | None:
        """The one thing that all of a formula is about, if a verb phrase can say it."""
        match formula:
            case (Atom() as atom) | Not(Atom() as atom):
                return self.words.subject(atom, atom is formula)
            case Comparison():
                return (self.words.measure(formula) or (formula.left,))[0]
            case And(parts) | Or(parts) | Not(Or(parts)):
                subjects = set(map(self._subject, parts))
                return subjects.pop() if len(subjects) == 1 else None
            case Xor(left, right) if _is_literal(left) and _is_literal(right):
                return self._subject(Or((left, right)))
        return None

    def _said(self, formula: Formula) -> str:
        """The verb phrase of a formula that has a subject."""
        match formula:
            case Atom():
                return self.words.verb_phrase(formula, True)
            case Not(Atom() as atom):
                return self.words.verb_phrase(atom, False)
            case Comparison():
                measure = self.words.measure(formula)
                return measure[1] if measure else self.words.comparison(formula)
            case Xor(left, right):
                return f"either {self._said(left)} or {self._said(right)} (but not both)"
        denied = isinstance(formula, Not)
        joined = formula.body if isinstance(formula, Not) else formula
        assert isinstance(joined, And | Or)
        phrases = [
            f"({self._said(p)})" if not _is_literal(p) else self._said(p) for p in joined.parts
        ]
        if denied:
            return "neither " + " nor ".join(phrases)
        word = "and" if isinstance(joined, And) else "or"
        if all(
            p.startswith("is ") and not p.startswith("is not ") and p.count(" ") < 3
            for p in phrases
        ):
            phrases[1:] = [phrase.removeprefix("is ") for phrase in phrases[1:]]
        return f"{', '.join(phrases[:-1])} {word} {phrases[-1]}"

    def clause(self, formula: Formula) -> str:
        if not isinstance(formula, Comparison) and (subject := self._subject(formula)):
            return f"{self.words.term(subject)} {self._said(formula)}"
        match formula:
            case Truth(value):
                return "truth holds" if value else "a contradiction holds"
            case (Atom() as atom) | Not(Atom() as atom):
                return self.words.clause(atom, atom is formula)
            case Comparison(_, left, right):
                first = self.words.term(left, self.words.unit(right))
                return f"{first} {self.words.comparison(formula)}"
            case Not(Exists() as some) if (plain := self._plain(some)) and not self._has_negation(
                some
            ):
                return "no" + re.sub("^some(?=one )", "some ", plain).removeprefix("some")
            case Not(ForAll() as every) if (plain := self._plain(every) or "").startswith("every"):
                return f"not {plain}"
            case Not(body):
                return f"it is not true that {self._grouped(body)}"
            case And(parts) | Or(parts):
                kind = type(formula)
                runs = [run[0] if len(run) == 1 else kind(tuple(run)) for run in self.runs(parts)]
                shown = [
                    self.clause(run) if type(run) is kind else self._grouped(run) for run in runs
                ]
                comma = "," * (len(runs) < len(parts))
                return f"{comma} {'and' if kind is And else 'or'} ".join(shown)
            case Xor(left, right):
                return f"either {self._grouped(left)} or {self._grouped(right)}, but not both"
            case Implies(premise, conclusion):
                return f"if {self._condition(premise)}, then {self.clause(conclusion)}"
            case Iff(left, right):
                return f"{self._grouped(left)} if and only if {self._grouped(right)}"
            case ForAll():
                return (
                    self._plain(formula) or self._with_pronoun(formula) or self._for_every(formula)
                )
            case Exists():
                return self._plain(formula) or self._there_is(formula)

    def _grouped(self, formula: Formula) -> str:
        return self.clause(formula) if _is_literal(formula) else f"({self.clause(formula)})"

    def _condition(self, formula: Formula) -> str:
        """Between “if” and “then”, only a further condition needs brackets."""
        text = self.clause(formula)
        return (
            f"({text})" if isinstance(formula, Implies | Iff) or text.startswith("for ") else text
        )

    def _take_noun(self, variable: str, conditions: list[Formula]) -> str | None:
        """Remove the first condition that says what kind of thing the variable is."""
        for i, condition in enumerate(conditions):
            applies = isinstance(condition, Atom) and condition.arguments == (Variable(variable),)
            if applies and isinstance(condition, Atom) and (noun := self.words.noun(condition)):
                del conditions[i]
                return noun
        return None

    def _only_subject(self, formula: ForAll | Exists, parts: Sequence[Formula]) -> bool:
        """Whether the variable is the subject of these parts and nothing else, so needs no name."""
        variable = Variable(formula.variable)
        if any(self._subject(part) != variable for part in parts):
            return False
        literals = (node for node in walk(formula) if isinstance(node, Atom | Comparison))
        return not any(
            node == variable
            for literal in literals
            for o in self.words.objects(literal)
            for node in walk(o)
        )

    def _plain(self, formula: ForAll | Exists) -> str | None:
        """`Every whale that is young is playful`."""
        body = formula.body
        conditions, said = [], body
        if isinstance(formula, ForAll) and isinstance(body, Implies):
            conditions, said = list(conjuncts(body.premise)), body.conclusion
        if not self._only_subject(formula, [*conditions, said]):
            return None
        noun = self._take_noun(formula.variable, conditions)
        determiner = "every" if isinstance(formula, ForAll) else "some"
        if isinstance(formula, Exists) and isinstance(body, And):
            rest = list(body.parts)
            noun, said = self._take_noun(formula.variable, rest), conjoin(rest)
        elif isinstance(formula, ForAll):  # "every … is not" has two readings
            if isinstance(said, Not):
                determiner, said = "no", said.body
            if self._has_negation(conjuncts(said)[0]):
                return None
        simple = len(conditions) <= 2 and all(map(_is_literal, conditions))
        if not simple and (noun or len(conditions) > 1):
            return None
        which = "who" if self._is_person(formula) else "that"
        relative = f" {which} {self._said(conjoin(conditions))}" if conditions else ""
        return f"{self._quantifier(determiner, noun, formula)}{relative} {self._said(said)}"

    def _in_domain(self, formula: ForAll | Exists) -> bool:
        """Whether the variable ranges over what the vocabulary names, and not over numbers."""
        if not self.words.vocabulary.domain:
            return False
        sorts = Sorts([formula])
        return not sorts.clashes and sorts.binders(formula)[0] == "thing"

    def _is_person(self, formula: ForAll | Exists) -> bool:
        return self.words.of_people and self._in_domain(formula)

    def _quantifier(self, determiner: str, noun: str | None, formula: ForAll | Exists) -> str:
        """`every spy`, `everything` or `everyone`."""
        if noun := noun or (self.words.member if self._in_domain(formula) else None):
            return f"{determiner} {noun}"
        if not self._is_person(formula):
            return f"{determiner}thing"
        return "no one" if determiner == "no" else f"{determiner}one"

    def _with_pronoun(self, formula: ForAll) -> str | None:
        """`For every parcel, if it is long, wide or heavy, then it is oversized`."""
        body = formula.body
        if not isinstance(body, Implies) or not self._only_subject(
            formula, [body.premise, body.conclusion]
        ):
            return None
        conditions, then = list(conjuncts(body.premise)), self._said(body.conclusion)
        noun = self._take_noun(formula.variable, conditions)
        it = "that person" if self._is_person(formula) else "it"
        if noun and conditions:
            return f"for every {noun}, if {it} {self._said(conjoin(conditions))}, then {it} {then}"
        anything = self._quantifier("any", None, formula)
        return f"if {anything} {self._said(body.premise)}, then {it} {then}"

    def _named(self, variables: list[str], conditions: list[Formula]) -> list[str]:
        return [f"{self._take_noun(name, conditions) or ''} {name}".lstrip() for name in variables]

    def _for_every(self, formula: ForAll) -> str:
        variables, body = _prefix(formula)
        if isinstance(body, Implies):
            conditions = list(conjuncts(body.premise))
            variables = self._named(variables, conditions)
            body = Implies(conjoin(conditions), body.conclusion) if conditions else body.conclusion
        return f"for every {' and every '.join(variables)}, {self.clause(body)}"

    def _there_is(self, formula: Exists) -> str:
        variables, body = _prefix(formula)
        parts = list(conjuncts(body))
        things = " and some ".join(self._named(variables, parts))
        return f"there is some {things}" + (
            f" such that {self.clause(conjoin(parts))}" if parts else ""
        )


def _is_literal(formula: Formula) -> bool:
    return isinstance(formula.body if isinstance(formula, Not) else formula, Atom) or isinstance(
        formula, Comparison | Truth
    )


def _prefix(formula: ForAll | Exists) -> tuple[list[str], Formula]:
    """The variables of a run of like quantifiers, and what follows it."""
    variables, body = [formula.variable], formula.body
    while isinstance(body, type(formula)) and body.variable not in variables:
        variables.append(body.variable)
        body = body.body
    return variables, body
