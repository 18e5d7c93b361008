"""`check --review`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from code4logic.apps.cli.output import FINDING, print_row, show
from code4logic.apps.cli.progress import counted
from code4logic.batch.runs import read_problems
from code4logic.decide.proving import Prover
from code4logic.decide.review import ReviewItem, review
from code4logic.doubts.base import GRADES, worded
from code4logic.errors import InputError
from code4logic.settings import Settings
from code4logic.theory.document import Document

_UNTRANSLATED = "not translated"


def show_review(document: Document, cases: Path | None, settings: Settings, json: bool) -> int:
    """Gives the exit code."""
    items = review(Prover(document, settings), _problems(cases, settings) if cases else None)
    for item in items:
        if json:
            print_row(item.to_row())
        elif item.grade != "no doubt found":
            _show(item)
    counts = Counter(item.grade or _UNTRANSLATED for item in items)
    if not json:
        found = (
            f"{name} {counts[name]}" for name in (_UNTRANSLATED, *GRADES[::-1]) if counts[name]
        )
        show(f"{counted(len(items), 'statement')} reviewed: {', '.join(found)}.")
    return FINDING if counts[_UNTRANSLATED] or counts["probably wrong"] else 0


def _problems(path: Path, settings: Settings) -> Iterator[Mapping[str, Any]]:
    for item in read_problems(path, settings.encoding):
        if item.error:
            raise InputError(item.error)
        yield item.given


def _show(item: ReviewItem) -> None:
    statement = item.statement
    weight = f", behind {counted(item.verdicts, 'verdict')}" if item.verdicts else ""
    show(f"{item.grade or _UNTRANSLATED}{weight}")
    lines = [
        (statement.place if statement.line or statement.rule else "given", statement.text),
        ("formula", statement.formula and str(statement.formula)),
        ("reads", item.reads),
        *(("warning", warning) for warning in worded(item.doubts)),
        ("error", statement.error),
    ]
    show("".join(f"  {label:<8} {text}\n" for label, text in lines if text))
