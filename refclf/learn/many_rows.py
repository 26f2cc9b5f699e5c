"""Shortcuts for large tables. They change the time that a fit takes, and not its answer."""

import math
from functools import lru_cache
from typing import Optional

from ..numerics.cholesky import solve
from ..numerics.matrices import (
    Matrix,
    add_diagonal,
    blocked_outer_sum,
    blocked_sum,
    column_blocks,
    identity,
    times,
)
from ..numerics.vectors import Vector, dot, multiply, scale, subtract
from ..optimize.bfgs import bfgs_step
from ..optimize.driver import run
from ..optimize.minimize import METHODS, TOLERANCE, Watch, minimize
from ..optimize.newton import positive_factor
from ..optimize.objective import Objective, State, evaluate, relative_gradient
from .hyperplane import to_signs
from .logistic import Problem

MANY = 1000  # rows
STRIDE = 11  # a prime, so that a table in a repeating order is still sampled fairly
MAX_STEPS = 25
ROWS_PER_UNKNOWN = 20  # a smaller sample's optimum is too far from the table's to help


def logistic_objective(problem: Problem) -> Objective:
    """`logistic.objective`, with the work that its three functions share done once.

    In terms of a row's margin m = ±θ·x and e = exp(−|m|), its loss is log(1 + e) + max(0, −m), the
    probability of the wrong label is e / (1 + e) or 1 / (1 + e), and g′ is e / (1 + e)².
    """
    rows, labels, weights, penalties = problem
    blocks, signs = list(column_blocks(rows)), to_signs(labels)
    pulls = multiply(weights, signs)

    @lru_cache(maxsize=1)
    def margins_and_odds(*theta: float) -> tuple[Vector, Vector]:
        margins = multiply(signs, times(rows, list(theta)))
        return margins, [math.exp(-abs(m)) for m in margins]

    def value(theta: Vector) -> float:
        losses = [math.log1p(e) - (m if m < 0.0 else 0.0) for m, e in zip(*margins_and_odds(*theta))]
        return dot(weights, losses) + dot(multiply(penalties, theta), theta) / 2

    def gradient(theta: Vector) -> Vector:
        wrong = [(e if m > 0.0 else 1.0) / (1.0 + e) for m, e in zip(*margins_and_odds(*theta))]
        return subtract(multiply(penalties, theta), blocked_sum(blocks, multiply(pulls, wrong)))

    def hessian(theta: Vector) -> Matrix:
        variances = [e / ((1.0 + e) * (1.0 + e)) for e in margins_and_odds(*theta)[1]]
        return add_diagonal(blocked_outer_sum(blocks, multiply(weights, variances)), penalties)

    return Objective(value, gradient, hessian, floor=0.0)


def thinned(problem: Problem) -> Optional[Problem]:
    """A sample of the rows, weighted to stand for them all; None if it would be too small or lack a class."""
    labels = problem.labels[::STRIDE]
    unknowns = max(problem.labels) * len(problem.penalties)
    if len(labels) < max(MANY / 2, ROWS_PER_UNKNOWN * unknowns) or len(set(labels)) <= max(problem.labels):
        return None
    return Problem(
        problem.rows[::STRIDE], labels, scale(STRIDE, problem.weights[::STRIDE]), problem.penalties
    )


def head_start(whole: Objective, sample: Objective, theta: Vector, watch: Watch) -> tuple[Vector, int]:
    """A θ at or near the whole table's optimum, and the number of steps on the whole table that led to it.

    The Hessian is most of the cost of a Newton step, and the sample's is nearly the table's. So solve the
    sample, and go on from there by BFGS, which corrects that Hessian from gradients alone.
    """
    rough, _ = minimize(sample, theta, METHODS["newton"])
    point = evaluate(whole, rough.point.theta)
    if not point.value < 2.0 * rough.point.value:
        return theta, 0  # the sample has missed something that matters
    factor = positive_factor(rough.curvature)
    inverse = [solve(factor, unit) for unit in identity(len(theta))]
    first = State(
        point, relative_gradient(whole, point), scale(-1.0, times(inverse, point.gradient)), 1.0, inverse
    )

    def finished(state: State) -> bool:
        """By BFGS's estimate of the Newton decrement, with room for its error."""
        return -dot(state.point.gradient, state.direction) < (TOLERANCE / 3) ** 2 * state.point.value

    last, steps = run(first, lambda state: bfgs_step(whole, state), finished, MAX_STEPS, watch)
    return last.point.theta, steps
