"""What `eval`, `score` and `experiment` share."""

from collections.abc import Mapping
from typing import Annotated, Any

from typer import Option

from code4logic.apps.cli.output import print_row, show

Limit = Annotated[
    int | None, Option(help="Draw this many items, by story. A larger limit extends a smaller.")
]
PerStory = Annotated[int, Option(help="With --limit, the items to draw from one story.")]
Repeats = Annotated[int, Option(help="Run with this many seeds, for a mean and its deviation.")]


def show_summary(summary: Mapping[str, Any], json: bool) -> None:
    from code4logic.evaluate.runs.report import summary_lines

    if json:
        print_row(summary)
    else:
        show("\n".join(summary_lines(dict(summary))))
