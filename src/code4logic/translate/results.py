"""What a translator is told besides the sentence, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from code4logic.doubts.base import Doubt, Grade, Remark, grade
from code4logic.logic.formula import Formula
from code4logic.logic.vocabulary import Entry, Vocabulary
from code4logic.logic.walk import Symbol
from code4logic.translate.transcript import Kind, Turn

Failure: TypeAlias = Literal[
    "bad input", "no statement", "outside vocabulary", "bad reply", "call failed"
]


@dataclass(frozen=True, slots=True)
class Context:
    """What the rest of a document says about one of its sentences."""

    symbols: tuple[Symbol, ...] = ()
    """Symbols in use that the sentence may need, the likeliest first."""
    before: str | None = None
    """The statement before. The model sees it only if the sentence refers back."""
    vocabulary: Vocabulary | None = None
    """The theory's own, to translate into. It takes the place of the one in the settings."""
    new_names: bool = False
    """The sentence is a claim or a fact, and may name individuals that a fixed vocabulary lacks."""
    earlier: tuple[Turn, ...] = ()
    """The pieces just before it, for a model that follows a document."""
    phrases: tuple[Entry, ...] = ()
    """For those of its symbols, and of the earlier pieces', that are written as their glosses."""
    in_document: bool = False
    """It stands in a document, whose rules are written in phrases, and is no loose sentence."""
    kind: Kind = "sentence"
    optional: bool = False
    """Code can do without the reply, so a model that does not follow documents is not asked."""

    @property
    def shown(self) -> tuple[Symbol, ...]:
        """The symbols of the earlier pieces."""
        return tuple(dict.fromkeys(symbol for turn in self.earlier for symbol in turn.symbols))


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    cache_hits: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    """Tokens count only for calls that the cache did not answer."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.cache_hits + other.cache_hits,
            self.prompt_tokens + other.prompt_tokens,
            self.reply_tokens + other.reply_tokens,
        )


@dataclass(frozen=True, slots=True)
class Translation:
    """A sentence with its formula, or with the reason that it has none."""

    text: str
    formula: Formula | None = None
    code: str | None = None
    """The program that the model wrote."""
    warnings: tuple[str, ...] = ()
    """Empty only if nothing about the formula is in doubt."""
    error: str | None = None
    failure: Failure | None = None
    """The kind of the error. Only `call failed` may go away on another try."""
    readings: tuple[Formula, ...] = ()
    """Other plausible formulas, none of them equivalent to `formula`."""
    prompt: str = field(default="", repr=False, compare=False)
    reply: str = field(default="", repr=False, compare=False)
    usage: Usage = field(default=Usage(), repr=False, compare=False)
    doubts: tuple[Doubt, ...] = field(default=(), repr=False, compare=False)
    """The warnings as values. One that was given only as text is a `Remark`."""
    entries: tuple[Entry, ...] = field(default=(), repr=False, compare=False)
    """For the symbols that stand for a whole phrase."""
    required: str | None = field(default=None, repr=False, compare=False)
    """The outcome that it sets a requirement for."""

    def __post_init__(self) -> None:
        typed = {str(doubt): doubt for doubt in self.doubts}
        doubts = tuple(typed.get(warning) or Remark.about(warning) for warning in self.warnings)
        object.__setattr__(self, "doubts", doubts)

    @property
    def grade(self) -> Grade | None:
        """How far to trust the formula, if there is one."""
        return None if self.formula is None else grade(self.doubts)

    def to_row(self) -> dict[str, object]:
        """The row that `translate --json` prints."""
        return {
            "text": self.text,
            "formula": None if self.formula is None else str(self.formula),
            "code": self.code,
            "warnings": list(self.warnings),
            "error": self.error,
            "failure": self.failure,
            "readings": [str(reading) for reading in self.readings],
            "grade": self.grade,
            "doubts": [doubt.to_row() for doubt in self.doubts],
        }


Translate: TypeAlias = Callable[[str, Context], Translation]
