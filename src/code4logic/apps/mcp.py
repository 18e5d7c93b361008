"""The tools that an assistant can call, over the Model Context Protocol."""

import asyncio
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from typing import Annotated, Any, TypeAlias

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

import code4logic
from code4logic import Code4LogicError, Settings
from code4logic.batch.ordered import in_order
from code4logic.decide.proving import Prover
from code4logic.marking.compare import Relation
from code4logic.settings import Logic
from code4logic.stopping import Stopped, until
from code4logic.theory.loading import load_document
from code4logic.translate.results import Translation
from code4logic.translate.translator import translator_for

MAX_ITEMS = 1000
REPORT_SECONDS = 1

INSTRUCTIONS = """\
A solver that says what follows from premises, and why. If you can write first-order logic, do \
your own translating and set `formulas` to true: that is faster than the built-in translator and \
often more accurate. Write formulas like `forall x (Customer(x) & age(x) > 65 -> GetDiscount(x))` \
and `Customer(ruth) & age(ruth) = 70`, with ~ & | ^ -> <-> = != < <= > >= + - * forall exists, or \
the same in Unicode. A name is a variable only where a quantifier binds it. Use the same name for \
the same thing, and state background knowledge as premises. Read `warnings` before you rely on a \
verdict."""

Text: TypeAlias = Annotated[
    str | Annotated[list[str], Field(max_length=10 * MAX_ITEMS)],
    Field(description="A text, or a list with one statement each."),
]
Items: TypeAlias = Annotated[list[str], Field(min_length=1, max_length=MAX_ITEMS)]
Formulas: TypeAlias = Annotated[
    bool, Field(description="The input is first-order logic, not English.")
]
Reasoning: TypeAlias = Annotated[
    Logic,
    Field(
        description="closed-world takes what rules cannot derive to be false; "
        "forward fires rules from left to right only."
    ),
]


class Rows(BaseModel):
    rows: list[dict[str, Any]]


async def _rows(context: Context, work: Callable[[], Iterable[Any]], total: int = 0) -> Rows:
    """Do the work on a thread, report on it meanwhile, and stop it if the call is cancelled."""
    rows: list[dict[str, Any]] = []

    def collect() -> None:
        with suppress(Stopped):
            rows.extend(result.to_row() for result in work())

    stop = threading.Event()
    job = asyncio.get_running_loop().run_in_executor(None, until(stop, collect))
    try:
        seconds = 0  # the protocol wants each report higher, also while one row takes long
        while (await asyncio.wait([job], timeout=REPORT_SECONDS))[1]:
            seconds += REPORT_SECONDS
            message = f"{len(rows)} of {total} done" if total else "working"
            await context.report_progress(seconds, message=message)
        job.result()
    except Code4LogicError as error:  # the SDK hides the message of any but a ToolError
        raise ToolError(str(error)) from error
    finally:
        stop.set()
        job.cancel()
    return Rows(rows=rows)


def create_server(settings: Settings) -> MCPServer:
    server = MCPServer(
        "code4logic", instructions=INSTRUCTIONS, version=version("code4logic"), log_level="WARNING"
    )
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))

    @tool
    async def translate(context: Context, sentences: Items) -> Rows:
        """Translate independent English sentences into first-order logic.

        A row for each, with its `formula` and `warnings`, or an `error`.
        """
        return await _rows(context, lambda: _translations(sentences, settings), len(sentences))

    @tool
    async def prove(
        context: Context,
        premises: Text,
        claims: Items,
        formulas: Formulas = settings.formulas,
        logic: Reasoning = settings.logic,
    ) -> Rows:
        """Decide whether each claim follows from the premises.

        A row for each claim. Its `verdict` is entailed or contradicted (with the premises used),
        neutral (with what it turns on), inconsistent (the premises contradict each other),
        ambiguous (readings of the English disagree) or unknown (see `error` and `warnings`).
        """
        chosen = replace(settings, formulas=formulas, logic=logic)
        return await _rows(
            context,
            lambda: Prover(load_document(premises, chosen), chosen).proofs(claims),
            len(claims),
        )

    @tool
    async def check(
        context: Context, statements: Text, formulas: Formulas = settings.formulas
    ) -> Rows:
        """Find contradictions, rules that conflict in some case, and dead or redundant rules.

        A row for each finding, which quotes its statements. No rows means that none was found.
        """
        chosen = replace(settings, formulas=formulas)
        return await _rows(context, lambda: code4logic.check(statements, chosen))

    @tool
    async def compare(
        context: Context, a: str, b: str, formulas: Formulas = True
    ) -> dict[str, Any]:
        """Say how statement `a` stands to statement `b`.

        The `relation` is equivalent, stronger, weaker, incomparable or unknown. Where they differ
        there is a `counterexample`, and the `mistake` if `a` makes a classic one.
        """
        relate = code4logic.compare if formulas else _compare_sentences
        return (await _rows(context, lambda: [relate(a, b, settings)])).rows[0]

    return server


def _translations(sentences: list[str], settings: Settings) -> Iterator[Translation]:
    translator = translator_for(settings)
    return in_order(translator.translate, sentences, translator.jobs)


def _compare_sentences(a: str, b: str, settings: Settings) -> Relation:
    first, second = _translations([a, b], settings)
    if first.formula is None or second.formula is None:
        failed = first if first.formula is None else second
        raise ToolError(f"{failed.text!r} was not translated: {failed.error}")
    found = code4logic.compare(first.formula, second.formula, settings)
    return replace(found, warnings=(*first.warnings, *second.warnings, *found.warnings))
