"""Files as text, read with a clear error."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from code4logic.errors import InputError


def name_of(path: str | Path) -> str:
    """What a message calls this input."""
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def open_text(path: str | Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A file, or standard input for "-", without its byte-order mark and with plain line ends.

    `encoding` is for a file that is not UTF-8, since one command reads several, ours among them.
    """
    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
        io.TextIOWrapper(io.BytesIO(), codec)  # refuses codecs that are not for text
    except LookupError:
        raise InputError(f"{encoding} is not an encoding: try utf-8, cp1252 or utf-16") from None
    piped = str(path) == "-"
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            if codec == "utf-8-sig":
                yield io.TextIOWrapper(file, codec)
            else:
                data = file.read()
                yield io.TextIOWrapper(io.BytesIO(data), "utf-8-sig" if _is_utf8(data) else codec)
    except UnicodeError:
        raise InputError(
            f"{name_of(path)} does not decode as {encoding}: "
            "name its encoding with --encoding, such as cp1252 or utf-16"
        ) from None
    except OSError as error:
        raise InputError(f"cannot read {name_of(path)}: {error.strerror or error}") from None


def read_text(path: str | Path, encoding: str = "utf-8") -> str:
    with open_text(path, encoding) as file:
        return file.read()


def _is_utf8(data: bytes) -> bool:
    try:
        return "\0" not in data.decode()  # UTF-16 would pass, but for its zeros
    except UnicodeError:
        return False
