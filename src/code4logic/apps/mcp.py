"""The tools that an assistant can call, over the Model Context Protocol."""

import asyncio
import threading
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from typing import Annotated, Any, TypeAlias, TypeVar

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

import code4logic
from code4logic import Code4LogicError, Settings
from code4logic.apps.drafts import Drafts
from code4logic.apps.web.policies import PolicyRequest
from code4logic.apps.web.schema import (
    CASES_OR_GENERATE,
    Cases,
    CaseText,
    Correction,
    Open,
    QuestionText,
)
from code4logic.batch.ordered import in_order
from code4logic.batch.problems import premises_and_claims, proved_together
from code4logic.decide.checking.loading import load_document, load_policy
from code4logic.decide.proof import Proof
from code4logic.decide.proving import Prover
from code4logic.marking.compare import Relation
from code4logic.settings import Logic
from code4logic.stopping import Stopped, until
from code4logic.theory.document import Document
from code4logic.theory.drafting import wants_whole
from code4logic.theory.file.format import is_theory
from code4logic.translate.results import Translation
from code4logic.translate.translator import translator_for

T = TypeVar("T")

MAX_ITEMS = 1000
REPORT_SECONDS = 1

INSTRUCTIONS = """\
A solver that says what follows from premises, and why. If you can write first-order logic, do \
your own translating and set `formulas` to true: that is faster than the built-in translator and \
often more accurate. Write formulas like `forall x (Customer(x) & age(x) > 65 -> GetDiscount(x))` \
and `Customer(ruth) & age(ruth) = 70`, with ~ & | ^ -> <-> = != < <= > >= + - * forall exists, or \
the same in Unicode. A name is a variable only where a quantifier binds it. Use the same name for \
the same thing, and state background knowledge as premises. Read `warnings` before you rely on a \
verdict. To decide a case under a policy, use `ask`, which takes the rules to be the whole policy. \
`prove` says only what follows by logic. To turn a whole policy into rules yourself, call \
`outline` with its text, `submit` the program that it asks for, and mend the findings."""

Text: TypeAlias = Annotated[
    str | Annotated[list[str], Field(max_length=10 * MAX_ITEMS)],
    Field(description="A text, a list with one statement each, a .fol theory or a draft."),
]
Policy: TypeAlias = Annotated[
    str | list[str],
    Field(
        description="English, formulas (one a line), a list with one statement each, "
        "the text of a .fol theory, or the name of a draft."
    ),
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
    rows: list[dict[str, Any]] = []
    await _watched(context, lambda: rows.extend(found.to_row() for found in work()), rows, total)
    return Rows(rows=rows)


async def _watched(context: Context, work: Callable[[], T], rows: Sized = (), total: int = 0) -> T:
    """Do the work on a thread, report on it meanwhile, and stop it if the call is cancelled."""
    results: list[T] = []

    def collect() -> None:
        with suppress(Stopped):
            results.append(work())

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
    return results[0]


def create_server(settings: Settings) -> MCPServer:
    server = MCPServer(
        "code4logic", instructions=INSTRUCTIONS, version=version("code4logic"), log_level="WARNING"
    )
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
    drafts = Drafts()

    def loaded(source: str | list[str], chosen: Settings) -> Document:
        source = drafts.text_of(source)
        load = load_policy if isinstance(source, str) and is_theory(source) else load_document
        return load(source, chosen)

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

        def proofs() -> Iterable[Proof]:
            source = drafts.text_of(premises)
            given = premises_and_claims({"premises": source, "claims": claims})
            if given and not is_theory("".join(source)) and wants_whole(chosen):
                return proved_together(*given, chosen)[1]
            return Prover(loaded(source, chosen), chosen).proofs(claims)

        return await _rows(context, proofs, len(claims))

    @tool
    async def check(
        context: Context, statements: Text, formulas: Formulas = settings.formulas
    ) -> Rows:
        """Find contradictions, rules that conflict in some case, gaps, and dead or redundant rules.

        A row for each finding, which quotes its statements. No rows means that none was found.
        """
        chosen = replace(settings, formulas=formulas)
        return await _rows(context, lambda: code4logic.check(loaded(statements, chosen), chosen))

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
        return await _watched(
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
            return await _watched(context, lambda: work.generate(drafts.text_of(policy)))
        return await _watched(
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
            rows=await _watched(context, lambda: work.diff(*map(drafts.text_of, (old, new))))
        )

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
        return await _watched(context, lambda: drafts.start(text, theory, settings))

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
        return await _watched(context, lambda: drafts.submit(draft, program, with_theory))

    @tool
    async def revise(
        context: Context, theory: str, correction: Correction, cases: Cases | None = None
    ) -> dict[str, Any]:
        """Have the server's large model, if it has one, correct a .fol theory or a draft.

        Show the user the `edits`, the `changes` in what is decided, and the `tests`. Nothing is
        stored: if they accept, `theory` is the new text. With no such model, use `submit`.
        """
        work = PolicyRequest(settings, settings)
        return await _watched(
            context, lambda: work.revise(drafts.text_of(theory), correction, cases or ())
        )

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
