"""What every model takes and gives.

A model may be reached by batch files. Where it has no reply yet, `complete` notes the request and
raises `OutstandingCall`, and the whole command is run again once the replies are in the cache.
That is no `CallError`: let it pass, and nothing is asked or stored that the reply could change.

Calls that do not depend on each other, such as samples, go through `gathered`, so that one round
holds them all. A prompt must be the same in every run: no order of a set or of threads, no timings.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

from code4logic.errors import OutstandingCall

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """Its fields are the key of a stored reply, so one more would lose every cache."""

    prompt: str
    """Text to continue. A chat model gets it as the user's message."""
    system: str = ""
    """Tells a chat model how to answer. A model that only continues text does not see it."""
    max_tokens: int
    temperature: float = 0
    seed: int = 0
    sample: int = 0
    """Tells apart several draws for one prompt and seed."""
    stop: tuple[str, ...] = ()
    grammar: str | None = None
    """GBNF. An engine that has no grammars ignores it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply:
    text: str
    prompt_tokens: int = 0
    reply_tokens: int = 0
    cut_short: bool = False
    """The model reached `max_tokens` before it had finished."""
    confidence: float | None = None
    """The probability that the model gave to this choice of words, where the engine tells."""
    cached: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Abilities:
    """What a kind of model can do. Its callers ask this, and never where it runs."""

    chat: bool
    """It follows instructions and answers a message. Otherwise it only continues a text."""
    adapters: bool
    paid: bool
    """A call may cost money, so none is made that has stopped paying off."""
    local: bool
    """It works on the cores of the process that calls it."""
    demonstrations: int
    """How many are worth their tokens."""
    deferred: bool = False
    """Its replies come with a later run, so no call may hang on how other sentences went."""


class Model(Protocol):
    """Safe to call from several threads."""

    @property
    def abilities(self) -> Abilities: ...

    @property
    def identity(self) -> str:
        """The model as actually served. Where it differs, replies may differ."""

    @property
    def context(self) -> int | None:
        """Tokens that a prompt and its reply may have together, if known."""

    @property
    def jobs(self) -> int:
        """How many calls are worth making at one time."""

    def count_tokens(self, text: str) -> int:
        """Exact where the tokenizer is at hand, and otherwise an estimate on the high side."""

    def complete(self, request: Request) -> Reply:
        """Raises CallError if this call failed, and UnavailableError if every call will."""


def gathered(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Like `map`, but an outstanding call is raised only once every item has had its turn."""
    return list(gathering(function, items))


def gathering(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """As `gathered`, one by one. Nothing is given after an item whose call is outstanding."""
    outstanding = False
    for item in items:
        try:
            result = function(item)
            if not outstanding:
                yield result
        except OutstandingCall:
            outstanding = True
    if outstanding:
        raise OutstandingCall
