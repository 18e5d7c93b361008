"""Tables of plain text, set out with spaces, tabs or bars, written as Markdown's."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from code4logic.english.boundaries import Line, ends_sentence, unlabelled

_RULED = re.compile(r"[\s|+:]*[-=─]{2,}[-=─\s|+:]*")
_DELIMITER = re.compile(r"[\s>]*\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?\s*")
_CELL = re.compile(r"\S+(?: \S+)*")
_MARKED = re.compile(r"\s*(?:[-*+>#]+|\d{1,9}[.)])\s")


def with_tables(lines: Sequence[Line]) -> Iterator[Line]:
    """A line that is added has the number of the one before."""
    fenced = False
    for tabular, group in groupby(lines, lambda line: _is_row(line[1])):
        run = list(group)
        rows = [(n, text) for n, text in run if not _RULED.fullmatch(text)]
        if fenced or not tabular or len(rows) < 2 or _DELIMITER.fullmatch(run[1][1]):
            fenced ^= sum(text.lstrip().startswith(("```", "~~~")) for _, text in run) % 2 == 1
            yield from run
            continue
        cells = _cells([text for _, text in rows])
        yield rows[0][0], ""
        for place, ((number, _), row) in enumerate(zip(rows, cells, strict=True)):
            yield number, f"| {' | '.join(row)} |"
            if not place:
                yield number, "|" + "---|" * len(row)
        yield rows[-1][0], ""


def _is_row(line: str) -> bool:
    if _RULED.fullmatch(line) or _DELIMITER.fullmatch(line):
        return True
    if _MARKED.match(line):
        return False
    text = unlabelled(line.strip())
    if "|" in text:
        return text.startswith("|") or not ends_sentence(text)
    cells = len(_CELL.findall(text)) + line.rstrip(" ").endswith("\t")
    return cells > 1 and len(text.split()) <= 5 * cells and not ends_sentence(text)


def _cells(lines: Sequence[str]) -> list[list[str]]:
    if all("|" in line for line in lines):
        rows = [line.strip().removeprefix("|").removesuffix("|").split("|") for line in lines]
        return [[cell.strip() for cell in row] for row in rows]
    if all("\t" in line for line in lines) and len({line.count("\t") for line in lines}) == 1:
        rows = [line.split("\t") for line in lines]
        used = [column for column in zip(*rows, strict=True) if any(map(str.strip, column))]
        return [[cell.strip() for cell in row] for row in zip(*used, strict=True)]
    found = [list(_CELL.finditer(line.replace("\t", "\t\t").expandtabs(4))) for line in lines]
    columns = [cell.span() for cell in max(found, key=len)]
    return [_placed(row, columns) for row in found]


def _placed(cells: Sequence[re.Match[str]], columns: Sequence[tuple[int, int]]) -> list[str]:
    """A short row has each cell under the nearest column. Two under one make the row too long."""
    if len(cells) == len(columns):
        return [cell[0] for cell in cells]
    row = [""] * len(columns)
    for cell in cells:
        apart = [min(abs(a - cell.start()), abs(b - cell.end())) for a, b in columns]
        if row[at := apart.index(min(apart))]:
            row.append(cell[0])
        else:
            row[at] = cell[0]
    return row
