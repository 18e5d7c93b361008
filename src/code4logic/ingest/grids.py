"""Which cells of a table are keys and which are values: by rows, by columns or by both."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from code4logic.english.cells import BandLimit, CellContent, header_unit, names_a_measure, read_cell
from code4logic.english.morphology import is_content
from code4logic.english.sentence import analyse
from code4logic.english.subjects import starts_with_verb
from code4logic.ingest.outline import OutlineTable

_GENERIC = re.compile(r"(?i)(?:feature|benefit|item|term|parameter|setting|name|detail|value)?s?")
_IMPLIED = {"years": "age", "kg": "weight", "g": "weight", "lb": "weight", "km": "distance"}


class UnreadableTableError(Exception):
    """Says why. It never leaves `ingest`: the table becomes a statement with that error."""


@dataclass(frozen=True, slots=True)
class Field:
    """A cell, under the header that says what it is."""

    header: str
    cell: CellContent
    shared: bool = False
    """Its band began at the number where another ends."""


@dataclass(frozen=True, slots=True)
class Value:
    """One value, with the keys that lead to it."""

    keys: tuple[Field, ...]
    value: Field
    row: int
    column: int
    guessed: bool = False


def values(table: OutlineTable, caption: str) -> list[Value]:
    """Raises UnreadableTableError."""
    header = table.rows[0][1]
    if len(table.rows) < 2 or len(header) < 2:
        raise UnreadableTableError("it needs a header, a row and two columns")
    for line, cells in table.rows:
        if len(cells) != len(header):
            raise UnreadableTableError(f"line {line} has more cells than the header")
    rows = [[read_cell(text) for text in cells] for _, cells in table.rows]
    if _has_keys_in_columns(rows):
        turned = [list(column) for column in zip(*rows, strict=True)]
        if _GENERIC.fullmatch(header[0]):
            turned[0][0] = CellContent(_common_header(rows[0][1:], "plan"), "name")
        if len(turned) == 2 and (_GENERIC.fullmatch(header[1]) or names_a_measure(header[1])):
            turned[1][0] = CellContent("", "any")
        return [replace(e, row=e.column, column=e.row) for e in _by_rows(turned)]
    if (sure := _is_grid(rows)) is None:
        return _by_rows(rows)
    down, across = [*re.split(r" ?[\\/] ?", header[0], maxsplit=1), ""][:2]
    measure = caption or "value"
    if not across and names_a_measure(down) and all(r[0].kind == "name" for r in rows[1:]):
        measure, down = down, ""
    tops = _keys(across or _common_header(rows[0][1:], "category"), rows[0][1:])
    firsts = [row[0] for row in rows[1:]]
    sides = _keys(down or _common_header(firsts, "group"), firsts)
    return [
        Value((sides[r - 1], tops[c - 1]), Field(measure, rows[r][c]), r, c, not sure)
        for r in range(1, len(rows))
        for c in range(1, len(header))
    ]


def _by_rows(rows: list[list[CellContent]]) -> list[Value]:
    """The keys are the first columns: as many as it takes to tell the rows apart."""
    header, *body = rows
    if any(cell.kind == "blank" for cell in header[1:]):
        raise UnreadableTableError("a column has no header")
    for count in range(1, len(header)):
        for above, row in pairwise(body):  # a merged cell stands for several
            if count > 1 and not row[count - 2].text:
                row[count - 2] = above[count - 2]
        keys = {tuple(cell.text.lower() for cell in row[:count]) for row in body}
        if len(keys) == len(body) and all(row[count - 1].text for row in body[1:]):
            break
    else:
        raise UnreadableTableError("its first columns do not tell the rows apart")
    names = [cell.text or _common_header([row[0] for row in body], "category") for cell in header]
    columns = [_keys(names[c], [row[c] for row in body]) for c in range(count)]
    return [
        Value(tuple(keys[r] for keys in columns), Field(names[c], row[c]), r + 1, c)
        for r, row in enumerate(body)
        for c in range(count, len(header))
    ]


def _keys(header: str, cells: Sequence[CellContent]) -> list[Field]:
    """Where one band ends at the number at which another starts, the lower has it."""
    kinds = {cell.kind for cell in cells} - {"any", "blank"}
    if odd := next((cell for cell in cells if cell.kind == "prose"), None):
        raise UnreadableTableError(f'"{odd.text}" is no name, number or band')
    if len(kinds) > 1:
        raise UnreadableTableError(f'"{header}" has keys of different kinds')
    ends = {(x.value, x.unit) for cell in cells for x in cell.limits if x.operator == "≤"}

    def above(limit: BandLimit) -> BandLimit:
        meets = limit.operator == "≥" and (limit.value, limit.unit) in ends
        return replace(limit, operator=">") if meets else limit

    apart = [replace(cell, limits=tuple(map(above, cell.limits))) for cell in cells]
    return [Field(header, new, new != old) for new, old in zip(apart, cells, strict=True)]


def _sorts(cells: Sequence[CellContent]) -> set[tuple[str, str | None]]:
    """The kinds of value, with their units. "Free" or "unlimited" goes with any number."""
    found = {
        (str(c.kind), c.limits[0].unit if c.limits else None) for c in cells if c.kind != "blank"
    }
    return {sort for sort in found if sort[0] != "name"} or found


def _has_keys_in_columns(rows: list[list[CellContent]]) -> bool:
    header, *body = rows
    measures = any(names_a_measure(cell.text) for cell in header[1:])
    if measures and not _GENERIC.fullmatch(header[1].text):
        return False
    if any(row[0].kind == "number" for row in body):
        return False
    if 2 * sum(names_a_measure(row[0].text) for row in body) > len(body):
        return True
    sorts = [_sorts(row[1:]) for row in body]
    if all(len(sort) <= 1 for sort in sorts) and len(set().union(*sorts)) > 1 and len(header) > 2:
        return True
    ticks = set().union(*sorts) == {("truth", None)}
    return ticks and bool(_GENERIC.fullmatch(header[0].text))


def _is_grid(rows: list[list[CellContent]]) -> bool | None:
    """True where the table shows that its columns are keys too, and False where that is a guess."""
    header, *body = rows
    tops = header[1:]
    sorts = _sorts([cell for row in body for cell in row[1:]])
    if len(tops) < 2 or len(sorts) != 1 or len({row[0].text for row in body}) < len(body):
        return None
    if all(cell.kind == "number" for cell in tops) or "\\" in header[0].text:
        return True
    if any(names_a_measure(c.text) or (" " in c.text and starts_with_verb(c.text)) for c in tops):
        return None
    if not header[0].text or " / " in header[0].text or _common_header(tops, ""):
        return True
    return False if sorts.pop()[0] == "number" else None


def _common_header(cells: Sequence[CellContent], default: str) -> str:
    """The word that keys share, as "Zone 1" and "Zone 2" do, or the measure of their unit."""
    if units := [limit.unit for cell in cells for limit in cell.limits if limit.unit]:
        return _IMPLIED.get(units[0], "amount")
    words = [analyse(header_unit(cell.text)[0]).lower for cell in cells]
    shared = [w for w in words[0] if is_content(w) and all(w in other for other in words[1:])]
    return shared[0] if shared and len(cells) > 1 and min(map(len, words)) > 1 else default
