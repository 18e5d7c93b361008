"""Rows of labelled data, whose fields are asked for by name and missed with a clear message."""

import ast
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from code4logic.errors import InputError
from code4logic.formats.rows import read_rows
from code4logic.formats.text import name_of


@dataclass(frozen=True, slots=True)
class Record:
    """Each method takes a field's names, the usual one first. Letter case does not matter."""

    place: str
    fields: Mapping[str, object]

    def has(self, *names: str) -> bool:
        return self._key(names) is not None

    def get(self, *names: str) -> object:
        """The value, or None if the field is absent or blank."""
        value = None if (key := self._key(names)) is None else self.fields[key]
        return (value.strip() or None) if isinstance(value, str) else value

    def need(self, *names: str) -> object:
        if (value := self.get(*names)) is not None:
            return value
        if self.has(*names):
            raise self.error(f'the field "{names[0]}" is empty')
        raise self.missing(names[0])

    def text(self, *names: str) -> str:
        if isinstance(value := self.need(*names), str):
            return value
        raise self.error(f'the field "{names[0]}" must be text')

    def tag(self, *names: str) -> str | None:
        """An optional field, such as an id, as text."""
        return None if (value := self.get(*names)) is None else str(value)

    def items(self, *names: str) -> list[object]:
        return listed(self.need(*names))

    def texts(self, *names: str) -> tuple[str, ...]:
        items = self.items(*names)
        if not all(isinstance(item, str) for item in items):
            raise self.error(f'the field "{names[0]}" must be text, or a list of texts')
        return tuple(str(item).strip() for item in items)

    def passage(self, *names: str) -> str | tuple[str, ...]:
        """Running text as it is, or a list of statements."""
        value = unpacked(self.need(*names))
        return value if isinstance(value, str) else self.texts(*names)

    def part(self, name: str, fields: object) -> "Record":
        """An object inside this one."""
        if not isinstance(fields, Mapping):
            raise self.error(f"{name} must be an object")
        return Record(f"{self.place}, {name}", fields)

    def missing(self, name: str) -> InputError:
        found = ", ".join(key[:30] for key in list(self.fields)[:12]) or "none"
        return self.error(f'the field "{name}" is missing (the fields are: {found})')

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    def _key(self, names: Sequence[str]) -> str | None:
        keys = {key.strip().casefold(): key for key in self.fields}
        return next((keys[n] for name in names if (n := name.casefold()) in keys), None)


def read_records(path: str | Path, encoding: str, expect: Sequence[str]) -> Iterator[Record]:
    """The rows of a file in any table format. One that cannot be read is an error."""
    empty = True
    for row in read_rows(path, encoding=encoding, expect=expect):
        if row.error:
            raise InputError(f"{name_of(path)}: {row.error}")
        empty = False
        yield Record(f"{name_of(path)}, line {row.line}", row.fields)
    if empty:
        raise InputError(f"{name_of(path)} has no rows")


def unpacked(value: object) -> object:
    """The list that a cell spells, as JSON or as pandas writes it. Any other value as it is.

    >>> unpacked("['P', 'Q']"), unpacked("[P]")
    (['P', 'Q'], '[P]')
    """
    if isinstance(value, str) and value.startswith("["):
        for load in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(found := load(value), list):
                    json.dumps(found)  # Python spells more than JSON holds
                    return found
    return value


def listed(value: object) -> list[object]:
    """A list, a cell that spells one, or a cell with one item a line."""
    value = unpacked(value)
    if isinstance(value, str):
        return [line.strip() for line in value.split("\n") if line.strip()]
    return value if isinstance(value, list) else [value]
