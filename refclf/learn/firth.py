"""Firth's estimate (1993), for two classes: maximise ℓ(θ) + ½ log det I(θ).

I is the Fisher information, which is the Hessian of the unpenalised cost. It vanishes as θ runs off to
infinity, so this estimate is finite even on separated data. It also has less bias than maximum likelihood.
"""

import math

from ..numerics.cholesky import cholesky, dependent_columns, log_determinant, solve_lower
from ..numerics.matrices import weighted_sum
from ..numerics.sigmoid import sigmoid, sigmoid_derivative
from ..numerics.vectors import Vector, dot, subtract
from ..optimize.objective import Objective
from . import logistic
from .logistic import Problem


def cost(theta: Vector, problem: Problem) -> float:
    """−ℓ(θ) − ½ log det I(θ)."""
    factor = cholesky(logistic.hessian(theta, problem))
    if dependent_columns(factor):
        return math.inf
    return logistic.cost(theta, problem) - log_determinant(factor) / 2


def gradient(theta: Vector, problem: Problem) -> Vector:
    """The usual gradient, minus Σ leverage × (½ − h) x, where a row's leverage is c h(1 − h) xᵀI⁻¹x.

    It is as if each row had gained its leverage in weight, half with each label.
    """
    factor = cholesky(logistic.hessian(theta, problem))
    pulls = []
    for x, weight in zip(problem.rows, problem.weights):
        score, reduced = dot(theta, x), solve_lower(factor, x)
        leverage = weight * sigmoid_derivative(score) * dot(reduced, reduced)
        pulls.append(leverage * (0.5 - sigmoid(score)))
    return subtract(logistic.gradient(theta, problem), weighted_sum(problem.rows, pulls))


def objective(problem: Problem) -> Objective:
    """The information stands in for the Hessian: it leaves out only the curvature of the penalty."""
    return Objective(
        lambda theta: cost(theta, problem),
        lambda theta: gradient(theta, problem),
        lambda theta: logistic.hessian(theta, problem),
    )
