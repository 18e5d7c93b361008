"""The scores of one item, and the kind of its failure. A failure scores 0: it is never left out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from code4logic.errors import InputError, ParseError
from code4logic.evaluate.metrics.equivalence import decide, pair_names
from code4logic.evaluate.metrics.le import logical_equivalence
from code4logic.logic.formula import Formula
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import signature
from code4logic.settings import Notation

ScoredItem: TypeAlias = dict[str, Any]
"""A row of `items.jsonl`. It has `accepted` and `formula`, or else `label` and `verdict`."""

CONSTANT_ANSWER = "∀x (A(x) → B(x))"
_CONSTANT = parse(CONSTANT_ANSWER)
DECISIONS = ("yes", "no", "value")

FAILURES = {
    "bad reference": "the data's own formula does not parse",
    "bad input": "the translator refused the sentence",
    "outside vocabulary": "the sentence needs a symbol that the vocabulary lacks",
    "no statement": "the translator took the sentence to state nothing",
    "bad reply": "the model's reply gave no answer",
    "call failed": "the call to the model failed; a resumed run tries it again",
    "does not parse": "the prediction is no formula",
    "needless formula": "a formula for a sentence that states nothing",
    "other names": "the names differ, even by lemma",
    "other logic": "the same names, and another meaning",
    "solver gave up": "the solver reached no answer in time",
    "untranslated": "a premise or the claim has no formula that this logic can use",
    "ambiguous": "readings of the English disagree",
    "false inconsistency": "the formulas contradict each other, and the label says otherwise",
    "false proof": "entailed or contradicted, against the label",
    "missed proof": "neutral, where the label needs a proof",
    "wrong label": "another label than the data's",
    "not read": "the question or the case could not be put into the policy's terms",
    "decided wrongly": "a yes, a no or a value that is wrong",
    "left open": "depends, where the case settles the answer",
}


def scored(item: ScoredItem, notation: Notation = "standard") -> ScoredItem:
    """The item with its scores, computed from what it records and with no model."""
    if "question" in item:
        right = bool(item.get("passed"))
        return item | {"correct": right, "failure": None if right else _wrong_answer(item)}
    if "label" in item:
        right = item["verdict"] == item["label"]
        return item | {"correct": right, "failure": None if right else _wrong_verdict(item)}
    return item | _formula_scores(item, notation)


@lru_cache(maxsize=4096)
def _parsed(text: str, notation: Notation) -> Formula | ParseError:
    try:
        return parse(text, notation=notation)
    except ParseError as error:
        return error


def _formula_scores(item: ScoredItem, notation: Notation) -> ScoredItem:
    read = [_parsed(text, notation) for text in item["accepted"]]
    references = [formula for formula in read if not isinstance(formula, ParseError)]
    prediction = None if item["formula"] is None else _parsed(item["formula"], notation)
    declined = prediction is None and item.get("cause") == "no statement"
    scores: ScoredItem = {"le": 0.0, "equivalent": False, "exact": False}
    scores["floors"] = _constant_scores(references)
    scores["parses"] = prediction is not None and not isinstance(prediction, ParseError)
    if not read and declined:
        right = {"le": 1.0, "equivalent": True, "exact": True, "parses": True}
        return scores | right | {"failure": None}
    if read and not references:
        return scores | {"failure": "bad reference", "detail": str(read[0])}
    if prediction is None:
        return scores | {"failure": item.get("cause") or "does not parse"}
    if isinstance(prediction, ParseError):
        return scores | {"failure": "does not parse", "detail": str(prediction)}
    le, detail = _best_le(references, prediction)
    failure = _difference(references, prediction)
    return scores | {
        "le": le,
        "equivalent": failure is None,
        "exact": prediction in references,
        "failure": failure,
        "detail": detail,
    }


def _constant_scores(references: Sequence[Formula]) -> ScoredItem:
    """Only a reference that has the constant answer's names can be equivalent to it."""
    named = [r for r in references if {"a", "b"} <= {s.name.casefold() for s in signature(r)}]
    return {
        "le": _best_le(references, _CONSTANT)[0],
        "equivalent": _difference(named, _CONSTANT) is None,
        "exact": _CONSTANT in references,
        "parses": True,
    }


def _best_le(references: Sequence[Formula], prediction: Formula) -> tuple[float, str | None]:
    best, refusal = 0.0, None
    for reference in references:
        try:
            best = max(best, logical_equivalence(reference, prediction))
        except InputError as error:
            refusal = str(error)
    return best, refusal


def _difference(references: Sequence[Formula], prediction: Formula) -> str | None:
    """None if the prediction is equivalent to a reference, and else the nearest miss."""
    misses = set()
    for reference in references:
        ours, theirs = pair_names(reference, prediction)
        if same := decide(ours, theirs):
            return None
        if set(signature(ours)) != set(signature(theirs)):
            misses.add("other names")
        else:
            misses.add("solver gave up" if same is None else "other logic")
    nearest = ("solver gave up", "other logic", "other names")
    return next((miss for miss in nearest if miss in misses), "needless formula")


def _wrong_verdict(item: ScoredItem) -> str:
    if item.get("cause") and item["verdict"] in (None, "unknown"):
        return str(item["cause"])
    if "premise_formulas" not in item:
        return "wrong label"
    kinds = {
        "unknown": "solver gave up",
        "ambiguous": "ambiguous",
        "inconsistent": "false inconsistency",
        "neutral": "missed proof",
    }
    return kinds.get(item["verdict"], "false proof")


def _wrong_answer(item: ScoredItem) -> str:
    if item["verdict"] in DECISIONS:
        return "decided wrongly"
    kinds = {"depends": "left open", "inconsistent": "false inconsistency"}
    return kinds.get(item["verdict"]) or item.get("cause") or "solver gave up"
