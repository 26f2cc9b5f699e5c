"""Firth's estimate (1993), for two classes: maximise ℓ(θ) + ½ log det I(θ).

I is the Fisher information, which is the Hessian of the unpenalised cost. It vanishes
as θ runs off to infinity, so this estimate is finite even on separated data. It also
has less bias than maximum likelihood.
"""

import math
from typing import Optional

from ..numerics.cholesky import (
    cholesky,
    dependent_columns,
    log_determinant,
    lower_inverse,
)
from ..numerics.design import remembering, remembering_outer_sum
from ..numerics.sigmoid import sigmoid, sigmoid_derivative
from ..numerics.vectors import Vector, dot, multiply, subtract
from ..optimize.minimize import METHODS, Watch, converged, minimize
from ..optimize.objective import Objective, State
from . import logistic
from .logistic import Problem


def cost(theta: Vector, problem: Problem) -> float:
    """−ℓ(θ) − ½ log det I(θ)."""
    factor = cholesky(logistic.hessian(theta, problem))  # I = LLᵀ
    if dependent_columns(factor):
        return math.inf
    return logistic.cost(theta, problem) - log_determinant(factor) / 2


def leverages(theta: Vector, problem: Problem) -> Vector:
    """c h(1 − h) xᵀI⁻¹x for each row: from 0 to 1, how far it decides its own score."""
    factor = cholesky(logistic.hessian(theta, problem))
    reduced = zip(*map(problem.design.times, lower_inverse(factor)))  # v = L⁻¹x, by row
    rows = zip(problem.weights, logistic.scores(theta, problem), reduced)
    return [c * sigmoid_derivative(z) * dot(v, v) for c, z, v in rows]


def gradient(theta: Vector, problem: Problem) -> Vector:
    """The usual gradient, minus Σ leverage × (½ − h) x.

    It is as if each row had gained its leverage in weight, half with each label.
    """
    pulls = [0.5 - sigmoid(z) for z in logistic.scores(theta, problem)]
    correction = problem.design.weighted_sum(multiply(leverages(theta, problem), pulls))
    return subtract(logistic.gradient(theta, problem), correction)


def objective(problem: Problem) -> Objective:
    """The cost and its gradient, with I standing in for the Hessian. They share I."""
    design = remembering_outer_sum(remembering(problem.design, 1))
    shared = problem._replace(design=design)
    return Objective(
        lambda theta: cost(theta, shared),
        lambda theta: gradient(theta, shared),
        lambda theta: logistic.hessian(theta, shared),
    )


def train(
    problem: Problem, start: Optional[Vector] = None, watch: Watch = None
) -> tuple[State, int]:
    """Newton's method on that objective. It gives its last state.

    Three labels are all 1. It is as if half a row were added to each class:

    >>> state, steps = train(logistic.make_problem([[1.0]] * 3, [1, 1, 1]))
    >>> round(sigmoid(state.point.theta[0]), 6)  # 3.5 / 4
    0.875
    """
    penalised, theta = objective(problem), start or [0.0] * problem.design.width
    state, steps = minimize(penalised, theta, METHODS["newton"], watch)
    if converged(state):
        return state, steps
    # On very few rows I is a poor stand-in for the Hessian. BFGS learns the true one.
    state, more = minimize(penalised, state.point.theta, METHODS["bfgs"], watch)
    return state, steps + more
