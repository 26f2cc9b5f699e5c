"""Gram–Schmidt: write X = QLᵀ, where the columns of Q are orthonormal.

L is the Cholesky factor of XᵀX. Finding it from X itself keeps twice as many digits.
That is what it takes to tell a column that is nearly a combination of others, such as
a year cubed, from one that is exactly so.
"""

from typing import NamedTuple

from .cholesky import Cholesky, cholesky
from .design import dense
from .matrices import Matrix, times, transpose
from .vectors import Vector, add, norm, scale, subtract

# A column is dependent when the earlier ones explain all but this share of its length.
DEPENDENT = 1e-9


class Orthonormal(NamedTuple):
    rows: Matrix  # the rows of Q
    kept: list[int]  # the columns of X that are not combinations of earlier ones
    factor: Cholesky  # L, for the kept columns


def orthonormalize(rows: Matrix, tolerance: float = DEPENDENT) -> Orthonormal:
    """Take from each column its projection on the earlier ones, then normalise it.

    >>> result = orthonormalize([[2.0, 4.0, 1.0], [0.0, 0.0, 4.0]])
    >>> result.rows, result.kept
    ([[1.0, 0.0], [0.0, 1.0]], [0, 2])
    """
    result = Orthonormal([[] for _ in rows], [], Cholesky([], []))
    basis: Matrix = []
    for j, column in enumerate(transpose(rows)):
        if len(basis) == len(rows):
            break
        length = norm(column)
        rest, explained = column, [0.0] * len(basis)
        # When most of the column cancels, rounding leaves a trace of the projection.
        # A second pass removes it.
        for _ in range(2):
            projection = times(basis, rest)
            rest = subtract(rest, times(result.rows, projection))
            explained = add(explained, projection)
            pivot = norm(rest)
            if pivot > length / 2:
                break
        if pivot > tolerance * length:
            basis.append(scale(1.0 / pivot, rest))
            for row, entry in zip(result.rows, basis[-1]):
                row.append(entry)
            result.kept.append(j)
            result.factor.below.append(explained)
            result.factor.pivots.append(pivot)
    return result


def weighted_factor(rows: Matrix, weights: Vector) -> Cholesky:
    """The Cholesky factor of XᵀWX, from X, so that heavy rows do not swamp the rest."""
    scaled = [scale(weight**0.5, row) for row, weight in zip(rows, weights)]
    _, kept, factor = orthonormalize(scaled, 0.0)
    if len(kept) == len(rows[0]):
        return factor
    return cholesky(dense(rows).weighted_outer_sum(weights))
