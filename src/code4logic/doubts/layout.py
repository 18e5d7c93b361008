"""Doubts from where a statement stands in its document."""

from code4logic.doubts.base import Doubt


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


class UnmarkedChoice(Doubt):
    wording = 'the list does not say "any" or "all", and was read as "any"'
    of_layout = True


class OpenList(Doubt):
    wording = "the list gives only examples, so other cases may count too"
    of_layout = True


class UnnamedOutcome(Doubt):
    wording = "the text does not say what these are required for, so that is called Eligible"


class SharedBoundary(Doubt):
    wording = "two bands of the table meet at one number, which was given to the lower"
    of_layout = True


class GuessedTable(Doubt):
    wording = "the table's columns were read as the values of one category: check the formula"
    of_layout = True


class ChangedAntecedent(Doubt):
    wording = "it refers back to a statement that has changed: check that your formula still holds"
