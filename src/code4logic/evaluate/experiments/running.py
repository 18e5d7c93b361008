"""Runs experiments arm by arm into one folder.

runs/          a run folder for each arm, named by its settings, so that equal arms are one
sections/      the Markdown of each experiment that has been run into this folder
results.md     all those sections, with NAME.png beside it
"""

import hashlib
import json
import logging
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from code4logic.errors import InputError
from code4logic.evaluate.experiments.grid import EXPERIMENTS, Grid
from code4logic.evaluate.experiments.page import INTRODUCTION, compare, section
from code4logic.evaluate.metrics.summary import Figures
from code4logic.evaluate.runs.evaluation import run
from code4logic.evaluate.runs.plan import Plan
from code4logic.evaluate.runs.results import Evaluation
from code4logic.files import check_folder, check_writable, write_atomically
from code4logic.formats.text import read_text
from code4logic.models.base import gathered
from code4logic.models.opening import abilities_for
from code4logic.settings import Settings

log = logging.getLogger(__name__)

PAGE = "results.md"

_SINCE_FIRST_RELEASE = ("vocabulary", "whole", "repairs", "assume")
"""At their defaults, these settings leave an arm's folder the name that release 0.1 gave it."""


def run_experiments(
    names: Sequence[str], grid: Grid, output: Path, command: Callable[[str], str]
) -> Iterator[Figures]:
    """A row for each arm as it ends, and for each paired test. With no names, all are run.

    `command` gives the command line that repeats the experiment of a name.
    """
    if unknown := [name for name in names if name not in EXPERIMENTS]:
        raise InputError(
            f"there is no experiment {unknown[0]}: choose from {', '.join(EXPERIMENTS)}"
        )
    names = names or [name for name in EXPERIMENTS if name != "ablation" or grid.custom]
    experiments = {name: EXPERIMENTS[name](grid) for name in names}  # any bad input shows now
    check_folder(output / "sections")
    if (output / PAGE).exists() and not (output / "sections").is_dir():
        raise InputError(
            f"{output / PAGE} was not written by an experiment: choose another --output"
        )
    if not (plotting := find_spec("matplotlib") is not None):
        log.warning("warning: there will be no plots: pip install 'code4logic[eval]' adds them")
    (output / "sections").mkdir(parents=True, exist_ok=True)
    check_writable(output / PAGE)
    finished: dict[Plan, Evaluation] = {}

    def finish(step: tuple[str, str, Plan]) -> Evaluation:
        name, arm, plan = step
        if plan not in finished:
            log.info("%s: %s on %s", name, arm, plan.task)
            finished[plan] = run(plan, output / _folder(plan))
        return finished[plan]

    if abilities_for(grid.settings).deferred:  # one round holds the calls of every arm
        arms = ((name, *arm) for name, one in experiments.items() for arm in one.arms.items())
        gathered(finish, [(name, arm, plan) for name, arm, plans in arms for plan in plans])
    for name, experiment in experiments.items():
        results: dict[str, dict[str, Evaluation]] = {}
        for arm, plans in experiment.arms.items():
            for plan in plans:
                result = results.setdefault(plan.task, {})[arm] = finish((name, arm, plan))
                yield {"experiment": name, "arm": arm, "folder": _folder(plan)} | result.summary
        tests = compare(experiment, results)
        picture = f"{name}.png" if plotting else None
        if picture:
            from code4logic.evaluate.experiments.plots import plot

            plot(experiment, results, output / picture)
        text = section(name, experiment, results, tests, command(name), picture)
        write_atomically(output / "sections" / f"{name}.md", text)
        files = [output / "sections" / f"{each}.md" for each in EXPERIMENTS]
        sections = [read_text(file) for file in files if file.exists()]
        write_atomically(output / PAGE, "\n".join([INTRODUCTION, *sections]))
        yield from ({"experiment": name} | test for test in tests)


def _folder(plan: Plan) -> str:
    described = plan.fingerprint()
    for name in _SINCE_FIRST_RELEASE:
        if described[name] == getattr(Settings(), name):
            del described[name]
    digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()
    return f"runs/{plan.task}-{described['method']}-{digest[:10]}"
