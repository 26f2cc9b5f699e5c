"""Vectors are lists of floats. No function here changes its arguments."""

import math
import operator
import sys
from collections.abc import Sequence
from typing import Any, Callable

Vector = list[float]

EPSILON = 2.0**-52  # the distance from 1 to the next float

# The dot product is the inner loop of every algorithm, so use the fastest form.
if sys.version_info >= (3, 12):
    dot = math.sumprod
else:

    def dot(u: Sequence[float], v: Sequence[float]) -> float:
        """u·v = Σ uᵢvᵢ."""
        if len(u) != len(v):
            raise ValueError("Inputs are not the same length")
        return float(sum(map(operator.mul, u, v)))


def add(u: Vector, v: Vector) -> Vector:
    """u + v.

    >>> add([1.0, 2.0], [3.0, 4.0])
    [4.0, 6.0]
    """
    return list(map(operator.add, u, v))


def subtract(u: Sequence[float], v: Sequence[float]) -> Vector:
    """u − v."""
    return list(map(operator.sub, u, v))


def multiply(u: Sequence[float], v: Sequence[float]) -> Vector:
    """The vector of products uᵢvᵢ."""
    return list(map(operator.mul, u, v))


def divide(u: Sequence[float], v: Sequence[float]) -> Vector:
    """The vector of quotients uᵢ / vᵢ."""
    return list(map(operator.truediv, u, v))


def scale(c: float, v: Sequence[float]) -> Vector:
    """c v."""
    return [c * x for x in v]


def add_scaled(u: Vector, c: float, v: Sequence[float]) -> Vector:
    """u + c v: from the point u, a step of length c in the direction v.

    >>> add_scaled([1.0, 1.0], 0.5, [2.0, -4.0])
    [2.0, -1.0]
    """
    return [x + c * y for x, y in zip(u, v)]


def norm(v: Sequence[float]) -> float:
    """‖v‖ = √(v·v), computed so that the squares neither overflow nor vanish.

    >>> norm([3.0, 4.0])
    5.0
    """
    return math.hypot(*v)


def argmax(v: Sequence[float]) -> int:
    """The position of the largest entry; the first, if several tie.

    >>> argmax([1.0, 3.0, 3.0])
    1
    """
    return v.index(max(v))


def gather(positions: Sequence[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """A function that picks out the entries at these positions, in one quick call."""
    if len(positions) > 1:
        return operator.itemgetter(*positions)
    return lambda v: [v[i] for i in positions]


def all_finite(v: Sequence[float]) -> bool:
    """Whether there is no NaN or infinity. A finite sum proves it in one quick pass."""
    return math.isfinite(sum(v)) or all(map(math.isfinite, v))
