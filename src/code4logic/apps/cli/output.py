"""Results go to stdout, and everything else to stderr."""

import json
import re
import sys
from collections.abc import Mapping

FINDING = 1
BAD_INPUT = 2
UNAVAILABLE = 3

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_row(row: Mapping[str, object]) -> None:
    """One line of `--json`."""
    print(json.dumps(row, ensure_ascii=False), flush=True)


def show(text: str = "") -> None:
    """A readable result. Users' text cannot send escape sequences to the terminal."""
    print(_CONTROL.sub("\ufffd", text), flush=True)


def note(text: str) -> None:
    print(_CONTROL.sub("\ufffd", text), file=sys.stderr, flush=True)
