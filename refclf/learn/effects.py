"""Average marginal effects: what a column does to a probability, and how surely.

A coefficient moves the log odds. How far that moves the probability differs from row
to row, so an effect is an average over the rows, each by its share s of the weight:

    of a number v    Σ s ∂pₖ/∂v
    of a level       Σ s pₖ with every row at that level − the same at the reference

An effect is a function f(θ), and is nearly linear near the estimate. So its variance is
∇fᵀ C ∇f, where C is the covariance of θ. That is the delta method.

The notation is that of `softmax`. With two classes, θ is that of `logistic`.
"""

import math
from functools import reduce
from typing import NamedTuple

from ..numerics.design import Design
from ..numerics.matrices import Matrix, times, transpose
from ..numerics.sigmoid import sigmoid, softmax
from ..numerics.vectors import Vector, add, dot, multiply, norm, scale, subtract
from .softmax import by_class


class Average(NamedTuple):
    value: float  # f(θ)
    gradient: Vector  # ∇f(θ)


def class_scores(theta: Vector, design: Design) -> Matrix:
    """Xθₖ, for each class after the reference."""
    return [design.times(theta_k) for theta_k in by_class(theta, design.width)[1:]]


def class_probabilities(theta: Vector, design: Design) -> Matrix:
    """For each class k, every row's pₖ."""
    z = class_scores(theta, design)
    if len(z) == 1:
        return [list(map(sigmoid, scale(-1.0, z[0]))), list(map(sigmoid, z[0]))]
    return transpose([softmax([0.0, *scores]) for scores in zip(*z)])


def sensitivities(p: Matrix, k: int) -> Matrix:
    """∂ log pₖ / ∂zₘ = [k = m] − pₘ, for each class m after the reference."""
    others = reduce(add, p[:k] + p[k + 1 :])  # 1 − pₖ, accurate even near pₖ = 1
    return [others if m == k else scale(-1.0, p[m]) for m in range(1, len(p))]


def average_probability(design: Design, p: Matrix, shares: Vector, k: int) -> Average:
    """f = Σ s pₖ, whose gradient in θₘ is Σ s pₖ([k = m] − pₘ) x."""
    weights, gradient = multiply(shares, p[k]), Vector()
    for sensitivity in sensitivities(p, k):
        gradient += design.weighted_sum(multiply(weights, sensitivity))
    return Average(dot(shares, p[k]), gradient)


def change(before: Average, after: Average) -> Average:
    """The effect of a level, from the average probabilities without it and with it."""
    gradient = subtract(after.gradient, before.gradient)
    return Average(after.value - before.value, gradient)


def log_slopes(theta: Vector, slopes: Design, p: Matrix) -> Matrix:
    """For each class k, every row's rₖ = ∂ log pₖ / ∂v = Σₘ ([k = m] − pₘ) θₘ·x′.

    `slopes` has a row x′ = ∂x/∂v for each row x: how each term moves with v.
    """
    moves = class_scores(theta, slopes)  # θₘ·x′ = ∂zₘ/∂v
    terms = [map(multiply, sensitivities(p, k), moves) for k in range(len(p))]
    return [reduce(add, by_m) for by_m in terms]


def average_slope(
    design: Design, slopes: Design, p: Matrix, r: Matrix, shares: Vector, k: int
) -> Average:
    """f = Σ s pₖrₖ. θₘ acts on it directly, and through the probabilities:

    ∂f/∂θₘ = Σ s pₖ (([k = m] − pₘ) x′ + (([k = m] − pₘ) rₖ − pₘrₘ) x)
    """
    weights, gradient = multiply(shares, p[k]), Vector()
    for m, sensitivity in enumerate(sensitivities(p, k), 1):
        direct = slopes.weighted_sum(multiply(weights, sensitivity))
        through_p = subtract(multiply(sensitivity, r[k]), multiply(p[m], r[m]))
        gradient += add(direct, design.weighted_sum(multiply(weights, through_p)))
    return Average(dot(weights, r[k]), gradient)


def term_slope(v: float, a: float, b: float) -> float:
    """The slope of vᵃ(log v)ᵇ, the form of any product of powers, roots and logs of v.

    >>> term_slope(3.0, 2.0, 0.0), term_slope(4.0, 0.5, 0.0), term_slope(4.0, 0.0, 1.0)
    (6.0, 0.25, 0.25)
    >>> term_slope(0.0, 0.5, 0.0)  # the square root has none at 0
    nan
    """
    try:
        if not b:
            return a * math.pow(v, a - 1.0) if a else 0.0
        log = math.log(v)
        return math.pow(v, a - 1.0) * math.pow(log, b - 1.0) * (a * log + b)
    except (ValueError, OverflowError):
        return math.nan


def delta_error(gradient: Vector, root_columns: Matrix) -> float:
    """With C = RRᵀ, √(∇fᵀ C ∇f) is the length of Rᵀ∇f, in which no squares cancel.

    >>> delta_error([1.0, 1.0], [[3.0, 0.0], [0.0, 4.0]])
    5.0
    """
    return norm(times(root_columns, gradient))
