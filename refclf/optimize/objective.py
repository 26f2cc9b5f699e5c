"""What an optimiser knows of a smooth problem, and what it carries between steps.

θ  the unknowns      J  the objective      g  its gradient      H  its Hessian
"""

from typing import Callable, NamedTuple, Optional

from ..numerics.cholesky import Cholesky
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector


class Point(NamedTuple):
    theta: Vector
    value: float
    gradient: Vector


class State(NamedTuple):
    point: Point
    optimality: float  # how far from the minimum, free of units; 0 at the minimum
    direction: Vector  # where the next step will go
    length: float  # how far along the direction it will try first
    curvature: Matrix  # what the method knows of H


class Objective(NamedTuple):
    value: Callable[[Vector], float]
    gradient: Callable[[Vector], Vector]
    hessian: Callable[[Vector], Matrix]  # only Newton's method calls it
    floor: float = 1.0  # progress is measured against floor + |J|; 0 suits a J > 0
    # Two safeguards for Newton's method: whether J stays near its quadratic model over
    # the next step, and a slower way to factor H that keeps more digits.
    is_quadratic: Optional[Callable[[State], bool]] = None
    accurate_factor: Optional[Callable[[Vector], Cholesky]] = None


def evaluate(objective: Objective, theta: Vector) -> Point:
    """The value and the gradient at θ."""
    return Point(theta, objective.value(theta), objective.gradient(theta))


def size_of(objective: Objective, point: Point) -> float:
    """What a change in J is measured against. It is never 0."""
    return max(objective.floor + abs(point.value), 1e-300)


def relative_gradient(objective: Objective, point: Point) -> float:
    """max |gⱼ| as a share of J's size: what a unit change in one unknown would gain.

    This is evidence of a minimum only if a unit of each unknown is worth about the
    same, which is why every estimator conditions its columns first.
    """
    return max(map(abs, point.gradient)) / size_of(objective, point)
