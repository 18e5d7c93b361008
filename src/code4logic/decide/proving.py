"""Verdicts on claims, from premises in English or in logic."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from code4logic.decide.checking.loading import conflicts, load_document
from code4logic.decide.judging import Judge
from code4logic.decide.proof import Proof
from code4logic.english.boundaries import has_auxiliary
from code4logic.errors import InputError, ParseError
from code4logic.ingest.pieces import Skipped
from code4logic.logic.formula import Truth
from code4logic.models.base import gathering
from code4logic.models.opening import abilities_for
from code4logic.reason.evidence.results import Judgement
from code4logic.reason.reasoner import Theory, compile_theory
from code4logic.settings import Settings
from code4logic.theory.document import Document, Piece, Statement
from code4logic.theory.drafting import draft_beside, draft_problem, wants_whole
from code4logic.theory.formula_text import formula_statement, is_formula
from code4logic.theory.preparing import prepare
from code4logic.theory.sources import (
    Source,
    pieces_of,
    placed_at,
    premise_pieces,
    untranslated_pieces,
)
from code4logic.theory.symbol_index import SymbolIndex
from code4logic.theory.translating import is_pending, translate_statements, translated
from code4logic.translate.results import Context, Translate, Translation, Usage

MAX_CLAIMS = 10_000
"""In one problem."""


def prove(
    premises: str | Sequence[str] | Path | Document,
    claims: str | Sequence[str] = (),
    settings: Settings = Settings(),
    *,
    translate: Translate | None = None,
    case: str | Sequence[str] | None = None,
) -> list[Proof]:
    """One proof for each claim. With no claim, for a TPTP problem's conjectures.

    A `str` of premises is the text itself, a sequence has one premise each, and a `Path` is a file.
    With a `case`, the claims are the sentences of a reply to that person, and the premises are the
    whole policy.

    >>> [proof.verdict for proof in prove("P -> Q\\nP", ["Q", "~Q"], Settings(formulas=True))]
    ['entailed', 'contradicted']
    """
    asked = [claims] if isinstance(claims, str) else claims
    if case is not None:
        from code4logic.decide.asking.asker import Asker
        from code4logic.decide.asking.replies import checked_sentences

        return list(checked_sentences(Asker(premises, settings, translate), asked, case))
    if not isinstance(premises, Document):
        if translate is None and (whole := with_claims(premises, asked, settings)):
            return Prover(whole, settings).prove(())
        premises = load_document(premises, settings, translate)
    return Prover(premises, settings, translate).prove(claims)


def with_claims(source: Source, claims: Sequence[str], settings: Settings) -> Document | None:
    """The text and its claims from one program, where a large model is to translate both."""
    if not claims or not all(isinstance(claim, str) and claim.strip() for claim in claims):
        return None
    if settings.formulas or not (settings.whole or abilities_for(settings).chat):
        return None
    pieces = untranslated_pieces(source, settings) or ()
    if not any(map(is_pending, pieces)) or not wants_whole(settings):
        return None
    document, asked = draft_problem(source, claims, settings, conflicts)
    return replace(document, claims=tuple(asked))


class Prover:
    """A document compiled once, for any number of claims and problems, from any thread."""

    def __init__(
        self, document: Document, settings: Settings, translate: Translate | None = None
    ) -> None:
        self.document = document
        self.settings = settings
        self._translate = translate
        self.prepared = prepare(document, settings)

    @cached_property
    def theory(self) -> Theory | None:
        premises = self.prepared.premises
        return compile_theory(premises, self.settings) if premises else None

    def translate(self, text: str, context: Context) -> Translation:
        """A claim or a fact, into the document's vocabulary. It may name new individuals."""
        from code4logic.translate.translator import translator_for

        vocabulary = self.document.chosen_vocabulary or None
        context = replace(context, vocabulary=vocabulary, new_names=True)
        return (self._translate or translator_for(self.settings).translate)(text, context)

    def drafted(self, pieces: Sequence[Piece], facts: Sequence[Statement] = ()) -> Sequence[Piece]:
        """All in one call, where a large model is to put them into the theory's own symbols."""
        if self._translate:
            return pieces
        return draft_beside(self.document, facts, pieces, self.settings)

    @cached_property
    def index(self) -> SymbolIndex:
        return SymbolIndex.of(self.document)

    def prove(self, claims: str | Sequence[str], facts: str | Sequence[str] = ()) -> list[Proof]:
        """With `facts` added for these claims only. Raises InputError for a bad fact."""
        return list(self.proofs(claims, facts))

    def proofs(
        self, claims: str | Sequence[str], facts: str | Sequence[str] = ()
    ) -> Iterator[Proof]:
        """As `prove`, one by one."""
        case = _Case(self, facts)
        asked = [claims] if isinstance(claims, str) else claims
        texts = list(dict.fromkeys(filter(case.is_english, asked)))
        pieces = self.drafted([Statement(" ".join(text.split())) for text in texts], case.facts)
        yield from gathering(partial(case.ask, dict(zip(texts, pieces, strict=True))), asked)
        if not claims:
            yield from map(case.judge, self.document.claims)

    def verify(
        self, passage: Sequence[Piece], facts: Sequence[str] = ()
    ) -> Iterator[Proof | Skipped]:
        """A proof for each statement of a passage, each from the premises alone."""
        case = _Case(self, facts)
        before = None
        for piece in self.drafted(passage, case.facts):
            if is_pending(piece):
                (piece,) = translate_statements(
                    [piece], self.settings, self.translate, case.index, before
                )
            before = piece if isinstance(piece, Statement) else Statement(piece.text)
            if isinstance(piece, Statement) and _is_remark(piece):
                piece = Skipped(piece.text, piece.line, "remark")
            yield case.judge(piece, advice=True) if isinstance(piece, Statement) else piece

    def consistency(self, facts: Sequence[str] = ()) -> Proof:
        """For a TPTP problem with no conjecture: `inconsistent`, or `neutral` if it has a model."""
        proof = _Case(self, facts).judge(Statement("⊥", formula=Truth(False), english=False))
        if proof.verdict != "contradicted":
            return proof
        return replace(proof, verdict="neutral", evidence=Judgement("neutral"))

    def answer(self, problem: Mapping[str, Any]) -> list[Proof]:
        """The proofs for a row of `premises` and `claims`. A bad row gives `unknown` and why."""
        fields = problem if isinstance(problem, Mapping) else {}
        fields = {str(key).strip().lower(): value for key, value in fields.items()}
        given = fields.get("claims", fields.get("claim"))
        claims = (
            list(given) if isinstance(given, list | tuple) else [] if given is None else [given]
        )
        premises = fields.get("premises", fields.get("premise"))
        try:
            if not claims:
                raise InputError('the problem has no claims: write {"premises": …, "claims": […]}')
            if len(claims) > MAX_CLAIMS:
                raise InputError(f"a problem can have at most {MAX_CLAIMS:,} claims")
            if premises is None and not (self.document.statements or self.document.added):
                raise InputError("the problem has no premises: for none, write an empty list")
            if not isinstance(premises, str | list | tuple | None):
                raise InputError("premises must be a string or a list of strings")
            return self.prove(claims, premises or ())
        except InputError as error:
            return [Proof(str(claim), "unknown", error=str(error)) for claim in claims or [""]]

    def read(self, facts: str | Sequence[str]) -> list[Statement]:
        """Facts as statements, in the document's vocabulary."""
        pieces = self.drafted(self._pieces(facts))
        last = self.document.statements[-1] if self.document.statements else None
        if any(map(is_pending, pieces)):
            pieces = list(
                translate_statements(pieces, self.settings, self.translate, self.index, last)
            )
        read = [piece for piece in pieces if isinstance(piece, Statement)]
        return [placed_at(fact, None) for fact in read] if last else read  # lines are the file's

    def _pieces(self, facts: str | Sequence[str]) -> Sequence[Piece]:
        """Beside a theory file, each fact may be English or logic."""
        document, settings = self.document, self.settings
        logical = document.settled or (document.statements and not document.english)
        if logical and not settings.formulas and all(isinstance(fact, str) for fact in facts):
            texts = facts.splitlines() if isinstance(facts, str) else facts
            known = self.prepared.names
            kinds = {t: is_formula(t, known, settings.notation) for t in texts if t.strip()}
            if all(kinds.values()):
                return pieces_of(facts, replace(settings, formulas=True))
            if any(kinds.values()):
                return [
                    piece
                    for text, formula in kinds.items()
                    for piece in (
                        [formula_statement(text, None, settings.notation)]
                        if formula
                        else premise_pieces(text, None)
                    )
                ]
        return pieces_of(facts, settings)


def _is_remark(statement: Statement) -> bool:
    """Such as "Thanks for asking!". Where the model alone finds no statement, it may be wrong."""
    text = statement.text
    plain = not has_auxiliary(text) and not any(map(str.isdigit, text))
    return statement.failure == "no statement" and plain


class _Case:
    """A prover's document with the facts of one problem."""

    def __init__(self, prover: Prover, facts: str | Sequence[str]) -> None:
        self.prover = prover
        self.settings = prover.settings
        self.facts = prover.read(facts)
        last = prover.document.statements[-1:]
        self.before = next((s for s in (*self.facts[-1:], *last) if s.english), None)
        self.prepared = prover.prepared.extend(self.facts) if self.facts else prover.prepared
        self.judging = Judge(self.prepared, prover.theory, len(prover.prepared.premises))
        self.usage = sum((fact.usage for fact in self.facts), Usage())
        self.passing = any(fact.failure == "call failed" for fact in self.facts)

    @cached_property
    def index(self) -> SymbolIndex:
        index = SymbolIndex(self.prover.index)
        for fact in self.facts:
            index.follow(fact)
        return index

    def is_english(self, claim: object) -> bool:
        if self.settings.formulas or not isinstance(claim, str) or not claim.strip():
            return False
        return not is_formula(claim, self.prepared.names, self.settings.notation)

    def ask(self, english: Mapping[str, Piece], claim: object) -> Proof:
        """`english` has a statement for each claim that is no formula, translated or not."""
        settings = self.settings
        if not isinstance(claim, str) or not claim.strip():
            error = "the claim is empty" if isinstance(claim, str) else "a claim must be a string"
            return Proof(str(claim), "unknown", error=error, malformed=True)
        statement = english.get(claim)
        if not isinstance(statement, Statement):
            try:
                statement = formula_statement(claim, None, settings.notation)
            except ParseError as error:
                return Proof(claim, "unknown", error=str(error), malformed=True)
        elif is_pending(statement):
            context = self.index.context(claim, self.before)
            statement = translated(statement, context, settings, self.prover.translate)
        return replace(self.judge(statement), claim=claim)

    def judge(self, claim: Statement, advice: bool = False) -> Proof:
        usage, self.usage = self.usage + claim.usage, Usage()
        passing = self.passing or claim.failure == "call failed"
        proof = self.judging.proof(claim, advice=advice)
        return replace(proof, line=claim.line, usage=usage, passing=passing)
