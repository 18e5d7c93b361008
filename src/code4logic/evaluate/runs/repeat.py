"""One pass over the chosen entries. A unit of work is a sentence, or all that share premises."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TypeAlias

from code4logic.batch.ordered import in_order
from code4logic.evaluate.metrics.scoring import ScoredItem, scored
from code4logic.evaluate.runs.answering import answer_sentence, answer_story
from code4logic.evaluate.runs.asking import (
    answer_case_directly,
    answer_cases,
    described,
    label_for,
)
from code4logic.evaluate.runs.data import Data
from code4logic.evaluate.runs.direct import answer_directly
from code4logic.evaluate.runs.plan import Plan
from code4logic.evaluate.runs.systems import System
from code4logic.evaluate.runs.tasks import Entry, task_named
from code4logic.formats.cases import DatasetCase
from code4logic.formats.datasets import DatasetProblem, GoldSentence
from code4logic.models.spending import forecast

log = logging.getLogger(__name__)

Answered: TypeAlias = tuple[list[ScoredItem], list[ScoredItem]]
"""A unit's items, and the translation of what they share."""

_SECONDS_BETWEEN_NOTES = 20


class Repeat:
    def __init__(self, plan: Plan, data: Data, system: System, number: int) -> None:
        self._data, self._system, self._number = data, system, number
        self._settings = plan.settings_for(number)
        given = {entry.label for entry in data.entries if isinstance(entry, DatasetProblem)}
        self._labels = [*task_named(plan.task).labels, *given]
        expected = (entry.expected for entry in data.entries if isinstance(entry, DatasetCase))
        self._values = "value" in map(label_for, expected)

    def answers(self, positions: Sequence[int]) -> Iterator[Answered]:
        units: dict[object, list[int]] = {}
        for position in positions:
            units.setdefault(self._unit_of(position), []).append(position)
        done, noted = 0, time.monotonic()
        jobs = max(1, min(self._system.jobs, len(units)))
        with forecast(len(units)), closing(in_order(self._unit, units.values(), jobs)) as results:
            for items, story in results:
                yield items, story
                done += len(items)
                if time.monotonic() - noted > _SECONDS_BETWEEN_NOTES:
                    log.info("answered %d of %d", done, len(positions))
                    noted = time.monotonic()

    def _unit_of(self, position: int) -> object:
        entry, story = self._data.entries[position], self._data.stories[position]
        if isinstance(entry, GoldSentence) or self._system.model:
            return position
        if isinstance(entry, DatasetCase):
            return entry.policy
        return story, entry.premises, entry.premise_formulas

    def _unit(self, positions: Sequence[int]) -> Answered:
        entries = [self._data.entries[position] for position in positions]
        answers, premises = self._answer(entries)
        items = []
        for position, entry, answer in zip(positions, entries, answers, strict=True):
            item: ScoredItem = {"id": position, "repeat": self._number}
            item |= {"story": self._data.stories[position], "style": entry.style}
            if isinstance(entry, DatasetProblem):
                shown = entry.premises if isinstance(entry.premises, str) else list(entry.premises)
                item |= {"premises": shown, "claim": entry.claim, "label": entry.label}
            elif isinstance(entry, DatasetCase):
                item |= described(entry)
            items.append(scored(item | answer, self._settings.notation))
        story = {"items": list(positions), "repeat": self._number, "premises": premises}
        return items, [story] if premises else []

    def _answer(self, entries: Sequence[Entry]) -> Answered:
        system, settings, first = self._system, self._settings, entries[0]
        if isinstance(first, GoldSentence):
            return [answer_sentence(system, first)], []
        if system.model and isinstance(first, DatasetCase):
            return [answer_case_directly(system.model, self._values, settings, first)], []
        if system.model and isinstance(first, DatasetProblem):
            choice = (self._labels, settings.logic, settings.seed)
            return [answer_directly(system.model, first, *choice)], []
        if cases := [entry for entry in entries if isinstance(entry, DatasetCase)]:
            return answer_cases(system, cases, settings)
        return answer_story(system, [e for e in entries if isinstance(e, DatasetProblem)], settings)
