"""Independent translations of one text into one vocabulary, and the cases on which they differ."""

from dataclasses import replace

from code4logic.decide.asking.diffing import Change, diff
from code4logic.decide.checking.loading import conflicts
from code4logic.models.base import gathered
from code4logic.settings import Settings
from code4logic.theory.document import Document
from code4logic.theory.drafting import drafted
from code4logic.theory.drafting.draft import is_assumed, is_fixed, unwritten


def disagreements(document: Document, settings: Settings) -> list[Change]:
    """What `settings.samples` further translations decide otherwise, once for each outcome.

    Each sees the vocabulary, the assumptions and the user's corrections, and no other rule.
    """
    statements = (s if is_fixed(s) or is_assumed(s) else unwritten(s) for s in document.statements)
    vocabulary = replace(document.vocabulary, fixed=True)
    blank = replace(document, statements=tuple(statements), vocabulary=vocabulary)
    samples = gathered(
        lambda number: drafted(blank, settings, conflicts, sample=number)[0],
        range(1, settings.samples + 1),
    )
    found: dict[str | None, Change] = {}
    for sample in samples:
        for change in diff(document, sample, settings):
            found.setdefault(change.outcome or change.error, change)
    return list(found.values())
