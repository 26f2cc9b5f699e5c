"""Conjugate gradient: d ← −g + β d, where β = g·(g − g_old) / (g_old·g_old).

Gradient descent zigzags across a narrow valley, each step undoing part of the last.
Keeping a share of the old direction stops that: on a quadratic in n unknowns, n exact
line searches reach the minimum. This choice of β is Polak and Ribière's.
"""

from typing import Optional

from ..numerics.vectors import add_scaled, dot, norm, scale, subtract
from .descent import downhill
from .line_search import TIGHT, line_search
from .objective import Objective, State


def step(objective: Objective, state: State) -> Optional[State]:
    """Search along the direction, then mix it with the new gradient."""
    found = line_search(objective, state, TIGHT)
    if found is None:
        return None
    point, length = found
    old, new = state.point.gradient, point.gradient
    beta = dot(scale(1.0 / norm(old), new), subtract(new, old)) / norm(old)
    steepest = downhill(objective, point, length)
    direction = add_scaled(steepest.direction, beta, state.direction)  # −g + β d
    if beta <= 0.0 or dot(direction, new) >= 0.0:
        return steepest  # the old direction no longer helps, so start afresh
    return State(point, steepest.optimality, direction, length, [])
