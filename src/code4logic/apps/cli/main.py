"""The `code4logic` command: finds the commands, and turns errors into exit codes."""

import atexit
import gc
import logging
import os
import pkgutil
import signal
import sys
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from types import FrameType
from typing import Annotated, NoReturn

import typer

from code4logic.apps.cli import commands
from code4logic.apps.cli.batching import with_ray_address
from code4logic.apps.cli.output import BAD_INPUT, UNAVAILABLE, note
from code4logic.errors import CallError, Code4LogicError, UnavailableError
from code4logic.stopping import has_calls_left_behind

INTERRUPTED = 130

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"code4logic {version('code4logic')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Turn English into first-order logic, and let a solver say what follows and why."""


for _module in pkgutil.iter_modules(commands.__path__):
    _loaded = import_module(f"{commands.__name__}.{_module.name}")
    app.command(_module.name, cls=getattr(_loaded, "CLASS", None))(_loaded.command)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Ctrl-C, put off while it would be lost in a finaliser or mangled by Z3's bindings."""
    for caller, _ in traceback.walk_stack(frame):
        if caller.f_code.co_name == "__del__" or caller.f_globals.get("__package__") == "z3":
            threading.Timer(0.005, os.kill, [os.getpid(), number]).start()
            return
    raise KeyboardInterrupt


def main() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    atexit.register(gc.freeze)  # a last collection takes a twentieth of a short command's time
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    log = logging.getLogger("code4logic")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(with_ray_address(sys.argv[1:]), prog_name="code4logic")
    except (Code4LogicError, OSError) as error:
        note(f"error: {error}")
        _exit(UNAVAILABLE if isinstance(error, UnavailableError | CallError) else BAD_INPUT)
    except SystemExit as ending:
        _exit(ending.code)


def _exit(code: str | int | None) -> NoReturn:
    """A usual exit would free the solvers under threads that are still in them."""
    if isinstance(code, str) or not (code == INTERRUPTED or has_calls_left_behind()):
        sys.exit(code)
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(code or 0)
