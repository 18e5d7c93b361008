"""A problem whose premises and claims go to a large model together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from code4logic.decide.proof import Proof
from code4logic.decide.proving import MAX_CLAIMS, Prover
from code4logic.settings import Settings
from code4logic.theory.document import Document
from code4logic.theory.drafting import draft_problem


def proved_together(
    premises: str | Sequence[str], claims: Sequence[str], settings: Settings
) -> tuple[Document, list[Proof]]:
    """The premises as translated, and a proof for each claim. Raises InputError."""
    document, asked = draft_problem(premises, claims, settings)
    document = replace(document, claims=tuple(asked))
    passing = any(statement.failure == "call failed" for statement in document.statements)
    proofs = [
        replace(proof, claim=claim, passing=passing or proof.passing)
        for claim, proof in zip(claims, Prover(document, settings).proofs(()), strict=True)
    ]
    usage = sum((statement.usage for statement in document.statements), proofs[0].usage)
    return document, [replace(proofs[0], usage=usage), *proofs[1:]]


def premises_and_claims(row: Mapping[str, Any]) -> tuple[str | list[str], list[str]] | None:
    """None unless the row has both, as text. `Prover.answer` says what is wrong with another."""
    premises, claims = row.get("premises", row.get("premise")), row.get("claims", row.get("claim"))
    claims = [claims] if isinstance(claims, str) else claims
    for texts in ([premises] if isinstance(premises, str) else premises, claims):
        if not (isinstance(texts, list) and all(isinstance(t, str) and t.strip() for t in texts)):
            return None
    return (premises, claims) if premises and 0 < len(claims) <= MAX_CLAIMS else None
