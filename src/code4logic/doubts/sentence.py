"""Doubts from laying a formula against the words of its sentence."""

from code4logic.doubts.base import Doubt


class LostWords(Doubt):
    wording = "the formula leaves out {words}"


class AddedWords(Doubt):
    wording = "the formula adds {0}"


class OtherWords(Doubt):
    """A symbol of an earlier statement stands for words that are not its own."""

    wording = "the formula takes {words} to mean {0}"


class SaidOfAll(Doubt):
    """A phrase was not applied to the individual that it is about."""

    wording = "the formula says {0} of everything"
    grave = True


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
