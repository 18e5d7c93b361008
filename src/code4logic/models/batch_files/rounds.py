"""One run's outstanding calls, and the model that notes them."""

import json
import threading
from dataclasses import replace
from pathlib import Path

from code4logic.errors import InputError, OutstandingCall
from code4logic.files import check_writable, replacing, writing
from code4logic.models.base import Abilities, Reply, Request
from code4logic.models.batch_files.notes import CallId, RoundNotes
from code4logic.models.cache import identity_by_files, reply_key
from code4logic.models.endpoint import dialect
from code4logic.models.endpoint.client import Endpoint
from code4logic.models.endpoint.failure import dig, parsed
from code4logic.models.endpoint.served import Served
from code4logic.settings import Settings, cores

MAX_CALLS = 50_000
MAX_BYTES = 200_000_000
"""OpenAI's limits on one file, which must also be for one model."""


class Round:
    def __init__(self) -> None:
        self.notes = RoundNotes()
        self.model: str | None = None
        self.lines: dict[bytes, bytes] = {}
        self.later: set[bytes] = set()
        """Calls for which the file has no room."""
        self.used: set[bytes] = set()
        """The keys of all that the run asked, whether or not there was a reply."""
        self.prompt_tokens = self.reply_tokens = self._size = 0
        self._lock = threading.Lock()

    @property
    def outstanding(self) -> bool:
        return bool(self.lines or self.later)

    def add(self, model: str, request: Request) -> None:
        key, quirks = reply_key(identity_by_files(model), request), self.notes.quirks(model)
        served = Served(name=model, identity=model, roots=[], listed=[])
        room = dialect.thinking_room(request, served, quirks)
        roomy = replace(request, max_tokens=request.max_tokens + room)
        call = {"custom_id": str(CallId(key, room > 0)), "method": "POST"}
        call |= {
            "url": "/v1/chat/completions",
            "body": dialect.body_for(roomy, served, True, quirks),
        }
        line = json.dumps(call).encode() + b"\n"
        with self._lock:
            if key in self.lines:
                return
            self.model = self.model or model
            full = len(self.lines) == MAX_CALLS or self._size + len(line) > MAX_BYTES
            if full or model != self.model:
                self.later.add(key)
                return
            self.lines[key] = line
            self._size += len(line)
            self.prompt_tokens += dialect.estimate_tokens(request.system + request.prompt)
            self.reply_tokens += roomy.max_tokens

    def write(self, path: Path) -> set[bytes]:
        """Gives those of the calls that an earlier round held too."""
        again = set(filter(self.notes.asked_of, self.lines))
        with writing(path), replacing(path) as partial, partial.open("wb") as file:
            file.writelines(sorted(self.lines.values()))
        for key in self.lines.keys() - again:
            self.notes.note_asked(key, self.model or "")
        return again


def check_requests_file(path: Path) -> None:
    """Only a file of requests is replaced, so never an input, nor replies that were paid for."""
    check_writable(path)
    if path.is_file():
        with path.open("rb") as file:
            first = file.readline(MAX_BYTES)
        if first and not (CallId.read(dig(call := parsed(first), "custom_id")) and "url" in call):
            raise InputError(f"{path} exists and holds no requests: name another file")


class FiledModel:
    """It has no replies of its own: the cache in front of it holds those that have come."""

    abilities: Abilities = replace(Endpoint.abilities, deferred=True)
    context = None

    def __init__(self, settings: Settings, round: Round) -> None:
        assert settings.model
        self._name, self._round = settings.model, round
        self.identity = identity_by_files(settings.model)
        self.jobs = settings.jobs or cores()

    def count_tokens(self, text: str) -> int:
        return dialect.estimate_tokens(text)

    def complete(self, request: Request) -> Reply:
        self._round.add(self._name, request)
        raise OutstandingCall
