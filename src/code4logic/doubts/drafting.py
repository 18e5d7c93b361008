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
