"""Everything a user can choose about translating and proving, in one frozen object."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias, get_args

from code4logic.errors import InputError

Method: TypeAlias = Literal["code", "paper", "text"]
Logic: TypeAlias = Literal["classical", "closed-world", "forward"]
Notation: TypeAlias = Literal["standard", "textbook", "nltk", "prover9"]
Verdict: TypeAlias = Literal[
    "entailed", "contradicted", "neutral", "inconsistent", "unknown", "ambiguous"
]

NO_BEARING = ("cache", "jobs", "request_timeout", "encoding")
"""The settings that say how the work is done, and not what comes of it."""

MAX_JOBS = 256
MAX_REPAIRS = 8
MAX_SAMPLES = 32
MAX_TIMEOUT = 86_400


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Each field is the command-line option of the same name."""

    model: str | None = None
    """A hub name, a GGUF file, or a name at `base_url`. None is the embedded default."""
    base_url: str | None = None
    """An OpenAI-compatible endpoint. Its key is read from the environment."""
    method: Method = "code"
    adapter: str | Path | None = None
    """A file from `tune`, or "none". None is the one that ships, where it fits the settings."""
    shots: int = 3
    """Demonstrations per basis function, for `paper` and `text`."""
    samples: int = 2
    """Further draws, at most, for a sentence whose formula is in doubt. For `code`."""
    whole: bool | None = None
    """Translate a document in one program. None is on for a chat model with method `code`."""
    repairs: int = 2
    """Rounds, at most, in which the solver's findings on that program go back to the model."""
    seed: int = 0
    examples: tuple[str | Path, ...] = ()
    """Files of sentence and formula pairs, to show the model in place of those that ship."""
    vocabulary: str | Path | None = None
    """A file that fixes the symbols, such as a symbolisation key."""
    cache: bool = True
    jobs: int | None = None
    """Calls to the model at one time. None picks a number that suits the model."""
    request_timeout: float = 120
    """Seconds to wait for an endpoint's reply."""
    encoding: str = "utf-8"
    """Of the text files that are not UTF-8."""

    formulas: bool = False
    """Premises and claims are logic already."""
    notation: Notation = "standard"
    merge: bool | None = None
    """Merge names that mean the same. None is on for English and off for formulas."""
    logic: Logic = "classical"
    unique_names: bool = False
    assume: bool = False
    """Let a proof rest on one or two plausible everyday facts, which it lists."""
    timeout: float = 10
    """Seconds of solving for each claim."""

    def __post_init__(self) -> None:
        for name, kind in (("method", Method), ("logic", Logic), ("notation", Notation)):
            if getattr(self, name) not in get_args(kind):
                raise InputError(f"{name} must be one of: {', '.join(get_args(kind))}")
        if self.shots < 0:
            raise InputError("shots cannot be negative")
        if not 0 <= self.samples <= MAX_SAMPLES:
            raise InputError(f"samples must be between 0 and {MAX_SAMPLES}")
        if not 0 <= self.repairs <= MAX_REPAIRS:
            raise InputError(f"repairs must be between 0 and {MAX_REPAIRS}")
        if self.jobs is not None and not 1 <= self.jobs <= MAX_JOBS:
            raise InputError(f"jobs must be between 1 and {MAX_JOBS}")
        if not (0 < self.timeout <= MAX_TIMEOUT and 0 < self.request_timeout <= MAX_TIMEOUT):
            raise InputError(f"a timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds")
        paths = (self.examples,) if isinstance(self.examples, str | Path) else self.examples
        object.__setattr__(self, "examples", tuple(paths))


def cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
