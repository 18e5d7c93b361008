"""Scored items to figures, each with its count, interval and floor."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, TypeAlias

from code4logic.evaluate.metrics.scoring import DECISIONS, ScoredItem
from code4logic.evaluate.metrics.uncertainty import interval

Figures: TypeAlias = dict[str, Any]

_DECIDED = ("entailed", "contradicted")


@dataclass(frozen=True, slots=True)
class Metric:
    title: str
    value: Callable[[ScoredItem], float | None]
    """None for an item that this metric is not about."""


def _unwarned(item: ScoredItem) -> bool:
    return item["formula"] is not None and not item["warnings"]


def _proved(item: ScoredItem) -> bool:
    return item["verdict"] in _DECIDED and not item["warnings"]


_OF_FORMULAS = {
    "le": Metric("LE", lambda i: i["le"]),
    "equivalent": Metric("equivalent", lambda i: i["equivalent"]),
    "exact": Metric("exact match", lambda i: i["exact"]),
    "parses": Metric("parses", lambda i: i["parses"]),
    "unwarned": Metric("formulas with no warning", _unwarned),
    "unwarned_equivalent": Metric(
        "equivalent among those", lambda i: i["equivalent"] if _unwarned(i) else None
    ),
}
_OF_VERDICTS = {
    "accuracy": Metric("accuracy", lambda i: i["correct"]),
    "unwarned_precision": Metric(
        "unwarned proofs that are right", lambda i: i["correct"] if _proved(i) else None
    ),
    "unwarned_coverage": Metric(
        "provable items that they cover",
        lambda i: _proved(i) and i["correct"] if i["label"] in _DECIDED else None,
    ),
}
_OF_ANSWERS = {
    "accuracy": _OF_VERDICTS["accuracy"],
    "decided_wrongly": Metric("decided wrongly", lambda i: i["failure"] == "decided wrongly"),
}
METRICS = _OF_FORMULAS | _OF_VERDICTS | _OF_ANSWERS


def summarise(items: Sequence[ScoredItem]) -> Figures:
    """Figures are from 0 to 1. With repeats, each is a mean, and `count` counts an item once."""
    summary = _figures(items)
    summary["stories"] = len({item["story"] for item in items})
    summary["repeats"] = len({item["repeat"] for item in items})
    if "label" in items[0]:
        summary["confusion"] = {
            label: dict(Counter(item["verdict"] or "none" for item in group).most_common())
            for label, group in sorted(grouped(items, "label").items())
        }
    failures = Counter(item["failure"] for item in items if item["failure"])
    summary["failures"] = dict(failures.most_common())
    if any(item.get("style") for item in items):
        styles = grouped((item | {"style": item.get("style") or "none"} for item in items), "style")
        summary["styles"] = {style: _figures(group) for style, group in sorted(styles.items())}
    if fits := [item["demonstrations"] for item in items if item.get("demonstrations")]:
        summary["demonstrations"] = min(fits, key=lambda fit: fit["fitted"])
    summary["warnings"] = _warnings(items)
    return summary


def grouped(items: Iterable[ScoredItem], field: str) -> dict[Any, list[ScoredItem]]:
    groups: dict[Hashable, list[ScoredItem]] = {}
    for item in items:
        groups.setdefault(item[field], []).append(item)
    return groups


def item_scores(items: Iterable[ScoredItem], metric: str) -> dict[int, tuple[int, float]]:
    """Each item's story and its score, which is the mean over its repeats."""
    value = METRICS[metric].value
    groups = grouped((item for item in items if value(item) is not None), "id")
    return {
        key: (group[0]["story"], fmean(value(item) or 0 for item in group))
        for key, group in groups.items()
    }


def _figures(items: Sequence[ScoredItem]) -> Figures:
    verdicts, answers = "label" in items[0], "question" in items[0]
    names = list(_OF_ANSWERS if answers else _OF_VERDICTS if verdicts else _OF_FORMULAS)
    if "warnings" not in items[0]:  # another system's predictions, or direct answers
        names = [name for name in names if not name.startswith("unwarned")]
    once = [group[0] for group in grouped(items, "id").values()]
    repeats = list(grouped(items, "repeat").values())
    figures: Figures = {"count": len(once)}
    counts, intervals, deviations = {}, {}, {}
    for name in names:
        scores = list(item_scores(items, name).values())
        figures[name], counts[name] = _mean(scores), len(scores)
        intervals[name] = list(bounds) if (bounds := interval(scores)) else None
        if len(repeats) > 1:
            means = [_mean(list(item_scores(repeat, name).values())) for repeat in repeats]
            known = [mean for mean in means if mean is not None]
            deviations[name] = stdev(known) if len(known) > 1 else None
    if verdicts:
        figures["correct"] = round(figures["accuracy"] * len(once), 2)
        figures["majority"], most = Counter(map(_right_answer, once)).most_common(1)[0]
        floors = {"accuracy": most / len(once)}
        if answers:
            label = next(i["label"] for i in once if _right_answer(i) == figures["majority"])
            floors["decided_wrongly"] = (label in DECISIONS) * (1 - floors["accuracy"])
    else:
        floors = {name: fmean(item["floors"][name] for item in once) for name in once[0]["floors"]}
    return figures | {
        "counts": counts,
        "intervals": intervals,
        "floors": floors,
        "deviations": deviations,
    }


def _right_answer(item: ScoredItem) -> str:
    return str(item["expected" if item["label"] == "value" else "label"])


def _mean(scores: Sequence[tuple[int, float]]) -> float | None:
    return fmean(score for _, score in scores) if scores else None


def _warnings(items: Sequence[ScoredItem]) -> list[str]:
    tests: dict[str, Callable[[ScoredItem], object]] = {
        "a gold formula does not parse, and the item still counts": lambda i: (
            i["failure"] == "bad reference" or i.get("cause") == "bad reference"
        ),
        "a test sentence is among the demonstrations": lambda i: i.get("demonstrated"),
        "a call to the model failed": lambda i: i.get("cause") == "call failed",
        "there are too many atoms for LE, which is scored 0": lambda i: (
            i.get("parses") and i.get("detail") and i["failure"] != "bad reference"
        ),
    }
    total = len({item["id"] for item in items})
    found = {text: {item["id"] for item in items if test(item)} for text, test in tests.items()}
    return [f"in {len(ids)} of {total} items {text}" for text, ids in found.items() if ids]
