"""Files as text: read with a clear error, and written whole or not at all."""

import codecs
import io
import os
import secrets
import shutil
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
    """A file, or standard input for "-", without its byte-order mark and with plain line ends."""
    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
        io.TextIOWrapper(io.BytesIO(), codec)  # refuses codecs that are not for text
    except LookupError:
        raise InputError(f"{encoding} is not an encoding: try utf-8, cp1252 or utf-16") from None
    piped = str(path) == "-"
    try:
        with open(sys.stdin.fileno() if piped else path, encoding=codec, closefd=not piped) as file:
            yield file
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


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` once the block has ended without an error."""
    target = Path(path).resolve()
    partial = target.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        if Path(path).exists() and not Path(path).is_file():
            yield Path(path)  # a pipe or device is written to, never replaced
            return
        try:
            yield partial
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def write_atomically(path: str | Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
