"""The hinge objective of a hyperplane as it will be used: in the raw units, and in floating point.

At an optimum some rows lie exactly on the edge of the band. Rounding may put them just inside it, where a
large cost magnifies the least shortfall. Stretching w and b a little moves them out again.
"""

import math

from ..numerics.matrices import Matrix
from ..numerics.vectors import EPSILON, Vector, dot, scale
from .hyperplane import Hyperplane, score

STRETCHES = (0.0, 1e-14, 1e-12, 1e-10, 1e-8, 3e-7, 1e-3)


def sure_margins(plane: Hyperplane, rows: Matrix, signs: Vector) -> Vector:
    """Each row's y × score, less what rounding may have added to it."""
    sizes = Hyperplane(list(map(abs, plane.weights)), abs(plane.bias))
    return [y * score(plane, x) - EPSILON * score(sizes, list(map(abs, x))) for x, y in zip(rows, signs)]


def clear_of_rounding(
    plane: Hyperplane, rows: Matrix, signs: Vector, costs: Vector, penalty: float
) -> tuple[Hyperplane, float]:
    """The stretch of the hyperplane with the least  (penalty / 2) ‖w‖² + Σ cost × hinge,  and that value."""
    margins = sure_margins(plane, rows, signs)
    short = [(m, cost) for m, cost in zip(margins, costs) if not m >= 1.0]
    size = dot(scale(penalty / 2, plane.weights), plane.weights)

    def objective(t: float) -> float:
        return t * t * size + sum([cost * (1.0 - t * m) for m, cost in short if not t * m >= 1.0])

    best = min([1.0 + stretch for stretch in STRETCHES], key=objective)
    return Hyperplane(scale(best, plane.weights), best * plane.bias), objective(best)


def relative_gap(objective: float, solved: float, optimality: float) -> float:
    """The share of the objective that may be in error, given the solver's value and its share in doubt."""
    if not (0.0 < objective < math.inf and optimality < 1.0):
        return 1.0
    return abs(1.0 - solved * (1.0 - optimality) / objective)
