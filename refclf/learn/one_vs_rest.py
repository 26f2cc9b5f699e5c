"""One-vs-rest: K classes from K classifiers for two. Each learns one class against all
the others, and the class whose classifier gives the largest score wins.
"""

from collections.abc import Sequence
from typing import Callable, TypeVar

Row = TypeVar("Row")
Model = TypeVar("Model")


def train(
    fit: Callable[[Sequence[Row], list[int]], Model],
    rows: Sequence[Row],
    labels: list[int],
) -> list[Model]:
    """One model for each class, where `fit` trains on any rows with labels 0 and 1.

    >>> from refclf.learn.hyperplane import score
    >>> from refclf.learn.least_squares import least_squares_classifier
    >>> from refclf.numerics.vectors import argmax
    >>> rows = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]
    >>> planes = train(least_squares_classifier, rows, [0, 1, 2])
    >>> argmax([score(plane, [0.1, 0.9]) for plane in planes])
    2
    """
    models = []
    for k in range(max(labels) + 1):
        sides = [1 if label == k else 0 for label in labels]  # class k is positive
        models.append(fit(rows, sides))
    return models
