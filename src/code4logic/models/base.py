"""What every model takes and gives.

A model may be reached by batch files. Its `complete` then notes the request and raises
`OutstandingCall`, and the whole command is run again once the replies are in the cache. So that
this takes few rounds, and nothing is paid for twice, a caller keeps three rules.

1. After an `OutstandingCall`, it makes no call whose prompt that reply could change, and none as a
   fallback. It lets the error pass, or reports a call that failed and may work later (`passing`).
2. It does make every call that does not depend on that reply, such as those of other samples.
3. Its prompts are the same in every run: no order of a set or of threads, and no timings.
"""

from dataclasses import dataclass
from typing import Protocol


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
