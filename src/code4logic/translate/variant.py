"""The parts of a method that an experiment can switch off or change."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Form: TypeAlias = Literal["code", "text", "none"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Variant:
    """The defaults are the methods as users get them."""

    instruction: Form = "code"
    definitions: Form = "code"
    demonstrations: Form = "code"
    """The three parts of the `paper` prompt: as code, in their text form, or left out."""

    grammar: bool = True
    checks: bool = True
    voting: bool = True
    """The safeguards of the `code` method."""
