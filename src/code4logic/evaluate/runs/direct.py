"""The baseline with no logic: the model reads the problem and names a label."""

import random
import re
from collections.abc import Sequence

from code4logic.errors import CallError
from code4logic.evaluate.metrics.scoring import ScoredItem
from code4logic.formats.datasets import DatasetProblem
from code4logic.models.base import Model, Request
from code4logic.settings import Logic, Verdict

_WORDS: dict[Verdict, str] = {
    "entailed": "true",
    "contradicted": "false",
    "neutral": "unknown",
    "inconsistent": "both",
}
_MEANINGS: dict[Verdict, str] = {
    "entailed": "the claim follows from the premises",
    "contradicted": "its denial follows",
    "neutral": "neither follows",
    "inconsistent": "the claim and its denial both follow",
}
_CLOSED = "Whatever cannot be derived from the premises is false."
_EXAMPLES: dict[Verdict, tuple[str, str]] = {
    "entailed": ("Every lantern is fragile. The gift is a lantern.", "The gift is fragile."),
    "contradicted": (
        "No ferry sails at night. The Petrel is a ferry.",
        "The Petrel sails at night.",
    ),
    "neutral": ("Every oboist reads music. Una reads music.", "Una is an oboist."),
    "inconsistent": (
        "Ivo is tidy. Ivo is hasty. If someone is hasty, then he is not tidy.",
        "Ivo is tidy.",
    ),
}
CUT_SHORT, NO_LABEL = "the reply was cut short", "the reply names no label"


def answer_directly(
    model: Model, problem: DatasetProblem, labels: Sequence[Verdict], logic: Logic, seed: int
) -> ScoredItem:
    """The seed orders the demonstrations, of which there is one for each label."""
    labels = [label for label in _WORDS if label in labels]
    words = [_WORDS[label] for label in labels]
    prompt = _prompt(problem, labels, logic, seed)
    request = Request(
        prompt=prompt,
        system=f"Answer the last problem with one word: {', '.join(words)}.",
        max_tokens=200,
        seed=seed,
        stop=("\nPremises:",),
        grammar="root ::= " + " | ".join(f'" {word}"' for word in words),
    )
    said, item = said_by(model, request, words)
    return item | {"verdict": labels[words.index(said)] if said else None}


def said_by(model: Model, request: Request, words: Sequence[str]) -> tuple[str | None, ScoredItem]:
    """The word with which the reply closes or opens, and the record of the call."""
    item: ScoredItem = {"prompt": request.prompt, "verdict": None}
    try:
        reply = model.complete(request)
    except CallError as error:
        cause = "call failed" if error.passing else "bad reply"
        return None, item | {"error": str(error), "cause": cause}
    word, text = rf"({'|'.join(words)})\b", reply.text.lower()
    said = re.findall(rf"answer(?: is)?\W*{word}", text)[-1:] or re.findall(rf"\A\W*{word}", text)
    item["reply"] = reply.text
    if reply.cut_short or not said:
        return None, item | {
            "error": CUT_SHORT if reply.cut_short else NO_LABEL,
            "cause": "bad reply",
        }
    return said[0], item | {"error": None}


def _prompt(problem: DatasetProblem, labels: Sequence[Verdict], logic: Logic, seed: int) -> str:
    choices = "; ".join(f"{_WORDS[label]} if {_MEANINGS[label]}" for label in labels)
    task = f"Judge each claim by its premises alone. Answer {choices}."
    shown = random.Random(seed).sample(labels, len(labels))
    worked = [f"{_question(*_EXAMPLES[label])} {_WORDS[label]}" for label in shown]
    premises = problem.premises if isinstance(problem.premises, str) else " ".join(problem.premises)
    task += f" {_CLOSED}" if logic == "closed-world" else ""
    return "\n\n".join([task, *worked, _question(premises, problem.claim)])


def _question(premises: str, claim: str) -> str:
    return f"Premises: {one_line(premises)}\nClaim: {one_line(claim)}\nAnswer:"


def one_line(text: str) -> str:
    """So that the data cannot pose as another part of the prompt."""
    return " ".join(text.split()).replace("<|", "< |")
