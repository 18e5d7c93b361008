"""Excel workbooks, read and written a row at a time."""

import logging
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

from code4logic.errors import InputError
from code4logic.formats.table import HEAD, RawRow, Row, Warn, find_header, matches, table_rows

log = logging.getLogger(__name__)

MAX_ROWS = 1_048_576
MAX_CELL = 32_767


def excel() -> Any:
    try:
        import openpyxl
    except ImportError:
        raise InputError("xlsx files need an extra: pip install 'code4logic[xlsx]'") from None
    return openpyxl


def _as_text(value: object) -> str:
    """A cell as it would stand in a CSV file."""
    match value:
        case None:
            return ""
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case float() if value.is_integer():
            return str(int(value))
    return str(value).replace("_x000D_", "").strip()


def _records(sheet: Any) -> Iterator[RawRow]:
    sheet.reset_dimensions()  # some programs write a wrong size
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = [_as_text(value) for value in values]
        if any(cells):
            yield RawRow(line, cells)


def _pick_sheet(book: Any, expect: Sequence[str], warn: Warn) -> Any:
    """The first with an expected column, or else the first that holds anything."""
    named = {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible" and (head := list(islice(_records(sheet), HEAD))):
            place = find_header(head, expect)
            named[sheet] = place is not None and matches(head[place], expect) > 0
    chosen = max(named, key=named.__getitem__, default=None)
    if chosen is not None and len(named) > 1:
        warn(f"of its {len(named)} sheets, only {chosen.title!r} is read")
    return chosen


def workbook_rows(path: str | Path, expect: Sequence[str], warn: Warn) -> Iterator[Row]:
    load = excel().load_workbook
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which are not read
    try:
        with Path(path).open("rb") as file:
            book = load(file, read_only=True, data_only=True)
            if (sheet := _pick_sheet(book, expect, warn)) is not None:
                yield from table_rows(_records(sheet), expect, warn, ragged=True)
    except Exception as error:  # a damaged workbook fails in the zip, XML or cell reader
        reason = getattr(error, "strerror", None) or f"it is not a sound xlsx workbook ({error})"
        raise InputError(f"cannot read {path}: {reason}") from None


def write_workbook(path: Path, rows: Iterable[Sequence[object]]) -> None:
    book = excel().Workbook(write_only=True)
    from openpyxl.cell.cell import WriteOnlyCell

    sheet = book.create_sheet("results")
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        if isinstance(value, int) and abs(value) >= 10**15:
            value = str(value)  # Excel keeps 15 digits of a number
        if not isinstance(value, str):
            return value
        text = value.translate({0xFFFE: None, 0xFFFF: None})
        if len(text) > MAX_CELL:
            log.warning("A cell was cut to %d characters, the most that Excel holds", MAX_CELL)
        made = WriteOnlyCell(sheet, text.encode(errors="replace").decode()[:MAX_CELL] or None)
        if text:
            made.data_type = "s"  # never a formula
        return made

    with path.open("wb") as file:
        try:
            for number, row in enumerate(rows, 1):
                if number > MAX_ROWS:
                    raise InputError(f"a sheet holds at most {MAX_ROWS:,} rows: write CSV")
                sheet.append([cell(value) for value in row])
        finally:
            book.save(file)  # also removes the library's scratch file
