"""How far to go along a downhill direction d.

A length t is accepted if it meets the strong Wolfe conditions:

    enough decrease   J(θ + t d) ≤ J(θ) + MIN_DECREASE × t × (the slope at θ)
    flat enough       |the slope at θ + t d| ≤ flatness × |the slope at θ|
"""

import math
from typing import Optional

from ..numerics.vectors import add_scaled, dot
from .objective import Objective, Point, State, evaluate, size_of

MIN_DECREASE = 1e-4
LOOSE = 0.9  # flatness for methods whose direction already has the right length
TIGHT = 0.1  # flatness for methods that rely on reaching the bottom of the line
MAX_TRIALS = 100

# Near the minimum J falls by less than its rounding error, and only the slope is sure.
NOISE = 1e-12


def line_search(
    objective: Objective, state: State, flatness: float
) -> Optional[tuple[Point, float]]:
    """The accepted point and its length, or None if there is none.

    Double the length until it is too long, then bisect between too short and too long.
    """
    start = state.point
    first_slope = dot(start.gradient, state.direction)
    if not first_slope < 0.0:
        return None
    ceiling = start.value + NOISE * size_of(objective, start)
    too_short, too_long, length = 0.0, math.inf, state.length
    for _ in range(MAX_TRIALS):
        point = evaluate(objective, add_scaled(start.theta, length, state.direction))
        slope = dot(point.gradient, state.direction)
        fell = point.value <= ceiling + MIN_DECREASE * length * first_slope
        if fell and abs(slope) <= -flatness * first_slope:
            return point, length
        if fell and slope < 0.0:
            too_short = length
        else:
            too_long = length
        length = 2.0 * length if too_long == math.inf else (too_short + too_long) / 2
    return None
