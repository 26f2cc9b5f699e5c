"""Whether a vector b is a sum of some rows a, each times a share λ ≥ 0.

By Farkas's lemma, either it is, or some d has a·d ≥ 0 for every row and yet b·d < 0.
Least squares with λ ≥ 0 finds out which (Lawson and Hanson, 1974): either its residual
is 0, or the negative of its residual is such a d.
"""

from typing import Optional

from ..numerics.cholesky import cholesky, solve
from ..numerics.design import Design
from ..numerics.matrices import Matrix, times, weighted_sum
from ..numerics.vectors import Vector, add_scaled, argmax, norm, subtract

TOLERANCE = 1e-7


def is_in_cone(design: Design, rows: Matrix, b: Vector) -> Optional[bool]:
    """For rows, and a b, of length 1. Each step takes in the row that helps the most.

    `design` holds the same rows, and may skip their zeros. None if it is not settled.

    >>> from refclf.numerics.design import dense
    >>> rows = [[1.0, 0.0], [0.6, 0.8]]
    >>> [is_in_cone(dense(rows), rows, b) for b in ([0.8, 0.6], [0.0, 1.0])]
    [True, False]
    """
    active, shares, residual = Matrix(), Vector(), b
    for _ in range(10 * len(b)):
        gains = design.times(residual)
        if norm(residual) < TOLERANCE or max(gains) < TOLERANCE * norm(residual):
            return norm(residual) < TOLERANCE
        active, shares = best_shares([*active, rows[argmax(gains)]], [*shares, 0.0], b)
        residual = subtract(b, weighted_sum(active, shares))
    return None


def best_shares(active: Matrix, shares: Vector, b: Vector) -> tuple[Matrix, Vector]:
    """Head for the least-squares shares, and drop each row whose share reaches 0."""
    while True:
        best = solve(cholesky([times(active, a) for a in active]), times(active, b))
        pairs = enumerate(zip(shares, best))
        stops = [
            (now and now / (now - aim), k) for k, (now, aim) in pairs if aim <= 0.0
        ]
        if not stops:
            return active, best
        length, k = min(stops)
        shares = add_scaled(shares, length, subtract(best, shares))
        active, shares = active[:k] + active[k + 1 :], shares[:k] + shares[k + 1 :]
