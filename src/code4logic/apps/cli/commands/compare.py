from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from code4logic.apps.cli.formulas import FormulaCommand
from code4logic.apps.cli.options import Json, with_settings
from code4logic.apps.cli.output import FINDING
from code4logic.errors import InputError
from code4logic.settings import Settings

CLASS = FormulaCommand


@with_settings("notation", "vocabulary", "unique_names", "timeout", "encoding")
def command(
    settings: Settings,
    a: Annotated[str | None, Argument(help="A formula, such as a student's answer.")] = None,
    b: Annotated[str | None, Argument(help="The formula to hold it against.")] = None,
    input: Annotated[
        Path | None, Option(help="A table of answers, with the columns question and answer.")
    ] = None,
    key: Annotated[
        Path | None, Option(help="A table with the columns question and formula.")
    ] = None,
    output: Annotated[
        Path | None, Option(help="Save the marks as .csv, .tsv, .xlsx, .json or .jsonl.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace an output that holds something other than marks.")
    ] = False,
    json: Json = False,
) -> None:
    """Say whether two formulas mean the same, or mark a class's answers against a key.

    Exits 1 unless they are equivalent, or every answer is correct.
    """
    from code4logic.apps.cli.comparisons import compare_two, mark_class

    if a is not None and b is not None and not (input or key or output):
        agreed = compare_two(a, b, settings, json)
    elif input and key and a is None:
        agreed = mark_class(input, key, output, settings, json, force)
    else:
        raise InputError("give two formulas, each in quotes, or --input ANSWERS and --key KEY")
    raise Exit(0 if agreed else FINDING)
