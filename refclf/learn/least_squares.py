"""Least squares as a classifier: fit a line to the labels 0 and 1, and cut it at ½.

It is the baseline that shows why the sigmoid is needed. The line leaves [0, 1], and a
row far out on its own side has a large squared error. So being very right moves the
decision boundary as much as being wrong does.
"""

from ..numerics.cholesky import solve_upper
from ..numerics.matrices import Matrix, weighted_sum
from ..numerics.orthogonal import orthonormalize
from ..numerics.vectors import Vector
from .hyperplane import Hyperplane, with_constant
from .scaling import standardised, unscale


def least_squares(rows: Matrix, targets: Vector) -> Vector:
    """The θ = (b, w) that minimises Σ (w·x + b − y)². A dependent column gets 0.

    A zero gradient means XᵀXθ = Xᵀy. Writing X = QLᵀ with QᵀQ = I, that is Lᵀθ = Qᵀy.

    >>> [round(t, 9) for t in least_squares([[0.0], [1.0], [2.0]], [1.0, 3.0, 5.0])]
    [1.0, 2.0]
    """
    scaled, scalings = standardised(rows)  # so that no column looks like the constant
    q, kept, factor = orthonormalize(with_constant(scaled))
    found = dict(zip(kept, solve_upper(factor, weighted_sum(q, targets))))  # L⁻ᵀQᵀy
    return unscale([found.get(j, 0.0) for j in range(len(rows[0]) + 1)], scalings)


def least_squares_classifier(rows: Matrix, labels: list[int]) -> Hyperplane:
    """The hyperplane on which the fitted line equals ½."""
    theta = least_squares(rows, [float(label) for label in labels])
    return Hyperplane(theta[1:], theta[0] - 0.5)
