"""`code4logic ask`."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from code4logic.apps.cli.batching import Force, Output, Ray, run_shown
from code4logic.apps.cli.options import MODEL, POLICY, Json, Open, with_settings
from code4logic.apps.cli.output import FINDING, note, print_row
from code4logic.errors import InputError
from code4logic.settings import Settings

if TYPE_CHECKING:
    from code4logic.decide.asking.answer import Answer
    from code4logic.decide.asking.asker import Asker


@with_settings(*POLICY, *MODEL, "encoding")
def command(
    settings: Settings,
    file: Annotated[Path | None, Argument(help="The policy: English or a .fol theory.")] = None,
    question: Annotated[str | None, Argument(help="In English, or a formula or a term.")] = None,
    case: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="The facts, in English or as formulas. Repeatable."),
    ] = None,
    confirm: Annotated[
        bool, Option("--confirm", help="Ask you about each fact that a model inferred.")
    ] = False,
    open: Open = False,
    input: Annotated[
        Path | None,
        Option("--input", metavar="FILE", help="Rows of case and question; with no FILE, policy."),
    ] = None,
    output: Output = None,
    force: Force = False,
    ray: Ray = None,
    json: Json = False,
) -> None:
    """Ask a policy a question about a case: yes, no, a value, or what it depends on.

    In a terminal with no --case, it asks for the missing facts one at a time.
    """
    from code4logic.apps.cli.answers import show_answer
    from code4logic.decide.asking.asker import Asker
    from code4logic.decide.checking.loading import load_document

    if input is not None:
        from code4logic.batch.questions import Asking, read_cases
        from code4logic.batch.runs import run_task

        if question is not None or case or confirm:
            raise InputError("--input brings its own questions and cases: leave out the others")
        if str(file) == str(input) == "-":
            raise InputError("only one file can be standard input")
        task = Asking(settings, load_document(file, settings) if file else None, open)
        items = read_cases(input, settings.encoding, () if file else ("policy",))
        run = partial(run_task, task, items, input, output, force=force, ray=ray)
        raise Exit(run_shown(run, output, json=json, show=show_answer))
    if output or ray or force:
        raise InputError("--output, --force and --ray are for --input")
    if file is None or question is None:
        raise InputError('give a policy and a question, as in: ask policy.md "Can I park here?"')

    asker = Asker(file, settings, open=open)
    answer = asker.answer({"question": question, "case": case or ""})
    if confirm:
        answer = _confirmed(asker, answer, case or [])
    elif case is None and not json and sys.stdin.isatty() and sys.stderr.isatty():
        answer = _interview(asker, answer)
    if json:
        print_row(answer.to_row())
    elif not answer.malformed:
        show_answer(answer.to_row())
    if answer.malformed:
        raise InputError(answer.error)
    raise Exit(FINDING if answer.error else 0)


def _confirmed(asker: "Asker", answer: "Answer", case: list[str]) -> "Answer":
    """A refused reading leaves its fact open. At the end of the input, the rest stay inferred."""
    from code4logic.english.questions import truth_of

    lines, seen = list(case), set()
    while fact := next((x for x in answer.readings if x.inferred and x.formula not in seen), None):
        seen.add(fact.formula)
        source = f' from "{fact.words}"' if fact.words else ""
        note(f"read{source}: {fact.english}. Right? [y/n]", end=" ")
        if not (typed := sys.stdin.readline()):
            note("")
            break
        if (truth := truth_of(typed.strip())) is None:
            continue
        lines += [str(fact.formula)] if truth else [f"{q} I don't know" for q in fact.questions]
        answer = asker.answer({"question": answer.question, "case": lines})
    return answer


def _interview(asker: "Asker", answer: "Answer") -> "Answer":
    """An empty line passes a question over, and the end of the input all that are left."""
    lines: list[str] = []
    asked = {asker.question_for(answer.formula)} if answer.formula else set()
    while question := next((text for text in answer.missing if text not in asked), None):
        note(question, end=" ")
        if not (typed := sys.stdin.readline()):
            note("")
            break
        line = f"{question} {typed.strip()}"
        tried = asker.answer({"question": answer.question, "case": [*lines, line]})
        if tried.malformed or (len(tried.readings) <= len(answer.readings) and typed.strip()):
            note(tried.error or "answer yes or no, or press Enter to pass")
        else:
            asked.add(question)
            lines, answer = [*lines, line], tried
    return answer
