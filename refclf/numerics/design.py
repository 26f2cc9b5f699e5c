"""The design matrix X, which has one row for each example and one column for each term.

Every loss and solver reads X through three products alone. So a formula is written
once, however the matrix behind it is stored.
"""

from functools import lru_cache
from typing import Callable, NamedTuple

from .matrices import Matrix, identity, times, transpose
from .vectors import Vector, add, multiply

BLOCK = 500  # rows summed at a time, so that they stay in the processor's cache


class Design(NamedTuple):
    height: int  # n, the number of rows
    width: int  # d, the number of columns
    times: Callable[[Vector], Vector]  # Xθ, which is θ·xᵢ for each row
    weighted_sum: Callable[[Vector], Vector]  # Xᵀu = Σ uᵢxᵢ
    weighted_outer_sum: Callable[[Vector], Matrix]  # XᵀWX = Σ wᵢxᵢxᵢᵀ


def dense(rows: Matrix) -> Design:
    """The design for a matrix that is written out in full.

    >>> design = dense([[1.0, 2.0], [3.0, 4.0]])
    >>> design.times([1.0, -1.0]), design.weighted_sum([1.0, 10.0])
    ([-1.0, -1.0], [31.0, 42.0])
    >>> design.weighted_outer_sum([1.0, 10.0])
    [[91.0, 122.0], [122.0, 164.0]]
    """
    width, starts = len(rows[0]), range(0, len(rows), BLOCK)
    blocks = [transpose(rows[start : start + BLOCK]) for start in starts]

    def weighted_sum(weights: Vector) -> Vector:
        """Entry j is the dot product of column j with the weights."""
        total = [0.0] * width
        for start, columns in zip(starts, blocks):
            total = add(total, times(columns, weights[start : start + BLOCK]))
        return total

    def weighted_outer_sum(weights: Vector) -> Matrix:
        """Entry (j, k) is Σ wᵢxᵢⱼxᵢₖ. It equals entry (k, j), so find one triangle."""
        lower = [[0.0] * (j + 1) for j in range(width)]
        for start, columns in zip(starts, blocks):
            part = weights[start : start + BLOCK]
            for j, column in enumerate(columns):
                products = times(columns[: j + 1], multiply(column, part))
                lower[j] = add(lower[j], products)
        return [lower[j] + [row[j] for row in lower[j + 1 :]] for j in range(width)]

    return Design(
        len(rows),
        width,
        lambda theta: times(rows, theta),
        weighted_sum,
        weighted_outer_sum,
    )


def remembering(design: Design, count: int) -> Design:
    """The same design, which keeps Xθ for the latest `count` values of θ.

    A cost, its gradient and its Hessian all begin with the same scores. Through this
    design they share one product, and each can still be called alone. No caller may
    change the list that it is given.
    """
    product = lru_cache(count)(lambda *theta: design.times(list(theta)))
    return design._replace(times=lambda theta: product(*theta))


def to_rows(design: Design) -> Matrix:
    """X written out. Column j is X times the unit vector eⱼ."""
    return transpose([design.times(unit) for unit in identity(design.width)])
