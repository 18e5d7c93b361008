"""Rows out, as JSON Lines, JSON, CSV, TSV or xlsx. A file is written whole or not at all."""

import csv
import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

from code4logic.errors import InputError
from code4logic.files import check_writable, replacing, writing
from code4logic.formats.controls import escape_controls, to_json
from code4logic.formats.rows import read_rows
from code4logic.formats.workbook import excel, write_workbook

Format: TypeAlias = Literal["jsonl", "json", "csv", "tsv", "xlsx"]

_FORMATS: dict[str, Format] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
}
_FORMULA_START = re.compile(r"\s*[=+@-]|\t")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def output_format(path: str | Path) -> Format:
    """The format that a name asks for. Call it before the work, to refuse early."""
    kind = _FORMATS.get(Path(path).suffix.lower())
    if kind is None:
        raise InputError(f"cannot write {path}: end its name in .jsonl, .json, .csv, .tsv or .xlsx")
    if kind == "xlsx":
        excel()
    return kind


def check_replaceable(
    path: Path, columns: Sequence[str], inputs: Iterable[str | Path], force: bool
) -> None:
    """Call it before the work. Without `force`, only a file with these columns may be replaced."""
    check_writable(path, inputs)
    output_format(path)
    if force or not path.is_file() or path.stat().st_size == 0:
        return
    with suppress(InputError, StopIteration):
        if next(read_rows(path, expect=columns, quiet=True)).fields.keys() >= set(columns):
            return
    raise InputError(
        f"{path} exists, and is not an output of this command: "
        "name another output, or replace it with --force"
    )


def json_line(row: Mapping[str, object]) -> str:
    return to_json(row) + "\n"


def _flat(value: object) -> object:
    """A list of strings is one a line. Anything deeper is JSON."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n".join(value)
    if isinstance(value, str):
        return escape_controls(value.replace("\r\n", "\n"))
    return to_json(value) if isinstance(value, list | dict) else value


def _inert(value: object) -> object:
    """A spreadsheet shows a cell that starts with an apostrophe, and does not run it."""
    if isinstance(value, str) and _FORMULA_START.match(value) and not _NUMBER.fullmatch(value):
        return f"'{value}"
    return value


def _table(rows: Iterable[Mapping[str, object]]) -> Iterator[Sequence[object]]:
    """The header comes first but depends on every row, so the rows wait on disk."""
    names: dict[str, None] = {}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for row in rows:
            names.update(dict.fromkeys(row))
            waiting.write(json_line(row))
        waiting.seek(0)
        yield list(map(_flat, names))
        for row in map(json.loads, waiting):
            yield [_flat(row.get(name)) for name in names]


def write_rows(path: str | Path, rows: Iterable[Mapping[str, object]]) -> None:
    """In the format that the name asks for."""
    kind = output_format(path)
    with writing(path), replacing(path) as partial:
        if kind == "xlsx":
            write_workbook(partial, _table(rows))
        elif kind in ("csv", "tsv"):
            # Excel needs the byte-order mark to show the logical symbols.
            with partial.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
                writer = csv.writer(file, delimiter="," if kind == "csv" else "\t")
                writer.writerows(map(_inert, cells) for cells in _table(rows))
        else:
            with partial.open("w", encoding="utf-8", newline="\n") as file:
                if kind == "jsonl":
                    file.writelines(map(json_line, rows))
                    return
                file.write("[")
                for number, row in enumerate(rows):
                    file.write((",\n" if number else "\n") + json_line(row)[:-1])
                file.write("\n]\n")
