"""How far a run has come, on stderr: a bar on a terminal, and elsewhere a line now and then."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from code4logic.apps.cli.output import note
from code4logic.batch.outcomes import Summary

LINE_SECONDS = 15


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def status(summary: Summary, seconds: float) -> str:
    """
    >>> status(Summary(total=2000, resumed=400, done=500), seconds=10)
    '500/2,000  10.0/s  0:02:30 left'
    """
    rate = (summary.done - summary.resumed) / max(seconds, 1e-3)
    if summary.total is None:
        return f"{summary.done:,}  {rate:.1f}/s"
    left = timedelta(seconds=round((summary.total - summary.done) / rate)) if rate else "?"
    return f"{summary.done:,}/{summary.total:,}  {rate:.1f}/s  {left} left"


def summary_lines(summary: Summary, output: Path | None, stopped: bool = False) -> Iterator[str]:
    failed = summary.failures.total()
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in summary.failures.most_common())
    failures = f"{failed:,} failed ({kinds})" if failed else "none failed"
    if stopped:
        total = "" if summary.total is None else f" of {summary.total:,}"
        resume = "; they are kept, and the same command resumes" if output else ""
        yield f"stopped with {summary.done - summary.retry:,}{total} input rows done{resume}"
    else:
        yield f"{counted(summary.rows, 'row')}{f' in {output}' if output else ''}, {failures}"
    if summary.resumed:
        yield f"{counted(summary.resumed, 'input row')} came from an earlier run"
    if summary.unchecked:
        yield (
            f"that run was made by an older code4logic, and its {summary.unchecked} could not be "
            "checked in full: if they have changed, --force starts again"
        )
    usage = summary.usage
    yield (
        f"{counted(usage.calls - usage.cache_hits, 'call')} to the model, "
        f"{counted(usage.cache_hits, 'cache hit')}, "
        f"{usage.prompt_tokens:,} prompt and {usage.reply_tokens:,} reply tokens"
    )
    if summary.retry and output and not stopped:
        yield f"the same command tries {counted(summary.retry, 'input row')} again"


@contextmanager
def progress(rows_printed: bool) -> Iterator[Callable[[Summary], None]]:
    """A function to call whenever the summary changes. Rows on the terminal replace the bar."""
    use_bar = sys.stderr.isatty() and not (rows_printed and sys.stdout.isatty())
    bar = Progress(
        BarColumn(),
        TextColumn("{task.description}"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None)
    began = said = 0.0

    def update(summary: Summary) -> None:
        nonlocal began, said
        now = time.monotonic()
        if not began:
            began = said = now
        if use_bar:
            text = status(summary, now - began)
            bar.update(task, total=summary.total, completed=summary.done, description=text)
            bar.start()
        elif now - said >= LINE_SECONDS:
            said = now
            note(status(summary, now - began))

    try:
        yield update
    finally:
        if use_bar:
            bar.stop()
