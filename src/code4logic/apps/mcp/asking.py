"""The tools `ask`, `test` and `diff`."""

from dataclasses import replace
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from code4logic import Settings
from code4logic.apps.mcp.arguments import Formulas, Policy
from code4logic.apps.mcp.calls import READ_ONLY, Rows, watched
from code4logic.apps.mcp.drafts import Drafts
from code4logic.apps.web.policies import PolicyRequest
from code4logic.apps.web.schema import (
    CASES_OR_GENERATE,
    Cases,
    CaseText,
    Open,
    QuestionText,
)


def add_tools(server: MCPServer, settings: Settings, drafts: Drafts) -> None:
    tool = server.tool(annotations=READ_ONLY)

    @tool
    async def ask(
        context: Context,
        policy: Policy,
        question: QuestionText,
        case: CaseText = None,
        open: Open = False,
        formulas: Formulas = settings.formulas,
    ) -> dict[str, Any]:
        """Ask a policy a question about one case, such as whether someone qualifies or how much.

        Put what is known in `case`, and guess nothing. As logic, the case is like
        `Member(me) & age(me) = 17`, and the question is a formula, `Borrow(me)`, or a term,
        `fee(me)`. The `answer` is one of these:
        - yes, no, or value (see `value` and `unit`). `premises` has the rules that it rests on.
        - depends: `missing` has a question for each fact that could change it, the most decisive
          first. Ask the user, then call again with each question, word for word, and its answer
          added to `case`, one a line: `Are you a member? Yes.` or `What is your age? 17`.
        - inconsistent: the case contradicts itself or the policy.
        - unknown: see `error`.
        `readings` has the facts that were taken from the case. Check them, and `warnings`.
        Unless `open` is true, an outcome that no rule grants does not hold.
        """
        work = PolicyRequest(replace(settings, formulas=formulas), settings)
        return await watched(
            context, lambda: work.ask(drafts.text_of(policy), question, case, open)
        )

    @tool
    async def test(
        context: Context,
        policy: Policy,
        cases: Cases | None = None,
        generate: Annotated[bool, Field(description="Write cases, and run none.")] = False,
        formulas: Formulas = settings.formulas,
    ) -> dict[str, Any]:
        """Run cases with their expected answers against a policy, or have the solver write some.

        Give `cases`, each with a `case` and a `question` as for `ask`, and the `answer` expected.
        `rows` has the result of `ask` for each, with `passed`. `unexercised` has the rules that
        take effect in no case.
        Or set `generate`. `rows` then has cases in which each rule applies and does not, and each
        bound is met from both sides, and `warnings` says if any are lacking. Their answers come
        from the policy itself, so have its owner confirm the `english` of each. They can be sent
        as `cases` as they are, to test a later version.
        """
        if generate == bool(cases):
            raise ToolError(CASES_OR_GENERATE)
        work = PolicyRequest(replace(settings, formulas=formulas), settings)
        if not cases:
            return await watched(context, lambda: work.generate(drafts.text_of(policy)))
        return await watched(
            context, lambda: work.test(drafts.text_of(policy), cases), work.rows, len(cases)
        )

    @tool
    async def diff(
        context: Context, old: Policy, new: Policy, formulas: Formulas = settings.formulas
    ) -> Rows:
        """Find what two versions of a policy decide differently. Use the same names in both.

        A row for each `outcome` that has changed, with one `case` that shows it (also in
        `english`), its answers `before` and `after`, and the `statements` responsible. No rows
        means that every case is decided alike. A row with an `error` says what was not compared.
        """
        work = PolicyRequest(replace(settings, formulas=formulas), settings)
        return Rows(
            rows=await watched(context, lambda: work.diff(*map(drafts.text_of, (old, new))))
        )
