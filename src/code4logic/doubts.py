"""Every doubt about a statement's formula, and the one place where each is put into words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias, get_args

from code4logic.english.words import Span
from code4logic.logic.formula import Node
from code4logic.logic.syntax.printer import to_unicode
from code4logic.logic.walk import free_variables

Grade: TypeAlias = Literal["no doubt found", "check", "probably wrong"]
GRADES: tuple[Grade, ...] = get_args(Grade)


@dataclass(frozen=True, slots=True)
class Doubt:
    words: tuple[Span, ...] = ()
    """Those of the sentence that are at issue. Empty where the doubt is about all of it."""
    parts: tuple[object, ...] = ()
    """What the formula has there: nodes, symbols or names, in the order of `wording`."""
    stored: str | None = None
    """Its wording as a theory file has it, which keeps neither words nor parts."""

    wording: ClassVar[str]
    grave: ClassVar[bool] = False
    """It says that the formula has the wrong logic, and not just that something may be lost."""
    of_layout: ClassVar[bool] = False
    """It comes from where the statement stands, so it is found anew whenever the text is read."""

    def __str__(self) -> str:
        if self.stored is not None:
            return self.stored
        said = dict.fromkeys(span.text for span in self.words)
        return self.wording.format(
            *map(_shown, self.parts), words=quoted(said), bare=", ".join(said)
        )

    @classmethod
    def at(cls, words: Span | Iterable[Span], *parts: object) -> "Doubt":
        return cls((words,) if isinstance(words, Span) else tuple(words), parts)

    @classmethod
    def about(cls, *parts: object) -> "Doubt":
        return cls((), parts)

    def to_row(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "words": [span.text for span in self.words],
            "warning": str(self),
        }

    @property
    def kind(self) -> str:
        """The name under which rows and theory files give it, such as `lost-negation`."""
        return re.sub(r"\B(?=[A-Z])", "-", type(self).__name__).lower()


def _shown(part: object) -> str:
    """A part of a formula prints with the variables that the whole binds."""
    return to_unicode(part, free_variables(part)) if isinstance(part, Node) else str(part)


def quoted(words: Iterable[str]) -> str:
    return ", ".join(f'"{word}"' for word in dict.fromkeys(words))


def worded(doubts: Iterable[Doubt]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, doubts)))


def grade(doubts: Iterable[Doubt]) -> Grade:
    """Slight doubts do not add up: on long sentences, right formulas have as many as wrong ones."""
    return GRADES[max((1 + doubt.grave for doubt in doubts), default=0)]


class Remark(Doubt):
    """Came as text: from the parser, a stored file or a user's own translator."""

    wording = "{0}"


# A formula that its user wrote.


class OtherNotation(Doubt):
    """The text may be meant in a notation other than the one it was read in."""

    wording = "{0}"


class TextbookNotation(OtherNotation):
    pass


class ProverNotation(OtherNotation):
    """NLTK or Prover9 reads the text otherwise."""


# The formula against the words of its sentence.


class LostWords(Doubt):
    wording = "the formula leaves out {words}"


class AddedWords(Doubt):
    wording = "the formula adds {0}"


class LostLogic(Doubt):
    """A modal, a quantifier or a connective."""

    wording = "the formula loses {words}"
    grave = True


class LostNegation(Doubt):
    wording = "the formula loses a negation: {words}"
    grave = True


class AddedNegation(Doubt):
    wording = "the formula has a negation that the sentence lacks"
    grave = True


class LostNumber(Doubt):
    wording = "the formula loses the number {bare}"
    grave = True


class AddedNumber(Doubt):
    wording = "the formula has {0}, which the sentence lacks"
    grave = True


class AddedComparison(Doubt):
    wording = "the formula has a comparison that the sentence lacks"


class LostBound(Doubt):
    wording = "the formula reads {words} as exactly that"


class TurnedBound(Doubt):
    """The sentence bounds an amount from one side, and the formula from the other."""

    wording = "the formula has {0}, which turns {words} round"
    grave = True


class ShiftedBound(Doubt):
    wording = "the formula has {0}, which differs from {words} at the limit itself"


class LostShare(Doubt):
    wording = "the formula has a plain number for {words} of another amount"
    grave = True


class LostAlternative(Doubt):
    wording = "the formula has ∧ where the sentence says {words}"
    grave = True


class AddedAlternative(Doubt):
    wording = "the formula has ∨ before {0}, where the sentence gives no choice"


class SwappedArguments(Doubt):
    wording = "the formula has {0}, and the sentence seems to have them the other way round"


class NeverTrue(Doubt):
    wording = "the formula contradicts itself"
    grave = True


class AlwaysTrue(Doubt):
    wording = "the formula is true whatever the facts, so it says nothing"
    grave = True


class SwappedCondition(Doubt):
    wording = "the formula swaps the condition and what follows from it"
    grave = True


class AddedConverse(Doubt):
    wording = "the formula reads {words} both ways"
    grave = True


class SplitDenial(Doubt):
    wording = 'the formula reads "not both" as "neither"'
    grave = True


class CircularRule(Doubt):
    wording = "the formula concludes what it has assumed"
    grave = True


class ForgottenSubject(Doubt):
    wording = "the formula concludes nothing about its subject"


class UnboundVariable(Doubt):
    wording = "no quantifier binds the variable {0}"
    grave = True


class UnresolvedPronoun(Doubt):
    wording = 'the formula does not say who "{0}" is'


class KindAsThing(Doubt):
    wording = "the formula takes {0} for one particular thing"


class ChangedArity(Doubt):
    wording = "{0} was {1} before"


class OutsideVocabulary(Doubt):
    """Under a fixed vocabulary this is the sentence's error, unless its user wrote the formula."""

    wording = "the vocabulary has no symbol for {0}"


class Vagueness(Doubt):
    """What first-order logic cannot say, so that no other formula would be better."""

    wording = "{words} is vague, and the formula is not"


# How the formula came about.


class Typo(Doubt):
    wording = '"{0}" was read as "{1}"'


class BothPermitted(Doubt):
    wording = '{words} with "or" was read as allowing each: the model\'s ∨ was changed to ∧'


class LimitAsFact(Doubt):
    wording = "the sentence sets no rule, so the model's {0} was changed to {1}"


class AddedPercentage(Doubt):
    wording = "{0} is added as the number {1}: for a share of the rest, multiply by it"


class BareShare(Doubt):
    wording = "{0} is compared with a percentage, so {1} is {2}%: write {1}% if that is meant"


class GuessedMeasure(Doubt):
    wording = "it was taken to ask for {0}, since that has most of its words"


class RivalReading(Doubt):
    wording = "the model also read it as {0}"


class UnsureModel(Doubt):
    wording = "the model is unsure of this formula"


# Where the statement stands in its document.


class LimitingHeading(Doubt):
    wording = "the heading above may limit this statement, and is not part of its formula"
    of_layout = True


class GuessedJoin(Doubt):
    wording = "this list item was joined to its lead-in by guesswork: check the sentence"
    grave = True
    of_layout = True


class UnmarkedList(Doubt):
    wording = 'the list does not say "any" or "all", and was read as "all"'
    of_layout = True


class CountedList(Doubt):
    wording = "a list that counts its items is hard to translate: check the formula"
    of_layout = True


class ChangedAntecedent(Doubt):
    wording = "it refers back to a statement that has changed: check that your formula still holds"


# The statement among the others.


class UnlikeUnits(Doubt):
    wording = "{0} and {1} are counted in different units"


class UnknownUnit(Doubt):
    wording = (
        "{0} is given in {1}, and no conversion is known: the numbers are compared as they stand"
    )


class UnitsInProduct(Doubt):
    wording = "{0} and {1} meet in a product, which is taken as it stands: check its unit"


class BorrowedUnit(Doubt):
    wording = "{0} is counted in {1}, like a measure that it meets in a product: declare its unit"


class TakenForNumber(Doubt):
    wording = "{0} was taken for a number of {1} before: declare it a date or a time"
    grave = True


class MissingUnit(Doubt):
    wording = "{0} has no unit: {1} is counted in {2}"


class InconvertibleUnits(Doubt):
    wording = "{0} is given in {1}, which do not convert: they are kept apart"


class StateAsResult(Doubt):
    wording = "{0} is taken to be the result of {1}"


class ObjectAsThing(Doubt):
    wording = "{0} is taken to be about {1} itself"


class DroppedModifier(Doubt):
    wording = "{1} is taken to hold of {0}, though {2} may change that"


# The statement and those that it overrides, exempts or gives way to.


class IdleLink(Doubt):
    wording = "`{0}` names {1}, which {2}"


class UnknownLimit(Doubt):
    wording = "it gives way to {0}, which was not translated"


class DoubtfulLimit(Doubt):
    wording = "it gives way to {0}, where {1}"


class UnrelatedLimit(Doubt):
    wording = (
        "it gives way to {0} wherever that applies to anyone: "
        "if they are about the same individual, give it the same variable in both"
    )


class UnfitRole(Doubt):
    wording = "`role: {0}` does not fit the formula, and has no effect"


# The formula against the vocabulary's declarations.


class UnlistedValue(Doubt):
    wording = "{0} is not among the values of {1}: {2}"


class WrongSort(Doubt):
    wording = "{0} is declared a {1}, and is used as a {2}"


class UndeclaredArity(Doubt):
    wording = "the formula has {0}, and the vocabulary has {1}"
