"""Truncated Newton: Newton's method for a Hessian that costs too much to form.

The step solves HΔ = −g. Conjugate gradients solve that from products Hv alone, and can
stop early: far from the minimum a rough step is as good as an exact one. They need few
products if they have a preconditioner, a matrix M that is near H and easy to invert.
"""

import math
from typing import Callable, NamedTuple, Optional

from ..numerics.vectors import Vector, add_scaled, dot, norm, scale
from .line_search import LOOSE, line_search
from .minimize import TOLERANCE, Method
from .objective import Objective, Point, State, relative_gradient, size_of

MAX_STEPS = 100
MAX_PRODUCTS = 500
MAX_GROWTH = 5.0  # the first step tried is at most this many times as long as θ
ROUGHEST = 0.1  # the largest share of rᵀM⁻¹r that a step may leave
LAST_STEP = 2e-6  # a decrement from which one exact step reaches the tolerance
FINEST = (TOLERANCE / 10) ** 2  # as a share of J, an rᵀM⁻¹r that is not worth reducing


class Curvature(NamedTuple):
    times: Callable[[Vector], Vector]  # Hv
    precondition: Callable[[Vector], Vector]  # M⁻¹v
    max_products: int = MAX_PRODUCTS  # for one step


def method(curvature_at: Callable[[Vector], Curvature], enough: float) -> Method:
    """It never has the exact decrement, so its evidence is the gradient.

    No direction is worked out once that is `enough`.
    """

    def start(objective: Objective, point: Point) -> State:
        optimality, size = (
            relative_gradient(objective, point),
            size_of(objective, point),
        )
        if optimality <= enough:
            return State(point, optimality, scale(0.0, point.gradient), 1.0, [])
        direction = newton_direction(curvature_at(point.theta), point.gradient, size)
        # Where J is nearly flat the step can be absurdly long, so try a part first.
        reach = MAX_GROWTH * max(1.0, norm(point.theta))
        return State(
            point, optimality, direction, reach / max(reach, norm(direction)), []
        )

    def step(objective: Objective, state: State) -> Optional[State]:
        found = line_search(objective, state, LOOSE)
        return None if found is None else start(objective, found[0])

    return Method(start, step, MAX_STEPS)


def newton_direction(curvature: Curvature, gradient: Vector, size: float) -> Vector:
    """Solve HΔ = −g, the more exactly the nearer the minimum is. `size` is that of J.

    >>> curvature = Curvature(lambda v: [2.0 * v[0], 8.0 * v[1]], precondition=list)
    >>> [round(x, 9) for x in newton_direction(curvature, [2.0, 2.0], 1e6)]
    [-1.0, -0.25]
    """
    delta, residual = [0.0] * len(gradient), scale(-1.0, gradient)  # r = −g − HΔ
    direction = curvature.precondition(residual)
    error = dot(residual, direction)  # rᵀM⁻¹r
    optimality = math.sqrt(abs(error) / size)
    target = FINEST * size if optimality < 3 * LAST_STEP else optimality * error
    target = min(target, ROUGHEST * error)
    for _ in range(curvature.max_products):
        product = curvature.times(direction)
        bend = dot(direction, product)
        if not bend > 0.0:  # J is flat this way, to rounding
            return delta if any(delta) else direction
        delta = add_scaled(delta, error / bend, direction)
        residual = add_scaled(residual, -error / bend, product)
        guess = curvature.precondition(residual)
        previous, error = error, dot(residual, guess)
        if not error > target:
            break
        direction = add_scaled(guess, error / previous, direction)
    return delta
