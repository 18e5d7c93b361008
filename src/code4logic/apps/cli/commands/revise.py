"""`code4logic revise`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, confirm

from code4logic.apps.cli.options import MODEL, POLICY, Json, with_settings
from code4logic.apps.cli.output import FINDING, note, print_row, show
from code4logic.errors import InputError
from code4logic.settings import Settings

if TYPE_CHECKING:
    from code4logic.decide.authoring.correcting import Revision


@with_settings(*POLICY, *MODEL, "encoding")
def command(
    settings: Settings,
    file: Annotated[Path, Argument(help="A .fol theory.")],
    correction: Annotated[str, Argument(help='Such as "rule 4 also covers contractors".')],
    tests: Annotated[
        Path | None, Option(metavar="CASES", help="Cases as for test, to run on both versions.")
    ] = None,
    yes: Annotated[bool, Option("--yes", help="Write the change without asking.")] = False,
    json: Json = False,
) -> None:
    """Say in English what is wrong with a theory, and see the change before it is written.

    Needs a large model. Exits 1 if nothing was written, or if a test fails.
    """
    from code4logic.apps.cli.documents import cases_in
    from code4logic.decide.authoring.correcting import revise
    from code4logic.files import check_writable
    from code4logic.theory.sources import read_file
    from code4logic.theory.updating import store

    if str(file) == "-":
        raise InputError("revise changes a file, so it cannot read standard input")
    stored = read_file(file, settings)
    check_writable(file, [])
    revision = revise(file, correction, cases_in(tests, settings), settings)
    if not json:
        _show(revision)
    streams = (sys.stdin, sys.stdout, sys.stderr)  # a round of batch files holds stdout back
    asks = not json and all(stream.isatty() for stream in streams)
    written = bool(revision.edits) and (yes or (asks and confirm(f"Write {file}?", err=True)))
    if written:
        store(file, revision.theory, stored, settings)
    if json:
        print_row(revision.to_row() | {"written": written})
    hint = ": to accept the change, add --yes" * bool(revision.edits and not asks)
    note(f"{file} is changed" if written else f"{file} is not changed{hint}")
    raise Exit(0 if written and all(row["passed"] for row in revision.tests) else FINDING)


def _show(revision: "Revision") -> None:
    from code4logic.apps.cli.answers import show_change, show_test

    if revision.edits:
        show("\n".join(revision.edits) + "\n")
        if not revision.changes:
            show("no case is decided differently")
    for change in revision.changes:
        show_change(change.to_row())
    for row in revision.tests:
        if not row["passed"]:
            show_test(row)
    if tests := revision.tests:
        now, before = (sum(row[key] for row in tests) for key in ("passed", "passed_before"))
        broken = sum(row["passed_before"] and not row["passed"] for row in tests)
        show(f"{now} of {len(tests)} tests pass, {before} did before, and {broken} newly fail")
    for warning in revision.warnings:
        note(f"warning: {warning}")
