"""`code4logic translate`: sentences, a file of rows, or a document."""

import os.path
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import Annotated, Any

from typer import Argument, Context, Exit, Option

from code4logic.apps.cli.batching import Force, Output, Ray, run_shown
from code4logic.apps.cli.options import MODEL, Json, with_settings
from code4logic.apps.cli.output import FINDING, note, print_row, show
from code4logic.errors import InputError
from code4logic.settings import Settings

_EXTENSIONS = (
    *(".txt", ".text", ".md", ".markdown", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx"),
    *(".xlsm", ".xls", ".ods", ".doc", ".docx", ".odt", ".rtf", ".pdf", ".parquet"),
    *(".html", ".htm", ".xhtml"),
)


@with_settings(*MODEL, "encoding")
def command(
    context: Context,
    settings: Settings,
    sentences: Annotated[
        list[str] | None,
        Argument(metavar="SENTENCE", help="Each is translated by itself. Or one file, as --input."),
    ] = None,
    input: Annotated[
        Path | None,
        Option(
            "--input",
            metavar="FILE",
            help="One sentence a line or row: text, Markdown, CSV, TSV, JSON, JSON Lines, xlsx, "
            "or - for standard input.",
        ),
    ] = None,
    column: Annotated[str | None, Option(help="The column that holds the text.")] = None,
    output: Output = None,
    document: Annotated[
        bool,
        Option(
            "--document",
            help="Read the input as one text with one vocabulary: text, Markdown, HTML, Word or "
            "PDF. An --output ending in .fol does so too, and writes a theory file.",
        ),
    ] = False,
    tests: Annotated[
        Path | None,
        Option(
            metavar="CASES",
            help="Cases as for test, for a document. Those that fail go back to a large model.",
        ),
    ] = None,
    force: Force = False,
    ray: Ray = None,
    show_code: Annotated[bool, Option("--show-code", help="Show the model's program.")] = False,
    show_prompt: Annotated[bool, Option("--show-prompt", help="Show the prompt.")] = False,
    json: Json = False,
) -> None:
    """Translate English into first-order logic."""
    source = _source(sentences or [], input)
    if source is None:
        given = {"--column": column, "--output": output, "--document": document, "--ray": ray}
        _refuse(given | {"--tests": tests}, "needs a file: give one with --input")
        raise Exit(_translate_sentences(sentences or [], settings, show_code, show_prompt, json))
    if document or (output and output.suffix.lower() == ".fol"):
        from code4logic.apps.cli.documents import translate_document

        given = {"--column": column, "--ray": ray, "--show-prompt": show_prompt}
        _refuse(given, "is for rows that are translated one by one, not for a document")
        sampled = getattr(context.get_parameter_source("samples"), "name", "") == "COMMANDLINE"
        sampled &= settings.samples > 0
        raise Exit(translate_document(source, output, settings, json, force, tests, sampled))
    _refuse({"--tests": tests}, "is for a document: add --document, or an --output ending in .fol")

    from code4logic.batch.runs import run_translations

    options: dict[str, Any] = {"column": column, "force": force, "ray": ray, "prompts": show_prompt}
    run = partial(run_translations, source, output, settings, **options)
    raise Exit(run_shown(run, output, json=json, show=partial(_show_row, code=show_code)))


def _source(sentences: Sequence[str], input: Path | None) -> Path | None:
    """The file to read, if there is one."""
    if input is not None:
        if sentences:
            raise InputError(f"give sentences or --input, not both: {sentences[0][:80]!r} is extra")
        return input
    if not sentences:
        raise InputError("give a sentence in quotes, or a file with --input")
    files = [argument for argument in sentences if _names_file(argument)]
    if files and len(sentences) > 1:
        raise InputError(f"{files[0]} looks like a file: give one file, or only sentences")
    return Path(files[0]) if files else None


def _names_file(argument: str) -> bool:
    """A single word with an extension is a file's name even if mistyped, and never a sentence."""
    if not argument.lower().endswith(_EXTENSIONS):
        return argument == "-"
    return len(argument.split()) == 1 or os.path.isfile(argument)  # noqa: PTH113 (any length)


def _refuse(options: Mapping[str, object], reason: str) -> None:
    for name, value in options.items():
        if value:
            raise InputError(f"{name} {reason}")


def _translate_sentences(
    sentences: Sequence[str], settings: Settings, code: bool, prompt: bool, json: bool
) -> int:
    from code4logic.batch.ordered import in_order
    from code4logic.translate.translator import translator_for

    translator = translator_for(settings)
    alone = len(sentences) == 1
    failed = False
    for result in in_order(translator.translate, sentences, 1 if alone else translator.jobs):
        row = result.to_row() | ({"prompt": result.prompt} if prompt else {})
        if alone and result.failure == "bad input":
            raise InputError(result.error)
        failed |= result.error is not None
        if json:
            print_row(row)
        else:
            (_show_alone if alone else _show_row)(row, code)
    return FINDING if failed else 0


def _results(row: Mapping[str, Any], code: bool) -> list[str]:
    parts = (row.get("prompt"), code and row["code"], row["formula"])
    return [part.strip("\n") for part in parts if part]


def _doubts(row: Mapping[str, Any]) -> list[str]:
    return [
        *(f"warning: {warning}" for warning in row["warnings"]),
        *(f"other reading: {reading}" for reading in row["readings"]),
        *([f"error: {row['error']}"] if row["error"] else []),
    ]


def _show_alone(row: Mapping[str, Any], code: bool) -> None:
    """Only the formula goes to stdout, so that a script can use it."""
    if results := _results(row, code):
        show("\n\n".join(results))
    for doubt in _doubts(row):
        note(doubt)


def _show_row(row: Mapping[str, Any], code: bool) -> None:
    text = " ".join(row["text"].split()) or "(empty)"
    show(text if len(text) <= 200 else f"{text[:199]}…")
    show(indent("\n".join(_results(row, code) + _doubts(row)), "  "))
