"""Certify a hyperplane as it will be used: in the raw units, and in floating point.

At an optimum some rows lie exactly on the edge of the band. Rounding may put them just
inside it, where a large cost magnifies the least shortfall. Stretching w and b a little
moves them out again.
"""

import math

from ...numerics.columns import Columns, transposed
from ...numerics.vectors import EPSILON, Vector, dot, scale
from ..hyperplane import Hyperplane, score
from ..svm import primal_objective

STRETCHES = (0.0, 1e-14, 1e-12, 1e-10, 1e-8, 3e-7, 1e-3)
SAME_SCORE = 1e-7  # scores that differ by less are taken to be equal


def scores(plane: Hyperplane, matrix: Columns) -> Vector:
    """w·x + b for each row, summed as prediction sums it."""
    (w, b), rows = plane, transposed(matrix).entries
    return [score(Hyperplane([w[j] for j in at], b), list(x)) for at, x in rows]


def worst_margins(plane: Hyperplane, matrix: Columns, signs: Vector) -> Vector:
    """Each row's y × score, less what rounding may have added to it."""
    sizes = [abs(plane.bias)] * matrix.height  # |b| + Σ |wⱼxⱼ|
    for w, column in zip(plane.weights, matrix.entries):
        for i, x in zip(*column):
            sizes[i] += abs(w * x)
    terms = zip(signs, scores(plane, matrix), sizes)
    return [y * z - EPSILON * size for y, z, size in terms]


def best_stretch(
    plane: Hyperplane, matrix: Columns, signs: Vector, costs: Vector, penalty: float
) -> tuple[Hyperplane, float]:
    """The stretch with the least (penalty / 2) ‖w‖² + Σ cost × hinge, and that sum."""
    margins = worst_margins(plane, matrix, signs)
    size = dot(scale(penalty, plane.weights), plane.weights)
    objective, t = min(
        (primal_objective(t * t * size, scale(t, margins), costs), t)
        for t in [1.0 + stretch for stretch in STRETCHES]
    )
    return Hyperplane(scale(t, plane.weights), t * plane.bias), objective


def relative_gap(objective: float, solved: float, optimality: float) -> float:
    """The share of the objective that may be in error.

    The solver reached the value `solved`, and proved that no value is lower than that
    by more than the share `optimality`.
    """
    if not (0.0 < objective < math.inf and optimality < 1.0):
        return 1.0
    return abs(1.0 - solved * (1.0 - optimality) / objective)


def flattened(plane: Hyperplane, matrix: Columns) -> Hyperplane:
    """An optimum can be w = 0. Make it exactly so, or rounding would rank the rows."""
    found = scores(plane, matrix)
    if max(found) - min(found) < SAME_SCORE:
        return Hyperplane([0.0] * len(plane.weights), round(found[0], 6) + 0.0)
    return plane
