"""Solve in well-conditioned coordinates, and map the answer back.

A column of Unix times is nearly a multiple of the constant column, and a solver given
it raw will stop early or fail. Changing the coordinates of θ changes neither the
objective nor its optimum, only the rounding on the way there. In that it differs from
`scaling`, which does change a penalised problem.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...numerics.cholesky import log_determinant, solve_upper
from ...numerics.columns import (
    Columns,
    Entries,
    column_of,
    row_lengths,
    take_columns,
    with_ones,
)
from ...numerics.vectors import Vector, dot, norm
from ..scaling import UNSCALED, Scaling, rescale, unscale
from .basis import Basis, basis_of

SAMPLE_ROWS = 1000  # enough for a rough median
OUTLIER = 10.0  # typical deviations, past which a value must not set the scale
EXTREME_OUTLIER = 1000.0  # the same, for a value that is probably a mistake or a code
ROUNDING = 1e-13  # values that agree to this share count as equal


class Centred(NamedTuple):
    matrix: Columns  # centred and scaled, with a leading 1
    scalings: list[Scaling]
    penalties: Vector  # the same penalty in these coordinates, with a leading 0


class Whitened(NamedTuple):
    basis: Basis  # of the centred columns, with no column near the span of the others
    scalings: list[Scaling]


def centre(matrix: Columns, penalties: Vector, total_weight: float) -> Centred:
    """Centre and scale each column. If w = v / spread, λw² is (λ / spread²) v².

    The centre is the median, so a column that has mostly one value becomes sparse.
    """
    scalings = []
    for (rows, values), penalty in zip(matrix.entries, penalties):
        zeros = matrix.height - len(rows)
        sample = values if zeros else values[:: math.ceil(len(rows) / SAMPLE_ROWS)]
        middle, spread = robust_scaling(sample, zeros)
        spread = spread or robust_scaling(values, zeros).spread
        # A column so small that the penalty outweighs it takes its scale from that.
        spread = math.hypot(spread, math.sqrt(penalty) / math.sqrt(total_weight))
        is_standard = abs(middle) < 0.25 and 0.8 < spread < 1.25
        if is_standard and 2 * sample.count(middle) < len(sample):
            scalings.append(UNSCALED)  # it would gain nothing, so save the work
        else:
            scalings.append(Scaling(middle, spread or math.inf))  # ∞ zeroes a constant
    penalties = [p / s.spread / s.spread for p, s in zip(penalties, scalings)]
    return Centred(scaled_columns(matrix, scalings), scalings, [0.0, *penalties])


def scaled_columns(matrix: Columns, scalings: list[Scaling]) -> Columns:
    """A column of ones, then each column rescaled. A sparse one has its centre at 0."""
    columns = []
    for column, scaling in zip(matrix.entries, scalings):
        if scaling != UNSCALED:
            values = list(rescale(column.values, scaling))
            is_dense = len(values) == matrix.height
            column = column_of(values) if is_dense else Entries(column.rows, values)
        columns.append(column)
    return with_ones(Columns(matrix.height, columns))


def scaled_theta(theta: Vector, scalings: list[Scaling]) -> Vector:
    """The θ that gives the same scores on the scaled rows. It inverts `unscale`."""
    intercept = theta[0] + dot(theta[1:], [s.centre for s in scalings])
    pairs = zip(theta[1:], scalings)
    return [intercept] + [
        w * s.spread if s.spread < math.inf else 0.0 for w, s in pairs
    ]


def robust_scaling(values: Sequence[float], zeros: int = 0) -> Scaling:
    """The median, and the root mean square distance from it, capped for outliers.

    `zeros` counts those that a sparse column leaves out, which are most of it.
    """
    middle = 0.0 if zeros else sorted(values)[len(values) // 2]
    noise = ROUNDING * abs(middle)
    distances = sorted([size for x in values if (size := abs(x - middle)) > noise])
    if not distances:
        return Scaling(middle, 0.0)
    typical = distances[(len(distances) - 1) // 2]
    spread = norm(distances) / math.sqrt(len(values) + zeros)
    return Scaling(middle, min(spread, OUTLIER * typical))


def far_values(column: Entries, height: int) -> set[float]:
    """The extreme outliers. Each counts once, since a code for gaps may be common."""
    distinct = {*column.values, *[0.0] * (len(column.rows) < height)}
    middle, spread = robust_scaling(list(distinct))
    return {x for x in distinct if abs(x - middle) > EXTREME_OUTLIER * spread > 0.0}


def whiten(matrix: Columns) -> Whitened:
    """Centre the columns, then decorrelate any that need it, for an unpenalised fit."""
    centred = centre(matrix, [0.0] * len(matrix.entries), 1.0)
    white = decorrelate(centred.matrix, centred.scalings)
    if len(white.basis.kept) > sum([s.spread < math.inf for s in white.scalings]):
        return white
    # Two columns that often hold the same outlier take their scale from it, and then
    # look dependent. So scale them without it, and see whether more columns survive.
    scalings = list(centred.scalings)
    for j, column in enumerate(matrix.entries):
        if far := far_values(column, matrix.height):
            near = [x for x in column.values if x not in far]
            found = robust_scaling(near, matrix.height - len(column.rows))
            scalings[j] = found if found.spread else scalings[j]
    if scalings == white.scalings:
        return white
    other = decorrelate(scaled_columns(matrix, scalings), scalings)
    return other if len(other.basis.kept) > len(white.basis.kept) else white


def decorrelate(centred: Columns, scalings: list[Scaling]) -> Whitened:
    """Downweight outliers, so that they do not decide which columns look correlated."""
    share = 1.0 / centred.height
    weights = [
        share if length < OUTLIER else share * (OUTLIER / length) ** 2
        for length in row_lengths(centred)
    ]
    return Whitened(basis_of(centred, weights), scalings)


def rewhiten(matrix: Columns, white: Whitened, weights: Vector) -> Whitened:
    """Decorrelate the same columns under these row weights."""
    kept = white.basis.kept
    centred = take_columns(scaled_columns(matrix, white.scalings), kept)
    basis = basis_of(centred, weights, 0.0)
    return white._replace(basis=basis._replace(kept=[kept[j] for j in basis.kept]))


def has_extreme_outlier(white: Whitened) -> bool:
    return max(row_lengths(white.basis.matrix)) > EXTREME_OUTLIER


def to_centred(white: Whitened, theta: Vector) -> Vector:
    """From θ on the whitened columns to θ on the centred. A dependent column gets 0."""
    found = dict(zip(white.basis.kept, solve_upper(white.basis.mixing, theta)))
    return [found.get(j, 0.0) for j in range(len(white.scalings) + 1)]


def to_raw(white: Whitened, theta: Vector) -> Vector:
    """From θ on the whitened columns to θ on the columns as they were given."""
    return unscale(to_centred(white, theta), white.scalings)


def log_volume(white: Whitened) -> float:
    """log det XᵀWX on the raw columns, minus that on the whitened ones, for any W."""
    spreads = [white.scalings[j - 1].spread for j in white.basis.kept[1:]]
    return log_determinant(white.basis.mixing) + 2.0 * sum(map(math.log, spreads))
