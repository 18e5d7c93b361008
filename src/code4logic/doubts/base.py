"""What every doubt has: its words, its wording and its grade."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias, get_args

from code4logic.english.words import Span
from code4logic.logic.formula import Node
from code4logic.logic.syntax.printer import to_unicode
from code4logic.logic.walk import free_variables

Grade: TypeAlias = Literal["no doubt found", "check", "probably wrong"]
GRADES: tuple[Grade, ...] = get_args(Grade)


@dataclass(frozen=True, slots=True)
class Doubt:
    words: tuple[Span, ...] = ()
    """Those of the sentence that are at issue. Empty where the doubt is about all of it."""
    parts: tuple[object, ...] = ()
    """What the formula has there: nodes, symbols or names, in the order of `wording`."""
    stored: str | None = None
    """Its wording as a theory file has it, which keeps neither words nor parts."""

    wording: ClassVar[str]
    grave: ClassVar[bool] = False
    """It says that the formula has the wrong logic, and not just that something may be lost."""
    of_layout: ClassVar[bool] = False
    """It comes from where the statement stands, so it is found anew whenever the text is read."""

    def __str__(self) -> str:
        if self.stored is not None:
            return self.stored
        said = dict.fromkeys(span.text for span in self.words)
        return self.wording.format(
            *map(_shown, self.parts), words=quoted(said), bare=", ".join(said)
        )

    @classmethod
    def at(cls, words: Span | Iterable[Span], *parts: object) -> "Doubt":
        return cls((words,) if isinstance(words, Span) else tuple(words), parts)

    @classmethod
    def about(cls, *parts: object) -> "Doubt":
        return cls((), parts)

    def to_row(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "words": [span.text for span in self.words],
            "warning": str(self),
        }

    @property
    def kind(self) -> str:
        """The name under which rows and theory files give it, such as `lost-negation`."""
        return re.sub(r"\B(?=[A-Z])", "-", type(self).__name__).lower()


def _shown(part: object) -> str:
    """A part of a formula prints with the variables that the whole binds."""
    return to_unicode(part, free_variables(part)) if isinstance(part, Node) else str(part)


def quoted(words: Iterable[str]) -> str:
    return ", ".join(f'"{word}"' for word in dict.fromkeys(words))


def worded(doubts: Iterable[Doubt]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, doubts)))


def grade(doubts: Iterable[Doubt]) -> Grade:
    """Slight doubts do not add up: on long sentences, right formulas have as many as wrong ones."""
    return GRADES[max((1 + doubt.grave for doubt in doubts), default=0)]


class Remark(Doubt):
    """Came as text: from the parser, a stored file or a user's own translator."""

    wording = "{0}"
