"""Softmax regression: logistic regression for K classes, labelled 0 to K − 1.

    θₖ  the weights of class k        pₖ = exp(θₖ·x) / Σ exp(θₘ·x)        c  a row's weight

    minimise  J = Σ c (log Σₖ exp(θₖ·x) − θ_y·x) + ½ Σₖ Σⱼ λⱼθₖⱼ²

Adding one vector to every θₖ changes no probability, so the Hessian in all K of them is singular. So the
unknowns are θ₁ … θ_{K−1}, end to end in one list, with θ₀ = 0. Of all the shifts, subtracting the mean θ̄
costs the least penalty, so the penalty is charged on θₖ − θ̄, and a penalised fit reports those.
"""

from ..numerics.cholesky import Cholesky
from ..numerics.matrices import (
    Matrix,
    add_diagonal,
    join_blocks,
    times,
    transpose,
    weighted_outer_sum,
    weighted_sum,
)
from ..numerics.orthogonal import weighted_factor
from ..numerics.sigmoid import log_sum_exp, softmax
from ..numerics.vectors import Vector, add, dot, multiply, scale, subtract
from ..optimize.objective import Objective
from .logistic import Problem


def by_class(theta: Vector, width: int) -> Matrix:
    """θ₀ … θ_{K−1}, one row each.

    >>> by_class([1.0, 2.0, 3.0, 4.0], 2)
    [[0.0, 0.0], [1.0, 2.0], [3.0, 4.0]]
    """
    return [[0.0] * width] + [theta[start : start + width] for start in range(0, len(theta), width)]


def centred(thetas: Matrix) -> Matrix:
    """θₖ − θ̄: the same probabilities, from weights that sum to zero over the classes."""
    mean = weighted_sum(thetas, [1.0 / len(thetas)] * len(thetas))
    return [subtract(theta, mean) for theta in thetas]


def loss(scores: Vector, label: int) -> float:
    """−log p_y = log Σ exp(zₖ − z_y)."""
    return log_sum_exp([z - scores[label] for z in scores])


def complement(p: Vector, k: int) -> float:
    """1 − pₖ. Near pₖ = 1 the subtraction would cancel, so the other classes are added up instead."""
    return 1.0 - p[k] if p[k] < 0.5 else sum(p[:k]) + sum(p[k + 1 :])


def errors_of(p: Vector, label: int) -> Vector:
    """pₖ − [y = k], for each class k."""
    return [*p[:label], -complement(p, label), *p[label + 1 :]]


def cost(theta: Vector, problem: Problem) -> float:
    """J(θ).

    >>> round(cost([0.0, 0.0], Problem([[1.0]], [2], [1.0], [0.0])), 4)  # log 3
    1.0986
    """
    thetas = by_class(theta, len(problem.penalties))
    losses = [loss(times(thetas, x), y) for x, y in zip(problem.rows, problem.labels)]
    penalty = sum([dot(multiply(problem.penalties, theta_k), theta_k) for theta_k in centred(thetas)])
    return dot(problem.weights, losses) + penalty / 2


def gradient(theta: Vector, problem: Problem) -> Vector:
    """∂J/∂θₖ = Σ c (pₖ − [y = k]) x + λ(θₖ − θ̄): the error times the row, as for two classes."""
    thetas = by_class(theta, len(problem.penalties))
    errors = []
    for x, y, weight in zip(problem.rows, problem.labels, problem.weights):
        errors.append(scale(weight, errors_of(softmax(times(thetas, x)), y)))
    result: Vector = []
    for errors_k, theta_k in zip(transpose(errors)[1:], centred(thetas)[1:]):
        result += add(weighted_sum(problem.rows, errors_k), multiply(problem.penalties, theta_k))
    return result


def hessian(theta: Vector, problem: Problem) -> Matrix:
    """∂²J/∂θₖ∂θₘ = Σ c pₖ([k = m] − pₘ) xxᵀ + ([k = m] − 1/K) diag(λ): a block for each pair of classes."""
    thetas = by_class(theta, len(problem.penalties))
    probabilities = [softmax(times(thetas, x)) for x in problem.rows]

    def block(k: int, m: int) -> Matrix:
        covariances = [p[k] * (complement(p, k) if k == m else -p[m]) for p in probabilities]
        penalties = scale((1.0 if k == m else 0.0) - 1.0 / len(thetas), problem.penalties)
        return add_diagonal(
            weighted_outer_sum(problem.rows, multiply(problem.weights, covariances)), penalties
        )

    return join_blocks([[block(k, m) for m in range(1, k + 1)] for k in range(1, len(thetas))])


def hessian_factor(theta: Vector, problem: Problem) -> Cholesky:
    """With no penalty, the Hessian is Σ c Σₖ pₖ ggᵀ, where g is the row's gradient if its label were k."""
    thetas = by_class(theta, len(problem.penalties))
    probabilities = [softmax(times(thetas, x)) for x in problem.rows]
    gradients = [
        [error * entry for error in errors_of(p, k)[1:] for entry in x]
        for x, p in zip(problem.rows, probabilities)
        for k in range(len(thetas))
    ]
    weights = [weight * p_k for weight, p in zip(problem.weights, probabilities) for p_k in p]
    return weighted_factor(gradients, weights)


def objective(problem: Problem) -> Objective:
    """The cost and its derivatives, as an optimiser wants them."""
    return Objective(
        lambda theta: cost(theta, problem),
        lambda theta: gradient(theta, problem),
        lambda theta: hessian(theta, problem),
        floor=0.0,
    )
