"""What is under test: our translator, a function, the gold formulas, or a bare model."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_args

from code4logic.errors import InputError, ParseError, UnavailableError
from code4logic.evaluate.runs.plan import Plan
from code4logic.logic.formula import Formula
from code4logic.logic.syntax.parser import read
from code4logic.models.base import Model
from code4logic.settings import Notation, Settings
from code4logic.translate.results import Context, Translate, Translation
from code4logic.translate.variant import Variant


@dataclass(frozen=True, slots=True)
class System:
    identity: str
    jobs: int
    translate: Translate | None = None
    model: Model | None = None
    """Set where the model answers directly."""
    demonstrations: frozenset[str] = frozenset()
    fit: Callable[[], dict[str, int] | None] = lambda: None
    """For a fixed prompt: how many demonstrations were drawn, and how many fitted last."""
    foreign: bool = False
    """`translate` is a caller's own function, so whole documents go through it too."""

    def remarks(self, texts: Iterable[str]) -> dict[str, object]:
        """What an item records after these sentences of it were translated."""
        seen = any(_plain(text) in self.demonstrations for text in texts)
        return {"demonstrated": seen, "demonstrations": self.fit()}


def open_system(plan: Plan, repeat: int, function: Callable[..., object] | None) -> System:
    settings = plan.settings_for(repeat)
    if function is not None:
        if plan.gold or plan.direct:
            raise InputError("a translator cannot go with gold formulas or direct answers")
        name = getattr(function, "__qualname__", type(function).__qualname__)
        translate = _as_translate(function, settings.notation)
        return System(name, settings.jobs or 1, translate, foreign=True)
    if plan.gold:
        return System("gold formulas", settings.jobs or 1)
    if plan.direct:
        from code4logic.models.opening import open_model

        model = open_model(settings)
        return System(f"{model.identity}, direct", settings.jobs or model.jobs, model=model)
    return _translator(settings, plan.variant)


def _translator(settings: Settings, variant: Variant) -> System:
    from code4logic.translate.methods import FixedPrompt
    from code4logic.translate.translator import translator_for

    translator = translator_for(settings, variant)
    method, showing = translator.method, variant.demonstrations != "none"

    def fit() -> dict[str, int] | None:
        if not isinstance(method, FixedPrompt) or method.shown is None:
            return None
        return {"fitted": method.shown * showing, "drawn": len(method.drawn) * showing}

    shown = frozenset(map(_plain, translator.demonstrations if showing else ()))
    return System(translator.identity, translator.jobs, translator.translate, None, shown, fit)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _as_translate(function: Callable[..., Any], notation: Notation) -> Translate:
    """The function gives a formula, its text, a Translation, or None for no statement."""
    takes_context = _takes_context(function)

    def translate(text: str, context: Context) -> Translation:
        try:
            answer = function(text, context) if takes_context else function(text)
        except UnavailableError:
            raise
        except Exception as error:  # one failed item must not lose the others
            return Translation(
                text, error=f"{type(error).__name__}: {error}", failure="call failed"
            )
        if isinstance(answer, Translation):
            return answer
        if answer is None:
            return Translation(text, error="the translator gave no formula", failure="no statement")
        if isinstance(answer, get_args(Formula)):
            return Translation(text, answer)
        if not isinstance(answer, str):
            raise InputError(f"a translator must return a formula, not {type(answer).__name__}")
        try:
            reading = read(answer, notation=notation)
        except ParseError as error:
            return Translation(text, error=str(error), failure="bad reply", reply=answer)
        return Translation(text, reading.formula, warnings=reading.warnings, reply=answer)

    return translate


def _takes_context(function: Callable[..., Any]) -> bool:
    """Whether a second argument is required, or is called `context`."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return False
    positional = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return any(p.default is p.empty or p.name == "context" for p in positional[1:2])
