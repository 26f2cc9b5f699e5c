"""The design matrix X, which has one row for each example and one column for each term.

Every loss and solver reads X through three products alone. So a formula is written
once, however the matrix behind it is stored.
"""

from array import array
from functools import lru_cache
from itertools import compress
from typing import Callable, NamedTuple

from .matrices import AnyMatrix, Matrix, identity, times, transpose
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
    return by_row_and_column(rows, [array("d", column) for column in zip(*rows)])


def by_row_and_column(rows: AnyMatrix, columns: AnyMatrix) -> Design:
    """The design for a matrix that is given twice, by row and by column."""
    height, width = len(rows), len(columns)

    def weighted_outer_sum(weights: Vector) -> Matrix:
        """Entry (j, k) is Σ wᵢxᵢⱼxᵢₖ. It equals entry (k, j), so find one triangle."""
        lower = [[0.0] * (j + 1) for j in range(width)]
        for start in range(0, height, BLOCK):
            part = weights[start : start + BLOCK]
            block = [list(column[start : start + BLOCK]) for column in columns]
            if not all(part):  # a weight of 0 adds nothing
                *block, part = [list(compress(x, part)) for x in [*block, part]]
            for j, column in enumerate(block):
                lower[j] = add(lower[j], times(block[: j + 1], multiply(column, part)))
        return [lower[j] + [row[j] for row in lower[j + 1 :]] for j in range(width)]

    return Design(
        height,
        width,
        lambda theta: times(rows, theta),
        lambda weights: times(columns, weights),  # entry j is column j · u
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


def remembering_outer_sum(design: Design) -> Design:
    """The same design, which keeps XᵀWX for the latest W."""
    total = lru_cache(1)(lambda *weights: design.weighted_outer_sum(list(weights)))
    return design._replace(weighted_outer_sum=lambda weights: total(*weights))


def to_rows(design: Design) -> Matrix:
    """X written out. Column j is X times the unit vector eⱼ."""
    return transpose([design.times(unit) for unit in identity(design.width)])
