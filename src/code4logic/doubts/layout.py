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


class CountedList(Doubt):
    wording = "a list that counts its items is hard to translate: check the formula"
    of_layout = True


class ChangedAntecedent(Doubt):
    wording = "it refers back to a statement that has changed: check that your formula still holds"
