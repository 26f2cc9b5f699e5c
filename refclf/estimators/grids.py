"""The candidates for "cv". They follow the size of the data, so they suit it in any units."""

import math
from statistics import median
from typing import Any

from ..fitted.sample import Sample
from ..fitted.tuning import TUNABLE
from ..learn.cross_validation import geometric_grid
from ..learn.kernels import gram_diagonal
from ..learn.scaling import deviation_of
from ..numerics.vectors import Vector, dot
from .kernels import gamma_for, kernel_for, out_of_range, written_out
from .solving import with_settings

MAX_VALUES = 20


def grid_for(name: str, estimator: Any, sample: Sample) -> Vector:
    """Values of one setting, with two digits so that they can be read and typed."""
    grid = GRIDS[name](estimator, sample)
    if not all(0.0 < value < math.inf for value in grid):
        raise out_of_range()
    return _rounded(grid)


def extended(name: str, grid: Vector) -> Vector:
    """With two values that are less regularised still."""
    return grid + _rounded([grid[-1] / factor ** TUNABLE[name] for factor in (4.0, 16.0)])


def _rounded(values: Vector) -> Vector:
    return [float(f"{value:.2g}") for value in values]


def _spanning(first: float, last: float, fewest: int) -> Vector:
    """Unscaled columns can span many powers of ten, and each of those gets a value."""
    powers = abs(math.log10(last / first)) if 0.0 < last / first < math.inf else 0.0
    return geometric_grid(first, last, max(fewest, min(math.ceil(powers) + 1, MAX_VALUES)))


def _l1_grid(estimator: Any, sample: Sample) -> Vector:
    """From λ_max, which keeps no term, to a penalty that a single row outweighs."""
    from .lasso import largest_l1

    top, (height, columns) = largest_l1(sample), sample.matrix
    square = _small_square(sample, _sums_of_squares(sample))
    pull = math.sqrt(square * sum(sample.weights) / height)  # of one row on one coefficient
    is_wide = height < 10 * len(columns)  # a weak penalty would then only learn the rows by heart, and slowly
    return _spanning(top, min(top / 100, pull / (3 if is_wide else 10)), 16)


def _l2_grid(estimator: Any, sample: Sample) -> Vector:
    """From a penalty that outweighs any column, to one that a single row outweighs."""
    if estimator.kernel != "linear":
        size = _squared_length(estimator, sample)
        return geometric_grid(size * 10, size / 1000, 7)
    squares = _sums_of_squares(sample)
    return _spanning((max(squares) or 1.0) / 2, _small_square(sample, squares) / 30, 7)


def _cost_grid(estimator: Any, sample: Sample) -> Vector:
    """Multiplying the rows by t has the same effect as multiplying C by t²."""
    if estimator.kernel != "linear":
        size = small = _squared_length(estimator, sample)
    else:
        squares = _sums_of_squares(sample)
        size = sum(squares) / sample.matrix.height or 1.0  # measured from the mean row
        # What the size would be if a few large columns did not outweigh the rest.
        small = min(size, len(sample.terms) * _small_square(sample, squares))
    return _spanning(0.1 / size, 100 / small, 7)


def _gamma_grid(estimator: Any, sample: Sample) -> Vector:
    """On both sides of the default."""
    usual = gamma_for(with_settings(estimator, {"gamma": None}), sample)
    return geometric_grid(usual / 16, usual * 16, 5)


def _squared_length(estimator: Any, sample: Sample) -> float:
    """The mean of a row's weight times its K(x, x)."""
    gamma = estimator.gamma if isinstance(estimator.gamma, (int, float)) else None
    kernel = kernel_for(with_settings(estimator, {"gamma": gamma}), sample)
    total = abs(dot(sample.weights, gram_diagonal(kernel, written_out(sample))))
    return total / sample.matrix.height or 1.0


def _sums_of_squares(sample: Sample) -> Vector:
    """Σ c (x − mean)² for each column."""
    total = sum(sample.weights)
    spreads = [deviation_of(column, sample.weights, total) for column in sample.matrix.entries]
    return [total * spread * spread for spread in spreads]


def _small_square(sample: Sample, squares: Vector) -> float:
    """A row's weight times the square of a typical cell, or of the narrowest column's range if that is less.

    `squares` has each column's sum of squares. A sparse column's zeros are not counted as cells.
    """
    (height, columns), typical, narrowest = sample.matrix, Vector(), math.inf
    for total, (rows, values) in zip(squares, columns):
        if total:
            typical.append(total / len(rows))
            ends = [min(values), max(values), *[0.0] * (len(rows) < height)]
            narrowest = min(narrowest, max(ends) - min(ends))
    return min(median(typical or [1.0]), narrowest * narrowest * sum(sample.weights) / height)


GRIDS = {"l1": _l1_grid, "l2": _l2_grid, "C": _cost_grid, "gamma": _gamma_grid}
