"""The checks of a formula against its sentence, from text to text."""

from code4logic.english.sentence import analyse
from code4logic.logic.syntax.parser import parse
from code4logic.translate.checks import find_doubts
from code4logic.translate.results import Context


def warnings(text, formula, context=Context()):
    return [str(doubt) for doubt in find_doubts(analyse(text), parse(formula), context)]
