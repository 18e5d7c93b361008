"""The tools `outline`, `submit` and `revise`."""

from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field

from code4logic import Settings
from code4logic.apps.mcp.calls import READ_ONLY, watched
from code4logic.apps.mcp.drafts import Drafts
from code4logic.apps.web.policies import PolicyRequest
from code4logic.apps.web.schema import (
    Cases,
    Correction,
)


def add_tools(server: MCPServer, settings: Settings, drafts: Drafts) -> None:
    tool = server.tool(annotations=READ_ONLY)

    @tool
    async def outline(
        context: Context,
        text: Annotated[str, Field(description="A policy or an argument, as text or Markdown.")],
        theory: Annotated[
            str, Field(description="The .fol theory or the draft of an earlier version, to keep.")
        ] = "",
    ) -> dict[str, Any]:
        """Start translating a whole text yourself. No other model is called.

        Follow the `instructions` and the `request`, and send your program to `submit`. `draft` is
        a name to give there, and in place of a policy or premises to the other tools. Put cases,
        questions and claims to it as formulas in your own symbols.
        """
        return await watched(context, lambda: drafts.start(text, theory, settings))

    @server.tool(annotations=ToolAnnotations(destructive_hint=False, open_world_hint=False))
    async def submit(
        context: Context,
        draft: str,
        program: Annotated[str, Field(description="The program, or changes to it.")] = "",
        with_theory: Annotated[bool, Field(description="Also give the .fol file's text.")] = False,
    ) -> dict[str, Any]:
        """Add your program to a draft, and get the `findings` of the checks and the solver.

        Mend them by submitting only the lines that change. Never drop or weaken a rule to be rid
        of one: where the text itself conflicts, submit `conflict([s1, s2], "why")` and tell the
        user. A draft ends with this server, so get its `theory` for the user to keep.
        """
        return await watched(context, lambda: drafts.submit(draft, program, with_theory))

    @tool
    async def revise(
        context: Context, theory: str, correction: Correction, cases: Cases | None = None
    ) -> dict[str, Any]:
        """Have the server's large model, if it has one, correct a .fol theory or a draft.

        Show the user the `edits`, the `changes` in what is decided, and the `tests`. Nothing is
        stored: if they accept, `theory` is the new text. With no such model, use `submit`.
        """
        work = PolicyRequest(settings, settings)
        return await watched(
            context, lambda: work.revise(drafts.text_of(theory), correction, cases or ())
        )
