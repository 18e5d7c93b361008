"""Whether a run goes on from an earlier one, starts afresh, or must leave the output alone."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from code4logic.batch.items import Items
from code4logic.batch.journal import Journal, journal_path, open_journal
from code4logic.batch.outcomes import Summary
from code4logic.batch.outputs import Output, output_for
from code4logic.batch.tasks import Task
from code4logic.errors import InputError
from code4logic.files import check_writable
from code4logic.formats.writers import output_format

_WAY_OUT = "name another output, or replace it with --force"


def check_output(path: Path, inputs: Sequence[str | Path], force: bool) -> None:
    """The refusals that need neither the input's rows nor the journal."""
    check_writable(path, inputs)
    output_format(path)
    if not (force or _is_empty(path) or journal_path(path).exists()):
        raise _unrelated(path)


def _is_empty(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0


def _unrelated(path: Path) -> InputError:
    return InputError(f"{path} exists, and there is no record of a run that wrote it: {_WAY_OUT}")


@contextmanager
def resumed(
    path: Path, task: Task, items: Items, force: bool, summary: Summary
) -> Iterator[tuple[Journal, Output]]:
    """A journal that holds only outcomes of this very run, and the output, ready to add to."""
    choices = {"input": items.checksum} | task.choices()
    with open_journal(path) as journal, closing(output_for(path, journal)) as output:
        earlier = journal.recall("choices")
        settled = journal.count_settled()
        finished = settled == journal.recall("total")
        intact = earlier is not None and path.is_file() and output.is_intact(finished)
        done = ((item, found) for item in items.reread() if (found := journal.get(item.place)))
        recorded, unchecked = task.upgraded(earlier, done) if earlier else ({}, None)
        changed = [name for name, value in recorded.items() if choices.get(name) != value]
        changed += [unchecked] if unchecked and force else []
        # A finished run is not worth loading a model for.
        ask = not finished or journal.recall("address") != task.settings.base_url
        if settled and not changed and ask and journal.recall("model") != task.identity():
            changed = [f"model (it was {journal.recall('model')})"]

        if not force and path.exists():
            if settled and changed:
                what = "command" if "command" in changed else ", ".join(changed)
                raise InputError(f"{path} is from a run that differs in {what}: {_WAY_OUT}")
            if not (intact or _is_empty(path)):
                if earlier is None:
                    raise _unrelated(path)
                raise InputError(f"{path} was changed after its run wrote it: {_WAY_OUT}")

        if changed or not settled or (finished and (force or not path.exists())):
            model, address = task.identity(), task.settings.base_url
            journal.restart(choices=choices, total=items.total, model=model, address=address)
            intact = False
        elif unchecked:
            summary.unchecked = unchecked
        elif recorded != earlier:
            journal.remember("choices", choices)
        output.open(intact)
        yield journal, output
