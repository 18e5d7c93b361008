"""`translate` for a whole document: its statements on view, and its theory file or rows written."""

import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

from code4logic.apps.cli.answers import show_change, show_test
from code4logic.apps.cli.output import FINDING, note, print_row, show
from code4logic.apps.cli.progress import counted
from code4logic.apps.cli.proofs import columns, labelled
from code4logic.decide.asking.testing import run_tests
from code4logic.decide.authoring.expecting import expecting
from code4logic.decide.authoring.sampling import disagreements
from code4logic.errors import InputError
from code4logic.formats.writers import check_replaceable, write_rows
from code4logic.ingest.pieces import Skipped
from code4logic.reason.evidence.results import place_of
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement
from code4logic.theory.drafting import wants_whole
from code4logic.theory.drafting.draft import is_assumed, sets_no_rule
from code4logic.theory.links import LINK_KEYS, cited
from code4logic.theory.requirements import role_of
from code4logic.theory.sources import has_lines
from code4logic.theory.updating import translate_to_theory

_OWN_COLUMNS = ("line", "text", "formula", "ignored", "corrected")
_LINE = re.compile(r"(?<=[:,] )line(?= \d)")
_AGREEING = ("no case is decided differently", "some cases are decided differently")


def translate_document(
    path: Path,
    output: Path | None,
    settings: Settings,
    json: bool,
    force: bool = False,
    tests: Path | None = None,
    sampled: bool = False,
) -> int:
    """Gives the exit code. `sampled` is whether the user has asked for samples."""
    cases, lined = cases_in(tests, settings), has_lines(path)
    theory = output if output and output.suffix.lower() == ".fol" else None
    if output and not theory:
        check_replaceable(output, _OWN_COLUMNS, [path, *settings.examples], force)

    def watch(piece: Statement | Skipped) -> None:
        if isinstance(piece, Skipped):
            if not json:
                place = f"line {piece.line}" * lined
                show("\n".join(columns([(place, piece.text, f"({piece.reason})")])))
        elif json:
            print_row(piece.to_row())
        else:
            _show(piece, lined)

    critic = expecting(cases)
    document = translate_to_theory(path, theory, settings, watch=watch, afresh=force, critic=critic)
    if output and not theory:
        write_rows(output, [statement.to_row() for statement in document.statements])
    changes = disagreements(document, settings) if sampled and wants_whole(settings) else None
    rows = run_tests(document, cases, settings).rows if cases else []
    code, failed = _report(document, output), [row for row in rows if not row["passed"]]
    with redirect_stdout(sys.stderr if json else sys.stdout):
        if changes is not None:
            note(f"{counted(settings.samples, 'further translation')}: {_AGREEING[bool(changes)]}")
        for change in changes or ():
            show_change(change.to_row(), "disputed", ("this", "other"))
        for row in failed:
            show_test(row)
    if rows:
        note(f"tests: {len(rows) - len(failed):,} passed, {len(failed):,} failed")
    return FINDING if changes or failed else code


def cases_in(path: Path | None, settings: Settings) -> list[Mapping[str, Any]]:
    """All are read before any call is paid for."""
    from code4logic.batch.questions import read_cases

    items = list(read_cases(path, settings.encoding, ("answer",))) if path else []
    for item in items:
        if item.error or not {"question", "answer"} <= item.given.keys():
            raise InputError(f"{path}: {item.error or 'each case needs a question and an answer'}")
    return [item.given for item in items]


def _show(statement: Statement, lined: bool) -> None:
    """Without `lined`, the source has paragraphs in place of lines."""
    label = f"{place_of(statement.rule, statement.line, statement.page) or statement.place} "
    ignored = "(no rule)" if sets_no_rule(statement) else "(ignored)"
    formula = ignored if statement.ignored else str(statement.formula or "")
    show(f"{label:<11}{statement.text}")
    if formula:
        own = statement.corrected and not is_assumed(statement)
        show(f"{'':<13}{formula}{'   (corrected)' * own}")
    if not statement.ignored:
        for link in _links(statement):
            show(f"{'':<13}{link if lined else _LINE.sub('paragraph', link)}")
        if statement.warnings and statement.grade:
            show(f"{'':<11}{labelled('grade', statement.grade)}")
        for warning in statement.warnings:
            show(f"{'':<11}{labelled('warning', warning)}")
        if statement.error:
            show(f"{'':<11}{labelled('error', statement.error)}")


def _links(statement: Statement) -> Iterator[str]:
    for key in LINK_KEYS:
        if references := getattr(statement.links, key):
            yield f"{key}: {', '.join(map(cited, references))}"
    if statement.links.otherwise == ():
        yield "otherwise"
    if role := role_of(statement):
        yield f"role: {role}"


def _report(document: Document, output: Path | None) -> int:
    statements = [statement for statement in document.statements if not statement.ignored]
    failed = [statement for statement in statements if statement.formula is None]
    for alias in document.merges:
        note(f"merged: {alias.name} = {alias.into} ({alias.reason or 'declared'})")
    for orphan in document.orphans:
        work = "decision to ignore" if orphan.ignored else "name or link for"
        work = "correction of" if orphan.corrected else work
        quoted = replace(orphan, rule=None).place
        note(f"warning: your {work} {quoted} is not used: the text no longer has it")
    if document.orphans:
        note(f"what is not used is kept under `gone` at the end of {output}")
    ruleless = sum(map(sets_no_rule, document.statements))
    counts = {
        "not translated": len(failed),
        "probably wrong": sum(statement.grade == "probably wrong" for statement in statements),
        "to check": sum(statement.grade == "check" for statement in statements),
        "corrected": sum(s.corrected and not is_assumed(s) for s in statements),
        "ignored": len(document.statements) - len(statements) - ruleless,
        "with no rule": ruleless,
        "assumed": sum(map(is_assumed, statements)),
    }
    whole = counted(len(document.statements), "statement") + (f" in {output}" if output else "")
    note(", ".join([whole, *(f"{count:,} {what}" for what, count in counts.items() if count)]))
    if output and output.suffix.lower() == ".fol":
        if failed:
            note("under each that is not translated, write `formula: …` or `ignore`")
        if any(statement.warnings for statement in statements):
            note(f"to read the worst first: code4logic check {shlex.quote(str(output))} --review")
    return FINDING if failed else 0
