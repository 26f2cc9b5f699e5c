"""Least squares as a classifier: fit a straight line to the labels 0 and 1, and cut it at ½.

It is the baseline that shows why the sigmoid is needed. The line leaves [0, 1], and a row far out on its own
side has a large squared error, so being very right moves the boundary as much as being wrong.
"""

from ..numerics.cholesky import cholesky, solve
from ..numerics.matrices import Matrix, weighted_outer_sum, weighted_sum
from ..numerics.vectors import Vector
from .conditioning import to_raw, whiten
from .hyperplane import Hyperplane


def least_squares(rows: Matrix, targets: Vector) -> Vector:
    """The θ = (b, w) that minimises Σ (w·x + b − y)². A zero gradient means XᵀXθ = Xᵀy.

    >>> [round(t, 9) for t in least_squares([[0.0], [1.0], [2.0]], [1.0, 3.0, 5.0])]
    [1.0, 2.0]
    """
    white = whiten(rows)
    factor = cholesky(weighted_outer_sum(white.rows, [1.0] * len(rows)))
    return to_raw(white, solve(factor, weighted_sum(white.rows, targets)))


def least_squares_classifier(rows: Matrix, labels: list[int]) -> Hyperplane:
    """The hyperplane on which the fitted line equals ½."""
    theta = least_squares(rows, [float(label) for label in labels])
    return Hyperplane(theta[1:], theta[0] - 0.5)
