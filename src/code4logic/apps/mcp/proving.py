"""The tools `translate`, `prove`, `check` and `compare`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

import code4logic
from code4logic import Settings
from code4logic.apps.mcp.arguments import Formulas, Items, Reasoning, Text
from code4logic.apps.mcp.calls import READ_ONLY, Rows, rows_of, watched
from code4logic.apps.mcp.drafts import Drafts
from code4logic.apps.web.policies import PolicyRequest
from code4logic.apps.web.schema import REPLY_CASE, Assume, CaseText
from code4logic.batch.ordered import in_order
from code4logic.batch.problems import premises_and_claims, proved_together
from code4logic.decide.checking.loading import load_document, load_policy
from code4logic.decide.proof import Proof
from code4logic.decide.proving import Prover
from code4logic.marking.compare import Relation
from code4logic.theory.document import Document
from code4logic.theory.drafting import wants_whole
from code4logic.theory.file.format import is_theory
from code4logic.translate.results import Translation
from code4logic.translate.translator import translator_for


def add_tools(server: MCPServer, settings: Settings, drafts: Drafts) -> None:
    tool = server.tool(annotations=READ_ONLY)

    def loaded(source: str | list[str], chosen: Settings) -> Document:
        source = drafts.text_of(source)
        load = load_policy if isinstance(source, str) and is_theory(source) else load_document
        return load(source, chosen)

    @tool
    async def translate(context: Context, sentences: Items) -> Rows:
        """Translate independent English sentences into first-order logic.

        A row for each, with its `formula` and `warnings`, or an `error`.
        """
        return await rows_of(context, lambda: _translations(sentences, settings), len(sentences))

    @tool
    async def prove(
        context: Context,
        premises: Text,
        claims: Items,
        formulas: Formulas = settings.formulas,
        logic: Reasoning = settings.logic,
        case: Annotated[CaseText, Field(description=REPLY_CASE)] = None,
        assume: Assume = False,
    ) -> Rows:
        """Decide whether each claim follows from the premises.

        A row for each claim. Its `verdict` is entailed or contradicted (with the premises used),
        neutral (with what it turns on), inconsistent (the premises contradict each other),
        ambiguous (readings of the English disagree) or unknown (see `error` and `warnings`).
        To check a reply to a customer, give the policy, the reply's sentences and their `case`.
        """
        chosen = replace(settings, formulas=formulas, logic=logic, assume=assume)
        if case:
            work = PolicyRequest(chosen, settings)
            await watched(
                context,
                lambda: work.prove(drafts.text_of(premises), claims, case),
                work.rows,
                len(claims),
            )
            return Rows(rows=work.rows)

        def proofs() -> Iterable[Proof]:
            source = drafts.text_of(premises)
            given = premises_and_claims({"premises": source, "claims": claims})
            if given and not is_theory("".join(source)) and wants_whole(chosen):
                return proved_together(*given, chosen)[1]
            return Prover(loaded(source, chosen), chosen).proofs(claims)

        return await rows_of(context, proofs, len(claims))

    @tool
    async def check(
        context: Context, statements: Text, formulas: Formulas = settings.formulas
    ) -> Rows:
        """Find contradictions, rules that conflict in some case, gaps, and dead or redundant rules.

        A row for each finding, which quotes its statements. No rows means that none was found.
        """
        chosen = replace(settings, formulas=formulas)
        return await rows_of(context, lambda: code4logic.check(loaded(statements, chosen), chosen))

    @tool
    async def compare(
        context: Context, a: str, b: str, formulas: Formulas = True
    ) -> dict[str, Any]:
        """Say how statement `a` stands to statement `b`.

        The `relation` is equivalent, stronger, weaker, incomparable or unknown. Where they differ
        there is a `counterexample`, and the `mistake` if `a` makes a classic one.
        """
        relate = code4logic.compare if formulas else _compare_sentences
        return (await rows_of(context, lambda: [relate(a, b, settings)])).rows[0]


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
