"""A matrix is a list of its rows."""

from collections.abc import Sequence

from .vectors import Vector, dot

Matrix = list[Vector]
AnyMatrix = Sequence[Sequence[float]]  # one that is only read, in any container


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


def times(matrix: AnyMatrix, v: Vector) -> Vector:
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
    return times(transpose(rows), weights)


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
