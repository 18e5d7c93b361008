"""Runs a task over its data, resumably if it has a folder."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from code4logic.batch.ordered import in_order
from code4logic.errors import InputError
from code4logic.evaluate.metrics.scoring import ScoredItem, scored
from code4logic.evaluate.metrics.summary import summarise
from code4logic.evaluate.runs.answering import answer_sentence, answer_story
from code4logic.evaluate.runs.direct import answer_directly
from code4logic.evaluate.runs.folder import RunFolder, brief
from code4logic.evaluate.runs.plan import Plan
from code4logic.evaluate.runs.results import Evaluation
from code4logic.evaluate.runs.sampling import PER_STORY, draw
from code4logic.evaluate.runs.systems import System, open_system
from code4logic.evaluate.runs.tasks import data_files, read_items, task_named
from code4logic.files import check_folder
from code4logic.formats.datasets import DatasetProblem, GoldSentence
from code4logic.settings import Logic, Settings

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_NOTES = 20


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
    data = _read(plan)
    chosen = draw(data.stories, plan.limit, plan.per_story, plan.settings.seed)
    system = open_system(plan, 0, translator)
    folder = RunFolder(output) if output else None
    described = plan.fingerprint() | {"identity": system.identity} if folder else {}
    with folder.claimed(described) if folder else nullcontext():
        held = folder.items() if folder else {}
        for repeat in range(plan.repeats):
            wanted = [position for position in chosen if _is_open(held.get((position, repeat)))]
            if wanted and repeat:
                system = open_system(plan, repeat, translator)
            for items, story in _Round(plan, data, system, repeat).answers(wanted):
                if folder:
                    folder.append("stories.jsonl", story)
                    folder.append("items.jsonl", items)
                held.update({(item["id"], repeat): brief(item) for item in items})
        if folder:
            folder.report(list(held.values()))
    items = [held[position, repeat] for repeat in range(plan.repeats) for position in chosen]
    summary = {"task": plan.task, "model": system.identity} | summarise(items)
    for warning in summary["warnings"]:
        log.warning("warning: %s", warning)
    return Evaluation(summary, tuple(items))


def _is_open(item: ScoredItem | None) -> bool:
    return item is None or item.get("cause") == "call failed"


@dataclass(frozen=True, slots=True)
class _Data:
    entries: Sequence[GoldSentence | DatasetProblem]
    stories: Sequence[int]
    """For each entry, the number of its story."""


def _read(plan: Plan) -> _Data:
    entries: list[GoldSentence | DatasetProblem] = []
    numbers: dict[tuple[Path, str], int] = {}
    stories = []
    for path in plan.data:
        read = read_items(plan.task, path, plan.settings.encoding)
        if not read:
            raise InputError(f"{path} has nothing to evaluate")
        entries += read
        stories += [numbers.setdefault((path, entry.group), len(numbers)) for entry in read]
    problems = [entry for entry in entries if isinstance(entry, DatasetProblem)]
    if problems and len(problems) < len(entries):
        raise InputError("some files have sentences and some have problems: evaluate them apart")
    if plan.direct and not problems:
        raise InputError("--method direct gives verdicts, and this data asks for formulas")
    formal = all(problem.premise_formulas and problem.claim_formula for problem in problems)
    if plan.gold and not formal and plan.task != "custom":
        raise InputError(f"--gold needs formulas for premises and claims, and {path} lacks them")
    if not plan.gold and not all(problem.english for problem in problems):
        raise InputError("this data has formulas and no English: add --gold")
    return _Data(entries, stories)


class _Round:
    """One repeat. Its unit of work is a sentence, or the problems that share their premises."""

    def __init__(self, plan: Plan, data: _Data, system: System, repeat: int) -> None:
        self._data, self._system, self._repeat = data, system, repeat
        self._settings = plan.settings_for(repeat)
        given = {entry.label for entry in data.entries if isinstance(entry, DatasetProblem)}
        self._labels = [*task_named(plan.task).labels, *given]

    def answers(
        self, positions: Sequence[int]
    ) -> Iterator[tuple[list[ScoredItem], list[ScoredItem]]]:
        """Each unit's items, and the row of its premises if they were translated."""
        units: dict[object, list[int]] = {}
        for position in positions:
            entry = self._data.entries[position]
            key: object = position
            if isinstance(entry, DatasetProblem):
                key = (self._data.stories[position], entry.premises, entry.premise_formulas)
            units.setdefault(key, []).append(position)
        done, noted = 0, time.monotonic()
        jobs = max(1, min(self._system.jobs, len(units)))
        with closing(in_order(self._answer, units.values(), jobs)) as results:
            for items, story in results:
                yield items, story
                done += len(items)
                if time.monotonic() - noted > _SECONDS_BETWEEN_NOTES:
                    log.info("answered %d of %d", done, len(positions))
                    noted = time.monotonic()

    def _answer(self, positions: Sequence[int]) -> tuple[list[ScoredItem], list[ScoredItem]]:
        entries = [self._data.entries[position] for position in positions]
        problems = [entry for entry in entries if isinstance(entry, DatasetProblem)]
        settings, story = self._settings, []
        if isinstance(entries[0], GoldSentence):
            answers = [answer_sentence(self._system, entries[0])]
        elif model := self._system.model:
            choice = (self._labels, settings.logic, settings.seed)
            answers = [answer_directly(model, problem, *choice) for problem in problems]
        else:
            answers, premises = answer_story(self._system, problems, settings)
            if premises:
                story = [{"items": list(positions), "repeat": self._repeat, "premises": premises}]
        items = []
        for position, entry, answer in zip(positions, entries, answers, strict=True):
            item: ScoredItem = {"id": position, "repeat": self._repeat}
            item |= {"story": self._data.stories[position], "style": entry.style}
            if isinstance(entry, DatasetProblem):
                shown = entry.premises if isinstance(entry.premises, str) else list(entry.premises)
                item |= {"premises": shown, "claim": entry.claim, "label": entry.label}
            items.append(scored(item | answer, settings.notation))
        return items, story
