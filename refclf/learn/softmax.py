"""Softmax regression: logistic regression for K classes, labelled 0 to K − 1.

    θₖ  the coefficients of class k       zₖ = θₖ·x, a row's score for class k
    c   a row's weight                    pₖ = exp(zₖ) / Σ exp(zₘ)

    minimise  J = −Σ c log p_y + ½ Σₖ Σⱼ λⱼθₖⱼ²

Adding one vector to every θₖ changes no probability, so θ₀ is fixed at 0. The unknowns
are θ₁ … θ_{K−1}, end to end in one list. Offsets follow that order, one for each row.
Of all such shifts, subtracting the mean θ̄ costs the least penalty. So the penalty is
charged on θₖ − θ̄, which treats the classes alike, and `centred` gives those.
"""

from typing import Optional

from ..numerics.cholesky import cholesky, dependent_columns, solve
from ..numerics.design import remembering
from ..numerics.matrices import (
    Matrix,
    add_diagonal,
    join_blocks,
    transpose,
    weighted_sum,
)
from ..numerics.sigmoid import log_sum_exp, softmax
from ..numerics.vectors import Vector, add, dot, multiply, scale, subtract
from ..optimize.objective import Objective
from .logistic import Problem


def by_class(theta: Vector, width: int) -> Matrix:
    """θ₀ … θ_{K−1}, one row each.

    >>> by_class([1.0, 2.0, 3.0, 4.0], 2)
    [[0.0, 0.0], [1.0, 2.0], [3.0, 4.0]]
    """
    starts = range(0, len(theta), width)
    return [[0.0] * width] + [theta[start : start + width] for start in starts]


def centred(thetas: Matrix) -> Matrix:
    """θₖ − θ̄: the same probabilities, from coefficients that sum to 0 over k."""
    mean = weighted_sum(thetas, [1.0 / len(thetas)] * len(thetas))
    return [subtract(theta, mean) for theta in thetas]


def scores(theta: Vector, problem: Problem) -> Matrix:
    """z₀ … z_{K−1} for each row."""
    design, z = problem.design, []
    for theta_k in by_class(theta, design.width)[1:]:
        z += design.times(theta_k)  # Xθₖ
    z = z if problem.offsets is None else add(z, problem.offsets)
    return transpose(by_class(z, design.height))


def probabilities(theta: Vector, problem: Problem) -> Matrix:
    """p₀ … p_{K−1} for each row."""
    return list(map(softmax, scores(theta, problem)))


def loss(scores: Vector, label: int) -> float:
    """−log p_y = log Σ exp(zₖ − z_y)."""
    return log_sum_exp([z - scores[label] for z in scores])


def complement(p: Vector, k: int) -> float:
    """1 − pₖ. Near pₖ = 1 the subtraction loses digits, so add up the other classes."""
    return 1.0 - p[k] if p[k] < 0.5 else sum(p[:k]) + sum(p[k + 1 :])


def errors_of(p: Vector, label: int) -> Vector:
    """pₖ − [y = k] for each class k, where [y = k] is 1 if y = k, and else 0."""
    return [*p[:label], -complement(p, label), *p[label + 1 :]]


def cost(theta: Vector, problem: Problem) -> float:
    """J(θ) = Σ c × loss + ½ Σₖ λ(θₖ − θ̄)²."""
    losses = list(map(loss, scores(theta, problem), problem.labels))
    thetas = centred(by_class(theta, problem.design.width))
    penalty = sum([dot(multiply(problem.penalties, t), t) for t in thetas]) / 2
    return dot(problem.weights, losses) + penalty


def gradient(theta: Vector, problem: Problem) -> Vector:
    """∂J/∂θₖ = Σ c (pₖ − [y = k]) x + λ(θₖ − θ̄): again, the error times the row."""
    by_row = map(errors_of, probabilities(theta, problem), problem.labels)
    errors = transpose(list(by_row))
    thetas = centred(by_class(theta, problem.design.width))
    result: Vector = []
    for k in range(1, len(thetas)):
        total = problem.design.weighted_sum(multiply(problem.weights, errors[k]))
        result += add(total, multiply(problem.penalties, thetas[k]))  # + λ(θₖ − θ̄)
    return result


def hessian(theta: Vector, problem: Problem) -> Matrix:
    """∂²J/∂θₖ∂θₘ = Σ c pₖ([k = m] − pₘ) xxᵀ + ([k = m] − 1/K) diag(λ)."""
    by_row = probabilities(theta, problem)
    classes = len(by_row[0])

    def block(k: int, m: int) -> Matrix:
        terms = [p[k] * (complement(p, k) if k == m else -p[m]) for p in by_row]
        total = problem.design.weighted_outer_sum(multiply(problem.weights, terms))
        share = (1.0 if k == m else 0.0) - 1.0 / classes  # [k = m] − 1/K
        return add_diagonal(total, scale(share, problem.penalties))

    lower = [[block(k, m) for m in range(1, k + 1)] for k in range(1, classes)]
    return join_blocks(lower)


def train(problem: Problem, start: Optional[Vector] = None) -> Vector:
    """Newton's method. With an intercept alone, it finds the shares of the classes:

    >>> from refclf.learn.logistic import make_problem
    >>> theta = train(make_problem([[1.0]] * 4, [0, 1, 2, 2]))
    >>> [round(p, 6) for p in softmax([0.0, *theta])]
    [0.25, 0.25, 0.5]
    """
    theta = start or [0.0] * (max(problem.labels) * problem.design.width)
    for _ in range(25):
        slope, factor = gradient(theta, problem), cholesky(hessian(theta, problem))
        if dependent_columns(factor):  # H has no inverse
            break
        step = solve(factor, slope)  # H⁻¹ ∇J
        if dot(slope, step) < 1e-18 * cost(theta, problem):  # J can fall by half this
            return theta
        theta = subtract(theta, step)  # θ ← θ − H⁻¹ ∇J
    raise ArithmeticError("Newton's method found no single minimum.")


def objective(problem: Problem) -> Objective:
    """J and its derivatives, sharing their scores, for the solvers in `optimize`."""
    shared = problem._replace(design=remembering(problem.design, max(problem.labels)))
    return Objective(
        lambda theta: cost(theta, shared),
        lambda theta: gradient(theta, shared),
        lambda theta: hessian(theta, shared),
        floor=0.0,
    )
