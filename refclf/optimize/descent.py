"""Gradient descent: θ ← θ − t g. The gradient points uphill, so go the other way."""

import math
from typing import Optional

from ..numerics.vectors import add_scaled, norm, scale
from .line_search import TIGHT, line_search
from .objective import Objective, Point, State, evaluate, relative_gradient


def downhill(objective: Objective, point: Point, length: float) -> State:
    """The state that heads straight down the gradient."""
    direction = scale(-1.0, point.gradient)  # −g
    return State(point, relative_gradient(objective, point), direction, length, [])


def start(objective: Objective, point: Point) -> State:
    """With nothing known of the curvature, first try to move θ by a distance of 1."""
    return downhill(objective, point, 1.0 / (norm(point.gradient) or 1.0))


def fixed_step(objective: Objective, state: State, rate: float) -> Optional[State]:
    """One step at a fixed rate, which must be below 2 / (H's largest eigenvalue)."""
    theta = add_scaled(state.point.theta, -rate, state.point.gradient)  # θ − t g
    point = evaluate(objective, theta)
    return downhill(objective, point, rate) if math.isfinite(point.value) else None


def step(objective: Objective, state: State) -> Optional[State]:
    """One step whose length a line search finds, starting from the last length."""
    found = line_search(objective, state, TIGHT)
    if found is None:
        return None
    point, length = found
    return downhill(objective, point, length)
