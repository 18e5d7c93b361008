"""Any file of rows, as a stream: text, Markdown, CSV, TSV, JSON, JSON Lines and xlsx."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from code4logic.english.boundaries import ends_sentence
from code4logic.errors import InputError
from code4logic.formats.delimited import delimited_rows, find_separator
from code4logic.formats.json_rows import is_json, json_rows
from code4logic.formats.lines import markdown_rows, opening, text_rows, unfenced
from code4logic.formats.table import HEAD, Row, Warn, name_key
from code4logic.formats.text import name_of, open_text
from code4logic.formats.workbook import workbook_rows

__all__ = ["TEXT_NAMES", "Row", "column_names", "pick_column", "read_rows", "read_texts"]

log = logging.getLogger(__name__)

TEXT_NAMES = ("text", "texts", "sentence", "sentences", "statement", "statements", "english", "nl")

_DOCUMENTS = (".docx", ".pdf")
_UNREAD = (".xls", ".xlsb", ".ods", ".numbers", ".doc", ".odt", ".rtf", ".parquet")


def read_rows(
    path: str | Path, *, encoding: str = "utf-8", expect: Sequence[str] = (), quiet: bool = False
) -> Iterator[Row]:
    """The rows of a file, or of standard input for "-". A bad line is a row with an error.

    `expect` names columns that help to find the header. Such a column gets that spelling in
    `fields`, however the file spells it. A line of text is the field `text`.
    Unless `quiet`, a warning names whatever is left out on a guess.
    """

    def warn(message: str) -> None:
        if not quiet:
            log.warning("warning: %s: %s", name_of(path), message)

    suffix = Path(path).suffix.lower()
    if suffix in _DOCUMENTS:
        raise InputError(
            f"{path} is a document, and has no rows: translate it with --document, "
            "or with an --output that ends in .fol"
        )
    if suffix in _UNREAD:
        raise InputError(f"{suffix} files are not read: save {path} as xlsx, CSV or plain text")
    if suffix in (".xlsx", ".xlsm"):
        yield from workbook_rows(path, expect, warn)
        return
    with open_text(path, encoding) as file:
        match suffix:
            case ".csv" | ".tsv" | ".tab":
                yield from delimited_rows(unfenced(file), expect, warn)
            case ".json" | ".jsonl" | ".ndjson":
                by_line = suffix != ".json"
                yield from json_rows(unfenced(file), expect, name_of(path), by_line=by_line)
            case ".md" | ".markdown":
                yield from markdown_rows(file)
            case _:
                yield from _unnamed_rows(unfenced(file), expect, name_of(path), warn)


def _unnamed_rows(
    lines: Iterator[str], expect: Sequence[str], name: str, warn: Warn
) -> Iterator[Row]:
    """Plain text, unless it starts as JSON does or has a header with an expected name."""
    head, first = opening(lines)
    if first in ("[", "{") or re.match(r'(\[\s*)?\{\s*"', first) or is_json(first):
        return json_rows(chain(head, lines), expect, name, by_line=True)
    if not ends_sentence(first):  # sentences on a pipe are answered as they come
        head.extend(islice(lines, HEAD))
        if find_separator(head, expect)[1]:
            return delimited_rows(chain(head, lines), expect, warn)
    return text_rows(chain(head, lines))


def column_names(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row.fields))


def pick_column(columns: Iterable[str], names: Sequence[str]) -> str | None:
    """The column that has the earliest of these names, in any letter case."""
    by_key = {name_key(column): column for column in reversed(list(columns))}
    return next((by_key[key] for key in map(name_key, names) if key in by_key), None)


def _holds_prose(rows: Sequence[Row], column: str) -> bool:
    values = [value for row in rows if (value := row.fields.get(column))]
    prose = [v for v in values if isinstance(v, str) and re.search(r"[^\W\d],?\s+\w", v)]
    return 2 * len(prose) > len(values)


def _text_column(head: Sequence[Row], wanted: str | None, source: str) -> str:
    rows = [row for row in head if not row.error] or head
    columns = column_names(rows)
    if not columns:
        return wanted or "text"
    if wanted is not None:
        found = wanted if wanted in columns else pick_column(columns, [wanted, f"column {wanted}"])
        if found is None:
            raise InputError(f"{source} has no column {wanted}: it has {', '.join(columns)}")
        return found
    named = [c for c in columns if name_key(re.sub(r" \(\d+\)$", "", c)) in TEXT_NAMES]
    prose = [c for c in columns if _holds_prose(rows, c)]
    words = [c for c in named if any(re.search(r"[^\W\d]", str(r.fields.get(c))) for r in rows)]
    plausible = [c for c in named if c in prose] or words or prose or named or columns
    if len(plausible) > 1:
        raise InputError(
            f"{source} has several columns that could hold the text: "
            f"pick one of {', '.join(plausible)} with --column"
        )
    return plausible[0]


def read_texts(
    path: str | Path, column: str | None = None, encoding: str = "utf-8"
) -> Iterator[tuple[Row, str]]:
    """Each row with its text. In the row's fields the text is left out, and the rest is kept.

    A row with no text has "" for it, and an error.
    """
    rows = read_rows(path, encoding=encoding, expect=(column,) if column else TEXT_NAMES)
    head = list(islice(rows, 1))
    if head and list(head[0].fields) != ["text"]:
        head.extend(islice(rows, HEAD))
    chosen = _text_column(head, column, name_of(path))
    for row in chain(head, rows):
        fields = dict(row.fields)
        name = chosen if chosen in fields else pick_column(fields, [chosen])
        if name is None and list(fields) == ["text"]:
            name = "text"
        value = fields.pop(name) if name else None
        error = row.error
        if not isinstance(value, str | None):
            fields[chosen] = value
            error = error or f"line {row.line} has no text in {chosen}: it is not a string"
        text = value.strip() if isinstance(value, str) else ""
        if not text:
            error = error or f"line {row.line} has no text in {chosen}: it is empty"
        yield Row(row.line, fields, error), text
