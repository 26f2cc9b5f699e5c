"""Put a column on a common scale: x becomes (x − centre) / spread.

Penalties and kernels compare one column with another, so their answers depend on the
units. Scaling removes the units. A column of only 0 and 1 has none, and is left alone.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from ..numerics.columns import Columns, Entries
from ..numerics.matrices import Matrix, transpose
from ..numerics.vectors import Vector, dot, norm, scale

Column = Sequence[float]


class Scaling(NamedTuple):
    centre: float
    spread: float


UNSCALED = Scaling(0.0, 1.0)


def moments(columns: Iterable[Column], weights: Vector) -> list[tuple[float, float]]:
    """Each column's mean and standard deviation. A row of weight k counts k times.

    >>> [round(x, 9) for x in moments([[2.0, 6.0]], [1.0, 1.0])[0]]
    [4.0, 2.0]
    """
    shares = scale(1.0 / sum(weights), weights)  # s, which sum to 1
    roots, result = list(map(math.sqrt, shares)), []
    for column in columns:
        is_constant = all(x == column[0] for x in column)  # keep such a mean exact
        mean = column[0] if is_constant else dot(shares, column)  # Σ s x
        terms = [root * (x - mean) for root, x in zip(roots, column)]
        result.append((mean, norm(terms)))  # √(Σ s (x − mean)²)
    return result


def standard_scalings(columns: Sequence[Column], weights: Vector) -> list[Scaling]:
    """Send each column's mean to 0 and its standard deviation to 1."""
    return [
        UNSCALED if is_indicator(column) else Scaling(mean, deviation or 1.0)
        for column, (mean, deviation) in zip(columns, moments(columns, weights))
    ]


def range_scaling(column: Column) -> Scaling:
    """Send the smallest value to −1 and the largest to 1.

    >>> range_scaling([2.0, 3.0, 10.0])
    Scaling(centre=6.0, spread=4.0)
    """
    if is_indicator(column):
        return UNSCALED
    low, high = min(column), max(column)
    return Scaling(low / 2 + high / 2, (high / 2 - low / 2) or 1.0)


def size_scaling(column: Column) -> Scaling:
    """Divide by the largest size. Zeros stay zeros."""
    return Scaling(0.0, max(map(abs, column)) or 1.0)


def auto_scalings(matrix: Columns, weights: Vector, is_sparse: bool) -> list[Scaling]:
    """Standardise, but in sparse data divide a mostly-zero column by its largest size.

    A rare word has a tiny deviation. Standardised, it would all but escape a penalty.

    >>> words = Columns(4, [Entries([1], [-5.0])])
    >>> auto_scalings(words, [1.0] * 4, is_sparse=True)
    [Scaling(centre=0.0, spread=5.0)]
    """
    total, scalings = sum(weights), []
    for column in matrix.entries:
        values, counts = with_zeros_merged(column, weights, total)
        if is_indicator(values):
            scalings.append(UNSCALED)
        elif is_sparse and sum(compress(counts, values)) < total / 2:
            scalings.append(size_scaling(values))
        else:
            scalings += standard_scalings([values], counts)
    return scalings


def with_zeros_merged(
    column: Entries, weights: Vector, total: float
) -> tuple[Column, Vector]:
    """The values and weights, with one row for all the zeros that are left out.

    >>> with_zeros_merged(Entries([1], [5.0]), [1.0, 2.0, 3.0], total=6.0)
    ([5.0, 0.0], [2.0, 4.0])
    """
    if len(column.rows) == len(weights):
        return column.values, weights
    listed = [weights[i] for i in column.rows]
    return [*column.values, 0.0], [*listed, max(total - sum(listed), 0.0)]


def deviation_of(column: Entries, weights: Vector, total: float) -> float:
    """The standard deviation of a column, dense or sparse. `total` is Σ weights."""
    values, merged = with_zeros_merged(column, weights, total)
    return moments([values], merged)[0][1]


def is_indicator(column: Column) -> bool:
    """Whether the column holds only 0 and 1."""
    return all(x == 0.0 or x == 1.0 for x in column)


def rescale(column: Column, scaling: Scaling) -> Iterable[float]:
    """(x − centre) / spread, for every x in the column."""
    if scaling == UNSCALED:
        return column
    centre, spread = scaling
    return ((x - centre) / spread for x in column)


def standardised(rows: Matrix) -> tuple[Matrix, list[Scaling]]:
    """The rows with every column standardised, and the scalings that did it."""
    columns = transpose(rows)
    scalings = standard_scalings(columns, [1.0] * len(rows))
    return list(map(list, zip(*map(rescale, columns, scalings)))), scalings


def unscale(theta: Vector, scalings: list[Scaling]) -> Vector:
    """From θ for the scaled columns to the θ that gives the same scores on raw ones.

    b + Σ w (x − centre) / spread  =  (b − Σ centre w / spread) + Σ (w / spread) x

    >>> unscale([1.0, 6.0], [Scaling(4.0, 2.0)])
    [-11.0, 3.0]
    """
    w = [v / scaling.spread for v, scaling in zip(theta[1:], scalings)]
    return [theta[0] - dot(w, [scaling.centre for scaling in scalings]), *w]
