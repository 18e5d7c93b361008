"""`code4logic experiment`: the tables and the figure of the paper, on a model of your choice."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from code4logic.apps.cli.evaluating import Limit, PerStory, Repeats
from code4logic.apps.cli.options import MODEL, Json, with_settings
from code4logic.apps.cli.output import FINDING, note, print_row, show
from code4logic.errors import InputError
from code4logic.evaluate.runs.sampling import PER_STORY
from code4logic.settings import Settings

if TYPE_CHECKING:
    from code4logic.evaluate.experiments.grid import Grid


@with_settings(*(name for name in MODEL if name != "model"), "encoding", "timeout")
def command(
    settings: Settings,
    output: Annotated[Path, Option(help="The folder for the runs, results.md and the plots.")],
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME]...",
            help="table1, table2, figure6, table3, table4, table5, table8 or ablation. "
            "With none, all are run.",
        ),
    ] = None,
    data: Annotated[Path | None, Option(help="A folder with the published sets in it.")] = None,
    custom: Annotated[Path | None, Option(help="Your labelled file, for ablation.")] = None,
    model: Annotated[
        list[str] | None,
        Option(
            envvar="CODE4LOGIC_MODEL",
            help="As for translate. Repeat it for table8; the first runs the rest.",
        ),
    ] = None,
    shot_counts: Annotated[str, Option(help="The values of --shots for figure6.")] = "0,1,2,3,5",
    task: Annotated[
        list[str] | None,
        Option(help="Only folio, or only malls, in the translation experiments."),
    ] = None,
    limit: Limit = None,
    per_story: PerStory = PER_STORY,
    repeats: Repeats = 1,
    json: Json = False,
) -> None:
    """Repeat the paper's experiments, and write tables and plots."""
    from code4logic.evaluate.experiments.grid import Grid
    from code4logic.evaluate.experiments.page import headline
    from code4logic.evaluate.experiments.running import PAGE, run_experiments
    from code4logic.evaluate.metrics.summary import METRICS
    from code4logic.evaluate.runs.report import figure

    counts = shot_counts.replace(",", " ").split()
    if not counts or not all(count.isdecimal() and len(count) < 5 for count in counts):
        raise InputError("--shot-counts takes whole numbers with commas between, such as 0,1,3")
    if set(task or ()) - set(Grid().tasks):
        raise InputError("--task is folio or malls")
    grid = Grid(
        settings=replace(settings, model=model[0]) if model else settings,
        data=data,
        custom=custom,
        models=tuple(model or ()),
        shot_counts=tuple(map(int, counts)),
        tasks=tuple(dict.fromkeys(task or Grid().tasks)),
        limit=limit,
        per_story=per_story,
        repeats=repeats,
    )
    failed = False
    for row in run_experiments(names or (), grid, output, lambda name: _command_line(name, grid)):
        failed |= "call failed" in row.get("failures", ())
        if json:
            print_row(row)
        elif "arm" in row:
            figures = "  ".join(f"{METRICS[m].title} {figure(row, m)}" for m in headline(row))
            show(f"{row['experiment']:<9}{row['task']:<10}{row['arm']:<24} {figures}")
    note(f"tables, floors and paired tests: {output / PAGE}")
    raise typer.Exit(FINDING if failed else 0)


def _command_line(name: str, grid: "Grid") -> str:
    """What repeats one experiment, without the paths and addresses of this machine."""
    from code4logic.models.opening import abilities_for

    usual = type(grid)()
    words: list[object] = ["code4logic", "experiment", name]
    words += ["--custom", grid.custom] if name == "ablation" else ["--data", "DATA"]
    given: list[tuple[str, object]] = [("output", "results")]
    given += [("model", _public(m)) for m in grid.models[: None if name == "table8" else 1]]
    given += [("base-url", "URL")] if grid.settings.base_url else []
    given += [("requests", "FILE")] if abilities_for(grid.settings).deferred else []
    given += [("examples", _public(path)) for path in grid.settings.examples]
    for ours, theirs, fields in (
        (
            grid.settings,
            usual.settings,
            ("method", "adapter", "shots", "samples", "repairs", "seed", "timeout"),
        ),
        (grid, usual, ("limit", "per_story", "repeats")),
    ):
        changed = [field for field in fields if getattr(ours, field) != getattr(theirs, field)]
        given += [(field.replace("_", "-"), _public(getattr(ours, field))) for field in changed]
    given += [("task", task) for task in grid.tasks if len(grid.tasks) == 1]
    if name == "figure6":
        given += [("shot-counts", ",".join(map(str, grid.shot_counts)))]
    options = [word for option, value in given for word in (f"--{option}", str(value))]
    options += {None: [], True: ["--whole"], False: ["--no-whole"]}[grid.settings.whole]
    return shlex.join([*map(_public, words), *options])


def _public(value: object) -> str:
    return path.name if (path := Path(str(value))).is_absolute() else str(value)
