"""CSV and TSV: which separator a file uses, and its records, one bad line at a time."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from code4logic.formats.table import HEAD, RawRow, Row, Warn, find_header, matches, table_rows

_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"  # separates nothing, so a sentence keeps its commas
_DECLARED = re.compile(r"\"?sep=(.)\"?\s*", re.IGNORECASE)


def records(lines: Iterable[str], separator: str) -> Iterator[RawRow]:
    """A quote that is never closed spoils its own line, and not those that it would swallow."""
    numbered = enumerate(lines, 1)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while item := (again.popleft() if again else next(numbered, None)):
            taken.append(item)
            yield item[1]

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                record = RawRow(taken[0][0], [cell.strip() for cell in cells])
                taken.clear()
                if any(cell.strip(_SEPARATORS) for cell in record.cells):
                    yield record
            return
        except csv.Error:
            (number, line), *rest = taken
            again.extendleft(reversed(rest))
            taken.clear()
            yield _taken_literally(number, line, separator)


def _taken_literally(number: int, line: str, separator: str) -> RawRow:
    """Typed by hand, a cell may start with a quoted word."""
    cells = [cell.strip() for cell in line.split(separator)]
    if len(line) > (limit := csv.field_size_limit()):
        return RawRow(number, [line[:80]], f"line {number} has a cell over {limit:,} characters")
    if line.count('"') % 2:
        return RawRow(number, cells, f"line {number} has a quote that is never closed")
    try:
        (loose,) = csv.reader([line], delimiter=separator, skipinitialspace=True)
    except csv.Error:
        loose = cells
    if len(loose) != len(cells) or re.search(rf'" +({re.escape(separator)}|$)', line):
        cells = [cell.strip() for cell in loose]
    return RawRow(number, cells)


def _evidence(head: Sequence[str], separator: str, expect: Sequence[str]) -> tuple[int, float]:
    """Expected names in the header, and the share of rows split where prose has no such mark."""
    rows = list(records(head, separator))
    wide = [row for row in rows if len(row.cells) > 1]
    if not wide:
        return 0, 0
    place = find_header(rows, expect)
    header = None if place is None else rows[place]
    if header in wide and header and (len(header.filled) > 1 or not header.cells[0]):
        if named := matches(header, expect):
            return named, 1
        if all(" " not in cell for cell in header.cells):
            return 0, len(wide) / len(rows[place:])
    mark = re.escape(separator)
    tight = re.compile(rf'{mark}(?! |\d{{3}}\b)|^\s*\w*\d{mark} |"{mark}|\t')
    bare = (re.sub(r'"[^"]*"|\([^()]*\)', '""', head[row.line - 1]) for row in wide)
    return 0, sum(bool(tight.search(line)) for line in bare) / len(rows)


def find_separator(head: Sequence[str], expect: Sequence[str]) -> tuple[str, bool]:
    """The separator, and whether a header with an expected name bears it out."""
    if head and (declared := _DECLARED.fullmatch(head[0])):
        return declared[1], True
    evidence = {separator: _evidence(head, separator, expect) for separator in _SEPARATORS}
    best = max(evidence, key=evidence.__getitem__)
    named, share = evidence[best]
    return best if share > 0.5 else _ONE_COLUMN, named > 0


def delimited_rows(lines: Iterator[str], expect: Sequence[str], warn: Warn) -> Iterator[Row]:
    head = list(islice(lines, 2 * HEAD))
    separator, _ = find_separator(head, expect)
    if head and _DECLARED.fullmatch(head[0]):
        head[0] = "\n"
    return table_rows(records(chain(head, lines), separator), expect, warn)
