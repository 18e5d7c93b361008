"""The tools that an assistant can call, over the Model Context Protocol."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from typing import Annotated, Any, TypeAlias

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

import code4logic
from code4logic import Code4LogicError, Settings
from code4logic.settings import Logic

MAX_ITEMS = 1000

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


@contextmanager
def _explained() -> Iterator[None]:
    """The SDK hides the message of any other exception from the caller."""
    try:
        yield
    except Code4LogicError as error:
        raise ToolError(str(error)) from error


def create_server(settings: Settings) -> MCPServer:
    server = MCPServer(
        "code4logic", instructions=INSTRUCTIONS, version=version("code4logic"), log_level="WARNING"
    )
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))

    @tool
    def translate(sentences: Items) -> Rows:
        """Translate independent English sentences into first-order logic.

        A row for each, with its `formula` and `warnings`, or an `error`.
        """
        with _explained():
            return Rows(rows=[row.to_row() for row in code4logic.translate(sentences, settings)])

    @tool
    def prove(
        premises: Text,
        claims: Items,
        formulas: Formulas = settings.formulas,
        logic: Reasoning = settings.logic,
    ) -> Rows:
        """Decide whether each claim follows from the premises.

        A row for each claim. Its `verdict` is entailed or contradicted (with the premises used),
        neutral (with a counterexample), inconsistent (the premises contradict each other),
        ambiguous (readings of the English disagree) or unknown (see `error` and `warnings`).
        """
        with _explained():
            chosen = replace(settings, formulas=formulas, logic=logic)
            return Rows(rows=[row.to_row() for row in code4logic.prove(premises, claims, chosen)])

    @tool
    def check(statements: Text, formulas: Formulas = settings.formulas) -> Rows:
        """Find contradictions, rules that conflict in some case, and dead or redundant rules.

        A row for each finding, which quotes its statements. No rows means that none was found.
        """
        with _explained():
            findings = code4logic.check(statements, replace(settings, formulas=formulas))
            return Rows(rows=[finding.to_row() for finding in findings])

    @tool
    def compare(a: str, b: str, formulas: Formulas = True) -> dict[str, Any]:
        """Say how statement `a` stands to statement `b`.

        The `relation` is equivalent, stronger, weaker, incomparable or unknown. Where they differ
        there is a `counterexample`, and the `mistake` if `a` makes a classic one.
        """
        with _explained():
            if formulas:
                return code4logic.compare(a, b, settings).to_row()
            return _compare_sentences(a, b, settings)

    return server


def _compare_sentences(a: str, b: str, settings: Settings) -> dict[str, Any]:
    first, second = code4logic.translate([a, b], settings)
    if first.formula is None or second.formula is None:
        failed = first if first.formula is None else second
        raise ToolError(f"{failed.text!r} was not translated: {failed.error}")
    found = code4logic.compare(first.formula, second.formula, settings)
    return replace(found, warnings=(*first.warnings, *second.warnings, *found.warnings)).to_row()
