"""What the page asks of a theory, where the API has no route for it."""

from itertools import islice
from typing import Any

from code4logic.apps.web.limits import MAX_CLAIMS, TooLarge, load_theory
from code4logic.apps.web.page.sheet import TheoryRequest
from code4logic.apps.web.schema import CaseText, Options, QuestionText
from code4logic.decide.asking.asker import Asker
from code4logic.decide.proving import Prover
from code4logic.decide.review import review
from code4logic.doubts.base import worded
from code4logic.english.boundaries import sentences
from code4logic.logic import formula as f
from code4logic.settings import Logic, Settings
from code4logic.theory.drafting.draft import doubting_background
from code4logic.theory.formula_text import is_formula

MOST_SUGGESTED = 4


class PastedReply(Options):
    text: QuestionText


class TypedClaim(TheoryRequest):
    claim: QuestionText
    case: CaseText = None
    logic: Logic | None = None
    formulas: bool | None = None


def review_order(asked: TheoryRequest, settings: Settings) -> list[dict[str, Any]]:
    """The statements to read first, with the doubts that show only among the others."""
    prover = Prover(document := load_theory(asked.theory, settings), settings)
    places = {id(statement): place for place, statement in enumerate(document.statements)}
    return [
        {
            "place": places[id(item.statement)],
            "warnings": worded(d for d in item.doubts if d not in item.statement.doubts),
        }
        for item in review(prover, None)
        if id(item.statement) in places
    ]


def suggested(asked: TheoryRequest, settings: Settings) -> list[str]:
    """A question about each outcome, in words that need no reader."""
    asker = Asker(load_theory(asked.theory, settings), settings)
    me = (f.Constant("me"),)
    nodes = (
        f.Atom(symbol.name, me) if symbol.kind == "predicate" else f.Function(symbol.name, me)
        for symbol in asker.policy.outcomes
        if symbol.arity == 1
    )
    return list(map(asker.question_for, islice(nodes, MOST_SUGGESTED)))


def sentences_of(asked: PastedReply, settings: Settings) -> list[str]:
    """A line of logic is one sentence."""
    found: list[str] = []
    for line in filter(None, map(str.strip, asked.text.splitlines())):
        logic = settings.formulas or is_formula(line, (), settings.notation)
        found += [line] if logic else [text for _, text in sentences([(1, line)])]
    if len(found) > MAX_CLAIMS:
        raise TooLarge(f"there are over {MAX_CLAIMS} sentences: check a part at a time")
    return found


def prove(asked: TypedClaim, settings: Settings) -> dict[str, Any]:
    """With the case as facts for this claim only."""
    prover = Prover(doubting_background(load_theory(asked.theory, settings)), settings)
    facts = sentences_of(PastedReply(text=str(asked.case or "")), settings)
    return prover.prove([asked.claim], facts)[0].to_row()
