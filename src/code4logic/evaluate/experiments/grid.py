"""The experiments: the arms of each, and which of them are compared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

from code4logic.errors import InputError
from code4logic.evaluate.runs.plan import Plan
from code4logic.evaluate.runs.sampling import PER_STORY
from code4logic.evaluate.runs.tasks import TASKS, data_files, find_files
from code4logic.settings import Method, Settings
from code4logic.translate.variant import Variant


@dataclass(frozen=True, slots=True, kw_only=True)
class Grid:
    """What all arms of a run of experiments share."""

    settings: Settings = field(default_factory=Settings)
    data: Path | None = None
    custom: Path | None = None
    """The labelled file of `ablation`."""
    models: tuple[str, ...] = ()
    """All are compared in `table8`. The first, which the settings name, runs the rest."""
    shot_counts: tuple[int, ...] = (0, 1, 2, 3, 5)
    tasks: tuple[str, ...] = ("folio", "malls")
    """Of the translation experiments."""
    limit: int | None = None
    per_story: int = PER_STORY
    repeats: int = 1

    def plan(self, task: str, **settings: Any) -> Plan:
        source = self.custom if task == "custom" else self.data
        if source is None:
            needed = "--custom, a labelled file" if task == "custom" else "--data, a folder"
            raise InputError(f"this experiment needs {needed}")
        if task != "custom" and not source.is_dir():
            raise InputError(f"{source} is not a folder")
        return Plan(
            task=task,
            data=tuple(data_files(task, [source])),
            settings=replace(self.settings, **settings),
            limit=self.limit,
            per_story=self.per_story,
            repeats=self.repeats,
        )

    def untuned(self, method: Method = "paper", **settings: Any) -> list[Plan]:
        """For each translation task, with demonstrations from its own training set."""
        plans = []
        for task in self.tasks:
            plan = self.plan(task, method=method, adapter="none", **settings)
            assert self.data is not None
            examples = self.settings.examples or tuple(find_files(self.data, TASKS[task].train)[:1])
            plans.append(replace(plan, settings=replace(plan.settings, examples=examples)))
        return plans


@dataclass(frozen=True, slots=True)
class ComparedPair:
    first: str
    second: str
    claimed: bool = True
    """The paper finds the first to be better."""


@dataclass(frozen=True, slots=True)
class Experiment:
    title: str
    purpose: str
    arms: Mapping[str, Sequence[Plan]]
    """By name, a plan for each task."""
    comparisons: Sequence[ComparedPair]
    axis: str | None = None
    """What the arms count, if they lie on a line."""


def _varied(plans: Sequence[Plan], **changes: Any) -> list[Plan]:
    return [replace(plan, variant=Variant(**changes)) for plan in plans]


def _table1(grid: Grid) -> Experiment:
    return Experiment(
        "Table 1: a code prompt against a text prompt",
        "The untuned model, with the paper's prompt and with its text baseline.",
        {"paper": grid.untuned(), "text": grid.untuned("text")},
        [ComparedPair("paper", "text")],
    )


def _table2(grid: Grid) -> Experiment:
    full = grid.untuned()
    arms = {}
    for part in ("instruction", "definitions", "demonstrations"):
        arms[f"no {part}"] = _varied(full, **{part: "none"})
        arms[f"{part} as text"] = _varied(full, **{part: "text"})
    return Experiment(
        "Table 2: the three parts of the prompt",
        "The paper's prompt on the untuned model, with each part left out, and each as text.",
        {"full prompt": full} | arms,
        [ComparedPair("full prompt", name) for name in arms],
    )


def _figure6(grid: Grid) -> Experiment:
    arms = {f"shots {n}": grid.untuned(shots=n) for n in sorted(set(grid.shot_counts))}
    return Experiment(
        "Figure 6: the number of demonstrations",
        "The paper's prompt on the untuned model. A shot is one demonstration for each basis "
        "function. The paper gives a plot and no figures: LE rises, and then levels off.",
        arms,
        [ComparedPair(more, fewer) for fewer, more in pairwise(arms)],
        axis="demonstrations for each basis function",
    )


def _downstream(number: int, task: str, grid: Grid) -> Experiment:
    merged, unmerged = (f"{grid.settings.method}, merging {state}" for state in ("on", "off"))
    bare = grid.plan(task, adapter="none", examples=(), shots=0, method="code")
    return Experiment(
        f"Table {number}: {TASKS[task].title}",
        f"Translation and then the solver, in {TASKS[task].logic} logic, against `direct`, "
        "where the untuned model names the label itself.",
        {
            merged: [grid.plan(task, merge=True)],
            unmerged: [grid.plan(task, merge=False)],
            "direct": [replace(bare, direct=True)],
        },
        [ComparedPair(merged, "direct"), ComparedPair(merged, unmerged, claimed=False)],
    )


def _table8(grid: Grid) -> Experiment:
    arms = {model: grid.untuned(model=model) for model in grid.models}
    return Experiment(
        "Table 8: several models",
        "The paper's prompt on each model, untuned.",
        arms or {"default model": grid.untuned()},
        [ComparedPair(second, first, claimed=False) for first, second in combinations(arms, 2)],
    )


def _ablation(grid: Grid) -> Experiment:
    full = [grid.plan("custom", method="code")]
    arms = {"no adapter": [grid.plan("custom", method="code", adapter="none")]}
    arms |= {
        f"no {part}": _varied(full, **{part: False}) for part in ("grammar", "checks", "voting")
    }
    return Experiment(
        "Ablation: the parts of the default method",
        "The `code` method with each of its parts switched off in turn. This is not in the paper.",
        {"everything on": full} | arms,
        [ComparedPair("everything on", name, claimed=False) for name in arms],
    )


EXPERIMENTS: dict[str, Callable[[Grid], Experiment]] = {
    "table1": _table1,
    "table2": _table2,
    "figure6": _figure6,
    "table3": partial(_downstream, 3, "logicnli"),
    "table4": partial(_downstream, 4, "ruletaker"),
    "table5": partial(_downstream, 5, "vitaminc"),
    "table8": _table8,
    "ablation": _ablation,
}
