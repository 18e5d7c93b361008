"""Loading a text so that the conflicts in a large model's program go back to that model."""

from collections.abc import Iterator
from functools import partial

from code4logic.decide.checking.stages import Stages
from code4logic.settings import Settings
from code4logic.theory import loading, updating
from code4logic.theory.document import Document
from code4logic.theory.drafting.applying import Objection
from code4logic.theory.preparing import prepare


def conflicts(document: Document, settings: Settings) -> Iterator[Objection]:
    """Only in a policy. In an argument, rules that conflict just show that a case cannot occur."""
    if not document.outcomes:
        return
    for finding in Stages(prepare(document, settings), settings).findings():
        ids = tuple(quote.rule for quote in finding.statements if quote.rule)
        if ids and finding.kind in ("conflict", "overlap", "never-fires"):
            text = finding.message + (f" The case: {finding.case}." if finding.case else "")
            yield Objection(ids, text, conflict=True)


load_document = partial(loading.load_document, critic=conflicts)
load_policy = partial(loading.load_policy, critic=conflicts)
load_new_version = partial(updating.load_new_version, critic=conflicts)
