"""Learning when only some positives are labelled (Elkan and Noto, 2008).

    t  the truth, never seen      y  the label: 1 for a known positive, 0 for every other row

Only true positives are labelled, each with the same probability α whatever its x. So p(t=1 | x, y=1) = 1, and

    p(y=1 | x) = α p(t=1 | x).

Fit h(x) ≈ p(y=1 | x) in the usual way, and divide by α.
"""

import math
from typing import NamedTuple, Optional

from ..numerics.sigmoid import logit
from ..numerics.vectors import Vector, dot


class LabelFrequency(NamedTuple):
    alpha: float
    std_error: Optional[float]  # of the mean, with h held fixed; None from a single row
    labelled: int  # the rows that it was estimated from


def label_frequency(predictions: Vector, labels: list[int], weights: Vector) -> LabelFrequency:
    """Estimate α as the mean of h(x) over the labelled rows, among rows that h was not fitted to.

    A labelled row is a true positive. If p(t=1 | x) is always 0 or 1, it is 1 there, and then h(x) = α.
    Where the classes overlap, or h fits badly, this comes out too small.

    >>> label_frequency([0.25, 0.75, 0.01], [1, 1, 0], [1.0, 1.0, 1.0])
    LabelFrequency(alpha=0.5, std_error=0.25, labelled=2)
    """
    values = [h for h, y in zip(predictions, labels) if y == 1]
    weights = [weight for weight, y in zip(weights, labels) if y == 1]
    total, count = sum(weights), len(values)
    alpha = dot(weights, values) / total
    if count == 1:
        return LabelFrequency(alpha, None, count)
    deviations = [weight / total * (h - alpha) for h, weight in zip(values, weights)]
    return LabelFrequency(alpha, math.sqrt(dot(deviations, deviations) * count / (count - 1)), count)


def corrected_probability(h: float, alpha: float) -> float:
    """p(t=1 | x) = h(x) / α. A fitted h can exceed α where the true one cannot, so stop at 1.

    >>> corrected_probability(0.1, 0.4), corrected_probability(0.9, 0.4)
    (0.25, 1.0)
    """
    return min(h / alpha, 1.0)


def intercept_shift(alpha: float) -> float:
    """What to add to a logistic model's intercept, so that its boundary is where h(x) / α = ½.

    That is where θ·x = logit(α / 2), so the shift is log(2/α − 1).

    >>> round(intercept_shift(0.5), 6)  # log 3
    1.098612
    """
    return -logit(alpha / 2)
