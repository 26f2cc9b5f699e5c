"""Damped Newton: head for the minimum of the quadratic that matches J at θ, which is Δ = −H⁻¹g away.

The full step can overshoot far from the minimum, so a line search may shorten it. Near the minimum it is
always taken, and each step doubles the number of correct digits.

The quadratic predicts that J can still fall by λ² / 2, where λ² = gᵀH⁻¹g. The Newton decrement λ is the
same in any units, and λ / √J is the evidence of convergence. It can mislead where H changes within one
step: a far outlier's huge curvature makes λ tiny, and then fades and lets J fall much further.
"""

import math
from typing import Optional

from ..numerics.cholesky import Cholesky, cholesky, dependent_columns, is_accurate, solve, solve_lower
from ..numerics.matrices import Matrix, add_diagonal
from ..numerics.vectors import norm, scale
from .line_search import LOOSE, line_search
from .objective import Objective, Point, State, size_of

NEAR = 1e-6  # a smaller λ / √J is believed only if the objective trusts the quadratic
BOOSTS = (1e-12, 1e-9, 1e-6, 1e-3, 1.0, 1e1, 1e3, 1e6, 1e12)


def start(objective: Objective, point: Point) -> State:
    """The Newton direction and the decrement at a point."""
    hessian = objective.hessian(point.theta)
    factor = positive_factor(hessian)
    if objective.factor is not None and not is_accurate(factor, hessian):
        factor = objective.factor(point.theta)
    direction = scale(-1.0, solve(factor, point.gradient))
    decrement = math.inf if dependent_columns(factor) else norm(solve_lower(factor, point.gradient))
    state = State(point, decrement / math.sqrt(size_of(objective, point)), direction, 1.0, hessian)
    if state.optimality < NEAR and objective.trusts is not None and not objective.trusts(state):
        return State(point, NEAR, direction, 1.0, hessian)
    return state


def step(objective: Objective, state: State) -> Optional[State]:
    """Take the Newton step, or as much of it as the line search accepts."""
    found = line_search(objective, state, LOOSE)
    return None if found is None else start(objective, found[0])


def positive_factor(hessian: Matrix) -> Cholesky:
    """Factor H. If it is not positive definite, Δ may not lead downhill: raise its diagonal until it is."""
    factor = cholesky(hessian)
    diagonal = [abs(row[j]) or 1.0 for j, row in enumerate(hessian)]
    for boost in BOOSTS:
        if not dependent_columns(factor):
            break
        factor = cholesky(add_diagonal(hessian, scale(boost, diagonal)))
    return factor
