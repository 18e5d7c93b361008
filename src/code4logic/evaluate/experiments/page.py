"""An experiment's results as Markdown."""

import re
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import TypeAlias

from code4logic.evaluate.experiments.grid import ComparedPair, Experiment
from code4logic.evaluate.experiments.published import PUBLISHED
from code4logic.evaluate.metrics.scoring import CONSTANT_ANSWER
from code4logic.evaluate.metrics.summary import METRICS, Figures, item_scores
from code4logic.evaluate.metrics.uncertainty import paired_test
from code4logic.evaluate.runs.report import fenced, figure, percent
from code4logic.evaluate.runs.results import Evaluation
from code4logic.evaluate.runs.tasks import TASKS
from code4logic.formats.controls import escape_controls

Results: TypeAlias = Mapping[str, Mapping[str, Evaluation]]
"""By task, and then by arm."""

SIGNIFICANT = 0.05

INTRODUCTION = f"""# Experiments

Each section repeats an experiment of Junnan Liu, "Few-Shot Natural Language to First-Order Logic
Translation via Code Generation" (NAACL 2025), unless it says otherwise. In its command, `DATA` is
the folder with the published sets.

- Figures are percentages. Brackets hold a 95% interval, clustered by story, and ± is the deviation
  over repeats. Every item counts: a failure scores 0.
- The floor is what a constant answer scores on the same items: `{CONSTANT_ANSWER}` for LE, and
  the commonest label for accuracy. LE ignores quantifiers and names, so read it beside
  "equivalent", which a solver decides.
- p is from a paired two-sided test that flips the signs of whole stories, with no correction for
  the number of tests. With under six stories it cannot fall below {SIGNIFICANT}.
"""


def headline(summary: Figures) -> list[str]:
    """The metrics that arms are compared on. The first is the paper's."""
    return ["accuracy"] if "accuracy" in summary else ["le", "equivalent"]


def compare(experiment: Experiment, results: Results) -> list[Figures]:
    return [
        {"task": task} | _compared(pair, arms, metric)
        for task, arms in results.items()
        for pair in experiment.comparisons
        for metric in headline(arms[pair.first].summary)
    ]


def _compared(pair: ComparedPair, arms: Mapping[str, Evaluation], metric: str) -> Figures:
    first, second = (item_scores(arms[name].items, metric) for name in (pair.first, pair.second))
    differences = [(story, score - second[key][1]) for key, (story, score) in first.items()]
    return {
        "first": pair.first,
        "second": pair.second,
        "metric": metric,
        "difference": fmean(difference for _, difference in differences),
        "p": paired_test(differences),
        "claimed": pair.claimed and metric != "equivalent",
    }


def section(
    name: str,
    experiment: Experiment,
    results: Results,
    tests: Sequence[Figures],
    command: str,
    plot: str | None,
) -> str:
    blocks = [f"## {experiment.title}", experiment.purpose, fenced([command])]
    blocks += [_measured(task, arms) for task, arms in results.items()]
    blocks += ["\n".join(_notes(results))]
    if tests:
        blocks += [_tests(tests), _finding(tests)]
    if plot:
        blocks += [f"![{experiment.title}]({plot})"]
    if published := PUBLISHED.get(name):
        rows = ([system, *(f"{x:.2f}" for x in row)] for system, row in published.rows.items())
        blocks += [
            f"Published in the paper's {published.source}, and not measured here. "
            f"These figures are not like for like with those above: {published.unlike}.",
            _table(["published system", *published.columns], rows),
        ]
    return escape_controls("\n\n".join(filter(None, blocks))) + "\n"


def _measured(task: str, arms: Mapping[str, Evaluation]) -> str:
    summaries = {name: result.summary for name, result in arms.items()}
    first = next(iter(summaries.values()))
    main = headline(first)[0]
    names = [*headline(first), *(["parses"] if main == "le" else [])]
    if task == "custom" or main == "accuracy":
        names += [name for name in first["counts"] if name.startswith("unwarned")]
    fitted = any(summary.get("demonstrations") for summary in summaries.values())
    header = ["arm", *(METRICS[name].title for name in names)]
    rows = (
        [arm, *(_cell(summary, name) for name in names)] + [_fitted(summary)] * fitted
        for arm, summary in summaries.items()
    )
    lead = (
        f"**{TASKS[task].title}**: {first['count']} items an arm"
        + (f" from {first['stories']} stories" if first["stories"] < first["count"] else "")
        + (f", {first['repeats']} repeats" if first["repeats"] > 1 else "")
        + f". The floor of {METRICS[main].title} is {percent(first['floors'][main])}. "
        + _against_floor(summaries, main)
    )
    return f"{lead}\n\n{_table(header + ['demonstrations that fitted'] * fitted, rows)}"


def _fitted(summary: Figures) -> str:
    fit = summary.get("demonstrations")
    return f"{fit['fitted']} of {fit['drawn']}" if fit else "-"


def _cell(summary: Figures, name: str) -> str:
    count = summary["counts"].get(name, 0)
    return figure(summary, name) + (f" of {count}" if 0 < count < summary["count"] else "")


def _against_floor(summaries: Mapping[str, Figures], metric: str) -> str:
    above = [
        _escaped(arm)
        for arm, summary in summaries.items()
        if (bounds := summary["intervals"][metric]) and bounds[0] > summary["floors"][metric]
    ]
    return f"Clearly above it: {'; '.join(above)}." if above else "No arm is clearly above it."


def _notes(results: Results) -> list[str]:
    """The models, and each warning once for each task."""
    models: dict[str, dict[str, None]] = {}
    warnings: dict[str, None] = {}
    for task, arms in results.items():
        for arm, result in arms.items():
            models.setdefault(result.summary["model"], {})[arm] = None
            for warning in result.summary["warnings"]:
                everywhere = all(warning in other.summary["warnings"] for other in arms.values())
                where = TASKS[task].title + ("" if everywhere else f", {arm}")
                warnings[f"{where}: {warning}."] = None
    lines = [f"Model ({'; '.join(arms)}): {model}." for model, arms in models.items()]
    return [f"- {_escaped(line)}" for line in (*lines, *warnings)]


def _tests(tests: Sequence[Figures]) -> str:
    rows = (
        [
            TASKS[test["task"]].title,
            f"{test['first']} − {test['second']}",
            METRICS[test["metric"]].title,
            f"{100 * test['difference']:+.1f}",
            f"{test['p']:.3f}" if test["p"] >= 0.001 else "under 0.001",
            _outcome(test),
        ]
        for test in tests
    )
    return _table(["data", "arms", "metric", "difference", "p", "outcome"], rows)


def _outcome(test: Figures) -> str:
    if test["p"] >= SIGNIFICANT:
        return "no clear difference"
    if test["claimed"]:
        return "as in the paper" if test["difference"] > 0 else "the reverse of the paper"
    return "the first is better" if test["difference"] > 0 else "the second is better"


def _finding(tests: Sequence[Figures]) -> str:
    claims = [test for test in tests if test["claimed"]]
    if not claims:
        return ""
    clear = [test["difference"] for test in claims if test["p"] < SIGNIFICANT]
    held = sum(difference > 0 for difference in clear)
    if held == len(claims):
        return "The paper's finding holds here."
    extent = "holds only in part" if held else "does not hold" if clear else "is not shown"
    return (
        f"The paper's finding {extent} with this model and sample. Comparisons on its metric: "
        f"{held} as in the paper, {len(clear) - held} reversed, "
        f"{len(claims) - len(clear)} with no clear difference."
    )


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(_escaped, line))} |" for line in lines)


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*|<\[]|(?<!\w)_)", r"\\\1", " ".join(text.split()))
