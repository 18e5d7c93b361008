"""Doubts about a list, a table or an exception whose words do not settle its structure."""

from code4logic.doubts.base import Doubt


class OverlappingBands(Doubt):
    wording = "this band overlaps another of the table, so both rules apply to some cases"
    of_layout = True


class GuessedRequirement(Doubt):
    wording = '"also" was read as adding a requirement to the rule before'


class UnreadRemark(Doubt):
    wording = 'the words "{0}" were taken as a remark, and are not part of the formula'


class LostException(Doubt):
    wording = "the rule that this names was not found, so the two are not linked"
    of_layout = True


class MixedList(Doubt):
    wording = 'the list has both "and" and "or", and the items joined by "or" were taken together'
    of_layout = True
