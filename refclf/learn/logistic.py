"""Logistic regression: the likelihood, the cost, its gradient and its Hessian.

x  one row, with a leading 1 for the intercept      θ  the weights
y  its label, 0 or 1                                g  the sigmoid
c  its weight: the row counts c times               λ  the penalty on each entry of θ

minimise  J(θ) = Σ c (log(1 + exp(θ·x)) − y θ·x) + ½ Σ λⱼθⱼ²
"""

import math
from typing import NamedTuple, Optional

from ..numerics.matrices import Matrix, add_diagonal, times, weighted_outer_sum, weighted_sum
from ..numerics.sigmoid import sigmoid, sigmoid_derivative, softplus
from ..numerics.vectors import Vector, add, dot, multiply
from ..optimize.objective import Objective


class Problem(NamedTuple):
    rows: Matrix
    labels: list[int]
    weights: Vector
    penalties: Vector


def make_problem(
    rows: Matrix, labels: list[int], weights: Optional[Vector] = None, l2: float = 0.0
) -> Problem:
    """Rows that have their leading 1, with the penalty l2 on every entry of θ but the intercept."""
    if weights is None:
        weights = [1.0] * len(rows)
    return Problem(rows, labels, weights, [0.0] + [l2] * (len(rows[0]) - 1))


def hypothesis(theta: Vector, row: Vector) -> float:
    """h(x) = g(θ·x): the probability that y = 1.

    >>> hypothesis([-2.0, 1.0], [1.0, 2.0])
    0.5
    """
    return sigmoid(dot(theta, row))


def loss(score: float, label: int) -> float:
    """−log h if y = 1, and −log(1 − h) if y = 0.

    It is taken from the score, since h itself rounds to 0 or 1 while the loss is still finite.

    >>> loss(-2000.0, 1)
    2000.0
    """
    return softplus(-score if label else score)


def error(score: float, label: int) -> float:
    """h − y, the derivative of the loss by the score. For y = 1 it is written −g(−z), which cannot cancel."""
    return -sigmoid(-score) if label else sigmoid(score)


def log_likelihood(theta: Vector, problem: Problem) -> float:
    """ℓ(θ) = Σ c (y log h + (1 − y) log(1 − h))."""
    return -dot(problem.weights, list(map(loss, times(problem.rows, theta), problem.labels)))


def likelihood(theta: Vector, problem: Problem) -> float:
    """L(θ) = Π (hʸ (1 − h)¹⁻ʸ)ᶜ: the probability of all the labels. It underflows, so fits use its log.

    >>> round(likelihood([0.0], make_problem([[1.0], [1.0]], [0, 1])), 9)
    0.25
    """
    return math.exp(log_likelihood(theta, problem))


def cost(theta: Vector, problem: Problem) -> float:
    """J(θ) = −ℓ(θ) + ½ Σ λⱼθⱼ²."""
    return -log_likelihood(theta, problem) + dot(multiply(problem.penalties, theta), theta) / 2


def gradient(theta: Vector, problem: Problem) -> Vector:
    """∇J(θ) = Σ c (h − y) x + λθ.

    The chain rule brings a factor g′ = g(1 − g), which cancels the denominator of the log's derivative.
    What remains is the error times the row.

    >>> gradient([0.0, 0.0], make_problem([[1.0, 2.0]], [1]))
    [-0.5, -1.0]
    """
    errors = list(map(error, times(problem.rows, theta), problem.labels))
    return add(
        weighted_sum(problem.rows, multiply(problem.weights, errors)), multiply(problem.penalties, theta)
    )


def hessian(theta: Vector, problem: Problem) -> Matrix:
    """∇²J(θ) = Σ c h(1 − h) xxᵀ + diag(λ). No term curves downwards, so J is convex.

    >>> hessian([0.0, 0.0], make_problem([[1.0, 2.0]], [1]))
    [[0.25, 0.5], [0.5, 1.0]]
    """
    variances = list(map(sigmoid_derivative, times(problem.rows, theta)))
    return add_diagonal(
        weighted_outer_sum(problem.rows, multiply(problem.weights, variances)), problem.penalties
    )


def objective(problem: Problem) -> Objective:
    """The cost and its derivatives, as an optimiser wants them."""
    return Objective(
        lambda theta: cost(theta, problem),
        lambda theta: gradient(theta, problem),
        lambda theta: hessian(theta, problem),
        floor=0.0,
    )


def signed_cost(theta: Vector, rows: Matrix, signs: Vector) -> float:
    """The compact form, for labels ±1. As 1 − g(z) = g(−z), both cases are P(y | x) = g(y θ·x), and

    J(θ) = Σ log(1 + exp(−y θ·x)).
    """
    return sum([softplus(-y * dot(theta, x)) for x, y in zip(rows, signs)])


def signed_gradient(theta: Vector, rows: Matrix, signs: Vector) -> Vector:
    """∇J(θ) = −Σ g(−y θ·x) y x, for labels ±1: each row pulls by the probability of its wrong label."""
    return weighted_sum(rows, [-y * sigmoid(-y * dot(theta, x)) for x, y in zip(rows, signs)])
