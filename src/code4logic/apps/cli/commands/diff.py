"""`code4logic diff`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from code4logic.apps.cli.options import MODEL, POLICY, Json, with_settings
from code4logic.apps.cli.output import FINDING, note, print_row
from code4logic.errors import InputError
from code4logic.settings import Settings


@with_settings(*POLICY, *MODEL, "encoding")
def command(
    settings: Settings,
    old: Annotated[Path, Argument(help="The policy as it was: English or a .fol theory.")],
    new: Annotated[Path, Argument(help="As it is. English is put into the old one's symbols.")],
    json: Json = False,
) -> None:
    """For each outcome that has changed, show a case that is now decided differently.

    Exits 1 if there is one.
    """
    from code4logic.apps.cli.answers import show_change
    from code4logic.decide.asking.diffing import diff

    if str(old) == str(new) == "-":
        raise InputError("only one file can be standard input")
    changes = diff(old, new, settings)
    for change in changes:
        (print_row if json else show_change)(change.to_row())
    if not changes:
        note("no case is decided differently")
    raise Exit(FINDING if changes else 0)
