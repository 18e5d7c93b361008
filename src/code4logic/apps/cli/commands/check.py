"""`code4logic check`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from code4logic.apps.cli.options import MODEL, SOLVER, Json, with_settings
from code4logic.apps.cli.output import FINDING, note, print_row, show
from code4logic.errors import InputError
from code4logic.settings import Settings

if TYPE_CHECKING:
    from code4logic.decide.findings import Finding

_MAX_QUOTES = 12


@with_settings(*SOLVER, *MODEL, "encoding")
def command(
    file: Annotated[Path, typer.Argument(help="English, a .fol theory, or TPTP. - is stdin.")],
    settings: Settings,
    review: Annotated[
        bool,
        typer.Option("--review", help="List the formulas in doubt instead, the worst first."),
    ] = False,
    cases: Annotated[
        Path | None,
        typer.Option(help="With --review: problems as for prove --input, to weigh the statements."),
    ] = None,
    json: Json = False,
) -> None:
    """Find contradictions, conflicts and dead rules.

    Exits 1 on a contradiction, a conflict, an untranslated statement or a timeout,
    unless the theory file accepts it.
    """
    from code4logic.decide.checking import check
    from code4logic.decide.checking.loading import load_document
    from code4logic.decide.checking.overall import overall_warnings

    if cases and not review:
        raise InputError("--cases needs --review")
    document = load_document(file, settings)
    if review:
        from code4logic.apps.cli.reviews import show_review

        raise typer.Exit(show_review(document, cases, settings, json))
    findings = check(document, settings)
    for warning in overall_warnings(document, findings):
        note(f"warning: {warning}")
    for finding in findings:
        if json:
            print_row(finding.to_row())
        else:
            _show_finding(finding)
    if not json:
        count = sum(not s.ignored for s in (*document.statements, *document.added))
        _show_summary(findings, count, can_accept=document.english)
    if any(finding.failing for finding in findings):
        raise typer.Exit(FINDING)


def _show_finding(finding: "Finding") -> None:
    from code4logic.reason.evidence.results import place_of

    show(f"{finding.kind}{' (accepted)' * finding.accepted}: {finding.message}")
    for quote in finding.statements[:_MAX_QUOTES]:
        show(f"  {place_of(quote.rule, quote.line, quote.page) or 'given':<8} {quote.text}")
        if quote.formula is not None and str(quote.formula) != quote.text:
            show(f"  {'':<9}{quote.formula}")
    if (more := len(finding.statements) - _MAX_QUOTES) > 0:
        show(f"  {'':<9}and {more} more statements, which --json lists")
    if finding.case:
        show(f"  {'case':<9}{finding.case}")
    for merge in finding.merges:
        show(f"  {'merged':<9}{merge.symbol.name} = {merge.into} ({merge.reason})")
    for warning in finding.warnings:
        show(f"  {'warning':<9}{warning}")
    for fix in finding.overrides:
        under = place_of(fix.under.rule, fix.under.line)
        show(f"  {'fix':<9}In the theory file, add `{fix.add}` under {under}.")
    if finding.fix:
        show(f"  {'fix':<9}Say which rule wins. Or, if this case cannot occur, add to the theory:")
        for line in finding.fix:
            show(f"  {'':<9}{line}")
    show(f"  {'id':<9}{finding.id}\n")


def _show_summary(findings: list["Finding"], statements: int, can_accept: bool) -> None:
    kinds = Counter("accepted" if finding.accepted else finding.kind for finding in findings)
    found = ", ".join(f"{kind} {count}" for kind, count in kinds.items()) or "no findings"
    show(f"{statements} statement{'s' * (statements != 1)} checked: {found}.")
    if can_accept and any(finding.failing for finding in findings):
        show("To let a finding pass, add `accept: ID` to the .fol file.")
