"""Doubts from a large model's program for a whole document."""

from code4logic.doubts.base import Doubt


class NoRule(Doubt):
    wording = "the model found no rule in it"


class Background(Doubt):
    wording = "the text does not say this: the model took it for granted"


class UndefinedSymbol(Doubt):
    wording = "the program does not say what {0} means"


class LostLink(Doubt):
    wording = "a link that the model gave it is left out: {0}"
    grave = True


class SettledConflict(Doubt):
    wording = "it conflicted with another statement, and the model then changed {0}"


class KeptRule(Doubt):
    wording = "the model would drop this rule to be rid of a finding, and it was kept"


class ConflictInText(Doubt):
    wording = "the model says that the text itself conflicts here: {0}"


class NoVariable(Doubt):
    wording = "{0} is no variable but the name of one thing, so this says nothing of any other"
    grave = True


class GroupedDigits(Doubt):
    wording = "{0} is read with a decimal point, though the dot may mark its thousands"
    grave = True


class Unusable(Doubt):
    wording = "the solver cannot use the formula: {0}"
    grave = True


class ChangedFormula(Doubt):
    wording = "its sentence is the same, and the model changed its formula from {0}"
