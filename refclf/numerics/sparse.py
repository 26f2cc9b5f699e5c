"""The three products of a design, skipping the zeros of its sparse columns."""

from array import array
from functools import cache
from itertools import combinations_with_replacement

from .columns import Columns, take_columns, transposed
from .design import Design, by_row_and_column
from .matrices import Matrix
from .vectors import Vector, add, dot, gather, multiply

MANY_CELLS = 1_000_000  # arrays are a little slower than tuples, but a quarter the size


def design_of(matrix: Columns) -> Design:
    """X = [D S] in some order of the columns, where D is dense and S is sparse.

    >>> from refclf.numerics.columns import from_rows
    >>> design = design_of(from_rows([[0.0, 1.0]] * 3 + [[5.0, 2.0]]))
    >>> design.times([1.0, -1.0]), design.weighted_outer_sum([1.0, 1.0, 1.0, 10.0])
    ([-1.0, -1.0, -1.0, 3.0], [[250.0, 100.0], [100.0, 43.0]])
    """
    height, width = matrix.height, len(matrix.entries)
    full = [j for j in range(width) if len(matrix.entries[j].rows) == height]
    rest = [j for j in range(width) if len(matrix.entries[j].rows) < height]
    if not full:
        return sparse(matrix)
    columns = [matrix.entries[j].values for j in full]
    rows = zip(*columns)
    is_large = height * len(full) > MANY_CELLS
    d = by_row_and_column(
        [array("d", x) for x in rows] if is_large else list(rows), columns
    )
    if not rest:
        return d
    s = sparse(take_columns(matrix, rest))
    in_order = gather(sorted(range(width), key=(full + rest).__getitem__))

    def times(theta: Vector) -> Vector:
        total = d.times([theta[j] for j in full])
        return add(total, s.times([theta[j] for j in rest]))

    def weighted_sum(weights: Vector) -> Vector:
        return list(in_order(d.weighted_sum(weights) + s.weighted_sum(weights)))

    def weighted_outer_sum(weights: Vector) -> Matrix:
        mixed = [s.weighted_sum(multiply(weights, x)) for x in columns]  # DᵀWS
        upper = [row + more for row, more in zip(d.weighted_outer_sum(weights), mixed)]
        lower = [
            [more[k] for more in mixed] + row
            for k, row in enumerate(s.weighted_outer_sum(weights))
        ]
        return [list(in_order(row)) for row in in_order(upper + lower)]

    return Design(height, width, times, weighted_sum, weighted_outer_sum)


def sparse(matrix: Columns) -> Design:
    """The design that reads only the listed cells."""
    height, columns = matrix
    flags = [len(set(column.values)) == 1 for column in columns]
    picks = [gather(column.rows) for column in columns]
    cells_by_row = cache(
        lambda: [list(zip(*row)) for row in transposed(matrix).entries]
    )

    def times(theta: Vector) -> Vector:
        """Xθ = Σ θⱼ × column j."""
        total = [0.0] * height
        for t, (rows, values), is_flag in zip(theta, columns, flags):
            if t and is_flag:  # the usual case, and much the quicker
                term = t * values[0]
                for i in rows:
                    total[i] += term
            elif t:
                for i, x in zip(rows, values):
                    total[i] += t * x
        return total

    def weighted_sum(weights: Vector) -> Vector:
        return [dot(x.values, pick(weights)) for x, pick in zip(columns, picks)]

    def weighted_outer_sum(weights: Vector) -> Matrix:
        """Each row adds wxⱼxₖ for each pair of its cells, in one triangle."""
        total = [[0.0] * len(columns) for _ in columns]
        for w, cells in zip(weights, cells_by_row()):
            for (j, x), (k, y) in combinations_with_replacement(cells, 2) if w else ():
                total[j][k] += w * x * y
        mirrored = enumerate(zip(total, zip(*total)))
        return [[*column[:j], *row[j:]] for j, (row, column) in mirrored]

    return Design(height, len(columns), times, weighted_sum, weighted_outer_sum)
