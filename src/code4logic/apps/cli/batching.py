"""What the commands that take rows share: options, progress and the summary."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from code4logic.apps.cli.output import FINDING, note, print_row
from code4logic.errors import Code4LogicError

if TYPE_CHECKING:
    from code4logic.batch.outcomes import Summary

Output = Annotated[
    Path | None,
    Option(
        "--output",
        metavar="FILE",
        help="Write the rows to a .jsonl, .json, .csv, .tsv or .xlsx file. "
        "The same command resumes a run that stopped.",
    ),
]
Force = Annotated[
    bool, Option("--force", help="Replace an output that this run cannot resume, or has finished.")
]
Ray = Annotated[
    str | None,
    Option(
        "--ray",
        metavar="[ADDRESS]",
        help="Run on Ray: on the cluster at auto or HOST:PORT, or with no address on this machine.",
    ),
]

_ADDRESS = re.compile(r"auto|local|\w+://\S+|\S+:\d+")


def with_ray_address(arguments: Sequence[str]) -> list[str]:
    """Give a bare `--ray` its address, since Typer has no options with an optional value.

    >>> with_ray_address(["--ray", "rows.csv"]), with_ray_address(["--ray", "head:6379"])
    (['--ray=local', 'rows.csv'], ['--ray', 'head:6379'])
    """
    given = list(arguments)
    for index, argument in enumerate(given):
        if argument == "--":
            break
        if argument == "--ray" and not _ADDRESS.fullmatch("".join(given[index + 1 : index + 2])):
            given[index] = "--ray=local"
    return given


def run_shown(
    run: Callable[..., "Summary"],
    output: Path | None,
    *,
    json: bool,
    show: Callable[[Mapping[str, Any]], object],
    expect: str | None = None,
    seen: Callable[[Mapping[str, Any]], object] = lambda row: None,
    quiet: bool = False,
) -> int:
    """Do a run with its rows, progress and summary on view, and give the exit code."""
    from code4logic.apps.cli.progress import progress, summary_lines

    latest: Summary | None = None
    unexpected = 0

    def emit(row: Mapping[str, Any]) -> None:
        nonlocal unexpected
        unexpected += expect is not None and row["verdict"] != expect
        seen(row)
        if json:
            print_row(row)
        elif output is None:
            show(row)

    def watch(summary: "Summary") -> None:
        nonlocal latest
        latest = summary
        update(summary)

    try:
        with progress(rows_printed=json or output is None) as update:
            summary = run(emit=emit, watch=watch)
    except (KeyboardInterrupt, Code4LogicError):
        if latest and latest.done:
            note("\n".join(summary_lines(latest, output, stopped=True)))
        raise
    if not quiet:
        note("\n".join(summary_lines(summary, output)))
    if unexpected:
        note(f"not the verdict expected: {unexpected:,}")
    return FINDING if summary.failures or unexpected else 0
