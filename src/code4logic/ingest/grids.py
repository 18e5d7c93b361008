"""Which cells of a table are keys and which are values: by rows, by columns or by both."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from code4logic.english.cells import (
    CellContent,
    header_bound,
    header_unit,
    names_a_measure,
    read_cell,
    with_crosses,
)
from code4logic.english.morphology import is_content
from code4logic.english.sentence import analyse
from code4logic.english.subjects import starts_with_verb
from code4logic.ingest.bands import BandFault, apart
from code4logic.ingest.outline import OutlineTable
from code4logic.logic.units import kind_of

_GENERIC = re.compile(r"(?i)(?:feature|benefit|item|term|parameter|setting|name|detail|value)?s?")
_IMPLIED = {"years": "age", "kg": "weight", "g": "weight", "lb": "weight", "km": "distance"}


class UnreadableTableError(Exception):
    """Says why. It never leaves `ingest`: the table becomes a statement with that error."""


@dataclass(frozen=True, slots=True)
class Field:
    """A cell, under the header that says what it is."""

    header: str
    cell: CellContent
    fault: BandFault | None = None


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
    crosses = with_crosses(cell for row in rows[1:] for cell in row[1:])
    rows[1:] = [[row[0], *(crosses.get(c.text, c) for c in row[1:])] for row in rows[1:]]
    if all(cell.kind == "blank" for row in rows[1:] for cell in row[1:]):
        raise UnreadableTableError("its cells have no text")
    if len(header) > 2 or rows[0][1].kind not in ("number", "truth"):
        return _with_bases(_laid_out(rows, caption))
    named = 2 * sum(names_a_measure(row[0].text) for row in rows) > len(rows)
    top = [CellContent("", "blank"), CellContent((not named and caption) or "value", "name")]
    return _with_bases([replace(v, row=v.row - 1) for v in _laid_out([top, *rows], caption)])


def _with_bases(found: list[Value]) -> list[Value]:
    """What all the amounts of a column are counted by, as "per bag", goes into its header."""
    bases: dict[str, set[str]] = defaultdict(set)
    for field in (field for value in found for field in (*value.keys, value.value)):
        if field.cell.kind == "number":
            bases[field.header].add(field.cell.basis)

    def based(field: Field) -> Field:
        basis, *others = bases[field.header] or [""]
        if others:
            raise UnreadableTableError(f'"{field.header}" has amounts that are counted differently')
        if basis in field.header.lower():
            return field
        words, unit = header_unit(field.header)
        return replace(field, header=f"{words} {basis}" + f" ({unit})" * bool(unit))

    return [replace(v, keys=tuple(map(based, v.keys)), value=based(v.value)) for v in found]


def _laid_out(rows: list[list[CellContent]], caption: str) -> list[Value]:
    joined = len(rows[0]) - len((rows := _with_bands(rows))[0])
    header = [cell.text for cell in rows[0]]
    if _has_keys_in_columns(rows):
        turned = [list(column) for column in zip(*rows, strict=True)]
        if _GENERIC.fullmatch(header[0]):
            turned[0][0] = CellContent(_common_header(rows[0][1:], "plan"), "name")
        if len(turned) == 2 and (_GENERIC.fullmatch(header[1]) or names_a_measure(header[1])):
            turned[1][0] = CellContent("", "any")
        return [replace(e, row=e.column, column=e.row) for e in _by_rows(turned)]
    if (sure := _is_grid(rows)) is None:
        return _by_rows(rows, joined)
    tops_sorts = _sorts(rows[0][1:])
    if all(map(_is_amount, rows[0][1:])) and tops_sorts == _sorts(rows[1][1:]) != {
        ("number", None)
    }:
        raise UnreadableTableError(f'"{header[1]}" stands where a header should')
    down, across = [*re.split(r" ?[\\/] ?", header[0], maxsplit=1), ""][:2]
    measure = caption or "value"
    if not across and names_a_measure(down) and all(r[0].kind == "name" for r in rows[1:]):
        measure, down = down, ""
    tops = _keys(across or _common_header(rows[0][1:], "category"), rows[0][1:])
    firsts = [row[0] for row in rows[1:]]
    sides = _keys(down or _common_header(firsts, "group"), firsts)
    return [
        Value((sides[r - 1], tops[c - 1]), Field(measure, rows[r][c]), r, c + joined, not sure)
        for r in range(1, len(rows))
        for c in range(1, len(header))
    ]


def _by_rows(rows: list[list[CellContent]], joined: int = 0) -> list[Value]:
    """The keys are the first columns: as many as it takes to tell the rows apart.

    `joined` is how many further columns the first stands for.
    """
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
    if odd := next((cell for cell in header[count:] if cell.kind in ("number", "truth")), None):
        raise UnreadableTableError(f'"{odd.text}" stands where a header should')
    names = [cell.text or _common_header([row[0] for row in body], "category") for cell in header]
    before = [[tuple(row[:c]) for row in body] for c in range(count)]
    columns = [_keys(names[c], [row[c] for row in body], before[c]) for c in range(count)]
    return [
        Value(tuple(keys[r] for keys in columns), Field(names[c], row[c]), r + 1, c + joined)
        for r, row in enumerate(body)
        for c in range(count, len(header))
    ]


def _keys(header: str, cells: Sequence[CellContent], groups: Sequence[object] = ()) -> list[Field]:
    """Bands are read together where they are of one group, which has the same earlier keys."""
    kinds = {cell.kind for cell in cells} - {"any", "blank"}
    if odd := next((cell for cell in cells if cell.kind == "prose"), None):
        raise UnreadableTableError(f'"{odd.text}" is no name, number or band')
    if len(kinds) > 1:
        raise UnreadableTableError(f'"{header}" has keys of different kinds')
    grouped = list(zip(groups or [()] * len(cells), cells, strict=True))
    rivals: dict[object, list[CellContent]] = defaultdict(list)
    for group, cell in grouped:
        rivals[group].append(cell)
    meant = {group: apart(own) for group, own in rivals.items()}
    return [Field(header, *meant[group][cell]) for group, cell in grouped]


def _with_bands(rows: list[list[CellContent]]) -> list[list[CellContent]]:
    """Numbers under "Minimum order" are bands. Those under "From" and "To" make one column."""
    header, *body = rows
    bounds = [header_bound(cell.text) for cell in header[:-1][:2]]
    first, second = (*bounds, None)[:2]
    if not first or any(r[0].kind != "blank" and not _is_amount(r[0]) for r in body):
        return rows
    if second and second[1].lower() not in ("", first[1].lower()):
        return rows
    pair = [first, second] if second else [first]
    bands = []
    for row in body:
        ends = zip(pair, row, strict=False)
        said = [f"{bound} {cell.text}" for (bound, _), cell in ends if cell.kind == "number"]
        if any(cell.kind == "prose" for cell in row[: len(pair)]) or not said:
            raise UnreadableTableError(f'"{header[0].text}" has keys of different kinds')
        bands.append(read_cell(" ".join(said)))
    name = first[1] if first[1][:1].isalpha() else f"{_common_header(bands, 'amount')}{first[1]}"
    keys = [CellContent(name, "name"), *bands]
    return [[key, *row[len(pair) :]] for key, row in zip(keys, rows, strict=True)]


def _is_amount(cell: CellContent) -> bool:
    return cell.kind == "number" and not cell.is_band


def _sorts(cells: Sequence[CellContent]) -> set[tuple[str, str | None]]:
    """The kinds of value, with their units. "Free" or "unlimited" goes with any number."""
    units = ((c.kind, c.limits[0].unit if c.limits else None) for c in cells if c.kind != "blank")
    found = {(str(kind), unit and kind_of(unit)) for kind, unit in units}
    return {sort for sort in found if sort[0] != "name"} or found


def _has_keys_in_columns(rows: list[list[CellContent]]) -> bool:
    header, *body = rows
    measures = any(names_a_measure(cell.text) for cell in header[1:])
    if measures and not _GENERIC.fullmatch(header[1].text):
        return False
    if any(row[0].kind == "number" for row in body):
        return False
    named = sum(names_a_measure(row[0].text) for row in body)
    if 2 * named > len(body) or re.fullmatch("(?i)(?:feature|benefit)s?", header[0].text):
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
    columns = ([row[c] for row in body if not row[c].limits] for c in range(1, len(header)))
    if any(len(words) == len(body) and _sorts(words) - sorts for words in columns):
        return None  # one column has names where the others have numbers
    verbs = (len(c.text.partition(" ")[2]) > 1 and starts_with_verb(c.text) for c in tops)
    if any(verbs) or any(names_a_measure(cell.text) for cell in tops):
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
