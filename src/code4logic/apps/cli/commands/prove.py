"""`code4logic prove`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from code4logic.apps.cli.batching import Force, Output, Ray, run_shown
from code4logic.apps.cli.options import MODEL, SOLVER, Json, with_settings
from code4logic.apps.cli.output import BAD_INPUT, FINDING, note, print_row, show
from code4logic.apps.cli.proofs import show_proof
from code4logic.errors import InputError
from code4logic.ingest.pieces import Skipped
from code4logic.settings import Settings, Verdict

if TYPE_CHECKING:
    from code4logic.decide.proof import Proof
    from code4logic.theory.document import Document


@with_settings(*SOLVER, "assume", *MODEL, "encoding")
def command(
    settings: Settings,
    file: Annotated[
        Path | None,
        Argument(help="The premises: English, a .fol theory, or a TPTP .p problem. - is stdin."),
    ] = None,
    claim: Annotated[list[str] | None, Option(help="What to decide. Repeatable.")] = None,
    premise: Annotated[
        list[str] | None, Option(help="A premise, beside FILE or without it. Repeatable.")
    ] = None,
    answer: Annotated[
        Path | None,
        Option(metavar="FILE", help="A passage, such as a chatbot's reply: decide each statement."),
    ] = None,
    case: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help='With --answer: the facts about its "you". Repeatable.'),
    ] = None,
    input: Annotated[
        Path | None,
        Option(metavar="FILE", help="Problems with premises and claims, each added to FILE."),
    ] = None,
    expect: Annotated[Verdict | None, Option(help="Exit with 1 on any other verdict.")] = None,
    separate: Annotated[
        list[str] | None,
        Option(metavar="NAME,NAME", help="Refuse to merge these two names. Repeatable."),
    ] = None,
    output: Output = None,
    force: Force = False,
    ray: Ray = None,
    json: Json = False,
) -> None:
    """Say whether claims follow from premises, and why."""
    from code4logic.decide.proving import Prover, with_claims
    from code4logic.theory.sources import file_pieces, naming, read_file

    claims, facts = claim or [], premise or []
    if input is not None and (claims or answer):
        raise InputError("--input brings its own claims: leave out --claim and --answer")
    if case and (answer is None or claims or settings.assume):
        raise InputError("--case goes with --answer alone: for one question, use ask")
    if input is None and (output or ray or force):
        raise InputError("--output, --force and --ray are for --input")
    if [str(path) for path in (file, answer, input)].count("-") > 1:
        raise InputError("only one file can be standard input")
    problem = file is not None and file.suffix.lower() in (".p", ".tptp", ".ax")
    if not (claims or answer or input or problem):
        raise InputError("there is nothing to prove: give --claim, --answer or --input")
    pairs = tuple(map(_pair, separate or ()))
    passage = None
    if answer is not None:
        text = read_file(answer, settings)
        with naming(answer):
            passage = file_pieces(text, answer, settings)

    if case and passage is not None:
        from code4logic.decide.asking.asker import Asker
        from code4logic.decide.asking.replies import checked_reply

        asker = Asker(_document(file, facts, settings, pairs, shared=False), settings)
        told = "\n".join([*case, *(facts if file else ())])
        raise Exit(_report(checked_reply(asker, passage, told), expect, json))
    alone = passage is None and not pairs and not (file and facts)
    if alone and (whole := with_claims(file or facts, claims, settings)):
        raise Exit(_report(Prover(whole, settings).proofs(()), expect, json))
    document = _document(file, facts, settings, pairs, shared=input is not None)
    if input is not None:
        from code4logic.batch.runs import run_problems

        base = document if file or facts or pairs else None
        run = partial(run_problems, base, input, output, settings, force=force, ray=ray)
        raise Exit(run_shown(run, output, json=json, show=show_proof, expect=expect))

    prover = Prover(document, settings)
    facts = facts if file else []
    results: list[Iterable[Proof | Skipped]] = []
    if claims or (document.claims and passage is None):
        results.append(prover.proofs(claims, facts))
    if passage is not None:
        results.append(prover.verify(passage, facts))
    results = results or [[prover.consistency(facts)]]
    raise Exit(_report((proof for proofs in results for proof in proofs), expect, json))


def _pair(text: str) -> tuple[str, str]:
    names = [name.strip() for name in text.replace("=", ",").split(",")]
    if len(names) != 2 or not all(names):
        raise InputError(f"--separate takes two names, as in uk,unitedKingdom, not {text!r}")
    return names[0], names[1]


def _document(
    file: Path | None,
    facts: Sequence[str],
    settings: Settings,
    pairs: tuple[tuple[str, str], ...],
    shared: bool,
) -> "Document":
    """The premises. Facts beside a file are part of them only if they are `shared` by problems."""
    from code4logic.decide.checking.loading import load_document
    from code4logic.decide.proving import Prover

    if file is not None and not file.exists() and " " in str(file) and not file.suffix.strip("."):
        raise InputError(f"there is no file {str(file)[:80]!r}: give a sentence with --premise")
    document = load_document(facts if file is None else file, settings)
    document = replace(document, separations=document.separations + pairs)
    if file is None:
        return replace(
            document, statements=tuple(replace(s, line=None) for s in document.statements)
        )
    if facts and shared:
        return replace(document, added=(*document.added, *Prover(document, settings).read(facts)))
    return document


def _report(results: Iterable["Proof | Skipped"], expect: str | None, json: bool) -> int:
    from code4logic.decide.proof import Proof

    code, first = 0, True
    for result in results:
        if not isinstance(result, Proof):
            note(f"line {result.line} of the answer is a {result.reason}: {result.text}")
            continue
        if json:
            print_row(result.to_row())
        else:
            if not first:
                show()
            show_proof(result.to_row())
        first = False
        if result.malformed:
            code = BAD_INPUT
            if json:
                note(f"error: {result.error}")
        elif expect not in (None, result.verdict):
            code = max(code, FINDING)
            note(f"expected {expect}, not {result.verdict}: {result.claim}")
        elif expect is None and result.error:
            code = max(code, FINDING)
    return code
