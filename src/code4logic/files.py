"""Checksums, and writing a file: refused before the work, or done whole or not at all."""

import hashlib
import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from code4logic.errors import InputError


@contextmanager
def writing(path: str | Path) -> Iterator[None]:
    """Turns a fault of the file system into a message that names `path`."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def check_writable(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuses a file that cannot be written, or that is one of the inputs. It changes nothing."""
    with writing(path):
        folder = Path(os.path.realpath(path)).parent
        if path.is_dir():
            raise OSError("it is a folder")
        if not folder.is_dir():
            raise OSError(f"there is no folder {folder if path.is_symlink() else path.parent}")
        with suppress(FileNotFoundError):
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                return
            if any(_is_same(status, source) for source in inputs):
                raise InputError(f"{path} is an input of this run: name another output")
            path.open("r+b").close()
        tempfile.TemporaryFile(dir=folder).close()


def check_folder(path: Path) -> None:
    """Refuses a folder that cannot be made, or written in. It changes nothing."""
    with writing(path):
        nearest = next(folder for folder in (path, *path.absolute().parents) if folder.exists())
        tempfile.TemporaryFile(dir=nearest).close()


def _is_same(status: os.stat_result, source: str | Path) -> bool:
    with suppress(OSError):
        other = os.fstat(sys.stdin.fileno()) if str(source) == "-" else Path(source).stat()
        return os.path.samestat(status, other)
    return False


@contextmanager
def replacing(path: str | Path, scratch: Path | None = None) -> Iterator[Path]:
    """A scratch file that takes the place of `path` once the block has ended without an error.

    A caller that holds a lock may name it, so that the next try replaces what a kill left behind.
    """
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # a pipe or device is written to, never replaced
        return
    target = Path(path).resolve()
    partial = scratch or target.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: str | Path, text: str) -> None:
    with writing(path), replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
