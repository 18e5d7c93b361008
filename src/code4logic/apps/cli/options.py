"""The options that commands share. Those of `Settings` arrive as one object."""

import functools
import inspect
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from code4logic.errors import InputError
from code4logic.models.spending import forecast
from code4logic.settings import Logic, Method, Notation, Settings

Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]
Open = Annotated[
    bool, Option("--open", help="Do not assume that an outcome fails where no rule grants it.")
]

MODEL = (
    *("model", "base_url", "method", "adapter", "shots", "samples", "seed", "examples"),
    *("whole", "repairs", "vocabulary", "cache", "jobs", "request_timeout"),
)
SOLVER = ("formulas", "notation", "merge", "logic", "unique_names", "timeout")
POLICY = ("formulas", "notation", "merge", "timeout")

_OPTIONS: dict[str, Any] = {
    "model": Annotated[
        str | None,
        Option(
            envvar="CODE4LOGIC_MODEL",
            help="135M, 360M, 1.7B or 3B for a SmolLM, a hub name, a GGUF file, "
            "or a name at --base-url.",
        ),
    ],
    "base_url": Annotated[
        str | None,
        Option(
            envvar="CODE4LOGIC_BASE_URL",
            help="An OpenAI-compatible endpoint. Its key is read from CODE4LOGIC_API_KEY "
            "or OPENAI_API_KEY.",
        ),
    ],
    "method": Annotated[Method, Option(help="How the model is asked.")],
    "adapter": Annotated[
        str | None, Option(help="An adapter file made by tune, or none for the untuned model.")
    ],
    "shots": Annotated[int, Option(help="Demonstrations per basis function, for paper and text.")],
    "samples": Annotated[int, Option(help="Further draws, at most, for a sentence in doubt.")],
    "whole": Annotated[
        bool | None,
        Option(help="Translate a document in one program. On for a chat model with --method code."),
    ],
    "repairs": Annotated[
        int, Option(help="Rounds in which the solver's findings go back to the model.")
    ],
    "seed": Annotated[int, Option(help="Seeds every random choice.")],
    "examples": Annotated[
        list[Path], Option(help="A file of your own sentence and formula pairs. Repeatable.")
    ],
    "vocabulary": Annotated[
        Path | None, Option(help="A file that fixes the symbols, such as a symbolisation key.")
    ],
    "cache": Annotated[bool, Option(help="Keep the model's replies, and use them again.")],
    "jobs": Annotated[int | None, Option(help="Calls to the model at one time.")],
    "request_timeout": Annotated[float, Option(help="Seconds to wait for an endpoint's reply.")],
    "requests": Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Call no model: write the calls still needed as an OpenAI Batch file, and exit 4.",
        ),
    ],
    "replies": Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Take a Batch output file into the cache first. Repeatable."),
    ],
    "encoding": Annotated[str, Option(help="For files that are not UTF-8, such as cp1252.")],
    "formulas": Annotated[bool, Option("--formulas", help="The input is logic already.")],
    "notation": Annotated[
        Notation,
        Option(help="textbook reads (x)(Fx ⊃ Gx). nltk and prover9 read as those tools do."),
    ],
    "merge": Annotated[
        bool | None,
        Option(help="Merge names that mean the same. On for English, off for formulas."),
    ],
    "logic": Annotated[Logic, Option(help="What counts as following from the premises.")],
    "unique_names": Annotated[
        bool, Option("--unique-names", help="Different constants are different things.")
    ],
    "assume": Annotated[
        bool, Option("--assume", help="Let a proof rest on everyday facts, which it lists.")
    ],
    "timeout": Annotated[float, Option(help="Seconds of solving for each claim.")],
}


def with_settings(
    *names: str, serves: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these fields of `Settings` as options, in place of its `settings` argument.

    One that can call an endpoint also takes batch files, unless it `serves` and so never ends.
    """
    files = ("requests", "replies") if "base_url" in names and not serves else ()

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(function)
        def command(
            requests: Path | None = None, replies: list[Path] | None = None, **arguments: Any
        ) -> None:
            chosen = {name: arguments.pop(name) for name in names}
            settings = Settings(**{k: value for k, value in chosen.items() if value is not None})
            run = functools.partial(function, settings=settings, **arguments)
            if requests or replies:
                from code4logic.apps.cli.rounds import run_round

                if not (settings.model or arguments.get("model")):
                    raise InputError("batch files need --model, with the service's name for it")
                ray = bool(arguments.get("ray"))
                run = functools.partial(run_round, run, settings, requests, replies or (), ray)
            with forecast() if files else nullcontext():
                run()

        own = [p for p in inspect.signature(function).parameters.values() if p.name != "settings"]
        parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in own]
        for name in (*names, *files):
            default = getattr(Settings(), name, None)
            parameters.append(
                inspect.Parameter(
                    name,
                    inspect.Parameter.KEYWORD_ONLY,
                    default=None if default == () else default,
                    annotation=_OPTIONS[name],
                )
            )
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {p.name: p.annotation for p in parameters}
        return command

    return decorate
