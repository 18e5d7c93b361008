"""A run's input, read to the end before anything is paid for."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from code4logic.batch.outcomes import Item


@dataclass(frozen=True, slots=True)
class Items:
    stream: Iterator[Item]
    total: int | None = None
    checksum: str = ""
    """Of the rows as read, so that saving the file another way does not change it."""
    reread: Callable[[], Iterable[Item]] = tuple
    """The items of a copy on disk, for a look at them before `stream` is begun."""


@contextmanager
def spooled(items: Iterable[Item]) -> Iterator[Items]:
    """A copy on disk, which stays the same if the file changes or can be read only once."""
    checksum = hashlib.sha256()
    total = 0
    with tempfile.TemporaryFile() as spool:
        for item in items:
            spool.write(json.dumps(item, default=str).encode() + b"\n")
            # An error's wording holds the file's name, which may differ between runs.
            content = (item.given, item.carried, item.error is None)
            checksum.update(json.dumps(content, default=str).encode())
            total += 1

        def read() -> Iterator[Item]:
            spool.seek(0)
            for line in spool:
                yield Item(*json.loads(line))

        yield Items(read(), total, checksum.hexdigest(), read)
