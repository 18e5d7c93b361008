"""Runs a task over its data, resumably if it has a folder."""

import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from os import PathLike
from pathlib import Path

from code4logic.evaluate.metrics.scoring import ScoredItem
from code4logic.evaluate.metrics.summary import summarise
from code4logic.evaluate.runs.data import read_data
from code4logic.evaluate.runs.folder import RunFolder, brief
from code4logic.evaluate.runs.plan import Plan
from code4logic.evaluate.runs.repeat import Repeat
from code4logic.evaluate.runs.results import Evaluation
from code4logic.evaluate.runs.sampling import PER_STORY, draw
from code4logic.evaluate.runs.systems import open_system
from code4logic.evaluate.runs.tasks import data_files
from code4logic.files import check_folder
from code4logic.models.base import gathered
from code4logic.settings import Logic, Settings

log = logging.getLogger(__name__)


def evaluate(
    task: str,
    data: str | Path | Sequence[str | Path],
    settings: Settings | None = None,
    *,
    translator: Callable[..., object] | None = None,
    gold: bool = False,
    direct: bool = False,
    logic: Logic | None = None,
    limit: int | None = None,
    per_story: int = PER_STORY,
    repeats: int = 1,
    output: str | Path | None = None,
) -> Evaluation:
    """Measure a translator on a task. The options are those of `code4logic eval`.

    `translator` is any function from a sentence to a formula, to its text, or to None where the
    sentence states nothing. With a second parameter it also gets the sentence's context.
    """
    settings = settings or Settings()
    plan = Plan(
        task=task,
        data=tuple(data_files(task, [data] if isinstance(data, str | PathLike) else data)),
        settings=settings,
        logic=logic,
        gold=gold or settings.formulas,
        direct=direct,
        limit=limit,
        per_story=per_story,
        repeats=repeats,
    )
    return run(plan, None if output is None else Path(output), translator)


def run(
    plan: Plan, output: Path | None, translator: Callable[..., object] | None = None
) -> Evaluation:
    if output:
        check_folder(output)
    data = read_data(plan)
    chosen = draw(data.stories, plan.limit, plan.per_story, plan.settings.seed)
    system = open_system(plan, 0, translator)
    folder = RunFolder(output) if output else None
    described = (
        plan.fingerprint() | data.checksums() | {"identity": system.identity} if folder else {}
    )
    with folder.claimed(described) if folder else nullcontext():
        held = folder.items() if folder else {}

        def answer(repeat: int) -> None:
            wanted = [position for position in chosen if _is_open(held.get((position, repeat)))]
            own = open_system(plan, repeat, translator) if wanted and repeat else system
            for items, story in Repeat(plan, data, own, repeat).answers(wanted):
                if folder:
                    folder.append("stories.jsonl", story)
                    folder.append("items.jsonl", items)
                held.update({(item["id"], repeat): brief(item) for item in items})

        gathered(answer, range(plan.repeats))
        if folder:
            folder.report(list(held.values()))
    items = [held[position, repeat] for repeat in range(plan.repeats) for position in chosen]
    summary = {"task": plan.task, "model": system.identity} | summarise(items)
    for warning in summary["warnings"]:
        log.warning("warning: %s", warning)
    return Evaluation(summary, tuple(items))


def _is_open(item: ScoredItem | None) -> bool:
    return item is None or item.get("cause") == "call failed"
