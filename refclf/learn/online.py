"""The online rule: learn from one row at a time, in proportion to the error on it.

    θ ← θ + η (y − h(θ·x)) x        y is 0 or 1, and η is the learning rate

With the sigmoid as h, it is stochastic gradient descent on the logistic cost. With the
step function as h, it is the perceptron.
"""

from typing import Callable

from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, add_scaled, dot

Activation = Callable[[float], float]


def online_update(
    theta: Vector, row: Vector, label: int, rate: float, h: Activation
) -> Vector:
    """The rule, for one row.

    >>> from refclf.numerics.sigmoid import sigmoid
    >>> online_update([0.0, 0.0], [1.0, 2.0], 1, 0.5, sigmoid)
    [0.25, 0.5]
    """
    residual = label - h(dot(theta, row))  # y − h
    return add_scaled(theta, rate * residual, row)  # θ + η (y − h) x


def online_epoch(
    theta: Vector,
    rows: Matrix,
    labels: list[int],
    order: list[int],
    rate: float,
    h: Activation,
) -> Vector:
    """The rule, for each row in the given order."""
    for i in order:
        theta = online_update(theta, rows[i], labels[i], rate, h)
    return theta
