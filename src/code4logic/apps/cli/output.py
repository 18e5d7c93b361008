"""Results go to stdout, and everything else to stderr."""

import sys
from collections.abc import Mapping

from code4logic.formats.controls import CONTROL, to_json

FINDING = 1
BAD_INPUT = 2
UNAVAILABLE = 3


def print_row(row: Mapping[str, object]) -> None:
    """One line of `--json`."""
    print(to_json(row), flush=True)


def show(text: str = "") -> None:
    """A readable result. Users' text cannot send escape sequences to the terminal."""
    print(CONTROL.sub("\ufffd", text), flush=True)


def note(text: str, end: str = "\n") -> None:
    print(CONTROL.sub("\ufffd", text), end=end, file=sys.stderr, flush=True)
