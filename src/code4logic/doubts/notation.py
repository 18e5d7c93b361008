"""Doubts about a formula that its user wrote."""

from code4logic.doubts.base import Doubt


class OtherNotation(Doubt):
    """The text may be meant in a notation other than the one it was read in."""

    wording = "{0}"


class TextbookNotation(OtherNotation):
    pass


class ProverNotation(OtherNotation):
    """NLTK or Prover9 reads the text otherwise."""
