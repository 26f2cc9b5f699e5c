"""Whether a vector b is a sum of some rows a, each times a share λ ≥ 0.

By Farkas's lemma, either it is, or some r has a·r ≤ 0 for every row and yet b·r > 0.
Least squares with λ ≥ 0 finds out which (Lawson and Hanson, 1974): its residual is
either 0, or such an r.
"""

from typing import Optional

from ..numerics.cholesky import Cholesky, append_row, solve
from ..numerics.design import Design
from ..numerics.matrices import Matrix, times, weighted_sum
from ..numerics.vectors import Vector, add_scaled, argmax, norm, scale, subtract

TOLERANCE = 1e-7
MAX_ACTIVE = 50  # rows in a sum, past which the search takes too long


def way_out(design: Design, rows: Matrix, b: Vector) -> Optional[Vector]:
    """Such an r, of length 1; an empty list if b is a sum; None if it is not settled.

    The rows and b have length 1. `design` holds the same rows, and may skip zeros.

    >>> from refclf.numerics.design import dense
    >>> rows = [[1.0, 0.0], [0.0, 1.0]]
    >>> [way_out(dense(rows), rows, b) for b in ([0.8, 0.6], [0.6, -0.8])]
    [[], [0.0, -1.0]]
    """
    active, shares, factor, residual = Matrix(), Vector(), Cholesky([], []), b
    for _ in range(10 * len(b)):
        if (length := norm(residual)) < TOLERANCE:
            return []
        gains = design.times(residual)
        if max(gains) < TOLERANCE * length:
            return scale(1.0 / length, residual)
        if len(active) == MAX_ACTIVE:
            break
        # Take in the row that helps the most, and head for the least-squares shares.
        active, shares = [*active, rows[argmax(gains)]], [*shares, 0.0]
        while True:
            for k in range(len(factor.pivots), len(active)):
                append_row(factor, times(active[: k + 1], active[k]))
            best = solve(factor, times(active, b))
            pairs = enumerate(zip(shares, best))
            stops = [(s and s / (s - aim), k) for k, (s, aim) in pairs if aim <= 0.0]
            if not stops:
                break
            part, k = min(stops)  # share k reaches 0 on the way, so drop its row
            shares = add_scaled(shares, part, subtract(best, shares))
            del active[k], shares[k], factor.below[k:], factor.pivots[k:]
        shares, residual = best, subtract(b, weighted_sum(active, best))
    return None
