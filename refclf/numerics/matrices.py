"""A matrix is a list of its rows. Every product here is a handful of dot products."""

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
    total = [0.0] * len(rows[0])
    for start in range(0, len(rows), BLOCK):
        block_weights = weights[start : start + BLOCK]
        total = add(total, [dot(column, block_weights) for column in zip(*rows[start : start + BLOCK])])
    return total


def weighted_outer_sum(rows: Matrix, weights: Vector) -> Matrix:
    """XᵀWX = Σ wᵢxᵢxᵢᵀ. Entry (j, k) is the dot product of column j, times the weights, with column k.

    It is symmetric, so only one triangle is computed.

    >>> weighted_outer_sum([[1.0, 2.0], [3.0, 4.0]], [1.0, 10.0])
    [[91.0, 122.0], [122.0, 164.0]]
    """
    size = len(rows[0])
    lower = [[0.0] * (j + 1) for j in range(size)]
    for start in range(0, len(rows), BLOCK):
        block_weights = weights[start : start + BLOCK]
        columns = transpose(rows[start : start + BLOCK])
        for j in range(size):
            lower[j] = add(lower[j], times(columns[: j + 1], multiply(columns[j], block_weights)))
    return [lower[j] + [lower[k][j] for k in range(j + 1, size)] for j in range(size)]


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
