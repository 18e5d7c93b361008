"""The reader that goes with some settings."""

from collections.abc import Sequence
from typing import Protocol

from code4logic.decide.policy.rules import Policy
from code4logic.decide.reading.results import CaseReading, GivenCase
from code4logic.decide.reading.small import SmallReader
from code4logic.logic.vocabulary import Vocabulary
from code4logic.models.opening import abilities_for, open_model
from code4logic.settings import Settings
from code4logic.theory.preparing import Prepared


class Reader(Protocol):
    @property
    def vocabulary(self) -> Vocabulary:
        """The theory's, with words for the individuals that this reader brings in."""

    def reading(self, case: GivenCase, texts: Sequence[str], replying: bool) -> CaseReading:
        """The texts are questions, or with `replying` a reply's sentences. Nothing is read yet."""


def reader_for(settings: Settings, prepared: Prepared, policy: Policy) -> Reader:
    if not abilities_for(settings).chat:
        return SmallReader(settings, prepared, policy)
    from code4logic.decide.reading.large import LargeReader

    return LargeReader(open_model(settings), prepared, policy, settings.seed)
