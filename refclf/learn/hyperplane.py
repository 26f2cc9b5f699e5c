"""Hyperplanes: the points x with w·x + b = 0. In two dimensions that is a line.

    w  the coefficients, at right angles to it      b  the bias, or intercept
    y  a row's side, −1 or +1                       w·x + b  the score of x

The decision boundary of every linear classifier is a hyperplane. They differ only in
how they choose it.
"""

from typing import NamedTuple

from ..numerics.design import Design
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, add_scaled, dot, multiply, norm


class Hyperplane(NamedTuple):
    weights: Vector  # w
    bias: float  # b


def score(plane: Hyperplane, x: Vector) -> float:
    """w·x + b: positive on the side that w points to."""
    return dot(plane.weights, x) + plane.bias


def signed_distance(plane: Hyperplane, x: Vector) -> float:
    """(w·x + b) / ‖w‖. A unit step along w raises the score by ‖w‖.

    >>> signed_distance(Hyperplane([3.0, 4.0], -5.0), [3.0, 4.0])
    4.0
    """
    return score(plane, x) / norm(plane.weights)


def project(plane: Hyperplane, x: Vector) -> Vector:
    """The nearest point of the hyperplane: from x, go back along w by the distance.

    >>> project(Hyperplane([0.0, 2.0], -2.0), [5.0, 4.0])
    [5.0, 1.0]
    """
    distance = signed_distance(plane, x)
    return add_scaled(x, -distance / norm(plane.weights), plane.weights)


def margin(plane: Hyperplane, rows: Matrix, signs: Vector) -> float:
    """The smallest y × distance. It is negative if a row is on the wrong side."""
    return min(y * signed_distance(plane, x) for x, y in zip(rows, signs))


def band(plane: Hyperplane) -> tuple[Hyperplane, Hyperplane]:
    """The hyperplanes w·x + b = −1 and +1. Each lies 1 / ‖w‖ from the middle."""
    w, b = plane
    return Hyperplane(w, b + 1.0), Hyperplane(w, b - 1.0)


def slope_and_intercept(a: float, b: float, c: float) -> tuple[float, float]:
    """The line Ax + By + C = 0 as y = mx + k. A vertical line has no such form.

    >>> slope_and_intercept(2.0, 4.0, -8.0)
    (-0.5, 2.0)
    """
    if b == 0.0:
        raise ValueError("A line with B = 0 is vertical and has no slope.")
    return -a / b, -c / b


def with_constant(rows: Matrix) -> Matrix:
    """Put a 1 before each row. Then w·x + b = θ·(1, x), with θ = (b, w)."""
    return [[1.0, *row] for row in rows]


def from_theta(theta: Vector) -> Hyperplane:
    """Split θ = (b, w)."""
    return Hyperplane(theta[1:], theta[0])


def to_signs(labels: list[int]) -> Vector:
    """Labels 0 and 1 as sides −1 and +1."""
    return [2.0 * label - 1.0 for label in labels]


def signed_design(design: Design, signs: Vector) -> Design:
    """From the rows (1, x) to a = y (1, x). A row is on its own side when θ·a > 0."""
    if not {*signs} <= {-1.0, 1.0}:
        raise ValueError("Each sign must be -1 or +1. See to_signs.")
    return design._replace(  # AᵀWA is as it was, since y² = 1
        times=lambda theta: multiply(signs, design.times(theta)),
        weighted_sum=lambda weights: design.weighted_sum(multiply(signs, weights)),
    )
