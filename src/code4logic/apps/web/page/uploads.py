"""The files that the page opens, read as the command line reads them."""

import logging
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import Base64Bytes, Field

from code4logic.apps.web.limits import MAX_BODY, MAX_CASES, TooLarge
from code4logic.apps.web.schema import Options
from code4logic.errors import InputError
from code4logic.formats.rows import read_rows
from code4logic.ingest.files import SUFFIXES
from code4logic.settings import Settings
from code4logic.theory.formula_text import is_formula, uncommented
from code4logic.theory.sources import read_file

_MARKDOWN = (".md", ".markdown", *SUFFIXES)
_TEXTS = ("", ".txt", ".text", ".fol", *_MARKDOWN)


class Upload(Options):
    name: str = Field(max_length=255)
    data: Base64Bytes = Field(strict=False)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @contextmanager
    def stored(self) -> Iterator[Path]:
        """In a folder of its own. An error calls it by the name that its user knows."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "upload" + re.sub(r"[^.a-z]", "", self.suffix)[:12])
            path.write_bytes(self.data)
            try:
                yield path
            except InputError as error:
                message = str(error).replace(str(path), self.name)
                raise InputError(message.replace(folder + os.sep, "")) from None


class UploadedTable(Upload):
    columns: list[str]


def text_of(asked: Upload, settings: Settings) -> dict[str, Any]:
    """A file that is mostly logic counts as logic, so that a typo is shown and not translated."""
    if asked.suffix not in _TEXTS:
        raise InputError(
            f"{asked.name} is not a document: open a Word, PDF, HTML, Markdown, text or .fol file"
        )
    with asked.stored() as path:
        text = str(read_file(path, settings))
    if not text.strip():
        raise InputError(f"{asked.name} is empty")
    if text.startswith(("%PDF-", "{\\rtf", "<svg", "<?xml")):
        raise InputError(f"{asked.name} is not plain text: give it the suffix of its own kind")
    if len(text.encode(errors="replace")) > MAX_BODY // 2:
        raise TooLarge(f"{asked.name} has too much text: split it, or use the command line")
    lines = list(islice(filter(None, map(uncommented, text.splitlines())), 20))
    logical = sum(is_formula(line, (), settings.notation) for line in lines)
    markdown = asked.suffix in _MARKDOWN
    formulas = settings.formulas or asked.suffix == ".fol" or 2 * logical >= len(lines) > 0
    return {"text": text, "markdown": markdown, "formulas": formulas}


def rows_of(asked: UploadedTable, settings: Settings) -> list[dict[str, Any]]:
    """These columns of a table, with None where it lacks one."""
    with asked.stored() as path:
        rows = read_rows(path, encoding=settings.encoding, expect=asked.columns, quiet=True)
        found = list(islice(rows, MAX_CASES + 1))
    if error := next((row.error for row in found if row.error), None):
        raise InputError(f"{asked.name}: {error}")
    if len(found) > MAX_CASES:
        raise TooLarge(f"{asked.name} has over {MAX_CASES:,} rows: use the command line")
    return [{name: row.fields.get(name) for name in asked.columns} for row in found]


class Warnings(logging.Handler):
    """Those that a reader logs on this thread, within a `with` block."""

    def __enter__(self) -> list[str]:
        self._thread, self._heard = threading.get_ident(), list[str]()
        logging.getLogger("code4logic.formats").addHandler(self)
        return self._heard

    def __exit__(self, *error: object) -> None:
        logging.getLogger("code4logic.formats").removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self._heard.append(record.getMessage().removeprefix("warning: "))
