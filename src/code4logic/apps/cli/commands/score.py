"""`code4logic score`: the metrics of `eval`, on any system's predictions."""

from typing import Annotated

from typer import Argument, Option

from code4logic.apps.cli.evaluating import show_summary
from code4logic.apps.cli.options import Json, with_settings
from code4logic.apps.cli.output import note, print_row, show
from code4logic.settings import Settings


@with_settings("encoding", "notation")
def command(
    settings: Settings,
    file: Annotated[
        str, Argument(help="Rows with a reference and a prediction, or a run folder of eval.")
    ],
    per_item: Annotated[
        bool, Option("--per-item", help="One row for each pair, in place of the summary.")
    ] = False,
    json: Json = False,
) -> None:
    """Score predicted formulas or verdicts, with no model."""
    from code4logic.evaluate.runs.predictions import score

    result = score(file, settings)
    for warning in result.summary["warnings"]:
        note(f"warning: {warning}")
    if not per_item:
        show_summary(result.summary, json)
        return
    for item in result.items:
        if json:
            print_row(item)
        elif "le" in item:
            outcome = item["failure"] or "equivalent"
            show(f"LE {100 * item['le']:5.1f}  {outcome:<16}  {item['formula'] or ''}".rstrip())
        else:
            show(
                f"{item['failure'] or 'right':<19}  {item['verdict'] or 'none'} for {item['label']}"
            )
