"""Designs for any choice of a matrix's rows, each quick to make."""

from collections.abc import Sequence
from itertools import compress
from typing import Callable, NamedTuple

from .columns import (
    MAX_SPARSE_SHARE,
    Columns,
    dense_rows,
    from_sparse_rows,
    stored_cells,
    transposed,
)
from .design import Design, dense
from .matrices import Matrix
from .sparse import design_of
from .vectors import Vector, dot, gather, scale


class SparseRow(NamedTuple):
    pick: Callable[[Vector], Sequence[float]]  # the entries of θ that the row meets
    values: Vector
    cells: list[tuple[int, float]]  # each value with its position


def row_subsets(matrix: Columns) -> Callable[[Sequence[int]], Design]:
    """A function from the numbers of some rows to their design.

    >>> from refclf.numerics.columns import from_rows
    >>> design = row_subsets(from_rows([[1.0, 2.0], [3.0, 4.0], [5.0, 0.0]]))([0, 2])
    >>> design.times([1.0, -1.0]), design.weighted_sum([1.0, 10.0])
    ([-1.0, 5.0], [51.0, 2.0])
    """
    width = len(matrix.entries)
    if stored_cells(matrix) > MAX_SPARSE_SHARE * matrix.height * width:
        full = dense_rows(matrix)
        return lambda chosen: (
            dense([full[i] for i in chosen]) if chosen else by_row([], width)
        )
    rows = sparse_rows(matrix)
    return lambda chosen: by_row([rows[i] for i in chosen], width)


def sparse_rows(matrix: Columns) -> list[SparseRow]:
    """The products wait mostly for memory. So equal cells are stored once, and values
    are copied, which puts those of a row side by side."""
    rows, shared = [], dict[tuple[int, float], tuple[int, float]]()
    for positions, values in transposed(matrix).entries:
        copies = zip(positions, scale(1.0, values))
        cells = [shared.setdefault(cell, cell) for cell in copies]
        rows.append(SparseRow(gather(positions), [x for _, x in cells], cells))
    return rows


def by_row(rows: list[SparseRow], width: int) -> Design:
    """The design that reads only the listed cells, a row at a time."""

    def times(theta: Vector) -> Vector:
        return [dot(pick(theta), values) for pick, values, _ in rows]

    def weighted_sum(weights: Vector) -> Vector:
        total = [0.0] * width
        for weight, row in compress(zip(weights, rows), weights):
            for j, x in row.cells:
                total[j] += weight * x
        return total

    def weighted_outer_sum(weights: Vector) -> Matrix:
        by_column = from_sparse_rows([dict(row.cells) for row in rows], width)
        return design_of(by_column).weighted_outer_sum(weights)

    return Design(len(rows), width, times, weighted_sum, weighted_outer_sum)
