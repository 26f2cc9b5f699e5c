"""One-vs-one: K classes from K(K − 1)/2 classifiers for two. Each learns from the rows
of one pair of classes, and the class with the most votes wins.
"""

from collections.abc import Sequence
from typing import Callable

from ..numerics.vectors import Vector
from .one_vs_rest import Model, Row


def class_pairs(classes: int) -> list[tuple[int, int]]:
    """Every pair (negative, positive), with the later class positive.

    >>> class_pairs(3)
    [(0, 1), (0, 2), (1, 2)]
    """
    return [(k, m) for k in range(classes) for m in range(k + 1, classes)]


def train(
    fit: Callable[[Sequence[Row], list[int]], Model],
    rows: Sequence[Row],
    labels: list[int],
) -> list[Model]:
    """One model for each pair, where `fit` trains on any rows with labels 0 and 1.

    >>> from refclf.learn.hyperplane import score
    >>> from refclf.learn.least_squares import least_squares_classifier
    >>> planes = train(least_squares_classifier, [[0.0], [1.0], [2.0]], [0, 1, 2])
    >>> [round(votes) for votes in vote([score(plane, [1.2]) for plane in planes], 3)]
    [0, 2, 1]
    """
    models = []
    for negative, positive in class_pairs(max(labels) + 1):
        members = [i for i, label in enumerate(labels) if label in (negative, positive)]
        sides = [1 if labels[i] == positive else 0 for i in members]
        models.append(fit([rows[i] for i in members], sides))
    return models


def vote(decisions: Vector, classes: int) -> Vector:
    """Each class's score, from one decision for each pair. The largest score wins.

    Votes can tie, and giving a tie to the first class would make the winner depend on
    the classes' names. So each class also gets its summed decisions, squashed into
    (−⅓, ⅓), where they cannot outweigh a vote. A decision of 0 is half a vote each.

    >>> [round(score, 3) for score in vote([1.0, -1.0, 3.0], 3)]
    [1.0, 0.778, 1.222]
    """
    votes, sums = [0.0] * classes, [0.0] * classes
    for (negative, positive), decision in zip(class_pairs(classes), decisions):
        share = 1.0 if decision > 0.0 else 0.0 if decision < 0.0 else 0.5
        votes[positive] += share
        votes[negative] += 1.0 - share
        sums[positive] += decision
        sums[negative] -= decision
    return [v + s / (abs(s) + 1.0) / 3.0 for v, s in zip(votes, sums)]
