"""`code4logic test`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from code4logic.apps.cli.batching import Force, Output, Ray, run_shown
from code4logic.apps.cli.options import MODEL, POLICY, Json, Open, with_settings
from code4logic.apps.cli.output import FINDING, note, print_row, show
from code4logic.errors import InputError
from code4logic.settings import Settings

if TYPE_CHECKING:
    from code4logic.decide.asking.testing import Coverage

_MAX_NAMED = 40


@with_settings(*POLICY, *MODEL, "encoding")
def command(
    settings: Settings,
    file: Annotated[Path, Argument(help="The policy: English or a .fol theory.")],
    cases: Annotated[
        Path | None, Argument(help="Rows of case, question and answer: JSON Lines, CSV or Excel.")
    ] = None,
    generate: Annotated[
        bool, Option("--generate", help="Have the solver write such rows, and run none.")
    ] = False,
    open: Open = False,
    output: Output = None,
    force: Force = False,
    ray: Ray = None,
    json: Json = False,
) -> None:
    """Run cases with their expected answers, and name the rules that none exercises.

    Exits 1 if a case fails.
    """
    from code4logic.apps.cli.answers import show_test
    from code4logic.batch.questions import Examining, read_cases
    from code4logic.batch.runs import run_task
    from code4logic.decide.asking.testing import Coverage
    from code4logic.decide.checking.loading import load_document

    if generate:
        if cases or ray or open:
            raise InputError("--generate writes the cases: leave out CASES, --ray and --open")
        raise Exit(_generate(file, output, force, settings))
    if cases is None:
        raise InputError("give a file of cases, or have some written with --generate")
    if str(file) == str(cases) == "-":
        raise InputError("only one file can be standard input")
    task = Examining(settings, load_document(file, settings), open)
    coverage, passed = Coverage(task.asker), list[bool]()

    def count(row: Mapping[str, Any]) -> None:
        coverage.note(row)
        passed.append(row["passed"])

    items = read_cases(cases, settings.encoding, ("answer",))
    run = partial(run_task, task, items, cases, output, force=force, ray=ray)
    run_shown(run, output, json=json, show=show_test, seen=count, quiet=output is None)
    _summary(passed, coverage, note if json or output else show)
    raise Exit(0 if all(passed) else FINDING)


def _summary(passed: list[bool], coverage: "Coverage", say: Any) -> None:
    from code4logic.apps.cli.answers import place

    say(f"{sum(passed):,} passed, {len(passed) - sum(passed):,} failed")
    if idle := coverage.unexercised:
        say("no case exercises:")
    for premise in idle[:_MAX_NAMED]:
        say(f"  {place(premise.to_row()):<8} {premise.text or premise.formula}")
    if len(idle) > _MAX_NAMED:
        say(f"  and {len(idle) - _MAX_NAMED:,} more")


def _generate(file: Path, output: Path | None, force: bool, settings: Settings) -> int:
    """The rows are a file of cases, so they are JSON Lines with or without --json."""
    from code4logic.decide.asking.asker import Asker
    from code4logic.decide.asking.testing import generated
    from code4logic.files import check_writable
    from code4logic.formats.writers import check_replaceable, write_rows

    if output:
        check_writable(output, [file])
        if output.exists() and not force:
            raise InputError(f"{output} exists, and may hold confirmed cases: --force replaces it")
        check_replaceable(output, (), [file], force)
    asker, rows, errors = Asker(file, settings), [], 0
    for warning in asker.incomplete:
        note(f"warning: {warning}")
    for row in generated(asker):
        if error := row.pop("error"):
            errors += 1
            note(f"error: {error}")
            continue
        rows.append(row)
        if not output:
            print_row(row)
    if output:
        write_rows(output, rows)
    note(f"{len(rows):,} cases{f' in {output}' if output else ''}")
    if not (asker.policy.outcomes or errors):
        note("no rule has an outcome that the others do not use: mark some with `outcome:`")
    return FINDING if errors else 0
