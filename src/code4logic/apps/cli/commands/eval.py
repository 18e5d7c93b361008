"""`code4logic eval`: measure on a published set or on your own labelled data."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from code4logic.apps.cli.evaluating import Limit, PerStory, Repeats, show_summary
from code4logic.apps.cli.options import MODEL, Json, with_settings
from code4logic.apps.cli.output import FINDING, note, print_row
from code4logic.evaluate.runs.sampling import PER_STORY
from code4logic.settings import Logic, Settings


@with_settings(
    *(name for name in MODEL if name != "method"),
    *("encoding", "notation", "merge", "unique_names", "assume", "timeout"),
)
def command(
    settings: Settings,
    task: Annotated[
        str,
        Argument(
            help="folio, malls, folio-reasoning, logicnli, ruletaker, vitaminc, sharc, policies "
            "or custom."
        ),
    ],
    data: Annotated[
        list[Path], Option(help="The data file, or a folder with the test files. Repeatable.")
    ],
    gold: Annotated[bool, Option("--gold", help="Use the data's formulas, and no model.")] = False,
    method: Annotated[
        Literal["code", "paper", "text", "direct"],
        Option(help="How the model is asked. With direct it gives the verdict, with no logic."),
    ] = "code",
    logic: Annotated[Logic | None, Option(help="In place of the task's own logic.")] = None,
    limit: Limit = None,
    per_story: PerStory = PER_STORY,
    repeats: Repeats = 1,
    output: Annotated[
        Path | None, Option(help="A run folder: keeps every item, and resumes.")
    ] = None,
    json: Json = False,
) -> None:
    """Measure translations, verdicts or answers on labelled data."""
    from code4logic.evaluate.runs.evaluation import evaluate

    result = evaluate(
        task,
        data,
        settings if method == "direct" else replace(settings, method=method),
        gold=gold,
        direct=method == "direct",
        logic=logic,
        limit=limit,
        per_story=per_story,
        repeats=repeats,
        output=output,
    )
    for item in result.items if json else ():
        print_row(item)
    show_summary(result.summary, json)
    if output:
        note(f"failures with examples: {output / 'report.md'}")
    failed = any(item.get("cause") == "call failed" for item in result.items)
    raise typer.Exit(FINDING if failed else 0)
