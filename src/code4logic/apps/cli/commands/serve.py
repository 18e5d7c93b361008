"""`code4logic serve`."""

import os
from contextlib import suppress
from typing import Annotated

from typer import Option

from code4logic.apps.cli.options import MODEL, SOLVER, Json, with_settings
from code4logic.apps.cli.output import print_row, show
from code4logic.settings import Settings


@with_settings(*SOLVER, *MODEL, serves=True)
def command(
    settings: Settings,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8642,
    host: Annotated[
        str, Option(help="Any address but loopback needs a token in CODE4LOGIC_TOKEN.")
    ] = "127.0.0.1",
    json: Json = False,
) -> None:
    """Serve the workbench page and the HTTP API."""
    from code4logic.apps.web.server import serve

    def announce(url: str) -> None:
        if json:
            print_row({"url": url})
        else:
            show(f"Workbench  {url}\nAPI        {url}openapi.json\nPress Ctrl+C to stop.")

    with suppress(KeyboardInterrupt):
        serve(settings, host, port, announce)
    os._exit(0)  # an ordinary exit would wait for threads still in a call to the model or solver
