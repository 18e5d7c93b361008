"""Checks a document against itself: contradictions, conflicts, dead rules and redundant ones."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from code4logic.decide.checking.gaps import gaps
from code4logic.decide.checking.stages import Stages
from code4logic.decide.findings import Finding, Kind
from code4logic.settings import Settings
from code4logic.theory.document import Document
from code4logic.theory.preparing import prepare

if TYPE_CHECKING:
    from code4logic.translate.results import Translate


def check(
    source: str | Sequence[str] | Path | Document,
    settings: Settings = Settings(),
    *,
    translate: Translate | None = None,
) -> list[Finding]:
    """What is wrong with a text, a list of statements or a file, the gravest first.

    A finding that the document accepts is still listed, but is not `failing`.
    """
    if not isinstance(source, Document):
        from code4logic.decide.checking.loading import load_document

        source = load_document(source, settings, translate)
    accepted = {name.casefold() for name in source.accepted}
    prepared = prepare(source, settings)
    findings = [
        replace(finding, accepted=finding.id in accepted)
        for finding in (*Stages(prepared, settings).findings(), *gaps(prepared))
    ]
    return sorted(findings, key=lambda f: (get_args(Kind).index(f.kind), f.lines, f.id))
