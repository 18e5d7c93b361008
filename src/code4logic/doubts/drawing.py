"""Doubts from how a formula came about."""

from code4logic.doubts.base import Doubt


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


class RivalReading(Doubt):
    wording = "the model also read it as {0}"


class UnsureModel(Doubt):
    wording = "the model is unsure of this formula"
