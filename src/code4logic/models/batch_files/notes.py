"""What lasts from one round to the next: the ids of calls, and notes beside the cache."""

import base64
import json
import re
import zlib
from collections.abc import Collection
from typing import NamedTuple

from code4logic.models.cache_store import Store, replies_file

_ID = re.compile(r"c4l([01])-([A-Za-z0-9_-]{43})")


class CallId(NamedTuple):
    """A `custom_id`. It holds the reply's key, so any cache on any machine can take the reply."""

    key: bytes
    roomy: bool
    """The call left room for thinking."""

    def __str__(self) -> str:
        return f"c4l{self.roomy:d}-{base64.urlsafe_b64encode(self.key).decode().rstrip('=')}"

    @classmethod
    def read(cls, text: object) -> "CallId | None":
        match = _ID.fullmatch(str(text))
        return cls(base64.urlsafe_b64decode(f"{match[2]}="), match[1] == "1") if match else None


class RoundNotes:
    def __init__(self) -> None:
        self._store = Store(replies_file(), "batches")

    def asked_of(self, key: bytes) -> str | None:
        """The model, if an earlier round held this call."""
        return self._store.get(key)

    def note_asked(self, key: bytes, model: str) -> None:
        self._store.put(key, model)

    def quirks(self, model: str) -> frozenset[str]:
        return self._set(f"quirks of {model}")

    def learn(self, model: str, quirks: Collection[str]) -> None:
        self._set(f"quirks of {model}", quirks)

    def failures(self, key: bytes, line: bytes) -> int:
        """How often the call has failed, with this line. One that is read again counts once."""
        return len(self._set(f"failures of {key.hex()}", [str(zlib.crc32(line.strip()))]))

    def _set(self, name: str, added: Collection[str] = ()) -> frozenset[str]:
        members = frozenset([*json.loads(self._store.get(name.encode()) or "[]"), *added])
        if added:
            self._store.put(name.encode(), json.dumps(sorted(members)))
        return members

    def close(self) -> None:
        self._store.close()
