"""JSON and JSON Lines, whichever of the two a file turns out to hold."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from code4logic.errors import InputError
from code4logic.formats.lines import opening
from code4logic.formats.table import Row, name_key


def _whole_number(digits: str) -> int:
    try:
        return int(digits)
    except ValueError:
        raise ValueError(f"a number of {len(digits):,} digits is too long") from None


def _fraction(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise ValueError(f"the number that starts {digits[:12]} is too large")
    return number


_DECODER = json.JSONDecoder(
    parse_int=_whole_number, parse_float=_fraction, parse_constant=lambda _: None, strict=False
)


def load_json(text: str) -> object:
    """Raises only ValueError. NaN, as pandas writes a missing value, is null."""
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def is_json(line: str) -> bool:
    try:
        return isinstance(load_json(line), dict | list)
    except ValueError:
        return False


def _row(number: int, value: object, spelling: dict[str, str], unit: str) -> Row:
    match value:
        case str():
            return Row(number, {"text": value})
        case dict():
            fields: dict[str, object] = {}
            for name, item in value.items():
                expected = spelling.get(name_key(name), str(name))
                fields[name if expected in value or expected in fields else expected] = item
            return Row(number, fields)
    return Row(number, {}, f"{unit} {number} is neither a JSON object nor a string")


def _line_rows(lines: Iterable[str], spelling: dict[str, str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if text := line.strip().lstrip("\ufeff"):
            try:
                value = load_json(text.removesuffix(","))
            except ValueError as error:
                yield Row(number, {}, f"line {number} is not JSON: {getattr(error, 'msg', error)}")
            else:
                yield _row(number, value, spelling, "line")


def _items(whole: object, spelling: dict[str, str]) -> list[object]:
    """An array, an object that only wraps an array, or one row."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    arrays = [value for value in whole.values() if isinstance(value, list)]
    own = any(name_key(k) in spelling and not isinstance(v, list) for k, v in whole.items())
    if len(arrays) == 1 and not own:
        (array,) = arrays
        name = next(name for name, value in whole.items() if value is array)
        if name_key(name) not in spelling or "text" in spelling:
            return array
    return [whole]


def json_rows(
    lines: Iterator[str], expect: Sequence[str], name: str, *, by_line: bool
) -> Iterator[Row]:
    """`by_line` is what the file's name suggests. Only JSON Lines is read as a stream."""
    spelling = {name_key(column): column for column in reversed(expect)}
    head, first = opening(lines)
    if not first or (by_line and first != "{" and not first.startswith("[")):
        yield from _line_rows(chain(head, lines), spelling)
        return
    head.extend(lines)
    try:
        whole = load_json("".join(head))
    except ValueError as error:
        if not is_json(first) and not (by_line and is_json(head[-1])):
            raise InputError(f"{name} is not JSON: {error}") from None
        yield from _line_rows(head, spelling)
    else:
        for number, value in enumerate(_items(whole, spelling), 1):
            yield _row(number, value, spelling, "item")
