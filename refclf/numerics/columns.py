"""A matrix that is stored by column, so that a column can leave out its zeros.

The column for a level or a word is nearly all zeros. Without them, a table takes time
and memory in proportion to its non-zero cells.
"""

import math
from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

from .matrices import Matrix
from .vectors import Vector, gather, multiply

MAX_SPARSE_SHARE = 0.3  # with more non-zero cells, it is quicker to keep the zeros too


class Entries(NamedTuple):
    """A column. It is dense if it lists every row, and otherwise sparse."""

    rows: Sequence[int]  # in rising order
    values: Sequence[float]  # one for each of those rows; the other rows have 0


class Columns(NamedTuple):
    height: int
    entries: list[Entries]


def column_of(values: Sequence[float]) -> Entries:
    """The column that has these values. They alone decide how it is stored.

    >>> column_of([0.0, 0.0, 5.0, 0.0])
    Entries(rows=[2], values=[5.0])
    """
    if len(values) - values.count(0.0) > MAX_SPARSE_SHARE * len(values):
        return Entries(range(len(values)), array("d", values))  # 8 bytes a cell
    rows = list(compress(range(len(values)), values))
    return Entries(rows, list(filter(None, values)))


def column_at(rows: Sequence[int], values: Sequence[float], height: int) -> Entries:
    """The same, from its values in some rows."""
    if len(rows) > MAX_SPARSE_SHARE * height:
        return column_of(expanded(Entries(rows, values), height))
    return Entries(list(compress(rows, values)), list(filter(None, values)))


def expanded(column: Entries, height: int) -> Sequence[float]:
    """The column's value in every row."""
    if len(column.rows) == height:
        return column.values
    values = [0.0] * height
    for i, x in zip(*column):
        values[i] = x
    return values


def from_rows(rows: Sequence[Sequence[float]], width: int = 0) -> Columns:
    """`width` is needed only if there may be no rows."""
    columns = zip(*rows) if rows else [()] * width
    return Columns(len(rows), list(map(column_of, columns)))


def from_sparse_rows(rows: Iterable[Mapping[int, float]], width: int) -> Columns:
    """From rows that each map a column's position to its value."""
    found, height = [(list[int](), Vector()) for _ in range(width)], 0
    for row in rows:
        for j, x in row.items():
            found[j][0].append(height)
            found[j][1].append(x)
        height += 1
    return Columns(height, [column_at(*column, height) for column in found])


def dense_rows(matrix: Columns) -> Matrix:
    """The matrix written out, zeros and all."""
    columns = [expanded(column, matrix.height) for column in matrix.entries]
    return list(map(list, zip(*columns))) or [[] for _ in range(matrix.height)]


def transposed(matrix: Columns) -> Columns:
    """Xᵀ, whose `entries` are the rows of X. Each lists only its non-zero cells.

    >>> transposed(from_rows([[0.0, 7.0], [0.0, 0.0]])).entries
    [Entries(rows=[1], values=[7.0]), Entries(rows=[], values=[])]
    """
    positions: list[list[int]] = [[] for _ in range(matrix.height)]
    values: Matrix = [[] for _ in range(matrix.height)]
    for j, column in enumerate(matrix.entries):
        for i, x in compress(zip(*column), column.values):
            positions[i].append(j)
            values[i].append(x)
    return Columns(len(matrix.entries), list(map(Entries, positions, values)))


def row_keys(matrix: Columns) -> list[tuple[float, ...]]:
    """A short key for each row. Two rows have the same key just if they are equal."""
    return [(*places, *values) for places, values in transposed(matrix).entries]


def take_rows(matrix: Columns, chosen: Sequence[int]) -> Columns:
    """The chosen rows, in the order given. None may be chosen twice."""
    if len(chosen) == matrix.height and list(chosen) == sorted(chosen):
        return matrix
    pick, place_of = gather(chosen), dict(zip(chosen, range(len(chosen))))

    def taken(column: Entries) -> Entries:
        if len(column.rows) == matrix.height:
            return column_of(pick(column.values))
        kept = sorted([(place_of[i], x) for i, x in zip(*column) if i in place_of])
        return column_at([i for i, _ in kept], [x for _, x in kept], len(chosen))

    return Columns(len(chosen), list(map(taken, matrix.entries)))


def take_columns(matrix: Columns, chosen: Iterable[int]) -> Columns:
    return Columns(matrix.height, [matrix.entries[j] for j in chosen])


def with_ones(matrix: Columns) -> Columns:
    """The matrix after a column of ones, for the intercept."""
    return Columns(matrix.height, [column_of([1.0] * matrix.height), *matrix.entries])


def scale_rows(matrix: Columns, factors: Vector) -> Columns:
    """Each row times its factor."""
    scaled = [multiply(x, gather(rows)(factors)) for rows, x in matrix.entries]
    entries = [Entries(column.rows, x) for column, x in zip(matrix.entries, scaled)]
    return Columns(matrix.height, entries)


def row_lengths(matrix: Columns) -> Vector:
    """‖x‖ for each row."""
    height = matrix.height
    full = [values for rows, values in matrix.entries if len(rows) == height]
    lengths = list(map(math.hypot, [0.0] * height, *full))
    for rows, values in matrix.entries:
        for i, x in zip(rows, values) if len(rows) < height else ():
            lengths[i] = math.hypot(lengths[i], x)
    return lengths


def stored_cells(matrix: Columns) -> int:
    return sum([len(column.rows) for column in matrix.entries])
