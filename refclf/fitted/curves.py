"""The ROC curve, the area under it, and the calibration curve. Labels are 0 or 1."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Optional

from ..numerics.vectors import Vector, dot


def roc_curve(
    labels: Sequence[int], scores: Sequence[float], weights: Optional[Vector] = None
) -> list[tuple[float, float]]:
    """(false positive rate, true positive rate) as the cut falls through the scores; empty for one class.

    Rows of equal score cross together, so a tie is a slanted segment.

    >>> roc_curve([0, 1, 1], [0.2, 0.2, 0.9])
    [(0.0, 0.0), (0.0, 0.5), (1.0, 1.0)]
    """
    rows = sorted(zip(scores, labels, weights or [1.0] * len(labels)), key=itemgetter(0), reverse=True)
    passed, points = [0.0, 0.0], [(0.0, 0.0)]
    for _, tied in groupby(rows, itemgetter(0)):
        for _, label, weight in tied:
            passed[label] += weight
        points.append((passed[0], passed[1]))
    return [(false / passed[0], true / passed[1]) for false, true in points] if all(passed) else []


def auc(labels: Sequence[int], scores: Sequence[float], weights: Optional[Vector] = None) -> Optional[float]:
    """The area under the ROC curve: the chance that a positive row outscores a negative one, ties at half."""
    points = roc_curve(labels, scores, weights)
    return area_under(points) if points else None


def area_under(points: Sequence[tuple[float, float]]) -> float:
    """The area under the straight segments that join the points."""
    return sum([(x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in zip(points, points[1:])])


def calibration_curve(
    labels: Sequence[int], probabilities: Sequence[float], weights: Optional[Vector] = None, bins: int = 10
) -> list[tuple[float, float, float]]:
    """(mean probability, share of positives, weight) for each bin of equal width that holds a row.

    >>> calibration_curve([0, 1, 1], [0.25, 0.25, 1.0], bins=2)
    [(0.25, 0.5, 2.0), (1.0, 1.0, 1.0)]
    """
    members: list[list[tuple[float, int, float]]] = [[] for _ in range(bins)]
    for row in zip(probabilities, labels, weights or [1.0] * len(labels)):
        members[min(int(row[0] * bins), bins - 1)].append(row)
    curve = []
    for rows in filter(None, members):
        predicted, observed, counts = zip(*rows)
        total = sum(counts)
        curve.append((dot(counts, predicted) / total, dot(counts, observed) / total, total))
    return curve
