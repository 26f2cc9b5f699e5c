"""Judge a classifier at every threshold at once. Labels are 0 or 1.

A row is predicted positive if its score is above a cut. Of the rows above it, TP are
positive and FP are negative, out of P positives and N negatives in all:

    recall = TP / P      precision = TP / (TP + FP)      false positive rate = FP / N

Lowering the cut catches more positives and raises more false alarms. One sort gives the
counts at every cut, and the curves read only those, so they depend on nothing but the
order of the scores. The Brier score and the calibration curve judge the probabilities
themselves. Throughout, a row of weight k counts k times.
"""

from collections.abc import Sequence
from itertools import takewhile
from operator import itemgetter
from typing import NamedTuple, Optional

from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, dot

Point = tuple[float, float]


class Tally(NamedTuple):
    """The rows that have this score or a higher one."""

    score: float
    true_positives: float
    false_positives: float


def sweep(
    labels: Sequence[int], scores: Sequence[float], weights: Sequence[float]
) -> list[Tally]:
    """A tally for each distinct score, from the highest down. The last has P and N.

    >>> [tuple(tally) for tally in sweep([0, 1, 1], [0.2, 0.2, 0.9], [1.0, 1.0, 1.0])]
    [(0.9, 1.0, 0.0), (0.2, 2.0, 1.0)]
    """
    rows = sorted(zip(scores, labels, weights), key=itemgetter(0), reverse=True)
    passed, tallies = [0.0, 0.0], list[Tally]()
    for score, label, weight in rows:
        passed[label] += weight
        if tallies and tallies[-1].score == score:
            tallies.pop()  # no cut can part rows of equal score
        tallies.append(Tally(score, passed[1], passed[0]))
    return tallies


def tally_above(tallies: list[Tally], cut: float) -> Tally:
    """The rows whose score is above the cut."""
    above = list(takewhile(lambda tally: tally.score > cut, tallies))
    return above[-1] if above else Tally(cut, 0.0, 0.0)


def roc_curve(tallies: list[Tally]) -> list[Point]:
    """(false positive rate, recall) as the cut falls; empty unless both classes occur.

    >>> roc_curve([Tally(0.9, 1.0, 0.0), Tally(0.2, 2.0, 1.0)])
    [(0.0, 0.0), (0.0, 0.5), (1.0, 1.0)]
    """
    _, positives, negatives = tallies[-1]
    if not (positives and negatives):
        return []
    return [(0.0, 0.0)] + [(fp / negatives, tp / positives) for _, tp, fp in tallies]


def auc(tallies: list[Tally]) -> Optional[float]:
    """The area under the ROC curve.

    It is the chance that a positive row outscores a negative one, with ties at half.
    """
    points = roc_curve(tallies)
    segments = zip(points, points[1:])
    trapezia = [(x2 - x1) * (y1 + y2) / 2 for (x1, y1), (x2, y2) in segments]
    return sum(trapezia) if points else None


def precision_recall_curve(tallies: list[Tally]) -> list[Point]:
    """(recall, precision) as the cut falls; empty if no row is positive."""
    positives = tallies[-1].true_positives
    if not positives:
        return []
    return [(tp / positives, tp / (tp + fp)) for _, tp, fp in tallies if tp + fp]


def average_precision(tallies: list[Tally]) -> Optional[float]:
    """Σ (rise in recall) × precision: the mean precision at which positives are caught.

    It is a sum of steps, because no cut reaches the straight line between two points.
    Guessing scores P / (P + N), so it tells more than the AUC when positives are rare.

    >>> average_precision([Tally(0.9, 1.0, 0.0), Tally(0.2, 2.0, 2.0)])
    0.75
    """
    points = precision_recall_curve(tallies)
    area, before = 0.0, 0.0
    for recall, precision in points:
        area += (recall - before) * precision
        before = recall
    return area if points else None


def brier_score(labels: Sequence[int], probabilities: Matrix, weights: Vector) -> float:
    """The mean of Σₖ (pₖ − [y = k])², over rows with a probability for each class k.

    Of two classes only the positive one counts, since the other's error is the same.

    >>> brier_score([1, 0], [[0.25, 0.75], [0.25, 0.75]], [1.0, 1.0])
    0.3125
    """
    classes, whole, score = len(probabilities[0]), sum(weights), 0.0
    for k in range(1 if classes == 2 else 0, classes):
        errors = [(p[k] - float(y == k)) ** 2 for p, y in zip(probabilities, labels)]
        score += dot(weights, errors) / whole
    return score


def calibration_curve(
    labels: Sequence[int], probabilities: Vector, weights: Vector, bins: int
) -> list[tuple[float, float, float]]:
    """(mean probability, share of positives, weight) for each equal bin that has a row.

    >>> calibration_curve([0, 1, 1], [0.25, 0.25, 1.0], [1.0, 1.0, 1.0], bins=2)
    [(0.25, 0.5, 2.0), (1.0, 1.0, 1.0)]
    """
    members: list[list[tuple[float, int, float]]] = [[] for _ in range(bins)]
    for row in zip(probabilities, labels, weights):
        members[min(int(row[0] * bins), bins - 1)].append(row)
    curve = []
    for rows in filter(None, members):
        predicted, observed, counts = zip(*rows)
        total = sum(counts)
        mean, share = dot(counts, predicted) / total, dot(counts, observed) / total
        curve.append((mean, share, total))
    return curve
