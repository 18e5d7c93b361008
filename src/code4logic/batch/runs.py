"""A whole file of sentences or problems: every row once, in order, and paid for once."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from code4logic.batch.items import Items, spooled
from code4logic.batch.journal import Journal, open_journal
from code4logic.batch.ordered import as_finished
from code4logic.batch.outcomes import Item, Outcome, ResultRow, Summary
from code4logic.batch.outputs import Output
from code4logic.batch.resuming import check_output, resumed
from code4logic.batch.tasks import Proving, Task, Translating
from code4logic.errors import InputError, UnavailableError
from code4logic.formats.records import listed, unpacked
from code4logic.formats.rows import read_rows, read_texts
from code4logic.formats.text import name_of
from code4logic.models.spending import forecast
from code4logic.settings import Settings

if TYPE_CHECKING:
    from code4logic.theory.document import Document

Emit: TypeAlias = Callable[[ResultRow], object]
Watch: TypeAlias = Callable[[Summary], object]

MAX_FAILURES_RUNNING = 25
"""After so many failed calls with no success between them, the model counts as gone."""

_PROBLEM = ("premises", "claims", "premise", "claim")


def _ignore(_: object) -> None:
    pass


def run_translations(
    input: str | Path,
    output: str | Path | None,
    settings: Settings,
    *,
    column: str | None = None,
    force: bool = False,
    ray: str | None = None,
    prompts: bool = False,
    emit: Emit = _ignore,
    watch: Watch = _ignore,
) -> Summary:
    """Translate each row of a file, or of standard input for "-".

    `emit` gets every result row in order, those of an earlier run too. `watch` gets the summary
    whenever it changes. `ray` is the address of a Ray cluster, or "local".
    """
    items = (
        Item(place, text, row.fields, row.error)
        for place, (row, text) in enumerate(read_texts(input, column, settings.encoding))
    )
    return _Run(Translating(settings, prompts), ray, emit, watch).over(items, input, output, force)


def run_problems(
    base: "Document | None",
    input: str | Path,
    output: str | Path | None,
    settings: Settings,
    *,
    force: bool = False,
    ray: str | None = None,
    emit: Emit = _ignore,
    watch: Watch = _ignore,
) -> Summary:
    """Answer each claim of each `{premises, claims}` row. The rest is as for translations."""
    items = read_problems(input, settings.encoding)
    return _Run(Proving(settings, base), ray, emit, watch).over(items, input, output, force)


def run_task(
    task: Task,
    items: Iterator[Item],
    input: str | Path,
    output: str | Path | None,
    *,
    force: bool = False,
    ray: str | None = None,
    emit: Emit = _ignore,
    watch: Watch = _ignore,
) -> Summary:
    """Do any task for the items that were read from `input`. The rest is as for translations."""
    return _Run(task, ray, emit, watch).over(items, input, output, force)


def read_problems(path: str | Path, encoding: str) -> Iterator[Item]:
    for place, row in enumerate(read_rows(path, encoding=encoding, expect=_PROBLEM)):
        problem = {
            name: listed(value) if name == "claims" else unpacked(value)
            for name, value in row.fields.items()
            if name in _PROBLEM and value is not None
        }
        carried = {name: value for name, value in row.fields.items() if name not in _PROBLEM}
        yield Item(place, problem, carried, row.error)


class _Run:
    def __init__(self, task: Task, ray: str | None, emit: Emit, watch: Watch) -> None:
        self._task = task
        self._ray = ray
        self._emit = emit
        self._watch = watch
        self._summary = Summary()
        self._next = 0
        self._retrying: set[int] = set()
        self._output: Output | None = None

    def over(
        self, stream: Iterator[Item], source: str | Path, target: str | Path | None, force: bool
    ) -> Summary:
        with ExitStack() as stack:
            if target is not None:
                settings = self._task.settings
                inputs = [source, *settings.examples, *filter(None, [settings.vocabulary])]
                check_output(Path(target), inputs, force)
            live = str(source) == "-" and target is None and self._ray is None
            items = Items(stream) if live else stack.enter_context(spooled(stream))
            if items.total == 0:
                raise _no_rows(source)
            if target is None:
                journal = stack.enter_context(open_journal(None))
            else:
                opened = resumed(Path(target), self._task, items, force, self._summary)
                journal, self._output = stack.enter_context(opened)
            try:
                self._work(journal, items)
            except (UnavailableError, KeyboardInterrupt):
                if self._output:
                    self._retrying.clear()
                    self._give_out(journal)
                    self._output.save()
                raise
            if self._output:
                self._output.save()
        if not self._summary.done:
            raise _no_rows(source)
        return self._summary

    def _work(self, journal: Journal, items: Items) -> None:
        summary = self._summary
        settled = bytearray(items.total or 0)
        for place in journal.places(passing=False):
            settled[place] = True
        self._retrying = set(journal.places(passing=True))
        summary.total = items.total
        summary.resumed = summary.done = settled.count(True)
        self._give_out(journal)
        self._watch(summary)
        if summary.done == summary.total:
            return

        pending = (item for item in items.stream if not (settled and settled[item.place]))
        failures_running = 0
        left = summary.total and summary.total - summary.done
        with forecast(left), closing(self._outcomes(pending)) as outcomes:
            for outcome in outcomes:
                journal.add(outcome)
                # An item that failed before may itself be at fault.
                if outcome.passing and outcome.place not in self._retrying:
                    failures_running += 1
                elif not outcome.passing and outcome.usage.calls > outcome.usage.cache_hits:
                    failures_running = 0
                self._retrying.discard(outcome.place)
                summary.done += 1
                summary.retry += outcome.passing
                summary.usage += outcome.usage
                self._give_out(journal)
                self._watch(summary)
                if failures_running == MAX_FAILURES_RUNNING:
                    reason = next((row["error"] for row in outcome.rows if row["error"]), "")
                    raise UnavailableError(
                        f"{failures_running} rows failed one after another: {reason}"
                    )

    def _outcomes(self, pending: Iterable[Item]) -> Generator[Outcome, None, None]:
        if self._ray is not None:
            from code4logic.batch.cluster import on_ray

            return on_ray(self._task, pending, self._ray)
        self._task.start()
        return as_finished(self._task.do, pending, self._task.jobs())

    def _give_out(self, journal: Journal) -> None:
        """Every outcome whose turn has come."""
        while self._next not in self._retrying and (outcome := journal.get(self._next)):
            self._next += 1
            if self._output:
                self._output.add(outcome)
            for row in outcome.rows:
                self._summary.rows += 1
                if row["error"]:
                    self._summary.failures[self._task.failure(row)] += 1
                self._emit(row)


def _no_rows(source: str | Path) -> InputError:
    return InputError(f"{name_of(source)} has no rows")
