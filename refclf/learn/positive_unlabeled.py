"""Learning when only some positives are labelled (Elkan and Noto, 2008).

    t  the truth, never seen      y  the label: 1 for a known positive, 0 for every other row

Only true positives are labelled, each with the same probability α whatever its x. So p(t=1 | x, y=1) = 1, and

    p(y=1 | x) = α p(t=1 | x).

Fit h(x) ≈ p(y=1 | x) in the usual way, and divide by α.
"""

import math
from typing import NamedTuple, Optional

from ..numerics.cholesky import cholesky, solve
from ..numerics.matrices import times
from ..numerics.sigmoid import logit, sigmoid, sigmoid_derivative
from ..numerics.vectors import Vector, add, dot, multiply
from . import logistic


class LabelFrequency(NamedTuple):
    alpha: float
    std_error: Optional[float]  # None from a single row
    labelled: int  # the rows that it was estimated from


class Scored(NamedTuple):
    scores: Vector  # z, where h = g(z)
    labels: list[int]
    weights: Vector  # a row of weight k counts as k rows


def label_frequency(predictions: Vector, labels: list[int], weights: Vector) -> LabelFrequency:
    """Estimate α as the mean of h(x) over the labelled rows, among rows that h was not fitted to.

    A labelled row is a true positive. If p(t=1 | x) is always 0 or 1, it is 1 there, and then h(x) = α.
    Where the classes overlap, or h fits badly, this comes out too small.

    The standard error is that of a mean, with h held fixed. `full_std_error` adds the error of h itself.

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


def full_std_error(training: Scored, held: Scored, cross_fitted: bool) -> float:
    """The standard error of α by the delta method: the root of the sum of every row's squared influence.

    A held-out row moves α through the mean, and a training row through h. A cross-fitted row does both.
    """
    labelled = dot(held.weights, [float(y) for y in held.labels])
    shares = [weight * y / labelled for weight, y in zip(held.weights, held.labels)]
    alpha = dot(shares, list(map(sigmoid, held.scores)))
    through_mean = [y * (sigmoid(z) - alpha) / labelled for z, y in zip(held.scores, held.labels)]
    slopes = multiply(shares, list(map(sigmoid_derivative, held.scores)))
    through_fit = fit_influences(training, [sum(slopes), dot(slopes, held.scores)])
    if cross_fitted:
        influences, weights = add(through_fit, through_mean), training.weights
    else:
        influences, weights = through_fit + through_mean, training.weights + held.weights
    return math.sqrt(dot(weights, multiply(influences, influences)))


def fit_influences(training: Scored, gradient: Vector) -> Vector:
    """How far each row moves α by moving the fit: (y − h) x·H⁻¹∇α, given the gradient ∇α by (a, b).

    α depends mostly on the level and the steepness of h. So treat any model, even under a kernel, as the
    logistic regression g(a + bz) on its own score, with x = (1, z) and its optimum at (a, b) = (0, 1).
    """
    rows = [[1.0, z] for z in training.scores]
    residuals = [-logistic.error(z, y) for z, y in zip(training.scores, training.labels)]
    # A penalty ½λb² has slope λ at b = 1, and that balances the slope of the log likelihood.
    penalty = max(0.0, dot(multiply(training.weights, residuals), training.scores))
    problem = logistic.Problem(rows, training.labels, training.weights, [0.0, penalty])
    direction = solve(cholesky(logistic.hessian([0.0, 1.0], problem)), gradient)
    return multiply(residuals, times(rows, direction))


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
