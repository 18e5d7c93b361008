"""Doubts about a statement among the others, and against the vocabulary."""

from code4logic.doubts.base import Doubt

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


class ClassAsValue(Doubt):
    wording = "{0} is taken to mean {1}"


class DroppedModifier(Doubt):
    wording = "{1} is taken to hold of {0}, though {2} may change that"


# The statement and those that it overrides, exempts or gives way to.


class FoundLink(Doubt):
    wording = "it is read as an exception, with `{0}`: delete that in the theory file to refuse it"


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
