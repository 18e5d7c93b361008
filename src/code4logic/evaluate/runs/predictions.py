"""Scores for another system's predictions, and for a run folder without its model."""

from pathlib import Path

from code4logic.errors import InputError
from code4logic.evaluate.metrics.scoring import ScoredItem, scored
from code4logic.evaluate.metrics.summary import summarise
from code4logic.evaluate.runs.folder import RunFolder, in_every_repeat
from code4logic.evaluate.runs.results import Evaluation
from code4logic.formats.datasets import label_of
from code4logic.formats.records import Record, read_records
from code4logic.settings import Settings

_REFERENCE = ("reference", "accepted", "gold")
_PREDICTION = ("prediction", "predicted")


def score(path: str | Path, settings: Settings) -> Evaluation:
    """Score a file of `{reference, prediction}` rows, formulas or verdicts, or a run folder."""
    if Path(path).is_dir():
        return _score_again(RunFolder(Path(path)))
    rows = list(read_records(path, settings.encoding, (*_REFERENCE, *_PREDICTION)))
    for names in (_REFERENCE, _PREDICTION):
        if not any(row.has(*names) for row in rows):
            raise rows[0].missing(names[0])
    references = [row.get(*_REFERENCE) for row in rows]
    # Spelled so, True and False are formulas as well.
    verdicts = all(map(label_of, references)) and any(
        r not in ("True", "False") for r in references
    )
    stories: dict[object, int] = {}
    items = []
    for number, row in enumerate(rows):
        story = stories.setdefault(row.tag("group", "story", "story_id") or number, len(stories))
        item = {"id": number, "repeat": 0, "story": story, "style": row.tag("style")}
        items.append(scored(item | (_verdicts if verdicts else _formulas)(row), settings.notation))
    return Evaluation(summarise(items), tuple(items))


def _formulas(row: Record) -> ScoredItem:
    reference = row.get(*_REFERENCE)
    accepted = reference if isinstance(reference, list) and reference else [reference or ""]
    return {"accepted": list(map(str, accepted)), "formula": row.tag(*_PREDICTION)}


def _verdicts(row: Record) -> ScoredItem:
    verdict = label_of(row.get(*_PREDICTION))
    cause = None if verdict else "bad reply"
    return {"label": label_of(row.get(*_REFERENCE)), "verdict": verdict, "cause": cause}


def _score_again(folder: RunFolder) -> Evaluation:
    heading = folder.heading()
    if not (held := list(folder.items().values())):
        raise InputError(f"{folder.path} has no items yet")
    try:
        notation = folder.manifest()["run"]["notation"]
        items = [scored(item, notation) for item in in_every_repeat(held)]
        return Evaluation(heading | summarise(items), tuple(items))
    except (LookupError, TypeError) as error:
        raise InputError(f"{folder.path / 'items.jsonl'} is damaged: {error!r}") from None
