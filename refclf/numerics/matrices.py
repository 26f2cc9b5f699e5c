"""A matrix is a list of its rows. Every product here is a handful of dot products."""

from collections.abc import Iterable

from .vectors import Vector, add, dot, multiply

Matrix = list[Vector]

# Sums over rows are taken this many rows at a time, so that the numbers stay in the processor's cache.
BLOCK = 500


def transpose(matrix: Matrix) -> Matrix:
    """Aᵀ: the columns of A.

    >>> transpose([[1.0, 2.0], [3.0, 4.0]])
    [[1.0, 3.0], [2.0, 4.0]]
    """
    return list(map(list, zip(*matrix)))


def identity(size: int) -> Matrix:
    """I: ones on the diagonal and zeros elsewhere."""
    return [[1.0 if i == j else 0.0 for j in range(size)] for i in range(size)]


def add_diagonal(matrix: Matrix, diagonal: Vector) -> Matrix:
    """A + diag(d)."""
    result = [list(row) for row in matrix]
    for j, entry in enumerate(diagonal):
        result[j][j] += entry
    return result


def times(matrix: Matrix, v: Vector) -> Vector:
    """Av: the dot product of each row with v.

    >>> times([[1.0, 2.0], [3.0, 4.0]], [1.0, -1.0])
    [-1.0, -1.0]
    """
    return [dot(row, v) for row in matrix]


def weighted_sum(rows: Matrix, weights: Vector) -> Vector:
    """Xᵀw = Σ wᵢxᵢ. Entry j is the dot product of column j with the weights.

    >>> weighted_sum([[1.0, 2.0], [3.0, 4.0]], [1.0, 10.0])
    [31.0, 42.0]
    """
    return blocked_sum(column_blocks(rows), weights)


def weighted_outer_sum(rows: Matrix, weights: Vector) -> Matrix:
    """XᵀWX = Σ wᵢxᵢxᵢᵀ. Entry (j, k) is the dot product of column j, times the weights, with column k.

    >>> weighted_outer_sum([[1.0, 2.0], [3.0, 4.0]], [1.0, 10.0])
    [[91.0, 122.0], [122.0, 164.0]]
    """
    return blocked_outer_sum(column_blocks(rows), weights)


def column_blocks(rows: Matrix) -> Iterable[Matrix]:
    """The columns of each BLOCK rows in turn. A solver that sums the same rows often can keep these."""
    return (transpose(rows[start : start + BLOCK]) for start in range(0, len(rows), BLOCK))


def blocked_sum(blocks: Iterable[Matrix], weights: Vector) -> Vector:
    """Xᵀw, from the `column_blocks` of X."""
    total: Vector = []
    for k, columns in enumerate(blocks):
        part = times(columns, weights[k * BLOCK : (k + 1) * BLOCK])
        total = add(total, part) if k > 0 else part
    return total


def blocked_outer_sum(blocks: Iterable[Matrix], weights: Vector) -> Matrix:
    """XᵀWX, from the `column_blocks` of X. It is symmetric, so only one triangle is computed."""
    lower: Matrix = []
    for k, columns in enumerate(blocks):
        block_weights = weights[k * BLOCK : (k + 1) * BLOCK]
        part = [times(columns[: j + 1], multiply(column, block_weights)) for j, column in enumerate(columns)]
        lower = list(map(add, lower, part)) if k > 0 else part
    return [row + [lower[k][j] for k in range(j + 1, len(lower))] for j, row in enumerate(lower)]


def join_blocks(lower: list[list[Matrix]]) -> Matrix:
    """One symmetric matrix from the lower triangle of a grid of symmetric blocks.

    >>> join_blocks([[[[1.0]]], [[[2.0]], [[3.0]]]])
    [[1.0, 2.0], [2.0, 3.0]]
    """
    matrix = []
    for k in range(len(lower)):
        blocks = lower[k] + [lower[m][k] for m in range(k + 1, len(lower))]
        for j in range(len(blocks[0])):
            matrix.append([entry for block in blocks for entry in block[j]])
    return matrix
