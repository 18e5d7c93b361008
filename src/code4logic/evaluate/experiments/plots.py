"""A plot for each experiment: its arms with their intervals, and the floor."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from code4logic.evaluate.experiments.grid import Experiment
from code4logic.evaluate.experiments.page import Results, headline
from code4logic.evaluate.metrics.summary import METRICS
from code4logic.evaluate.runs.results import Evaluation
from code4logic.evaluate.runs.tasks import TASKS


def plot(experiment: Experiment, results: Results, path: Path) -> None:
    height = 3.5 if experiment.axis else 1.7 + 0.4 * len(experiment.arms)
    figure = Figure(figsize=(2.5 + 3.5 * len(results), height), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for axes, (task, arms) in zip(panels, results.items(), strict=True):
        _panel(axes, experiment, arms)
        axes.set_title(f"{TASKS[task].title}, {next(iter(arms.values())).count} items")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(path, dpi=100)


def _panel(axes: Axes, experiment: Experiment, arms: Mapping[str, Evaluation]) -> None:
    summaries = [result.summary for result in arms.values()]
    metrics = headline(summaries[0])
    floor = 100 * summaries[0]["floors"][metrics[0]]
    scale = "%, with 95% interval"
    for index, metric in enumerate(metrics):
        values = [100 * summary[metric] for summary in summaries]
        bounds = [s["intervals"][metric] or (s[metric], s[metric]) for s in summaries]
        errors = [
            [abs(100 * bound[end] - value) for bound, value in zip(bounds, values, strict=True)]
            for end in (0, 1)
        ]
        title, marker = METRICS[metric].title, "os"[index]
        if experiment.axis:
            shots = [plans[0].settings.shots for plans in experiment.arms.values()]
            axes.errorbar(shots, values, yerr=errors, fmt=f"{marker}-", capsize=3, label=title)
            axes.set(xticks=shots, xlabel=experiment.axis, ylabel=scale, ylim=(-2, 102))
        else:
            places = [row + 0.2 * index - 0.1 * (len(metrics) - 1) for row in range(len(arms))]
            axes.errorbar(values, places, xerr=errors, fmt=marker, capsize=3, label=title)
            axes.set_yticks(range(len(arms)), list(arms), parse_math=False)
            axes.set(xlabel=scale, xlim=(-2, 102), ylim=(len(arms) - 0.5, -0.5))
    line = axes.axhline if experiment.axis else axes.axvline
    line(floor, color="grey", linestyle="--", label=f"floor of {METRICS[metrics[0]].title}")
