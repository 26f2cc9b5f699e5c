"""Newton's method for the problem of `smo`, with the unknowns at a bound held there.

SMO soon finds most of the unknowns that end at a bound. But it zigzags among the free
ones, for millions of steps if K is ill conditioned. The objective is quadratic in
those, so one Newton step solves for them all, unless a bound is in the way.

With K = LLᵀ, a step d = L⁻ᵀv gains u·v − ½‖v‖², where u = L⁻¹g. A constraint a·d = 0
asks for v to be at right angles to L⁻¹a. So the best v is u less its projection on
those vectors, and one factor serves however many bounds are met.
"""

from ..numerics.cholesky import cholesky, dependent_columns, solve_lower, solve_upper
from ..numerics.matrices import Matrix, add_diagonal
from ..numerics.vectors import Vector, add_scaled, dot, norm, scale
from .smo import Box, State

# Raising the diagonal by this share gives a singular K a factor. In a direction with no
# curvature, the step then runs to the edge of the box.
RIDGE = 1e-11


def maximize(box: Box, state: State) -> Vector:
    """A better β. Head for the optimum, hold any unknown that meets a bound, and go on.

    >>> kernel = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
    >>> box = Box(lambda i: kernel[i], [1.0] * 3, [-9.0] * 3, [1.0] * 3)
    >>> [round(b, 9) for b in maximize(box, State([0.0] * 3, [3.0, -0.5, -2.5]))]
    [1.0, 0.5, -1.5]
    """
    beta, size = list(state.beta), len(state.beta)
    matrix = [list(box.row(i)) for i in range(size)]
    factor = cholesky(add_diagonal(matrix, scale(RIDGE, box.diagonal)))
    if dependent_columns(factor):  # K is indefinite, so there is no peak
        return beta
    v = solve_lower(factor, centred(state.gradient))
    free, constraint = list(range(size)), [1.0] * size  # Σ d = 0
    normals: Matrix = []
    while len(free) > 1:
        normal = perpendicular(solve_lower(factor, constraint), normals)
        normals.append(scale(1.0 / norm(normal), normal))
        v = perpendicular(v, normals[-1:])
        newton = solve_upper(factor, v)
        # In spite of rounding, keep the sum and the held unknowns as they are.
        direction = list(zip(free, centred([newton[i] for i in free])))
        length, blocked, bound = 1.0, None, 0.0
        for i, d in direction:
            edge = box.high[i] if d > 0.0 else box.low[i]
            if d != 0.0 and (edge - beta[i]) / d < length:
                length, blocked, bound = (edge - beta[i]) / d, i, edge
        for i, d in direction:
            beta[i] = min(max(beta[i] + length * d, box.low[i]), box.high[i])
        if blocked is None:
            break
        beta[blocked], v = bound, scale(1.0 - length, v)
        free.remove(blocked)
        constraint = [1.0 if i == blocked else 0.0 for i in range(size)]
    return beta


def centred(v: Vector) -> Vector:
    """v less its mean."""
    mean = sum(v) / len(v)
    return [x - mean for x in v]


def perpendicular(v: Vector, normals: Matrix) -> Vector:
    """v less its projection on some orthonormal vectors."""
    for normal in normals:
        v = add_scaled(v, -dot(normal, v), normal)
    return v
