"""Damped Newton: head for the minimum of the quadratic model of J, Δ = −H⁻¹g away.

The full step can overshoot far from the minimum, so a line search may shorten it. Near
the minimum it is always taken, and each step doubles the number of correct digits.

The model predicts that J can still fall by λ² / 2, where λ² = gᵀH⁻¹g. Here λ is the
Newton decrement, not a penalty. It is the same in any units, and λ / √J is the evidence
of convergence. Near an outlier the model can be wrong: the outlier's huge curvature
makes λ tiny, and then fades within one step. So the objective can add a check of its
own, `is_quadratic`.
"""

import math
from typing import Optional

from ..numerics.cholesky import (
    Cholesky,
    cholesky,
    dependent_columns,
    is_accurate,
    solve,
    solve_lower,
)
from ..numerics.matrices import Matrix, add_diagonal
from ..numerics.vectors import norm, scale
from .line_search import LOOSE, line_search
from .objective import Objective, Point, State, size_of

NEARLY_CONVERGED = 1e-6  # a smaller λ / √J counts only if J is nearly quadratic
DIAGONAL_BOOSTS = (1e-12, 1e-9, 1e-6, 1e-3, 1.0, 1e1, 1e3, 1e6, 1e12)


def start(objective: Objective, point: Point) -> State:
    """The Newton direction and the decrement at a point."""
    hessian = objective.hessian(point.theta)
    factor = positive_factor(hessian)  # H = LLᵀ
    if objective.accurate_factor and not is_accurate(factor, hessian):
        factor = objective.accurate_factor(point.theta)
    direction = scale(-1.0, solve(factor, point.gradient))  # Δ = −H⁻¹g
    decrement = norm(solve_lower(factor, point.gradient))  # λ = ‖L⁻¹g‖
    if dependent_columns(factor):
        decrement = math.inf
    optimality = decrement / math.sqrt(size_of(objective, point))
    state = State(point, optimality, direction, 1.0, hessian)
    check = objective.is_quadratic
    if optimality < NEARLY_CONVERGED and check is not None and not check(state):
        return state._replace(optimality=NEARLY_CONVERGED)
    return state


def step(objective: Objective, state: State) -> Optional[State]:
    """Take the Newton step, or as much of it as the line search accepts."""
    found = line_search(objective, state, LOOSE)
    return None if found is None else start(objective, found[0])


def positive_factor(hessian: Matrix) -> Cholesky:
    """Factor H, raising its diagonal if need be, so that Δ is sure to lead downhill."""
    factor = cholesky(hessian)
    diagonal = [abs(row[j]) or 1.0 for j, row in enumerate(hessian)]
    for boost in DIAGONAL_BOOSTS:
        if not dependent_columns(factor):
            break
        factor = cholesky(add_diagonal(hessian, scale(boost, diagonal)))
    return factor
