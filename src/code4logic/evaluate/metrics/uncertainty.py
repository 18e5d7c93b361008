"""Intervals and a paired test, for scores from 0 to 1 that are alike within a story."""

import math
import random
from collections.abc import Hashable, Iterable, Sequence

_EXACT_UP_TO = 14
_DRAWS = 10_000


def interval(scores: Sequence[tuple[Hashable, float]]) -> tuple[float, float] | None:
    """A 95% interval for the mean of (story, score) pairs. None with fewer than two stories.

    Wilson's interval, at the sample size that the variance between stories implies, and with
    Student's quantile for the number of stories. Unlike a bootstrap, it does not shrink to a
    point when every answer is right.
    """
    count = len(scores)
    mean = sum(score for _, score in scores) / max(count, 1)
    residuals = _totals((story, score - mean) for story, score in scores)
    stories = len(residuals)
    if stories < 2:
        return None
    variance = stories / (stories - 1) * sum(r * r for r in residuals) / count**2
    size = mean * (1 - mean) / variance if variance > 1e-15 else stories
    if all(score in (0, 1) for _, score in scores):
        size = min(size, count)
    spread = _student(stories - 1) ** 2 / size
    centre = (mean + spread / 2) / (1 + spread)
    half = math.sqrt(spread * mean * (1 - mean) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(mean, centre - half)), min(1.0, max(mean, centre + half))


def paired_test(differences: Iterable[tuple[Hashable, float]]) -> float:
    """The two-sided p-value of (story, difference) pairs, by flipping the signs of whole stories.

    >>> paired_test([("a", 1), ("a", 1), ("b", 1), ("c", 1)])
    0.25
    """
    totals = [total for total in _totals(differences) if abs(total) > 1e-12]
    observed = abs(sum(totals)) - 1e-9
    if len(totals) <= _EXACT_UP_TO:
        sums = [0.0]
        for total in totals:
            sums = [partial + sign * total for partial in sums for sign in (1, -1)]
        return sum(abs(each) >= observed for each in sums) / len(sums)
    import numpy as np

    values, source = np.array(totals), random.Random(0)
    extreme = 0
    for _ in range(_DRAWS):
        flips = np.frombuffer(source.randbytes(len(totals)), np.uint8) & 1
        extreme += bool(abs(values @ (1.0 - 2.0 * flips)) >= observed)
    return (extreme + 1) / (_DRAWS + 1)


def _totals(values: Iterable[tuple[Hashable, float]]) -> list[float]:
    totals: dict[Hashable, float] = {}
    for story, value in values:
        totals[story] = totals.get(story, 0.0) + value
    return list(totals.values())


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: tabled to 4 degrees of freedom, then by Fisher's series."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.95996 + 2.37227 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
