"""Solve Ax = b by writing A = LLᵀ, with L lower triangular.

A must be symmetric and positive semidefinite. When A = XᵀX, the diagonal entry Lⱼⱼ is
the length of the part of column j that the earlier columns of X cannot explain. So the
factor is also a rank check: a zero there marks a dependent column.
"""

import math
from typing import NamedTuple

from .matrices import Matrix, transpose
from .vectors import Vector, add_scaled, dot

# A squared pivot this much smaller than its entry of A is what rounding leaves of zero.
ROUNDING = 1e-13
HALF_THE_DIGITS = 1e-8


class Cholesky(NamedTuple):
    below: Matrix  # row j holds the j entries of L to the left of the diagonal
    pivots: Vector  # the diagonal of L; 0 for a dependent column


def cholesky(matrix: Matrix, tolerance: float = ROUNDING) -> Cholesky:
    """Build L a row at a time, each by solving with the rows of L above it.

    >>> cholesky([[4.0, 2.0], [2.0, 10.0]])
    Cholesky(below=[[], [1.0]], pivots=[2.0, 3.0])
    """
    factor = Cholesky([], [])
    for row in matrix:
        append_row(factor, row, tolerance)
    return factor


def append_row(factor: Cholesky, row: Vector, tolerance: float = ROUNDING) -> None:
    """Extend L, in place, by the next row of A."""
    j = len(factor.pivots)
    left = solve_lower(factor, row[:j])
    unexplained = row[j] - dot(left, left)  # Lⱼⱼ² = Aⱼⱼ − Σ Lⱼₖ²
    is_independent = unexplained > tolerance * abs(row[j])
    factor.below.append(left)
    factor.pivots.append(math.sqrt(unexplained) if is_independent else 0.0)


def dependent_columns(factor: Cholesky) -> list[int]:
    """The columns that are combinations of earlier ones.

    >>> dependent_columns(cholesky([[1.0, 2.0], [2.0, 4.0]]))
    [1]
    """
    return [j for j, pivot in enumerate(factor.pivots) if pivot == 0.0]


def is_accurate(factor: Cholesky, matrix: Matrix) -> bool:
    """Whether every pivot has kept half its digits."""
    return all(
        pivot * pivot > HALF_THE_DIGITS * matrix[j][j]
        for j, pivot in enumerate(factor.pivots)
    )


def solve_lower(factor: Cholesky, b: Vector) -> Vector:
    """Solve Lx = b, from the first unknown down."""
    x: Vector = []
    for left, pivot, entry in zip(factor.below, factor.pivots, b):
        x.append((entry - dot(left, x)) / pivot if pivot else 0.0)
    return x


def solve_upper(factor: Cholesky, b: Vector) -> Vector:
    """Solve Lᵀx = b, from the last unknown up."""
    x = [0.0] * len(b)
    for j in reversed(range(len(b))):
        if factor.pivots[j] and b[j]:
            x[j] = b[j] / factor.pivots[j]
            if any(factor.below[j]):
                b = add_scaled(b[:j], -x[j], factor.below[j])
    return x


def solve(factor: Cholesky, b: Vector) -> Vector:
    """Solve Ax = b. The unknown of a dependent column is 0.

    >>> solve(cholesky([[4.0, 2.0], [2.0, 10.0]]), [8.0, 22.0])
    [1.0, 2.0]
    """
    return solve_upper(factor, solve_lower(factor, b))


def lower_inverse(factor: Cholesky) -> Matrix:
    """L⁻¹. Its column j solves Lx = eⱼ, and starts with j zeros, which need no work."""
    columns = []
    for j in range(size := len(factor.pivots)):
        corner = Cholesky([left[j:] for left in factor.below[j:]], factor.pivots[j:])
        columns.append([0.0] * j + solve_lower(corner, [1.0] + [0.0] * (size - j - 1)))
    return transpose(columns)


def log_determinant(factor: Cholesky) -> float:
    """log det A = 2 Σ log Lⱼⱼ, for a positive definite A."""
    return 2.0 * sum(math.log(pivot) for pivot in factor.pivots)
