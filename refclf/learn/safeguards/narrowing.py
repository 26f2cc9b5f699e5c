"""Pose a penalised problem on a wide table with a column for each row.

The best w is Λ⁻¹Xᵀβ for some β, where Λ = diag(λ). If XΛ⁻¹Xᵀ = LLᵀ and v = Lᵀβ, then
the scores Xw are Lv, and the penalty is ½‖v‖². So L can take the place of X. Rounding
can lose a direction of X on the way, so an answer must be judged on X itself.
"""

from typing import Callable

from ...numerics.cholesky import HALF_THE_DIGITS, cholesky, solve_upper
from ...numerics.columns import Columns, column_at, from_rows, stored_cells, transposed
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, multiply

WIDE = 1.5  # a table is wide if its cells outnumber its pairs of rows by this factor


def is_wide(matrix: Columns) -> bool:
    return stored_cells(matrix) >= WIDE * matrix.height * (matrix.height + 1)


def narrowed(
    matrix: Columns, penalties: Vector
) -> tuple[Columns, Callable[[Vector], Vector]]:
    """L, and the map from (b, v) to (b, w). X and L have a leading column of ones."""
    height, width = matrix.height, len(matrix.entries)
    shares = [0.0] + [1.0 / penalty for penalty in penalties[1:]]  # Λ⁻¹
    rows = [column_at(*row, width) for row in transposed(matrix).entries]
    by_row = design_of(Columns(width, rows))  # Xᵀ
    factor = cholesky(by_row.weighted_outer_sum(shares), HALF_THE_DIGITS)
    lower = [
        [1.0, *left, pivot] + [0.0] * (height - 1 - len(left))
        for left, pivot in zip(*factor)
    ]

    def widen(theta: Vector) -> Vector:
        beta = solve_upper(factor, theta[1:])
        return [theta[0], *multiply(shares, by_row.times(beta))[1:]]

    return from_rows(lower), widen
