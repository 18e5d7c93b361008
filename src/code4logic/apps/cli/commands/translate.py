"""`code4logic translate`: sentences, a file of rows, or a document."""

from typing import Annotated

import typer
from typer import Argument, Option

from code4logic.apps.cli.options import MODEL, Json, with_settings
from code4logic.apps.cli.output import FINDING, note, print_row, show
from code4logic.errors import InputError
from code4logic.settings import Settings


@with_settings(*MODEL, "encoding")
def command(
    settings: Settings,
    sentences: Annotated[list[str], Argument(metavar="SENTENCE...")],
    show_code: Annotated[bool, Option("--show-code", help="Show the model's program.")] = False,
    show_prompt: Annotated[bool, Option("--show-prompt", help="Show the prompt.")] = False,
    json: Json = False,
) -> None:
    """Translate English into first-order logic."""
    from code4logic.batch.ordered import in_order
    from code4logic.translate.translator import translator_for

    translator = translator_for(settings)
    failed = False
    for result in in_order(translator.translate, sentences, min(translator.jobs, len(sentences))):
        if len(sentences) == 1 and result.failure == "bad input":
            raise InputError(result.error)
        failed |= result.error is not None
        if json:
            print_row(result.to_row() | ({"prompt": result.prompt} if show_prompt else {}))
            continue
        if show_prompt:
            show(result.prompt)
        if show_code and result.code:
            show(result.code)
        show(str(result.formula or f"error: {result.error}"))
        for warning in result.warnings:
            note(f"warning: {warning}")
    raise typer.Exit(FINDING if failed else 0)
