"""Put a column on a common scale: x becomes (x − centre) / spread.

Penalties and kernels compare one column with another, so their answers depend on the units. Scaling removes
the units. A column of only 0 and 1 has none, and is left as it is.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..numerics.vectors import Vector, dot, multiply, norm, scale


class Scaling(NamedTuple):
    centre: float
    spread: float


UNSCALED = Scaling(0.0, 1.0)


def standard_scaling(column: Sequence[float], weights: Vector) -> Scaling:
    """The mean and the population standard deviation, where a row of weight k counts k times.

    >>> [round(x, 9) for x in standard_scaling([2.0, 6.0], [1.0, 1.0])]
    [4.0, 2.0]
    """
    if is_indicator(column):
        return UNSCALED
    if min(column) == max(column):
        return Scaling(column[0], 1.0)
    shares = scale(1.0 / sum(weights), weights)
    mean = dot(shares, column)
    deviation = norm(multiply(list(map(math.sqrt, shares)), [x - mean for x in column]))
    return Scaling(mean, deviation or 1.0)


def range_scaling(column: Sequence[float]) -> Scaling:
    """Send the smallest value to −1 and the largest to 1.

    >>> range_scaling([2.0, 3.0, 10.0])
    Scaling(centre=6.0, spread=4.0)
    """
    if is_indicator(column):
        return UNSCALED
    low, high = min(column), max(column)
    return Scaling(low / 2 + high / 2, (high / 2 - low / 2) or 1.0)


def is_indicator(column: Sequence[float]) -> bool:
    """Whether the column holds only 0 and 1."""
    return all(x == 0.0 or x == 1.0 for x in column)


def rescale(column: Sequence[float], scaling: Scaling) -> Vector:
    """(x − centre) / spread, for every x in the column."""
    centre, spread = scaling
    return [(x - centre) / spread for x in column]


def unscale(theta: Vector, scalings: list[Scaling]) -> Vector:
    """Rewrite an intercept and weights for scaled columns so that they give the same scores on raw ones.

    b + Σ w (x − centre) / spread  =  (b − Σ centre w / spread) + Σ (w / spread) x

    >>> unscale([1.0, 6.0], [Scaling(4.0, 2.0)])
    [-11.0, 3.0]
    """
    weights = [w / scaling.spread for w, scaling in zip(theta[1:], scalings)]
    return [theta[0] - dot(weights, [scaling.centre for scaling in scalings]), *weights]
