"""`code4logic cache`"""

from typing import Annotated, Literal

from typer import Argument, Option

from code4logic.apps.cli.options import Json
from code4logic.apps.cli.output import print_row, show


def command(
    action: Annotated[
        Literal["show", "clear"],
        Argument(help="clear forgets every reply, and keeps the downloaded models."),
    ] = "show",
    clear: Annotated[bool, Option("--clear", hidden=True)] = False,
    json: Json = False,
) -> None:
    """Show where the model's replies are kept and how many there are, or clear them."""
    from rich.filesize import decimal

    from code4logic.models.cache_store import (
        clear_replies,
        count_replies,
        replies_file,
        size_on_disk,
    )

    path = replies_file()
    cleared = clear_replies(path) if clear or action == "clear" else None
    entries, size = count_replies(path), size_on_disk(path)
    models = path.with_name("models")
    models_size = sum(file.stat().st_size for file in models.rglob("*") if file.is_file())
    if json:
        row = {"path": str(path), "entries": entries, "bytes": size, "model_bytes": models_size}
        print_row(row if cleared is None else row | {"cleared": cleared})
    elif cleared is not None:
        show(f"Cleared {cleared:,} {'reply' if cleared == 1 else 'replies'} from {path}")
    else:
        show(f"replies  {path}  {entries:,} stored, {decimal(size)}")
        show(f"models   {models}  {decimal(models_size)}")
