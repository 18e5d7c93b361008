from typing import Annotated

from typer import Argument, Option

from code4logic.apps.cli.formulas import FormulaCommand
from code4logic.apps.cli.options import Json, with_settings
from code4logic.apps.cli.output import note, print_row, show
from code4logic.settings import Settings

CLASS = FormulaCommand


@with_settings("notation", "vocabulary", "encoding")
def command(
    formula: Annotated[str, Argument(help="In any notation, or - for standard input.")],
    settings: Settings,
    to: Annotated[
        str,
        Option(
            metavar="FORMAT",
            help="unicode, ascii, latex, english, code (one Python expression), "
            "steps (the paper's program), tptp, prover9, smtlib or nltk.",
        ),
    ] = "unicode",
    json: Json = False,
) -> None:
    """Write a formula in another notation, in plain English, or for another prover."""
    from code4logic.formats.conversion import conversion_warnings, convert
    from code4logic.formats.text import read_text
    from code4logic.formats.vocabulary import read_vocabulary
    from code4logic.logic.syntax.parser import read

    text = read_text("-") if formula == "-" else formula
    reading = read(text.strip(), notation=settings.notation)
    key = read_vocabulary(settings.vocabulary, settings.encoding) if settings.vocabulary else None
    output = convert(reading.formula, to, vocabulary=key)
    warnings = [*reading.warnings, *conversion_warnings(reading.formula, to)]
    if json:
        print_row({"output": output, "warnings": warnings})
        return
    show(output)
    for warning in warnings:
        note(f"warning: {warning}")
