"""`code4logic tune`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from code4logic.apps.cli.options import Json, with_settings
from code4logic.apps.cli.output import print_row, show
from code4logic.errors import InputError
from code4logic.settings import Settings


@with_settings("examples", "model", "seed", "encoding")
def command(
    settings: Settings,
    output: Annotated[Path, Option(help="The adapter file to write, for --adapter.")],
    start: Annotated[
        str | None, Option(help="An adapter to go on from, or default for the one that ships.")
    ] = None,
    epochs: Annotated[float, Option(help="Passes over the pairs.")] = 3,
    generated: Annotated[int, Option(help="Generated pairs to mix in.")] = 0,
    rank: Annotated[int, Option(help="Of the LoRA matrices.")] = 8,
    rate: Annotated[float, Option(help="The highest learning rate.")] = 1e-3,
    force: Annotated[bool, Option("--force", help="Replace an existing output.")] = False,
    json: Json = False,
) -> None:
    """Train an adapter on your pairs (--examples), or on those that ship.

    The same command goes on from where an interrupted run stopped.
    """
    from code4logic.translate.translator import SHIPPED_ADAPTER
    from code4logic.tune.job import Recipe, tune

    if output.exists() and not force:
        raise InputError(f"{output} exists: give another --output, or --force to replace it")
    first = SHIPPED_ADAPTER if start == "default" else Path(start) if start else None
    recipe = Recipe(epochs=epochs, generated=generated, rank=rank, rate=rate, start=first)
    row = tune(output, recipe, settings)
    if json:
        print_row(row)
        return
    show(f"Wrote {output} after {row['steps']} steps. Use it with --adapter {output}")
    if row["loss"] is not None:
        show(f"Loss a token on {row['kept_back']} pairs kept back: {row['loss']:.3f}")
